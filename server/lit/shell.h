// The commands of a RUN line, read as lit's own shell reads them.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

typedef struct {
  Str text;  // without quotes and escapes
  Span span; // in the line
} ShellWord;

typedef struct {
  // The program and its arguments, without redirections and without `not` or `env` before them.
  const ShellWord *words;
  uint32_t word_count; // at least 1
  Str input;           // the file after `<`
  Span span;           // in the line, with all that `words` leaves out
  bool negated;        // by `not`, so it has to fail
  bool piped;          // it reads the output of the command before it
} ShellCommand;

typedef struct {
  const ShellCommand *items;
  uint32_t count;
} ShellCommands;

ShellCommands shell_read(Str line, Arena *arena);

// The program's name, without a folder or a version such as `-22`.
Str shell_program(const ShellCommand *command);
// Whether `word` is the option `name`, with one dash or two. `*value` is what follows its `=`, and
// has no data without one.
bool shell_is_option(Str word, const char *name, Str *value);
bool shell_has_option(const ShellCommand *command, const char *name);

// Appends `text` so that a shell takes it literally. `quote` is the quote that is open, or 0.
void shell_quote(Str text, char quote, Buffer *out);
