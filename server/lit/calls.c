// What the RUN lines ask of split-file and of FileCheck.
#include "base/hash.h"
#include "base/limits.h"
#include "lit/reading.h"
#include "lit/words.h"
#include "verify/catalogue.h"

static bool is_split_by(const ShellCommand *command) {
  if (!str_is(shell_program(command), "split-file"))
    return false;
  EACH (word, command->words, command->word_count)
    if (str_is(word->text, "%s"))
      return true;
  return false;
}

static bool is_split(const LitTest *test) {
  VEC_EACH (run, &test->runs)
    EACH (command, run->commands.items, run->commands.count)
      if (is_split_by(command))
        return true;
  return false;
}

// A marker is `//--- name`, or has any one character in place of the slashes.
void lit_read_parts(LitTest *test) {
  if (!is_split(test))
    return;
  for (uint32_t line = 0;
       line < text_line_count(test->text) && test->parts.count <= LIMIT_TEST_INPUTS; line++) {
    Str text = lit_line(test, line);
    if (!take_text(&text, "//") && text.size > 0)
      text = str_from(text, 1);
    if (!take_text(&text, "--- "))
      continue;
    if (test->parts.count)
      vec_last(&test->parts).span.end = text_line(test->text, line).start;
    Span rest = {text_line(test->text, line + 1).start, text_size(test->text)};
    vec_push(&test->parts, (TestPart){str_trim(text), rest});
  }
}

bool lit_names_part(Str word, const TestPart *part) {
  if (word.size < part->name.size)
    return false;
  size_t start = word.size - part->name.size;
  return str_equal(str_from(word, start), part->name) &&
         (start == 0 || word.data[start - 1] == '/');
}

static uint32_t prefix_index(LitTest *test, Str name, bool is_comment) {
  if (!lit_prefix_named(test, name)) {
    map_insert(&test->prefix_by_name, hash_str(name) | 1)->number = test->prefixes.count;
    vec_push(&test->prefixes, (CheckPrefix){.name = name, .is_comment = is_comment});
  }
  return (uint32_t)(lit_prefix_named(test, name) - test->prefixes.items);
}

typedef struct {
  LitTest *test;
  FileCheckCall call;
  Str check_file;
  bool names_comments;
} CallReader;

static void add_prefixes(CallReader *reader, Str list) {
  FileCheckCall *call = &reader->call;
  while (list.size > 0) {
    Str name = take_until(&list, ',');
    Str rest = name;
    take_while(&rest, is_prefix_part);
    if (name.size == 0 || rest.size > 0 || call->prefixes.count == LIMIT_CALL_OPTIONS) {
      call->is_certain = false;
      continue;
    }
    uint32_t prefix = prefix_index(reader->test, name, false);
    if (!lit_call_has_prefix(call, prefix))
      vec_push(&call->prefixes, prefix);
  }
}

static void add_comment_prefixes(CallReader *reader, Str list) {
  reader->names_comments = true;
  while (list.size > 0)
    prefix_index(reader->test, take_until(&list, ','), true);
}

// `NAME=VALUE`, or for a number `#NAME=VALUE` or `#%x,NAME=VALUE`.
static void add_definition(CallReader *reader, Str definition) {
  if (take_text(&definition, "#") && str_starts_with(definition, "%"))
    take_until(&definition, ',');
  if (reader->call.definitions.count < LIMIT_CALL_OPTIONS)
    vec_push(&reader->call.definitions, definition);
  else
    reader->call.is_certain = false;
}

static void add_implicit_check(CallReader *reader, Str pattern) {
  (void)pattern;
  reader->call.has_implicit_checks = true;
}

// The options whose value may be the next word.
static const struct {
  const char *name;
  void (*add)(CallReader *reader, Str value); // may be NULL
} VALUED_OPTIONS[] = {
    {"check-prefix", add_prefixes},
    {"check-prefixes", add_prefixes},
    {"comment-prefixes", add_comment_prefixes},
    {"D", add_definition},
    {"implicit-check-not", add_implicit_check},
    {"input-file", NULL},
    {"dump-input", NULL},
    {"dump-input-context", NULL},
    {"dump-input-filter", NULL},
};

static bool is_switched_on(Str value) {
  return !str_is(value, "false") && !str_is(value, "0");
}

