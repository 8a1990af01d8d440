#include "lit/failures.h"

#include "base/limits.h"
#include "lit/reading.h"
#include "lit/words.h"

enum { LONGEST_QUOTE = 300, QUOTED_LINES = 6 };

// `file:line:column: severity: text`, as LLVM's tools write it.
typedef struct {
  Str file, text;
  uint32_t line, column;
  bool is_error;
} Message;

typedef struct {
  const LitTest *test;
  const char *file_name;
  Arena *arena;
  LoggedFailures *out;
  Str log; // what is left of it
  bool is_in_failure;
  int best_note; // the rank of the note that the last failure quotes
  const char *headline;
  Buffer other; // the first lines that have no place in the test
  uint32_t other_count;
} LogReader;

// lit sets a program's output off by `# | `.
static Str take_line(Str *log) {
  Str line = take_until(log, '\n');
  line.size -= str_ends_with(line, "\r");
  if (take_text(&line, "# |"))
    take_text(&line, " ");
  return line;
}

static bool is_decimal(char c) {
  return isdigit((unsigned char)c);
}

static uint32_t number_at(Str text) {
  Str digits = take_while(&text, is_decimal);
  uint32_t number = 0;
  for (size_t i = 0; i < digits.size && number < LIMIT_TEST_BYTES; i++)
    number = number * 10 + (uint32_t)(digits.data[i] - '0');
  return number;
}

// Takes a `:12` from the end.
static uint32_t take_last_number(Str *place) {
  size_t start = place->size;
  while (start > 0 && is_decimal(place->data[start - 1]))
    start--;
  if (start == 0 || start == place->size || place->data[start - 1] != ':')
    return 0;
  uint32_t number = number_at(str_from(*place, start));
  place->size = start - 1;
  return number;
}

static bool read_message(Str line, Message *message) {
  size_t error = str_find(line, STR(": error: "));
  size_t note = str_find(line, STR(": note: "));
  if (error == STR_NOT_FOUND && note == STR_NOT_FOUND)
    return false;
  message->is_error = error < note;
  Str place = {line.data, message->is_error ? error : note};
  message->text = str_from(line, place.size + strlen(message->is_error ? ": error: " : ": note: "));
  message->column = take_last_number(&place);
  message->line = take_last_number(&place);
  // mlir-opt writes `within split at FILE:10 offset :3:5`.
  if (message->line > 0 && str_ends_with(place, " offset ")) {
    place.size -= strlen(" offset ");
    uint32_t first_line = take_last_number(&place);
    message->line += first_line > 0 ? first_line - 1 : 0;
  }
  message->file = place;
  return message->line > 0;
}

static bool is_file(Str path, Str name) {
  return lit_names_part(path, &(TestPart){.name = name});
}

// The line of the test, from 0, or LIT_NONE. `quoted` is the tool's own copy of that line, which
// tells whether it has counted from the start of a part or of the file, or has read the test at
// all.
static uint32_t line_meant(const LogReader *reader, const Message *message, Str quoted) {
  const LitTest *test = reader->test;
  uint32_t line = message->line - 1;
  bool fits = str_equal(str_trim(lit_line(test, line)), str_trim(quoted));
  VEC_EACH (part, &test->parts)
    if (is_file(message->file, part->name))
      return fits ? line : text_line_of(test->text, part->span.start) + line;
  if (is_file(message->file, str_of(reader->file_name)) || (fits && quoted.size > 0))
    return line;
  return LIT_NONE;
}

static Str shortened(Str text) {
  text = str_trim(text);
  text.size = text.size < LONGEST_QUOTE ? text.size : LONGEST_QUOTE;
  return text;
}

