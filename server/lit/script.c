// lit's own keywords: RUN lines, their continuations, and the substitutions that a test defines.
#include "base/limits.h"
#include "lit/reading.h"
#include "lit/words.h"

#include <stdlib.h>

// What a trailing backslash continues.
typedef enum {
  KEYWORD_RUN,
  KEYWORD_DEFINE,
  KEYWORD_REDEFINE,
  KEYWORD_XFAIL,
  KEYWORD_OTHER
} Keyword;

// A longer keyword comes before one that it ends with.
static const struct {
  const char *name;
  Keyword keyword;
} KEYWORDS[] = {
    {"RUN:", KEYWORD_RUN},
    {"REDEFINE:", KEYWORD_REDEFINE},
    {"DEFINE:", KEYWORD_DEFINE},
    {"XFAIL:", KEYWORD_XFAIL},
    {"REQUIRES:", KEYWORD_OTHER},
    {"UNSUPPORTED:", KEYWORD_OTHER},
    {"ALLOW_RETRIES:", KEYWORD_OTHER},
};

typedef struct {
  Str name, value;
} Substitution;

typedef struct {
  LitTest *test;
  VEC(Substitution) substitutions;
  // The directive that is being read, which may go on over several lines.
  bool is_open;
  Keyword keyword;
  RunLine run;
  Buffer text;
} ScriptReader;

// Check lines are full of colons, and the two letters before one rule out nearly all.
static bool may_end_with_keyword(Str text) {
  if (text.size < strlen("RUN:"))
    return false;
  const char *end = text.data + text.size - strlen("UN:");
  return memcmp(end, "UN", 2) == 0 || memcmp(end, "NE", 2) == 0 || memcmp(end, "IL", 2) == 0 ||
         memcmp(end, "ES", 2) == 0 || memcmp(end, "ED", 2) == 0;
}

// lit takes the first keyword of a line, wherever it stands.
static bool find_keyword(Str line, Keyword *keyword, Str *written) {
  for (Str rest = line; rest.size > 0;) {
    take_until(&rest, ':');
    Str before = {line.data, line.size - rest.size};
    if (!may_end_with_keyword(before))
      continue;
    EACH (entry, KEYWORDS, COUNT_OF(KEYWORDS)) {
      if (!str_ends_with(before, entry->name))
        continue;
      *keyword = entry->keyword;
      *written = str_from(before, before.size - strlen(entry->name));
      return true;
    }
  }
  return false;
}

static void substitute(Buffer *text, const Substitution *substitution) {
  Buffer result = {0};
  Str rest = buffer_str(text);
  for (size_t at; result.size < LIMIT_RUN_LINE_BYTES &&
                  (at = str_find(rest, substitution->name)) != STR_NOT_FOUND;) {
    buffer_add(&result, (Str){rest.data, at});
    buffer_add(&result, substitution->value);
    rest = str_from(rest, at + substitution->name.size);
  }
  if (!result.data)
    return;
  buffer_add(&result, rest);
  buffer_free(text);
  *text = result;
}

static Str keep_text(ScriptReader *reader) {
  Str text = buffer_str(&reader->text);
  return (Str){arena_string(&reader->test->arena, text), text.size};
}

// Later substitutions are made first, so they can use earlier ones.
static void add_run(ScriptReader *reader) {
  LitTest *test = reader->test;
  if (test->runs.count >= LIMIT_RUN_LINES)
    return;
  for (uint32_t i = reader->substitutions.count;
       i > 0 && reader->text.size < LIMIT_RUN_LINE_BYTES &&
       contains(buffer_str(&reader->text), "%{");
       i--)
    substitute(&reader->text, &reader->substitutions.items[i - 1]);
  reader->run.text = keep_text(reader);
  if (reader->text.size < LIMIT_RUN_LINE_BYTES)
    reader->run.commands = shell_read(reader->run.text, &test->arena);
  vec_push(&test->runs, reader->run);
}

static void add_substitution(ScriptReader *reader) {
  Str rest = keep_text(reader);
  Str name = str_trim(take_until(&rest, '='));
  if (!str_starts_with(name, "%{") || !str_ends_with(name, "}"))
    return;
  VEC_EACH (known, &reader->substitutions) {
    if (str_equal(known->name, name)) {
      known->value = str_trim(rest);
      return;
    }
  }
  if (reader->substitutions.count < LIMIT_TEST_DEFINES)
    vec_push(&reader->substitutions, (Substitution){name, str_trim(rest)});
}

static void close_directive(ScriptReader *reader) {
  if (!reader->is_open)
    return;
  reader->is_open = false;
  if (reader->keyword == KEYWORD_RUN)
    add_run(reader);
  else if (reader->keyword == KEYWORD_XFAIL)
    reader->test->always_fails |= str_is(buffer_str(&reader->text), "*");
  else if (reader->keyword != KEYWORD_OTHER)
    add_substitution(reader);
  buffer_truncate(&reader->text, 0);
}

// With `%(line)`, `%(line+1)` and `%(line-1)` worked out.
static void add_text(Str text, long line_number, Buffer *out) {
  for (size_t at; (at = str_find(text, STR("%(line"))) != STR_NOT_FOUND;) {
    buffer_add(out, (Str){text.data, at});
    text = str_from(text, at + strlen("%(line"));
    Str offset = str_trim(take_until(&text, ')'));
    long sign = take_text(&offset, "-") ? -1 : 1;
    long lines = offset.size ? strtol(offset.data, NULL, 10) % LIMIT_TEST_BYTES : 0;
    buffer_format(out, "%ld", line_number + sign * lines);
  }
  buffer_add(out, text);
}

static void read_directive(ScriptReader *reader, uint32_t line, Keyword keyword, Str written) {
  LitTest *test = reader->test;
  Span span = lit_span(test, written);
  uint32_t end = text_line(test->text, line).end;
  vec_push(&test->keywords, span);
  if (keyword != reader->keyword)
    close_directive(reader);
  if (reader->is_open)
    buffer_add_char(&reader->text, ' ');
  else
    reader->run = (RunLine){.keyword = span, .span = span};
  reader->is_open = true;
  reader->keyword = keyword;
  reader->run.span.end = end;
  Str text = str_trim(lit_text(test, (Span){span.end, end}));
  bool continues = str_ends_with(text, "\\");
  text.size -= continues;
  add_text(text, (long)line + 1, &reader->text);
  if (!continues)
    close_directive(reader);
}

static Str comment_before(const LitTest *test, const RunLine *run) {
  Str line = lit_line(test, text_line_of(test->text, run->keyword.start));
  take_text(&line, "\xEF\xBB\xBF");
  line = str_trim(line);
  size_t size = 0;
  while (size < line.size && ispunct((unsigned char)line.data[size]))
    size++;
  return (Str){line.data, size};
}

void lit_read_script(LitTest *test) {
  ScriptReader reader = {.test = test};
  for (uint32_t line = 0; line < text_line_count(test->text); line++) {
    Str text = lit_line(test, line);
    Keyword keyword;
    Str written;
    if (find_keyword(text, &keyword, &written))
      read_directive(&reader, line, keyword, written);
    else if (str_ends_with(str_trim(text), " END."))
      break;
  }
  close_directive(&reader);
  if (test->runs.count)
    test->comment = comment_before(test, test->runs.items);
  vec_free(&reader.substitutions);
  buffer_free(&reader.text);
}
