#include "features/renumber.h"

#include "features/meaning.h"
#include "features/predecessor_comments.h"
#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

enum { MOST_DIGITS = 10 };

// The number that a stem is, or -1.
static int64_t written_number(const Text *text, Span stem) {
  int64_t number = 0;
  if (span_size(stem) == 0 || span_size(stem) > MOST_DIGITS)
    return -1;
  for (uint32_t at = stem.start; at < stem.end; at++) {
    if (!isdigit((unsigned char)text_byte(text, at)))
      return -1;
    number = number * 10 + (text_byte(text, at) - '0');
  }
  return number;
}

static int64_t number_at(Analysis *analysis, Span name) {
  return written_number(analysis_text(analysis), stem_of(analysis, NAME_ANY, name));
}

static void write_number(Analysis *analysis, Span name, uint32_t number, Arena *arena, Edits *out) {
  Span stem = stem_of(analysis, NAME_ANY, name);
  if (written_number(analysis_text(analysis), stem) != number)
    vec_push(out, (Edit){stem, arena_format(arena, "%u", number)});
}

// The body of the function around an operation, if its numbers are its own.
static const Region *numbering_scope(const Op *op) {
  op = op_enclosing_function(op);
  const Region *body = op && op->region_count == 1 ? op->regions : NULL;
  return body && body->flags & (REGION_NUMBERED | REGION_ISOLATED) ? body : NULL;
}

static bool is_numbered(Analysis *analysis, const Region *body, const Def *def) {
  if (!def->binding || def->flags & DEF_GLOBAL)
    return false;
  if (body->flags & REGION_NUMBERED)
    return name_is_number(def->name);
  return def->kind == NAME_VALUE && number_at(analysis, def_place(def)) >= 0;
}

bool is_on_numbered_name(Analysis *analysis, uint32_t offset) {
  const Def *def = mention_at(analysis, offset).def;
  const Region *body = def ? numbering_scope(def->op) : NULL;
  return body && is_numbered(analysis, body, def);
}

// Past the numbers that are taken before the function and around it.
static uint32_t first_free_number(Analysis *analysis, const Region *body) {
  int64_t highest = -1;
  for (const Op *outer = body->parent; outer; outer = op_parent(outer)) {
    for (const Op *op = op_previous(outer); op; op = op_previous(op)) {
      EACH (def, op->defs, op->def_count) {
        int64_t number = def->kind == NAME_VALUE ? number_at(analysis, def_place(def)) : -1;
        highest = number > highest && number < INT32_MAX ? number : highest;
      }
    }
  }
  return (uint32_t)(highest + 1);
}

static bool is_shared(const Def *def) {
  if (!(def->op->flags & OP_PARAMETERS))
    return false;
  const Op *owner = op_region(def->op)->parent;
  EACH (region, owner->regions, owner->region_count)
    if (shared_binding(def, region))
      return true;
  return false;
}

typedef struct {
  Analysis *analysis;
  const EditLog *log;
  const Region *body;
  Map numbers; // the new ones, by definition
  Arena *arena;
  Edits *out;
  const char *refusal;
} Numberer;

static void refuse(Numberer *numberer, Span name, const char *reason) {
  const Text *text = analysis_text(numberer->analysis);
  if (!numberer->refusal)
    numberer->refusal = arena_format(numberer->arena, "%s on line %u %s",
                                     text_in_arena(text, name, UINT32_MAX, numberer->arena).data,
                                     text_line_of(text, name.start) + 1, reason);
}

static void give_number(Numberer *numberer, const Def *def, uint32_t number) {
  if (!(def->flags & DEF_IMPLICIT))
    write_number(numberer->analysis, def_place(def), number, numberer->arena, numberer->out);
  map_insert(&numberer->numbers, (uintptr_t)def)->number = number;
}

static void follow_number(Numberer *numberer, Span name, const Def *def) {
  const MapSlot *slot = map_find(&numberer->numbers, (uintptr_t)def);
  if (slot)
    write_number(numberer->analysis, name, (uint32_t)slot->number, numberer->arena, numberer->out);
}

// Numbers below `end` are given out, so one that is undefined now would come to mean something.
static void number_use(Numberer *numberer, const Op *op, const Ref *ref, uint32_t end) {
  if (ref->kind == NAME_LITERAL || (ref->kind != NAME_VALUE && !name_is_number(ref->name)))
    return;
  const Def *only = ref_target(ref);
  if (only && only->kind == ref->kind && !map_find(&numberer->numbers, (uintptr_t)only))
    return;
  Span place = op_place(op, ref->span);
  int64_t number = number_at(numberer->analysis, place);
  if (number < 0)
    return;
  const Def *def = meant_definition(numberer->analysis, numberer->log, op, ref);
  if (def)
    follow_number(numberer, place, def);
  else if (ref->binding && ref->binding->defs->next)
    refuse(numberer, place, "may mean more than one definition");
  else if (number < end)
    refuse(numberer, place, "is undefined, and would come to mean something else");
}

