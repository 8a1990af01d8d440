#include "languages/common/line_reader.h"

#include "verify/catalogue.h"

static bool is_space(char c) {
  return is_blank(c) || is_line_break(c);
}

LineReader line_reader(Builder *builder, Span span) {
  LineReader reader = {builder, build_text(builder), span.start, span.end, NULL, 0};
  line_skip_space(&reader);
  while (reader.end > reader.at && is_space(reader.text.data[reader.end - 1]))
    reader.end--;
  return reader;
}

Span line_word(LineReader *reader) {
  line_peek(reader);
  uint32_t start = reader->at;
  while (is_word_character(line_char(reader)))
    reader->at++;
  return (Span){start, reader->at};
}

bool line_take_word(LineReader *reader, Str word) {
  if (line_peek(reader) != word.data[0])
    return false;
  Span found = line_word(reader);
  if (str_equal(line_text(reader, found), word))
    return true;
  reader->at = found.start;
  return false;
}

Span line_rest(LineReader *reader) {
  line_peek(reader);
  Span rest = {reader->at, reader->at};
  while (!line_is_done(reader))
    rest.end = ++reader->at;
  return rest;
}

void line_skip_space(LineReader *reader) {
  while (is_space(line_char(reader)))
    reader->at++;
}

bool line_fail(LineReader *reader, const char *expected) {
  if (!reader->expected) {
    line_peek(reader);
    reader->expected = expected;
    reader->failed_at = reader->at;
  }
  return false;
}

bool line_expect(LineReader *reader, char c, const char *expected) {
  return line_take(reader, c) || line_fail(reader, expected);
}

static bool continues_token(char c) {
  return is_word_character(c) || (unsigned char)c >= CURSOR_OTHER;
}

// The token at the error; at the end of a line, the one before it.
static Span blamed_token(const LineReader *reader) {
  const char *text = reader->text.data;
  Span token = {reader->failed_at, reader->failed_at};
  if (token.start < reader->end && !is_line_break(text[token.start])) {
    bool is_word = continues_token(text[token.start]) || text[token.start] == '%';
    do
      token.end++;
    while (is_word && token.end < reader->end && continues_token(text[token.end]));
    return token;
  }
  while (token.end > 0 && is_space(text[token.end - 1]))
    token.end--;
  for (token.start = token.end; token.start > 0 && continues_token(text[token.start - 1]);)
    token.start--;
  token.start -= token.start > 0 && (token.start == token.end || text[token.start - 1] == '%');
  return token;
}

void line_report(LineReader *reader) {
  build_report(reader->builder, DIAG_SYNTAX, blamed_token(reader), "expected %s", reader->expected);
}
