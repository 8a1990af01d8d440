#include "runner/script.h"

#include "base/os.h"
#include "lit/failures.h"
#include "lit/words.h"
#include "workspace/toolchain.h"

typedef struct {
  const char *name, *value;
} Substitution;

typedef struct {
  const ScriptOptions *options;
  VEC(Substitution) substitutions;
  Buffer *out;
  const char *problem;
} ScriptWriter;

const char *script_output_path(const ScriptOptions *options, const FileCheckCall *call) {
  return arena_format(options->arena, "%s/output-%td", options->scratch,
                      call - options->test->calls.items);
}

const char *script_find_tool(const ScriptOptions *options, const char *name) {
  static const char *const BUILT_TOOLS[] = {"bin", "tools"};
  char *path = NULL;
  for (size_t i = 0; options->build && !path && i < COUNT_OF(BUILT_TOOLS); i++)
    path =
        os_program_in(arena_format(options->arena, "%s/%s", options->build, BUILT_TOOLS[i]), name);
  if (!path)
    path = toolchain_find(options->toolchain, name);
  const char *kept = path ? arena_string(options->arena, str_of(path)) : NULL;
  free(path);
  return kept;
}

const char *script_missing_tool(const ScriptOptions *options, const char *name) {
  if (options->toolchain)
    return arena_format(options->arena, "%s was not found in %s or in PATH.", name,
                        options->toolchain);
  return arena_format(options->arena,
                      "%s was not found in PATH. Name its folder in the setting toolchain.", name);
}

static void add_path(ScriptWriter *writer, char letter, const char *path) {
  Arena *arena = writer->options->arena;
  const char *names[] = {arena_format(arena, "%%%c", letter), arena_format(arena, "%%/%c", letter),
                         arena_format(arena, "%%{%c:real}", letter),
                         arena_format(arena, "%%{/%c:real}", letter)};
  EACH (name, names, COUNT_OF(names))
    vec_push(&writer->substitutions, (Substitution){*name, path});
}

static void list_substitutions(ScriptWriter *writer) {
  const ScriptOptions *options = writer->options;
  const char *name = path_name(options->file);
  const char *temporaries = arena_format(options->arena, "%s/Output", options->scratch);
  const char *python = script_find_tool(options, "python3");
  Substitution others[] = {
      {"%%", "%"},         {"%basename_t", name}, {"%{s:basename}", name},
      {"%{t:stem}", name}, {"%{fs-sep}", "/"},    {"%{pathsep}", PATH_LIST_SEPARATOR},
      {"%python", python}, {"%PYTHON", python},
  };
  EACH (other, others, COUNT_OF(others))
    if (other->value)
      vec_push(&writer->substitutions, *other);
  add_path(writer, 's', options->file);
  add_path(writer, 'S', options->folder);
  add_path(writer, 'p', options->folder);
  add_path(writer, 't', arena_format(options->arena, "%s/%s.tmp", temporaries, name));
  add_path(writer, 'T', temporaries);
}

static const Substitution *substitution_at(const ScriptWriter *writer, Str text) {
  VEC_EACH (substitution, &writer->substitutions)
    if (str_starts_with(text, substitution->name))
      return substitution;
  return NULL;
}

// lit pastes paths in as they are. Here they are quoted, so that a file's name is never a command.
static void add_substituted(ScriptWriter *writer, Str text) {
  for (char quote = 0; text.size > 0;) {
    const Substitution *substitution = *text.data == '%' ? substitution_at(writer, text) : NULL;
    if (substitution) {
      shell_quote(str_of(substitution->value), quote, writer->out);
      text = str_from(text, strlen(substitution->name));
      continue;
    }
    char c = *text.data;
    if (quote ? c == quote : c == '\'' || c == '"')
      quote = quote ? 0 : c;
    bool is_escape = c == '\\' && quote != '\'' && text.size > 1 && text.data[1] != '%';
    buffer_add(writer->out, (Str){text.data, 1 + is_escape});
    text = str_from(text, 1 + is_escape);
  }
}

