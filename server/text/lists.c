#include "text/lists.h"

#include <ctype.h>

enum { LONGEST_LIST = 64 * 1024 };

uint32_t list_find(const Text *text, Span span, const char *stops) {
  uint32_t depth = 0;
  bool quoted = false;
  char previous = 0;
  for (uint32_t at = span.start; at < span.end; at++) {
    char byte = text_byte(text, at);
    bool arrow = previous == '-' && byte == '>';
    previous = byte;
    if (quoted && byte == '\\')
      at++;
    else if (byte == '"')
      quoted = !quoted;
    else if (quoted || arrow || !byte)
      continue;
    else if (depth == 0 && strchr(stops, byte))
      return at;
    else if (strchr("([{<", byte))
      depth++;
    else if (depth > 0 && strchr(")]}>", byte))
      depth--;
  }
  return span.end;
}

static Span trimmed(const Text *text, Span span) {
  while (span.start < span.end && isspace((unsigned char)text_byte(text, span.start)))
    span.start++;
  while (span.start < span.end && isspace((unsigned char)text_byte(text, span.end - 1)))
    span.end--;
  return span;
}

bool list_read(const Text *text, uint32_t offset, uint32_t end, WrittenList *list) {
  *list = (WrittenList){0};
  while (offset < end && (text_byte(text, offset) == ' ' || text_byte(text, offset) == '\t'))
    offset++;
  if (offset >= end || text_byte(text, offset) != '(')
    return false;
  end = end - offset < LONGEST_LIST ? end : offset + LONGEST_LIST;
  list->span.start = offset;
  do {
    uint32_t start = offset + 1;
    offset = list_find(text, (Span){start, end}, ",)");
    vec_push(&list->items, trimmed(text, (Span){start, offset}));
  } while (offset < end && text_byte(text, offset) == ',');
  list->closed = offset < end;
  list->span.end = offset + list->closed;
  return true;
}

void list_part_types(const Text *text, WrittenList *list) {
  uint32_t parted = 0, colon = 0, colons = 0;
  for (uint32_t i = 0; i < list->items.count; i++) {
    uint32_t at = list_find(text, list->items.items[i], ":");
    if (at < list->items.items[i].end) {
      parted = i;
      colon = at;
      colons++;
    }
  }
  if (colons != 1)
    return;
  Span both = list->items.items[parted];
  vec_splice(&list->items, parted, 1, 2);
  list->items.items[parted] = trimmed(text, (Span){both.start, colon});
  list->items.items[parted + 1] = trimmed(text, (Span){colon + 1, both.end});
  list->first_type = parted + 1;
}
