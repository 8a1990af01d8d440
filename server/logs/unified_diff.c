#include "base/hash.h"
#include "logs/lines.h"
#include "logs/view.h"

enum { CONTEXT_LINES = 3 };

typedef struct {
  VEC(Str) lines;
  AlignedItems keys;
} DiffSide;

typedef struct {
  char mark;
  uint32_t before, after; // how many lines of each side come before it
} DiffLine;

typedef VEC(DiffLine) DiffLines;

static DiffSide read_side(Str text) {
  DiffSide side = {0};
  while (text.size) {
    Str line = take_line(&text);
    uint64_t hash = hash_str(line);
    vec_push(&side.lines, line);
    vec_push(&side.keys, (Aligned){{hash, hash, hash}, NO_PARTNER});
  }
  return side;
}

static void merge(const DiffSide *before, const DiffSide *after, DiffLines *lines) {
  for (uint32_t i = 0, j = 0; i < before->lines.count || j < after->lines.count;) {
    char mark = ' ';
    if (i < before->lines.count && before->keys.items[i].partner == NO_PARTNER)
      mark = '-';
    else if (after->keys.items[j].partner == NO_PARTNER)
      mark = '+';
    vec_push(lines, (DiffLine){mark, i, j});
    i += mark != '+';
    j += mark != '-';
  }
}

static void write_hunk(const DiffSide *before, const DiffSide *after, const DiffLine *first,
                       uint32_t count, Buffer *out) {
  uint32_t old_count = 0;
  uint32_t new_count = 0;
  EACH (line, first, count) {
    old_count += line->mark != '+';
    new_count += line->mark != '-';
  }
  buffer_format(out, "@@ -%u,%u +%u,%u @@\n", first->before + (old_count > 0), old_count,
                first->after + (new_count > 0), new_count);
  EACH (line, first, count) {
    buffer_add_char(out, line->mark);
    buffer_add(out, line->mark == '+' ? after->lines.items[line->after]
                                      : before->lines.items[line->before]);
    buffer_add_char(out, '\n');
  }
}

void write_unified_diff(Str before_text, Str after_text, Buffer *out) {
  DiffSide before = read_side(before_text);
  DiffSide after = read_side(after_text);
  align(&before.keys, &after.keys);
  DiffLines lines = {0};
  merge(&before, &after, &lines);
  for (uint32_t first = 0; first < lines.count; first++) {
    if (lines.items[first].mark == ' ')
      continue;
    uint32_t last = first;
    for (uint32_t i = first; i < lines.count && i <= last + 2 * CONTEXT_LINES + 1; i++)
      last = lines.items[i].mark == ' ' ? last : i;
    uint32_t start = first > CONTEXT_LINES ? first - CONTEXT_LINES : 0;
    uint32_t end = lines.count - last > CONTEXT_LINES ? last + CONTEXT_LINES + 1 : lines.count;
    write_hunk(&before, &after, &lines.items[start], end - start, out);
    first = last;
  }
  vec_free(&lines);
  vec_free(&before.lines);
  vec_free(&before.keys);
  vec_free(&after.lines);
  vec_free(&after.keys);
}