static void number_uses(Numberer *numberer, uint32_t end) {
  const Region *body = numberer->body;
  for (const Op *op = region_first(body); op; op = op_next_within(op, body))
    EACH (ref, op->refs, op->ref_count)
      number_use(numberer, op, ref, end);
  if (!(body->flags & REGION_NUMBERED))
    return;
  BlockAddresses mentions = {0};
  find_block_addresses(numberer->analysis, body, &mentions);
  find_predecessor_comments(numberer->analysis, body, &numberer->numbers, &mentions);
  VEC_EACH (mention, &mentions)
    follow_number(numberer, mention->span, mention->block);
  vec_free(&mentions);
}

const char *renumber_function(const Document *document, uint32_t offset, Arena *arena, Edits *out) {
  Analysis *analysis = document->analysis;
  Located located = analysis_locate(analysis, offset);
  const Region *body = numbering_scope(located.op ? located.op : located.region->parent);
  if (!body)
    return NULL;
  Numberer numberer = {analysis, &document->edit_log, body, {0}, arena, out, NULL};
  uint32_t count = out->count;
  uint32_t next = body->flags & REGION_NUMBERED ? 0 : first_free_number(analysis, body);
  for (const Op *op = region_first(body); op; op = op_next_within(op, body)) {
    EACH (def, op->defs, op->def_count) {
      if (!is_numbered(analysis, body, def))
        continue;
      if (def->flags & DEF_TENTATIVE || is_shared(def))
        refuse(&numberer, def_place(def), "may not be the argument of just one region");
      give_number(&numberer, def, next++);
    }
  }
  bool was_in_order = out->count == count;
  number_uses(&numberer, next);
  map_free(&numberer.numbers);
  if (!numberer.refusal)
    return NULL;
  out->count = count;
  return was_in_order ? NULL : numberer.refusal;
}

typedef VEC(const Def *) Defs;

static void add_numbered(const Op *op, const Reordering *reordering, Defs *out) {
  EACH (def, op->defs, op->def_count)
    if (name_is_number(def->name) && !map_find(&reordering->dropped, (uintptr_t)def))
      vec_push(out, def);
}

static Defs in_new_order(const Region *region, const Reordering *reordering) {
  Defs defs = {0};
  for (const Op *op = region_first(region); op; op = op_next(op)) {
    bool stays = true;
    EACH (moved, reordering->moved, reordering->moved_count) {
      stays &= *moved != op;
      if (op == reordering->before)
        add_numbered(*moved, reordering, &defs);
    }
    if (stays)
      add_numbered(op, reordering, &defs);
  }
  return defs;
}

static int compare_numbers(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left;
  uint32_t b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

// Moved definitions trade numbers with those that they pass, so that the others keep theirs.
void follow_numbers(Analysis *analysis, const Region *region, const Reordering *reordering,
                    Arena *arena, Edits *out) {
  if (!(region->flags & REGION_NUMBERED))
    return;
  Defs defs = in_new_order(region, reordering);
  Indices written = {0};
  VEC_EACH (def, &defs)
    vec_push(&written, name_number((*def)->name));
  if (reordering->moved_count > 0)
    vec_sort(&written, compare_numbers);

  static const EditLog NO_LOG;
  Numberer numberer = {analysis, &NO_LOG, region, {0}, arena, out, NULL};
  uint32_t next = 0;
  for (uint32_t i = 0; i < defs.count; i++) {
    const Def *def = defs.items[i];
    uint32_t number = def->flags & DEF_IMPLICIT ? next : written.items[i];
    if (number != name_number(def->name))
      give_number(&numberer, def, number);
    next = number + 1;
  }
  if (numberer.numbers.count > 0)
    number_uses(&numberer, 0);
  map_free(&numberer.numbers);
  vec_free(&written);
  vec_free(&defs);
}

void follow_implicit_numbers(Analysis *analysis, const Def *unnumbered, Arena *arena, Edits *out) {
  if (!name_is_number(unnumbered->name))
    return;
  Reordering reordering = {0};
  map_insert(&reordering.dropped, (uintptr_t)unnumbered);
  follow_numbers(analysis, op_region(unnumbered->op), &reordering, arena, out);
  map_free(&reordering.dropped);
}
