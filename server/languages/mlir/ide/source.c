// The places in the source program that operations came from.

#include "analysis/aliases.h"
#include "ir/place.h"
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/parse/operation.h"

enum { MOST_VISITED = 1000 };

// The first place in a file that a location holds: the callee before its callers. Aliases can make
// the tree huge, so the search is cut short.
static const Term *first_position(const Term *location, uint32_t *budget) {
  if (!term_is(location, MLIR_LOCATION) || !*budget)
    return NULL;
  --*budget;
  const Term *found = location->number_count ? location : NULL;
  for (uint32_t i = 0; !found && *budget && i < location->child_count; i++)
    found = first_position(location->children[i], budget);
  return found;
}

// From the last `loc` outside of its parentheses to the end of the operation.
static Span location_span(const Op *op) {
  uint32_t depth = 0;
  bool quoted = false;
  for (uint32_t at = op->span.end; at-- > op->name.end;) {
    char c = op_byte(op, at);
    quoted ^= c == '"' && op_byte(op, at - 1) != '\\';
    depth += quoted ? 0 : (c == ')') - (c == '(');
    if (!depth)
      return op_byte(op, at - 1) == 'c' ? (Span){at - 3, op->span.end} : (Span){0};
  }
  return (Span){0};
}

static const Term *resolved_location(Analysis *analysis, const Op *op) {
  const Term *stated = term_is(op->facts, MLIR_OPERATION) ? term_child(op->facts, 2) : NULL;
  return stated ? analysis_resolve(analysis, op, stated) : NULL;
}

static SourceLocation place_of(const Term *position, Arena *arena) {
  return (SourceLocation){.file = arena_string(arena, position->text),
                          .line = (uint32_t)position->numbers[0],
                          .column = (uint32_t)position->numbers[1]};
}

bool mlir_source_location(Analysis *analysis, const Op *op, Arena *arena,
                          SourceLocation *location) {
  const Term *position = first_position(resolved_location(analysis, op), &(uint32_t){MOST_VISITED});
  if (!position || !position->text.size)
    return false;
  *location = place_of(position, arena);
  location->span = location_span(op);
  return true;
}

typedef VEC(const Term *) Positions;

// Appends the callee and then its callers. Of fused locations only the first that has a place
// counts.
static void add_frames(const Term *location, uint32_t *budget, Positions *out) {
  if (!term_is(location, MLIR_LOCATION) || !*budget)
    return;
  --*budget;
  uint32_t count = out->count;
  if (location->number_count)
    vec_push(out, location);
  bool is_call = str_is(location->text, "callsite");
  for (uint32_t i = 0; *budget && i < location->child_count && (is_call || out->count == count);
       i++)
    add_frames(location->children[i], budget, out);
}

const SourceLocation *mlir_inlined_at(Analysis *analysis, const Op *op, Arena *arena, Map *known) {
  Positions frames = {0};
  add_frames(resolved_location(analysis, op), &(uint32_t){MOST_VISITED}, &frames);
  const SourceLocation *call = NULL;
  // From the outermost call inwards, so that equal chains are shared.
  for (uint32_t i = frames.count; i-- > 1;) {
    MapSlot *slot = map_insert(known, hash_combine(frames.items[i]->hash, (uintptr_t)call) | 1);
    if (!slot->constant) {
      SourceLocation place = place_of(frames.items[i], arena);
      place.caller = call;
      slot->constant = arena_copy(arena, &place, sizeof place);
    }
    call = slot->constant;
  }
  vec_free(&frames);
  return call;
}
