#include "features/renumber.h"

#include "features/subject.h"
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
  const Op *owner = op_region(def->op)->parent;
  EACH (region, owner->regions, def->op->flags & OP_PARAMETERS ? owner->region_count : 0)
    if (shared_binding(def, region))
      return true;
  return false;
}

// Whether an undefined number below `end` is used, which would come to mean something else.
static bool would_capture(Analysis *analysis, const Region *body, uint32_t end) {
  for (const Op *op = region_first(body); op; op = op_next_within(op, body)) {
    EACH (ref, op->refs, op->ref_count) {
      bool is_local = ref->kind == NAME_VALUE || name_is_number(ref->name);
      if (ref->binding || ref->kind == NAME_LITERAL || !is_local)
        continue;
      int64_t number = number_at(analysis, op_place(op, ref->span));
      if (number >= 0 && number < end)
        return true;
    }
  }
  return false;
}

// Numbers the definitions. Returns false if that might change what a use means.
static bool number_definitions(Analysis *analysis, const Region *body, Map *numbers, Arena *arena,
                               Edits *out) {
  uint32_t next = body->flags & REGION_NUMBERED ? 0 : first_free_number(analysis, body);
  for (const Op *op = region_first(body); op; op = op_next_within(op, body)) {
    EACH (def, op->defs, op->def_count) {
      if (!is_numbered(analysis, body, def))
        continue;
      if (def->flags & DEF_TENTATIVE || is_shared(def))
        return false;
      if (!(def->flags & DEF_IMPLICIT))
        write_number(analysis, def_place(def), next, arena, out);
      map_insert(numbers, (uintptr_t)def)->number = next++;
    }
  }
  return !would_capture(analysis, body, next);
}

static void number_block_addresses(Analysis *analysis, const Region *body, const Map *numbers,
                                   Arena *arena, Edits *out) {
  BlockAddresses addresses = {0};
  find_block_addresses(analysis, body, &addresses);
  VEC_EACH (address, &addresses) {
    const MapSlot *number = map_find(numbers, (uintptr_t)address->block);
    if (number)
      write_number(analysis, address->span, (uint32_t)number->number, arena, out);
  }
  vec_free(&addresses);
}

static void number_uses(Analysis *analysis, const Region *body, const Map *numbers, Arena *arena,
                        Edits *out) {
  Map latest = {0}; // by binding with several definitions
  for (const Op *op = region_first(body); op; op = op_next_within(op, body)) {
    EACH (ref, op->refs, op->ref_count) {
      const Def *def = ref_definition(ref);
      const Def *preceding = def && def->next ? map_get(&latest, (uintptr_t)ref->binding) : NULL;
      if (preceding && (preceding->kind == NAME_BLOCK) == (ref->kind == NAME_BLOCK))
        def = preceding;
      else if (def && def->next && (def->kind == NAME_BLOCK) != (ref->kind == NAME_BLOCK))
        def = def->next;
      const MapSlot *number = def ? map_find(numbers, (uintptr_t)def) : NULL;
      if (number)
        write_number(analysis, op_place(op, ref->span), (uint32_t)number->number, arena, out);
    }
    EACH (def, op->defs, op->def_count)
      if (def->binding && def->binding->defs->next)
        map_insert(&latest, (uintptr_t)def->binding)->constant = def;
  }
  map_free(&latest);
  number_block_addresses(analysis, body, numbers, arena, out);
}

void renumber_function(Analysis *analysis, uint32_t offset, Arena *arena, Edits *out) {
  Located located = analysis_locate(analysis, offset);
  const Region *body = numbering_scope(located.op ? located.op : located.region->parent);
  Map numbers = {0};
  uint32_t count = out->count;
  if (body && number_definitions(analysis, body, &numbers, arena, out))
    number_uses(analysis, body, &numbers, arena, out);
  else
    out->count = count;
  map_free(&numbers);
}

void follow_implicit_numbers(Analysis *analysis, const Def *unnumbered, Arena *arena, Edits *out) {
  const Region *region = op_region(unnumbered->op);
  if (!(region->flags & REGION_NUMBERED) || !name_is_number(unnumbered->name))
    return;
  Map moved = {0};
  uint32_t next = 0;
  for (const Op *op = region_first(region); op; op = op_next(op)) {
    EACH (def, op->defs, op->def_count) {
      if (def == unnumbered || !name_is_number(def->name))
        continue;
      uint32_t number = def->flags & DEF_IMPLICIT ? next : name_number(def->name);
      if (number != name_number(def->name))
        map_insert(&moved, (uintptr_t)def)->number = number;
      next = number + 1;
    }
  }
  if (moved.count > 0)
    number_uses(analysis, region, &moved, arena, out);
  map_free(&moved);
}