// Others such as `%d` in a pattern of grep are left as they are, as lit leaves them.
static bool needs_configuration(const ScriptWriter *writer, Str word, bool is_program) {
  if (!take_text(&word, "%"))
    return false;
  const Substitution *known = substitution_at(writer, (Str){word.data - 1, word.size + 1});
  Str rest = word;
  Str name = take_while(&rest, is_prefix_part);
  // Such as `%shlibext` or `%stablehlo_opt`, which lit replaces before it gets to `%s`.
  if (known && strlen(known->name) == 2)
    return name.size > 1 && strchr("sp", *name.data) && isalpha((unsigned char)name.data[1]);
  return !known &&
         (is_program || str_starts_with(word, "{") || str_is(word, "if") || contains(name, "_"));
}

static void find_unknown_substitution(ScriptWriter *writer, const RunLine *run) {
  for (Str rest = run->text; rest.size > 0;) {
    Str word = take_until(&rest, ' ');
    bool is_program = false;
    EACH (command, run->commands.items, run->commands.count)
      is_program |= run->text.data + command->words[0].span.start == word.data;
    if (!writer->problem && needs_configuration(writer, word, is_program))
      writer->problem =
          arena_format(writer->options->arena,
                       "%.*s on line %u is a substitution of the suite's configuration, which only "
                       "lit can make.",
                       STR_ARG(word), lit_line_number(writer->options->test, run->keyword.start));
  }
}

static bool is_tool_part(char c) {
  return is_prefix_part(c) || c == '.' || c == '+';
}

static bool is_tool(Str program) {
  static const char *const OF_SHELL[] = {
      "cd",    "export", "unset", "set",    "echo", "printf", "true", "false", "test", "ulimit",
      "umask", "pushd",  "popd",  "exit",   "for",  "do",     "done", "if",    "then", "else",
      "fi",    "while",  "exec",  "source", ".",    "read",   "eval", "pwd",   NULL};
  Str rest = program;
  take_while(&rest, is_tool_part);
  return program.size > 0 && rest.size == 0 && !is_listed(program, OF_SHELL);
}

static void add_tool(ScriptWriter *writer, Str program) {
  const char *name = arena_string(writer->options->arena, program);
  const char *path = script_find_tool(writer->options, name);
  if (path)
    shell_quote(str_of(path), 0, writer->out);
  else if (!writer->problem)
    writer->problem = script_missing_tool(writer->options, name);
}

// Tools are named by their paths, since they may be installed as `opt-22`.
static void add_command(ScriptWriter *writer, const RunLine *run, const ShellCommand *command) {
  Span program = command->words[0].span;
  for (Str before = str_slice(run->text, (Span){command->span.start, program.start});;) {
    size_t at = find_word(before, STR("not"), is_tool_part);
    if (at == STR_NOT_FOUND || (at > 0 && before.data[at - 1] != ' ')) {
      add_substituted(writer, before);
      break;
    }
    add_substituted(writer, (Str){before.data, at});
    add_tool(writer, STR("not"));
    before = str_from(before, at + strlen("not"));
  }
  if (is_tool(command->words[0].text))
    add_tool(writer, command->words[0].text);
  else
    add_substituted(writer, str_slice(run->text, program));
  add_substituted(writer, str_slice(run->text, (Span){program.end, command->span.end}));
}

static Str input_file_of(const ShellCommand *command) {
  for (uint32_t i = 1; i < command->word_count; i++) {
    Str value;
    if (shell_is_option(command->words[i].text, "input-file", &value))
      return value.data || i + 1 == command->word_count ? value : command->words[i + 1].text;
  }
  return command->input;
}

// What FileCheck is to read goes through a file, where it stays.
static void add_call(ScriptWriter *writer, const FileCheckCall *call) {
  Buffer *out = writer->out;
  Str kept = str_of(script_output_path(writer->options, call));
  Str input = input_file_of(call->command);
  ScriptMode mode = writer->options->mode;
  buffer_add_string(out, "{ ");
  if (mode != SCRIPT_RECHECK) {
    buffer_add_string(out, "cat");
    if (input.size > 0)
      add_substituted(writer,
                      str_of(arena_format(writer->options->arena, " < '%.*s'", STR_ARG(input))));
    buffer_add_string(out, " > ");
    shell_quote(kept, 0, out);
  }
  if (mode == SCRIPT_CHECKS)
    buffer_add_string(out, " && ");
  if (mode != SCRIPT_OUTPUT) {
    add_command(writer, call->run, call->command);
    buffer_add_string(out, " < ");
    shell_quote(kept, 0, out);
  }
  buffer_add_string(out, "; }");
}

