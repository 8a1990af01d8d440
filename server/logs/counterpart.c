#include "logs/counterpart.h"

typedef struct {
  const Comparison *comparison;
  const Structure *own, *other;
  Side side;
  uint32_t row;
} Search;

static uint64_t key_of(const Structure *structure, uint32_t row, unsigned key) {
  return structure->keys.items[row].keys[key];
}

static bool is_free(const Structure *structure, uint32_t row) {
  return structure->keys.items[row].partner == NO_PARTNER;
}

// How many rows without a partner have this key, and the last of them.
static uint32_t count_free(const Structure *structure, unsigned key, uint64_t wanted,
                           uint32_t *last) {
  uint32_t count = 0;
  for (uint32_t row = 0; row < structure->rows.count; row++) {
    if (!is_free(structure, row) || key_of(structure, row, key) != wanted)
      continue;
    *last = row;
    count++;
  }
  return count;
}

static const LineName *result_of(const Structure *structure, uint32_t row) {
  const LineName *names = row_names(structure, row);
  return names && names->defines ? names : NULL;
}

static bool has_free_twin(const Search *search, unsigned key) {
  uint64_t wanted = key_of(search->own, search->row, key);
  uint32_t last = 0;
  return count_free(search->own, key, wanted, &last) > is_free(search->own, search->row) ||
         count_free(search->other, key, wanted, &last) > 0;
}

// A partner is in doubt if a row that has none could as well have been taken.
static Counterpart aligned(const Search *search, uint32_t partner) {
  bool is_kept =
      row_is_kept(search->comparison, search->side == SIDE_BEFORE ? search->row : partner);
  unsigned key = KEY_CONTEXT;
  while (key_of(search->own, search->row, key) != key_of(search->other, partner, key))
    key++;
  const LineName *result = result_of(search->own, search->row);
  bool is_named = result && result->is_chosen;
  // Rows whose operands all agree are told from their look-alikes by those.
  bool in_doubt = !is_named && has_free_twin(search, is_kept ? KEY_CONTEXT : key);
  return (Counterpart){is_kept ? FATE_KEPT : FATE_CHANGED, partner, !in_doubt};
}

static Counterpart displaced(const Search *search, uint32_t row, bool is_sure) {
  bool same = key_of(search->own, search->row, KEY_SHAPE) == key_of(search->other, row, KEY_SHAPE);
  return (Counterpart){same ? FATE_MOVED : FATE_CHANGED, row, is_sure};
}

static bool has_same_opcode(const Search *search, uint32_t row) {
  return str_equal(line_opcode(row_text(search->own, search->row)),
                   line_opcode(row_text(search->other, row)));
}

// The row that defines the same name, or the value that has taken over the result's uses.
static uint32_t by_result(const Search *search) {
  const LineName *result = result_of(search->own, search->row);
  if (!result)
    return NO_PARTNER;
  uint32_t partner = search->own->values.items[result->value].partner;
  uint32_t row = partner == NO_PARTNER ? NO_PARTNER : search->other->values.items[partner].row;
  for (uint32_t i = 0; result->is_chosen && i < search->other->rows.count; i++) {
    const LineName *other = result_of(search->other, i);
    if (other && other->key == result->key && is_free(search->other, i))
      return i;
  }
  return row != NO_PARTNER && is_free(search->other, row) ? row : NO_PARTNER;
}

static uint32_t by_unique_key(const Search *search, unsigned key) {
  uint64_t wanted = key_of(search->own, search->row, key);
  uint32_t row = NO_PARTNER;
  bool is_unique = count_free(search->own, key, wanted, &row) == 1 &&
                   count_free(search->other, key, wanted, &row) == 1;
  return is_unique ? row : NO_PARTNER;
}

// The only row of its opcode between the same neighbours, if this is the only one too.
static uint32_t by_place(const Search *search) {
  const Structure *own = search->own;
  Span gap = {search->row, search->row};
  while (gap.start > 0 && is_free(own, gap.start - 1))
    gap.start--;
  while (gap.end < own->rows.count && is_free(own, gap.end))
    gap.end++;
  Str opcode = line_opcode(row_text(own, search->row));
  for (uint32_t row = gap.start; row < gap.end; row++)
    if (row != search->row && str_equal(line_opcode(row_text(own, row)), opcode))
      return NO_PARTNER;
  uint32_t found = NO_PARTNER;
  for (uint32_t row = gap.start ? own->keys.items[gap.start - 1].partner + 1 : 0;
       row < search->other->rows.count && is_free(search->other, row); row++) {
    if (!has_same_opcode(search, row))
      continue;
    if (found != NO_PARTNER)
      return NO_PARTNER;
    found = row;
  }
  return found;
}

Counterpart find_counterpart(const Comparison *comparison, Side side, uint32_t row) {
  bool is_before = side == SIDE_BEFORE;
  Search search = {comparison, is_before ? &comparison->before : &comparison->after,
                   is_before ? &comparison->after : &comparison->before, side, row};
  if (!is_free(search.own, row))
    return aligned(&search, search.own->keys.items[row].partner);
  uint32_t heir = by_result(&search);
  if (heir != NO_PARTNER && has_same_opcode(&search, heir))
    return displaced(&search, heir, true);
  uint32_t found = NO_PARTNER;
  for (unsigned key = KEY_CONTEXT; key <= KEY_SHAPE; key++)
    if ((found = by_unique_key(&search, key)) != NO_PARTNER)
      return displaced(&search, found, key != KEY_SHAPE);
  if (heir != NO_PARTNER)
    return (Counterpart){FATE_REPLACED, heir, true};
  if ((found = by_place(&search)) != NO_PARTNER)
    return displaced(&search, found, false);
  bool has_look_alike = false;
  for (uint32_t i = 0; i < search.other->rows.count; i++)
    has_look_alike |=
        key_of(search.other, i, KEY_CONTEXT) == key_of(search.own, row, KEY_CONTEXT) ||
        (is_free(search.other, i) &&
         key_of(search.other, i, KEY_SHAPE) == key_of(search.own, row, KEY_SHAPE));
  return (Counterpart){FATE_NONE, NO_PARTNER, !has_look_alike};
}
