#include "logs/comparison.h"

#include "logs/lines.h"

// Two old values become one only if they were numbered apart, and so may always have been one.
static void bind(Comparison *comparison, uint32_t old_index, uint32_t new_index) {
  ListedValue *old = &comparison->before.values.items[old_index];
  ListedValue *new = &comparison->after.values.items[new_index];
  if (old->partner != NO_PARTNER)
    return;
  if (new->partner == NO_PARTNER)
    new->partner = old_index;
  else if (comparison->before.values.items[new->partner].numbering == old->numbering)
    return;
  old->partner = new_index;
}

static void bind_names(Comparison *comparison, bool definitions) {
  const Structure *before = &comparison->before;
  for (uint32_t row = 0; row < before->rows.count; row++) {
    uint32_t partner = before->keys.items[row].partner;
    uint32_t count = before->rows.items[row].names.count;
    if (partner == NO_PARTNER || count != comparison->after.rows.items[partner].names.count)
      continue;
    const LineName *old = row_names(before, row);
    const LineName *new = row_names(&comparison->after, partner);
    for (uint32_t i = 0; i < count; i++) {
      if (old[i].defines != definitions)
        continue;
      bind(comparison, old[i].value, new[i].value);
      comparison->values_moved |= old[i].key != new[i].key;
    }
  }
}

bool row_is_kept(const Comparison *comparison, uint32_t row) {
  const Structure *before = &comparison->before;
  uint32_t partner = before->keys.items[row].partner;
  uint32_t count = before->rows.items[row].names.count;
  if (partner == NO_PARTNER || count != comparison->after.rows.items[partner].names.count)
    return false;
  const LineName *old = row_names(before, row);
  const LineName *new = row_names(&comparison->after, partner);
  for (uint32_t i = 0; i < count; i++)
    if (!old[i].is_chosen && before->values.items[old[i].value].partner != new[i].value)
      return false;
  return true;
}

static bool have_same_shapes(const Structure *before, const Structure *after) {
  if (before->rows.count != after->rows.count)
    return false;
  for (uint32_t row = 0; row < before->rows.count; row++)
    if (before->keys.items[row].keys[KEY_SHAPE] != after->keys.items[row].keys[KEY_SHAPE])
      return false;
  return true;
}

static bool have_same_text(const Structure *before, const Structure *after) {
  for (uint32_t row = 0; row < before->rows.count; row++) {
    Str old = str_trim(row_text(before, row));
    Str new = str_trim(row_text(after, row));
    take_prefix(&old, "builtin.");
    take_prefix(&new, "builtin.");
    if (!str_equal(old, new))
      return false;
  }
  return true;
}

void compare_listings(Comparison *comparison, LogFormat format) {
  Structure *before = &comparison->before;
  Structure *after = &comparison->after;
  read_structure(before, format);
  read_structure(after, format);
  if (have_same_shapes(before, after))
    for (uint32_t row = 0; row < before->rows.count; row++)
      before->keys.items[row].partner = after->keys.items[row].partner = row;
  else
    align(&before->keys, &after->keys);
  comparison->values_moved = false;
  bind_names(comparison, true);
  bind_names(comparison, false);
  uint32_t kept = 0;
  for (uint32_t row = 0; row < before->rows.count; row++)
    kept += row_is_kept(comparison, row);
  Verdict verdict = {CHANGE_CODE, after->rows.count - kept, before->rows.count - kept};
  if (!verdict.added && !verdict.removed)
    verdict.kind = have_same_text(before, after) ? CHANGE_NONE : CHANGE_NUMBERS;
  comparison->verdict = verdict;
}

static void write_name(const Comparison *comparison, LogFormat format, const LineName *name,
                       Str line, Buffer *out) {
  const Structure *after = &comparison->after;
  const ListedValue *old = &comparison->before.values.items[name->value];
  if (old->partner != NO_PARTNER) {
    const ListedValue *new = &after->values.items[old->partner];
    Span span = after->names.items[new->first_mention].span;
    buffer_add(out, str_slice(row_text(after, new->mentioning_row), span));
  } else if (format == LOG_HIR) { // its registers have only numbers, which are never used again
    buffer_add(out, str_slice(line, name->span));
  } else {
    buffer_add_string(out, format == LOG_LLVM ? "old." : "old_");
    buffer_add(out, str_slice(line, name->span));
  }
}

static void write_row(const Comparison *comparison, LogFormat format, uint32_t row, Buffer *out) {
  const Structure *before = &comparison->before;
  if (row_is_kept(comparison, row)) {
    buffer_add(out, row_text(&comparison->after, before->keys.items[row].partner));
    return;
  }
  Str line = row_text(before, row);
  uint32_t copied = 0;
  EACH (name, row_names(before, row), before->rows.items[row].names.count) {
    if (name->is_chosen)
      continue;
    buffer_add(out, str_slice(line, (Span){copied, name->span.start}));
    write_name(comparison, format, name, line, out);
    copied = name->span.end;
  }
  buffer_add(out, str_from(line, copied));
}

void write_renumbered(const Comparison *comparison, LogFormat format, Buffer *out) {
  const Structure *before = &comparison->before;
  uint32_t row = 0;
  for (uint32_t line = 0; line < before->listing.lines.count; line++) {
    if (row < before->rows.count && before->rows.items[row].line == line)
      write_row(comparison, format, row++, out);
    buffer_add_char(out, '\n');
  }
}

void comparison_free(Comparison *comparison) {
  structure_free(&comparison->before);
  structure_free(&comparison->after);
}
