// A log mixes snapshots of modules with those of single functions. So each function is compared
// with where it was last seen, in a snapshot of either kind, and the rest of a module with the last
// rest.
#include "features/snapshots.h"

#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

enum { TITLE_BYTES = 200 };

// Leaves out the end of the header's line, and blank lines behind it.
static Span from_first_line(const Text *text, Span span) {
  for (uint32_t at = span.start; at < span.end && (unsigned char)text_byte(text, at) <= ' '; at++)
    if (text_byte(text, at) == '\n' || text_byte(text, at) == '\r')
      span.start = at + 1;
  return span;
}

void find_snapshots(Analysis *analysis, Arena *arena, Snapshots *out) {
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    const Op *header = root->parent;
    if (!span_size(header->name))
      continue;
    Snapshot snapshot = {.root = root,
                         .title_span = op_place(header, header->name),
                         .body = from_first_line(analysis_text(analysis), region_place(root)),
                         .previous = NO_SNAPSHOT};
    snapshot.whole = (Span){op_place(header, header->span).start, snapshot.body.end};
    Buffer title = {0};
    excerpt_of(analysis_text(analysis), snapshot.title_span, TITLE_BYTES, &title);
    snapshot.title = keep_in_arena(arena, &title);
    if (*snapshot.title)
      vec_push(out, snapshot);
  }
}

typedef struct {
  uint64_t content;
  uint32_t snapshot;
  Span function;
} Sighting;

typedef struct {
  const Text *text;
  Buffer scratch;
  Arena arena;
  Map sightings; // by the name of a function, or of the first label of a loop, or 0 for a module
  // Of the snapshot that is being read.
  uint32_t index, previous;
  Span previous_function;
  bool unchanged;
  uint64_t rest;
  Name rest_name;
  uint32_t functions, others;
} Comparer;

// Indentation does not count, since it differs inside and outside a module.
static uint64_t hash_lines(Comparer *comparer, Span span) {
  buffer_truncate(&comparer->scratch, 0);
  text_copy(comparer->text, span, &comparer->scratch);
  uint64_t hash = 0;
  for (Str rest = buffer_str(&comparer->scratch); rest.size;) {
    const char *end = memchr(rest.data, '\n', rest.size);
    size_t size = end ? (size_t)(end - rest.data) + 1 : rest.size;
    hash = hash_combine(hash, hash_str(str_trim((Str){rest.data, size})));
    rest = str_from(rest, size);
  }
  return hash;
}

static void sight(Comparer *comparer, Name name, uint64_t content, Span function) {
  MapSlot *slot = map_insert(&comparer->sightings, name | 1);
  Sighting *last = slot->pointer;
  comparer->unchanged &= last && last->content == content;
  if (!last)
    slot->pointer = last = ARENA_NEW(&comparer->arena, Sighting, 1);
  else if (last->snapshot != comparer->index &&
           (comparer->previous == NO_SNAPSHOT || last->snapshot > comparer->previous))
    comparer->previous = last->snapshot;
  comparer->previous_function = last->function;
  *last = (Sighting){content, comparer->index, function};
}

static uint64_t hash_header(Comparer *comparer, const Op *op) {
  Span span = op_place(op, op->span);
  return hash_lines(comparer,
                    op->region_count ? (Span){span.start, region_place(op->regions).start} : span);
}

// With a comment on the line above, which is where LLVM spells out a function's attributes.
static Span commented_span(const Text *text, const Op *op) {
  Span span = op_place(op, op->span);
  const Op *previous = op_previous(op);
  uint32_t floor =
      previous ? op_place(previous, previous->span).end : region_place(op_region(op)).start;
  uint32_t line = text_line_of(text, span.start);
  Span above = line ? text_line(text, line - 1) : (Span){0};
  return span_size(above) && above.start >= floor ? (Span){above.start, span.end} : span;
}

static void read_function(Comparer *comparer, const Op *op) {
  const Def *symbol = op_symbol(op);
  Name name = symbol ? hash_lines(comparer, def_place(symbol)) : hash_header(comparer, op);
  Span span = commented_span(comparer->text, op);
  sight(comparer, name, hash_lines(comparer, span), span);
  comparer->rest = hash_combine(comparer->rest, name);
  comparer->functions++;
}

static void read_region(Comparer *comparer, const Region *region) {
  for (const Op *op = region_first(region); op; op = op_next(op)) {
    if (op->flags & OP_TRIVIA && !op->def_count && !op->region_count && !span_size(op->name))
      continue;
    if (op_is_function(op)) {
      read_function(comparer, op);
      continue;
    }
    comparer->others++;
    if (!comparer->rest_name && op->flags & OP_LABEL && op->def_count)
      comparer->rest_name = op->defs->name;
    Span span = op_place(op, op->span);
    uint64_t hash = 0;
    if (op->region_count == 1 && op->regions->flags & REGION_SYMBOL_TABLE) {
      hash = hash_header(comparer, op);
      span.start = region_place(op->regions).end;
      read_region(comparer, op->regions);
    }
    if (span.start < span.end)
      hash = hash_combine(hash, hash_lines(comparer, span));
    comparer->rest = hash_combine(comparer->rest, hash);
  }
}

// A snapshot of a module is better compared with the last module than with one of its functions.
static void compare_rest(Comparer *comparer) {
  uint32_t by_functions = comparer->previous;
  comparer->previous = NO_SNAPSHOT;
  sight(comparer, comparer->rest_name, comparer->rest, (Span){0});
  if (comparer->previous == NO_SNAPSHOT)
    comparer->previous = by_functions;
}

static Span previous_code(const Comparer *comparer, const Snapshot *previous) {
  Span span = comparer->previous_function;
  if (!span_size(span))
    return previous->body;
  span.start = text_line(comparer->text, text_line_of(comparer->text, span.start)).start;
  return span;
}

void compare_snapshots(Analysis *analysis, Snapshots *snapshots) {
  Comparer comparer = {.text = analysis_text(analysis)};
  const char *marker = analysis_language(analysis)->unchanged_title;
  VEC_EACH (snapshot, snapshots) {
    comparer.previous = NO_SNAPSHOT;
    comparer.unchanged = true;
    comparer.rest = comparer.rest_name = comparer.functions = comparer.others = 0;
    read_region(&comparer, snapshot->root);
    if (comparer.others || comparer.functions > 1)
      compare_rest(&comparer);
    snapshot->previous = comparer.previous;
    if (comparer.previous != NO_SNAPSHOT)
      snapshot->previous_code = previous_code(&comparer, &snapshots->items[comparer.previous]);
    snapshot->unchanged = (comparer.unchanged && comparer.previous != NO_SNAPSHOT) ||
                          (marker && strstr(snapshot->title, marker));
    comparer.index++;
  }
  buffer_free(&comparer.scratch);
  arena_free(&comparer.arena);
  map_free(&comparer.sightings);
}