// FileCheck shrinks runs of blanks before it counts columns, so the whole pattern is marked.
static void add_failure(LogReader *reader, const Message *message, uint32_t line) {
  const LitTest *test = reader->test;
  const Check *check = lit_check_on_line(test, line);
  LoggedFailure failure = {.span = lit_span(test, str_trim(lit_line(test, line))),
                           .message = arena_string(reader->arena, shortened(message->text)),
                           .is_of_filecheck = check && check->kind != CHECK_COMMENT};
  if (failure.is_of_filecheck)
    failure.span = span_size(check->pattern) ? check->pattern : check->directive;
  vec_push(reader->out, failure);
  reader->headline = failure.message;
  reader->best_note = 0;
}

static void add_note(LogReader *reader, const Message *note, Str quoted) {
  // The later, the nearer to what was meant.
  static const struct {
    const char *words, *lead;
  } NOTES[] = {
      {"scanning from here", "after"},        {"match was here", "found instead"},
      {"non-matching line", "the next line"}, {"found here", "found"},
      {"possible intended", "nearest"},
  };
  LoggedFailure *failure = &vec_last(reader->out);
  for (int rank = (int)COUNT_OF(NOTES); rank > reader->best_note; rank--) {
    if (!failure->is_of_filecheck || !contains(note->text, NOTES[rank - 1].words))
      continue;
    reader->best_note = rank;
    failure->output_line = note->line;
    failure->message =
        arena_format(reader->arena, "%s; %s (output line %u): %.*s", reader->headline,
                     NOTES[rank - 1].lead, note->line, STR_ARG(shortened(quoted)));
  }
}

static void add_other(LogReader *reader, Str line) {
  if (str_trim(line).size == 0 || reader->other_count++ >= QUOTED_LINES)
    return;
  buffer_add_char(&reader->other, '\n');
  buffer_add(&reader->other, shortened(line));
}

static void read_line(LogReader *reader) {
  bool is_lits_own = str_starts_with(reader->log, "# ") && !str_starts_with(reader->log, "# |");
  Str line = take_line(&reader->log);
  Message message;
  if (str_is(line, "<<<<<<")) { // FileCheck's copy of its input
    while (reader->log.size > 0 && !str_is(take_line(&reader->log), ">>>>>>")) {
    }
  } else if (str_is(line, "--") || str_starts_with(line, "********************")) {
    reader->other_count = reader->other_count ? QUOTED_LINES : 0; // lit's summary follows
  } else if (is_lits_own) {
    return;
  } else if (!read_message(line, &message)) {
    add_other(reader, line);
  } else if (message.is_error) {
    Str ahead = reader->log;
    uint32_t meant = line_meant(reader, &message, take_line(&ahead));
    reader->is_in_failure = meant < text_line_count(reader->test->text);
    if (reader->is_in_failure)
      add_failure(reader, &message, meant);
    else
      add_other(reader, line);
  } else if (reader->is_in_failure) {
    add_note(reader, &message, take_line(&reader->log));
  }
}

const RunLine *lit_read_failures(const LitTest *test, Str log, const char *file_name, Arena *arena,
                                 LoggedFailures *out) {
  const RunLine *run = test->runs.items;
  for (size_t at; (at = str_find(log, STR(LIT_RUN_MARK))) != STR_NOT_FOUND;) {
    log = str_from(log, at + strlen(LIT_RUN_MARK));
    const RunLine *marked = lit_run_on_line(test, number_at(take_line(&log)) - 1);
    run = marked ? marked : run;
  }
  LogReader reader = {.test = test, .file_name = file_name, .arena = arena, .out = out, .log = log};
  uint32_t before = out->count;
  while (reader.log.size > 0 && out->count - before < LIMIT_DIAGNOSTICS)
    read_line(&reader);
  if (out->count == before)
    vec_push(out, (LoggedFailure){.span = run->span,
                                  .message = arena_format(arena, "this command failed%s%.*s",
                                                          reader.other.size ? ":" : "",
                                                          STR_ARG(buffer_str(&reader.other)))});
  buffer_free(&reader.other);
  return run;
}