static const FileCheckCall *call_of(const LitTest *test, const ShellCommand *command) {
  VEC_EACH (call, &test->calls)
    if (call->command == command)
      return call;
  return NULL;
}

static void add_commands(ScriptWriter *writer, const RunLine *run) {
  uint32_t at = 0;
  EACH (command, run->commands.items, run->commands.count) {
    const FileCheckCall *call = call_of(writer->options->test, command);
    add_substituted(writer, str_slice(run->text, (Span){at, command->span.start}));
    if (call)
      add_call(writer, call);
    else
      add_command(writer, run, command);
    at = command->span.end;
  }
  add_substituted(writer, str_from(run->text, at));
}

static void add_calls_alone(ScriptWriter *writer, const RunLine *run) {
  buffer_add_char(writer->out, ':');
  VEC_EACH (call, &writer->options->test->calls) {
    if (call->run != run)
      continue;
    buffer_add_string(writer->out, " && ");
    add_call(writer, call);
  }
}

static void add_run(ScriptWriter *writer, const RunLine *run) {
  if (run->text.size == 0)
    return;
  find_unknown_substitution(writer, run);
  buffer_format(writer->out, "echo '" LIT_RUN_MARK "%u'\n{ ",
                lit_line_number(writer->options->test, run->keyword.start));
  if (writer->options->mode == SCRIPT_RECHECK)
    add_calls_alone(writer, run);
  else
    add_commands(writer, run);
  buffer_add_string(writer->out, "\n} || exit\n");
}

static bool changes_shell(const RunLine *run) {
  static const char *const CHANGERS[] = {"cd", "export", "pushd", "popd", "unset", NULL};
  EACH (command, run->commands.items, run->commands.count)
    if (is_listed(shell_program(command), CHANGERS))
      return true;
  return false;
}

static bool uses_temporaries(const RunLine *run) {
  return contains(run->text, "%t") || contains(run->text, "%T") || contains(run->text, "%/t") ||
         contains(run->text, "%{t:");
}

// A line needs the earlier ones that share temporary files with it. After a `cd`, any line may.
static const bool *with_preparations(const ScriptOptions *options, const bool *wanted) {
  const LitTest *test = options->test;
  bool *is_run = arena_copy(options->arena, wanted, test->runs.count * sizeof *wanted);
  if (options->mode == SCRIPT_RECHECK)
    return is_run;
  bool has_changed_shell = false;
  uint32_t needs_all = 0;         // lines before this one are all needed
  uint32_t needs_temporaries = 0; // and before this one, those with temporary files
  for (uint32_t i = 0; i < test->runs.count; i++) {
    needs_all = wanted[i] && has_changed_shell ? i : needs_all;
    needs_temporaries = wanted[i] && uses_temporaries(&test->runs.items[i]) ? i : needs_temporaries;
    has_changed_shell |= changes_shell(&test->runs.items[i]);
  }
  for (uint32_t i = 0; i < test->runs.count; i++)
    is_run[i] |= i < needs_all || (i < needs_temporaries && uses_temporaries(&test->runs.items[i]));
  return is_run;
}

const char *script_write(const ScriptOptions *options, const bool *wanted, Buffer *out) {
  ScriptWriter writer = {.options = options, .out = out};
  list_substitutions(&writer);
  buffer_add_string(out, "set -o pipefail\n");
  const bool *is_run = with_preparations(options, wanted);
  for (uint32_t i = 0; i < options->test->runs.count && !writer.problem; i++)
    if (is_run[i])
      add_run(&writer, &options->test->runs.items[i]);
  vec_free(&writer.substitutions);
  return writer.problem;
}
