// Mends a use that its definition does not dominate by moving one of the two. Neither passes a
// statement whose effects it may depend on, and nothing with effects leaves its block.
#include "features/fixer.h"

#include "analysis/flow.h"
#include "features/renumber.h"
#include "ir/place.h"
#include "ir/walk.h"

enum { MOST_MOVED = 8, LONGEST_MOVED = 1024 * 1024 };

typedef struct {
  Fixer *fixer;
  const Op *before;  // where they go
  const Op *partner; // the use or definition that they have to pass, whatever it does
  const Op *moved[MOST_MOVED];
  uint32_t count;
} Move;

static bool is_movable(const Op *op) {
  return !(op->flags & (OP_LABEL | OP_PARAMETERS | OP_TERMINATOR | OP_PHI | OP_BROKEN | OP_HIDDEN |
                        OP_FUNCTION)) &&
         span_size(op->span) <= LONGEST_MOVED;
}

static bool has_effects(const Op *op) {
  if (op->flags & (OP_TRIVIA | OP_SLOT) && !(op->flags & OP_STORE))
    return false;
  return !(op->flags & OP_PURE) || op->flags & OP_LOAD || op->region_count > 0;
}

static bool must_keep_order(const Op *a, const Op *b) {
  return has_effects(a) && has_effects(b) && !(a->flags & b->flags & OP_LOAD);
}

static bool is_guarded(const Fixer *fixer, const Op *op) {
  Str name = text_in_arena(fixer->text, op_place(op, op->name), LONGEST_MOVED, fixer->arena);
  for (const char *const *part = fixer->rewriter->guarded; part && *part; part++)
    if (str_find(name, str_of(*part)) != STR_NOT_FOUND)
      return true;
  return false;
}

static bool is_moved(const Move *move, const Op *op) {
  EACH (moved, move->moved, move->count)
    if (*moved == op)
      return true;
  return false;
}

static bool may_move(const Move *move, const Op *op) {
  if (!is_movable(op))
    return false;
  if (op_region(op) != op_region(move->before) || op_block(op) != op_block(move->before))
    return !has_effects(op) && !is_guarded(move->fixer, op);
  bool goes_up = op_precedes(move->before, op);
  const Op *end = goes_up ? op : move->before;
  for (const Op *passed = goes_up ? move->before : op_next(op); passed != end;
       passed = op_next(passed))
    if (passed != move->partner && !is_moved(move, passed) && must_keep_order(op, passed))
      return false;
  return true;
}

// Adds an operation, after those that define its operands and are not yet above the new place.
static bool take_up(Move *move, const Op *op, uint32_t depth) {
  if (depth == MOST_MOVED || op == move->before || op == move->partner)
    return false;
  EACH (ref, op->refs, op->ref_count) {
    const Def *def = ref_target(ref);
    if (def && def->kind == NAME_VALUE && !(ref->flags & REF_UNORDERED) &&
        !is_moved(move, def->op) && !analysis_dominates(move->fixer->analysis, def, move->before) &&
        !take_up(move, def->op, depth + 1))
      return false;
  }
  if (move->count == MOST_MOVED || !may_move(move, op))
    return false;
  move->moved[move->count++] = op;
  return true;
}

// Gives the later lines of a statement the indentation of its new place.
static const char *reindented(const char *statement, const char *from, const char *to,
                              Arena *arena) {
  Buffer text = {0};
  for (const char *at = statement; *at; at++) {
    buffer_add_char(&text, *at);
    if (*at == '\n' && strncmp(at + 1, from, strlen(from)) == 0) {
      buffer_add_string(&text, to);
      at += strlen(from);
    }
  }
  return keep_in_arena(arena, &text);
}

static void propose_move(const Move *move, const char *title) {
  Fixer *fixer = move->fixer;
  const Text *text = fixer->text;
  Edits numbers = {0};
  Reordering reordering = {
      .moved = move->moved, .moved_count = move->count, .before = move->before};
  follow_numbers(fixer->analysis, op_region(move->before), &reordering, fixer->arena, &numbers);
  edits_settle(&numbers, fixer->arena);

  Edits edits = {0};
  const char *indentation =
      indentation_at(text, op_place(move->before, move->before->span).start, fixer->arena);
  EACH (op, move->moved, move->count) {
    Span place = statement_place(text, *op);
    const char *statement =
        reindented(edited_text(text, place, &numbers, fixer->arena),
                   indentation_at(text, place.start, fixer->arena), indentation, fixer->arena);
    vec_push(&edits, edit_inserting_before(text, move->before, statement, fixer->arena));
    vec_push(&edits, edit_removing(text, place));
  }
  VEC_EACH (edit, &numbers)
    vec_push(&edits, *edit);
  vec_free(&numbers);
  fixer_propose_all(fixer, edits, title);
}

// The last place that comes before both on every path, or NULL. They are in one region.
static const Op *common_dominator(Analysis *analysis, const Op *a, const Op *b) {
  if (op_block(a) == op_block(b))
    return op_precedes(a, b) ? a : b;
  const Region *region = op_region(a);
  uint32_t block =
      dom_tree_common(&analysis_flow(analysis, region)->dominators, op_block(a), op_block(b));
  if (block == NO_BLOCK)
    return NULL;
  return block == op_block(a) ? a : block == op_block(b) ? b : place_at_end(region, block);
}

static const Region *common_region(const Op *a, const Op *b) {
  const Region *region = op_region(a);
  while (region && !op_ancestor_in(b, region))
    region = region_outer(region);
  return region;
}

// Above the definition and all the uses that it does not reach, or NULL.
static const Op *place_above(Analysis *analysis, const Def *def, const Uses *uses,
                             const Region *region) {
  const Op *place = op_ancestor_in(def->op, region);
  VEC_EACH (use, uses) {
    const Op *user = op_ancestor_in(place_before_use(analysis, use->op, use->ref), region);
    if (place && user)
      place = common_dominator(analysis, place, user);
  }
  return place;
}

static bool move_definition_up(Fixer *fixer, const Def *def, const Uses *uses) {
  const Op *user = fixer->cursor.located.op;
  const Region *region = common_region(def->op, user);
  if (!region)
    return false;
  Move move = {.fixer = fixer,
               .before = place_above(fixer->analysis, def, uses, region),
               .partner = op_ancestor_in(user, region)};
  if (!move.before || !take_up(&move, def->op, 0))
    return false;
  propose_move(&move, arena_format(fixer->arena, "Move the definition of %s up%s",
                                   fixer_def_text(fixer, def),
                                   move.count > 1 ? ", with those of its operands" : ""));
  return true;
}

static void move_use_down(Fixer *fixer, const Def *def) {
  const Op *user = op_ancestor_in(fixer->cursor.located.op, op_region(def->op));
  Move move = {.fixer = fixer, .before = op_next(def->op), .partner = def->op};
  while (move.before && move.before->flags & OP_PHI)
    move.before = op_next(move.before);
  if (!user || user == def->op || !move.before || move.before == user ||
      op_block(move.before) != op_block(def->op) || !may_move(&move, user))
    return;
  move.moved[move.count++] = user;
  propose_move(&move, arena_format(fixer->arena, "Move this use below the definition of %s",
                                   fixer_def_text(fixer, def)));
}

void propose_moves(Fixer *fixer, const Def *def, const Uses *uses) {
  bool moves_up = move_definition_up(fixer, def, uses);
  // Either move would swap two neighbours.
  if (!moves_up || op_previous(def->op) != fixer->cursor.located.op)
    move_use_down(fixer, def);
}
