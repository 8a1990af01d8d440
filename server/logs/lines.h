// Steps through the lines of a log, and looks into them.
#pragma once

#include "base/str.h"

enum { ESCAPE = 0x1b };

// Takes the first line off `rest`, and returns it without its LF or CRLF.
static inline Str take_line(Str *rest) {
  const char *end = memchr(rest->data, '\n', rest->size);
  Str line = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
  *rest = str_from(*rest, line.size + (end != NULL));
  if (line.size && line.data[line.size - 1] == '\r')
    line.size--;
  return line;
}

static inline Str first_line(Str text) {
  return take_line(&text);
}

static inline size_t indent_of_line(Str line) {
  size_t indent = 0;
  while (indent < line.size && (line.data[indent] == ' ' || line.data[indent] == '\t'))
    indent++;
  return indent;
}

static inline bool is_blank_line(Str line) {
  return indent_of_line(line) == line.size;
}

static inline bool str_holds(Str text, const char *part) {
  return str_find(text, str_of(part)) != STR_NOT_FOUND;
}

static inline bool take_prefix(Str *text, const char *prefix) {
  if (!str_starts_with(*text, prefix))
    return false;
  *text = str_from(*text, strlen(prefix));
  return true;
}

static inline bool take_suffix(Str *text, const char *suffix) {
  if (!str_ends_with(*text, suffix))
    return false;
  text->size -= strlen(suffix);
  return true;
}

// Up to the first `separator`, or else all of it.
static inline Str str_before(Str text, const char *separator) {
  size_t at = str_find(text, str_of(separator));
  return (Str){text.data, at == STR_NOT_FOUND ? text.size : at};
}

// After the first `separator`, or else nothing.
static inline Str str_after(Str text, const char *separator) {
  size_t at = str_find(text, str_of(separator));
  return str_from(text, at == STR_NOT_FOUND ? text.size : at + strlen(separator));
}

// Passes the terminal's colour codes, as in `ESC[1;31m`, that the text starts with.
static inline Str skip_colours(Str text) {
  while (text.size >= 2 && text.data[0] == ESCAPE && text.data[1] == '[') {
    size_t at = 2;
    while (at < text.size && text.data[at] >= '0' && text.data[at] <= ';')
      at++;
    text = str_from(text, at < text.size ? at + 1 : at);
  }
  return text;
}
