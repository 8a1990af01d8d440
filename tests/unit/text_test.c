// Holds the chunked text to a plain string under random edits.
#include "support/expect.h"
#include "text/text.h"
#include "text/utf8.h"

static void add_random_bytes(Random *random, uint32_t count, Buffer *out) {
  static const char *const PARTS[] = {"a", "word ", "\n", "\r",   "\r\n",
                                      "é", "€",     "😀",  "\x80", "\xe2"};
  uint32_t variety = 1 + random_below(random, COUNT_OF(PARTS));
  for (uint32_t i = 0; i < count; i++)
    buffer_add_string(out, PARTS[random_below(random, variety)]);
}

static bool same_position(Position a, Position b) {
  return a.line == b.line && a.character == b.character;
}

static bool is_at(const Text *text, uint32_t offset, Position position, Encoding encoding) {
  Position found = text_position(text, offset, encoding);
  Range from = text_range(text, (Span){offset, text_size(text)}, encoding);
  Range to = text_range(text, (Span){text_line(text, position.line).start, offset}, encoding);
  return same_position(found, position) && same_position(from.start, position) &&
         same_position(to.start, (Position){position.line, 0}) && same_position(to.end, position) &&
         same_position(from.end, text_position(text, text_size(text), encoding)) &&
         text_offset(text, position, encoding) == offset;
}

static void expect_positions(const Text *text, Str plain) {
  uint32_t line = 0, start = 0, units = 0;
  for (uint32_t at = 0; at < plain.size;) {
    Str rest = str_from(plain, at);
    bool ends_line = *rest.data == '\r' || *rest.data == '\n';
    if (at - start < 200 || at % 97 == 0)
      if (!EXPECT(is_at(text, at, (Position){line, units}, ENCODING_UTF16)) ||
          !EXPECT(is_at(text, at, (Position){line, at - start}, ENCODING_UTF8)))
        return;
    if (ends_line) {
      EXPECT(text_offset(text, (Position){line++, UINT32_MAX}, ENCODING_UTF16) == at);
      start = at += str_starts_with(rest, "\r\n") ? 2 : 1;
      units = 0;
    } else {
      size_t size = utf8_character_size(rest);
      at += size ? (uint32_t)size : 1;
      units += size == 4 ? 2 : 1;
    }
  }
  EXPECT(text_line_count(text) == line + 1);
  EXPECT(text_offset(text, (Position){line + 1, 0}, ENCODING_UTF8) == plain.size);
}

static Span random_span(Random *random, uint32_t size) {
  uint32_t start = random_below(random, size + 1);
  uint32_t near_cut = start / 16384 * 16384 + random_below(random, 4);
  if (random_below(random, 2) && near_cut <= size)
    start = near_cut;
  uint32_t most = random_below(random, 4) || size - start < 3 ? size - start : 3;
  return (Span){start, start + random_below(random, most + 1)};
}

static void edit_randomly(Random *random, Text *text, Buffer *plain) {
  Span span = random_span(random, (uint32_t)plain->size);
  Buffer edited = {0};
  buffer_add(&edited, (Str){buffer_str(plain).data, span.start});
  add_random_bytes(random, random_below(random, random_below(random, 2) ? 3 : 20000), &edited);
  Str replacement = str_from(buffer_str(&edited), span.start);
  bool whole = random_below(random, 2);
  if (!whole)
    text_replace(text, span, replacement);
  buffer_add(&edited, str_from(buffer_str(plain), span.end));
  if (whole) {
    Span narrowed = {0, text_size(text)};
    replacement = buffer_str(&edited);
    text_narrow(text, &narrowed, &replacement);
    EXPECT(span_size(narrowed) <= span_size(span));
    text_replace(text, narrowed, replacement);
  }
  buffer_free(plain);
  *plain = edited;
}

int main(void) {
  Random random = {1};
  Buffer plain = {0};
  add_random_bytes(&random, 30000, &plain);
  char *memory = xstrndup(plain.data, plain.size);
  Text *text = text_adopt(memory, (Str){memory, plain.size});
  for (int round = 0; round < 300; round++) {
    Buffer copy = {0};
    text_copy(text, (Span){0, text_size(text)}, &copy);
    EXPECT(str_equal(buffer_str(&copy), buffer_str(&plain)));
    EXPECT(text_byte(text, text_size(text)) == 0);
    buffer_free(&copy);
    expect_positions(text, buffer_str(&plain));
    edit_randomly(&random, text, &plain);
  }
  buffer_free(&plain);
  text_free(text);
  return test_result();
}
