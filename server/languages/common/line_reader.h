// Reads a statement of a language in which a line break ends an instruction.
#pragma once

#include "ir/builder.h"

typedef struct {
  Builder *builder;
  Str text;
  uint32_t at, end;
  // The first syntax error: what should have stood at `failed_at`.
  const char *expected;
  uint32_t failed_at;
} LineReader;

// Over `span` without the white space at its ends.
LineReader line_reader(Builder *builder, Span span);

// The next character, or NUL at the end.
static inline char line_char(const LineReader *reader) {
  return reader->at < reader->end ? reader->text.data[reader->at] : '\0';
}

// These pass blanks first.
static inline char line_peek(LineReader *reader) {
  while (is_blank(line_char(reader)))
    reader->at++;
  return line_char(reader);
}

static inline bool line_take(LineReader *reader, char c) {
  bool found = line_peek(reader) == c;
  reader->at += found;
  return found;
}

static inline bool line_is_done(LineReader *reader) {
  return is_line_break(line_peek(reader)) || reader->at >= reader->end;
}

static inline bool is_word_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

// Letters, digits and underscores; empty if there are none.
Span line_word(LineReader *reader);
bool line_take_word(LineReader *reader, Str word);
// Passes the rest of the line and returns it, without blanks at its ends.
Span line_rest(LineReader *reader);
// Passes blanks and line breaks.
void line_skip_space(LineReader *reader);

static inline Str line_text(const LineReader *reader, Span span) {
  return str_slice(reader->text, span);
}

// Notes a syntax error at the next token, unless there is one already. Returns false.
bool line_fail(LineReader *reader, const char *expected);
bool line_expect(LineReader *reader, char c, const char *expected);
// Reports the noted error on the operation that is being built.
void line_report(LineReader *reader);
