#include "lsp/positions.h"

bool position_read(const cJSON *json, Position *position) {
  return json_unsigned_at(json, "line", &position->line) &&
         json_unsigned_at(json, "character", &position->character);
}

void position_write(Buffer *out, Position position) {
  buffer_add(out, STR("{\"line\":"));
  json_write_number(out, position.line);
  buffer_add(out, STR(",\"character\":"));
  json_write_number(out, position.character);
  buffer_add_char(out, '}');
}

void positions_write(Buffer *out, Position start, Position end) {
  buffer_add(out, STR("{\"start\":"));
  position_write(out, start);
  buffer_add(out, STR(",\"end\":"));
  position_write(out, end);
  buffer_add_char(out, '}');
}

void range_write(Buffer *out, const Text *text, Span span, Encoding encoding) {
  Range range = text_range(text, span, encoding);
  positions_write(out, range.start, range.end);
}

void text_edit_write(Buffer *out, const Text *text, Edit edit, Encoding encoding) {
  buffer_add(out, STR("{\"range\":"));
  range_write(out, text, edit.span, encoding);
  buffer_add(out, STR(",\"newText\":"));
  json_write_string(out, str_of(edit.text));
  buffer_add_char(out, '}');
}

void text_edits_write(Buffer *out, const Text *text, const Edits *edits, Encoding encoding) {
  buffer_add_char(out, '[');
  VEC_EACH (edit, edits) {
    if (edit != edits->items)
      buffer_add_char(out, ',');
    text_edit_write(out, text, *edit, encoding);
  }
  buffer_add_char(out, ']');
}
