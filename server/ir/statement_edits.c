#include "ir/statement_edits.h"

#include "ir/place.h"
#include "ir/walk.h"

static bool is_blank_at(const Text *text, uint32_t offset) {
  return text_byte(text, offset) == ' ' || text_byte(text, offset) == '\t';
}

static uint32_t skip_blanks(const Text *text, uint32_t offset) {
  while (is_blank_at(text, offset))
    offset++;
  return offset;
}

static Span line_at(const Text *text, uint32_t offset) {
  return text_line(text, text_line_of(text, offset));
}

static bool starts_line(const Text *text, uint32_t offset) {
  return skip_blanks(text, line_at(text, offset).start) >= offset;
}

const char *indentation_at(const Text *text, uint32_t offset, Arena *arena) {
  uint32_t start = line_at(text, offset).start;
  Buffer blanks = {0};
  text_copy(text, (Span){start, skip_blanks(text, start)}, &blanks);
  const char *indentation = arena_string(arena, buffer_str(&blanks));
  buffer_free(&blanks);
  return indentation;
}

// Decorations in brackets, as Slang has them, belong to the operation below.
static uint32_t statement_start(const Op *op) {
  for (const Op *above; (above = op_previous(op)) && above->flags & OP_TRIVIA &&
                        op_byte(above, above->span.start) == '[';)
    op = above;
  return op_place(op, op->span).start;
}

Span statement_place(const Text *text, const Op *op) {
  Span place = {statement_start(op), op_place(op, op->span).end};
  char next = text_byte(text, skip_blanks(text, place.end));
  // No statement of any language starts like a comment of one.
  if (next == ';' || next == '/')
    place.end = line_at(text, place.end).end;
  return place;
}

Edit edit_inserting_before(const Text *text, const Op *op, const char *statement, Arena *arena) {
  uint32_t start = statement_start(op);
  return (Edit){{start, start},
                arena_format(arena, "%s\n%s", statement, indentation_at(text, start, arena))};
}

Edit edit_inserting_after(const Text *text, const Op *op, const char *statement, Arena *arena) {
  Span place = statement_place(text, op);
  return (Edit){{place.end, place.end},
                arena_format(arena, "\n%s%s", indentation_at(text, place.start, arena), statement)};
}

Edit edit_appending(const Text *text, const Region *region, const char *lines, Arena *arena) {
  uint32_t end = region_closer_place(region);
  if (starts_line(text, end)) {
    uint32_t start = line_at(text, end).start;
    return (Edit){{start, start}, arena_format(arena, "%s\n", lines)};
  }
  return (Edit){{end, end},
                arena_format(arena, "\n%s\n%s", lines, indentation_at(text, end, arena))};
}

Edit edit_removing(const Text *text, Span span) {
  span.end = skip_blanks(text, span.end);
  uint32_t last_line = text_line_of(text, span.end);
  if (starts_line(text, span.start) && span.end == text_line(text, last_line).end)
    span = (Span){line_at(text, span.start).start, text_line(text, last_line + 1).start};
  return (Edit){span, ""};
}