// Returns how many words it has read.
static uint32_t read_argument(CallReader *reader, Str word, Str next) {
  Str value;
  EACH (option, VALUED_OPTIONS, COUNT_OF(VALUED_OPTIONS)) {
    if (!shell_is_option(word, option->name, &value))
      continue;
    if (option->add)
      option->add(reader, value.data ? value : next);
    return value.data ? 1 : 2;
  }
  if (take_text(&word, "-D") || take_text(&word, "--D"))
    add_definition(reader, word);
  else if (shell_is_option(word, "allow-unused-prefixes", &value))
    reader->call.allows_unused_prefixes = is_switched_on(value);
  else if (shell_is_option(word, "enable-var-scope", &value))
    reader->call.scopes_variables = is_switched_on(value);
  else if (!str_starts_with(word, "-") && !reader->check_file.data)
    reader->check_file = word;
  else if (!str_starts_with(word, "-") && !str_is(word, "%}"))
    reader->call.is_certain = false; // a substitution, which may stand for any options
  return 1;
}

// Checks in another file may still have been copied from this one.
static void place_call(CallReader *reader) {
  VEC_EACH (part, &reader->test->parts) {
    if (lit_names_part(reader->check_file, part)) {
      reader->call.checked = part->span;
      return;
    }
  }
  reader->call.is_certain &= str_is(reader->check_file, "%s");
}

static void add_call(LitTest *test, const RunLine *run, const ShellCommand *command) {
  CallReader reader = {
      .test = test,
      .call = {.run = run, .command = command, .checked = {0, text_size(test->text)}}};
  FileCheckCall *call = &reader.call;
  if (command) {
    call->is_certain =
        str_is(shell_program(command), "FileCheck") && !command->negated && !test->always_fails;
    for (uint32_t i = 1; i < command->word_count;) {
      Str next = i + 1 < command->word_count ? command->words[i + 1].text : STR("");
      i += read_argument(&reader, command->words[i].text, next);
    }
    place_call(&reader);
  }
  if (call->prefixes.count == 0)
    add_prefixes(&reader, STR("CHECK"));
  if (!reader.names_comments)
    add_comment_prefixes(&reader, STR("COM,RUN"));
  VEC_EACH (prefix, &call->prefixes)
    test->prefixes.items[*prefix].is_certain |= call->is_certain;
  vec_push(&test->calls, *call);
}

static bool is_filecheck(const ShellCommand *command) {
  Str program = shell_program(command);
  return contains(program, "FileCheck") || contains(program, "filecheck");
}

void lit_read_calls(LitTest *test) {
  VEC_EACH (run, &test->runs)
    EACH (command, run->commands.items, run->commands.count)
      if (is_filecheck(command) && test->calls.count < LIMIT_RUN_LINES)
        add_call(test, run, command);
  if (test->calls.count == 0)
    add_call(test, NULL, NULL);
}

static bool has_check(const LitTest *test, const FileCheckCall *call, const CheckPrefix *prefix) {
  VEC_EACH (index, &prefix->checks)
    if (span_touches(call->checked, test->checks.items[*index].directive.start))
      return true;
  return false;
}

static void warn_of_unused_prefixes(LitTest *test, const FileCheckCall *call, bool has_checks) {
  if (has_checks && call->allows_unused_prefixes)
    return;
  VEC_EACH (index, &call->prefixes) {
    const CheckPrefix *prefix = &test->prefixes.items[*index];
    bool is_excused = call->has_implicit_checks &&
                      (call->allows_unused_prefixes || str_is(prefix->name, "CHECK"));
    if (!is_excused && !has_check(test, call, prefix))
      lit_warn(test, DIAG_LIT_UNUSED_PREFIX, lit_place_in_run(test, call->run, prefix->name),
               "no check line has the prefix %.*s, so FileCheck fails", STR_ARG(prefix->name));
  }
}

// -DAG and -NOT match no one place that the next line could follow.
static const Check *first_placed_check(const LitTest *test, const Indices *checks) {
  VEC_EACH (index, checks) {
    const Check *check = &test->checks.items[*index];
    if (check->kind != CHECK_DAG && check->kind != CHECK_NOT)
      return check;
  }
  return NULL;
}

void lit_warn_of_calls(LitTest *test) {
  Indices checks = {0};
  Map warned = {0};
  VEC_EACH (call, &test->calls) {
    if (!call->is_certain)
      continue;
    lit_checks_of(test, call, &checks);
    warn_of_unused_prefixes(test, call, checks.count > 0);
    const Check *first = first_placed_check(test, &checks);
    bool follows = first && (first->kind == CHECK_NEXT || first->kind == CHECK_SAME ||
                             first->kind == CHECK_EMPTY);
    if (!follows || map_find(&warned, first->line + 1))
      continue;
    map_insert(&warned, first->line + 1);
    lit_warn(test, DIAG_LIT_NOTHING_BEFORE, first->directive,
             "%.*s needs an earlier check to follow, but is the first for the RUN on line %u",
             STR_ARG(lit_text(test, first->directive)),
             lit_line_number(test, call->run->keyword.start));
  }
  map_free(&warned);
  vec_free(&checks);
}
