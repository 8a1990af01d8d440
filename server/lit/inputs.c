#include "lit/inputs.h"

#include "analysis/lookup.h"
#include "base/hash.h"
#include "base/limits.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/languages.h"
#include "lit/reading.h"
#include "lit/words.h"
#include "verify/catalogue.h"
#include "verify/expected_errors.h"

#define DEFAULT_MARKER "// -----"

// What the commands that read one file do with it.
typedef struct {
  unsigned tools;  // that read it as IR
  unsigned strict; // of those, the ones that must accept it as it stands
  bool is_negative, is_rewritten, is_read_by_script;
  bool may_split, verifies_diagnostics, is_read_by_optimizer;
  Str marker; // a custom one
  VEC(Placeholder) placeholders;
} Readers;

// Reads `s/WORD/REPLACEMENT/` from a script of sed. Returns false for any other command.
static bool take_replacement(Readers *readers, Str *script) {
  if (!take_text(script, "s") || script->size == 0)
    return false;
  char delimiter = *script->data;
  *script = str_from(*script, 1);
  Placeholder placeholder = {.word = take_until(script, delimiter)};
  placeholder.replacement = take_until(script, delimiter);
  take_until(script, ';');
  *script = str_trim(*script);
  // Other characters may be operators, or switch on lines that are comments.
  bool is_word = placeholder.word.size > 0;
  EACH (c, placeholder.word.data, placeholder.word.size)
    is_word &= is_prefix_part(*c) || (*c && strchr("@%<> ", *c));
  if (!is_word || readers->placeholders.count == LIMIT_CALL_OPTIONS)
    return false;
  vec_push(&readers->placeholders, placeholder);
  return true;
}

// Returns whether all that sed does is known.
static bool read_sed(Readers *readers, const ShellCommand *sed) {
  unsigned scripts = 0;
  for (uint32_t i = 1; i < sed->word_count; i++) {
    Str script = sed->words[i].text;
    bool is_script = str_is(sed->words[i - 1].text, "-e") || scripts == 0;
    if (str_starts_with(script, "-") || !is_script)
      continue;
    scripts++;
    while (script.size > 0)
      if (!take_replacement(readers, &script))
        return false;
  }
  return scripts > 0;
}

static bool is_optimizer(Str program) {
  static const char *const OF_LLVM[] = {"opt", "llc", "llvm-as", NULL};
  return is_listed(program, OF_LLVM) || str_ends_with(program, "-opt") ||
         str_ends_with(program, "_opt") || str_ends_with(program, "-translate");
}

static bool is_unknown_substitution(Str word) {
  bool is_path = word.size >= 2 && word.data[1] && strchr("sSpt", word.data[1]) &&
                 (word.size == 2 || !isalpha((unsigned char)word.data[2]));
  return str_starts_with(word, "%") && !is_path;
}

static void read_splitting(Readers *readers, const ShellCommand *tool) {
  readers->may_split |= !is_optimizer(shell_program(tool));
  EACH (word, tool->words, tool->word_count) {
    Str marker;
    if (!shell_is_option(word->text, "split-input-file", &marker))
      readers->may_split |= is_unknown_substitution(word->text);
    else if (marker.size == 0 || str_is(marker, DEFAULT_MARKER) || str_is(marker, "true"))
      readers->may_split = true;
    else
      readers->marker = marker;
  }
}

static bool is_script(Str program) {
  static const char *const INTERPRETERS[] = {"sh", "bash", "%python", "%PYTHON", "python3", NULL};
  return is_listed(program, INTERPRETERS) || str_ends_with(program, ".sh") ||
         str_ends_with(program, ".py");
}

static void add_tool(Readers *readers, const ShellCommand *tool, bool is_edited) {
  readers->tools++;
  readers->is_read_by_optimizer |= is_optimizer(shell_program(tool));
  readers->verifies_diagnostics |= shell_has_option(tool, "verify-diagnostics");
  read_splitting(readers, tool);
  if (is_script(shell_program(tool)))
    readers->is_read_by_script = true;
  else if (tool->negated || shell_has_option(tool, "disable-verify") ||
           shell_has_option(tool, "mlir-very-unsafe-disable-verifier-on-parsing"))
    readers->is_negative = true;
  else if (!is_edited)
    readers->strict++;
}

// Follows the file from a command that names it, through filters of text, to the tool.
static void follow_pipeline(Readers *readers, const ShellCommand *command,
                            const ShellCommand *end) {
  static const char *const FILTERS[] = {"sed", "grep", "head", "tail", "tr", "awk", "cut", NULL};
  static const char *const OF_TEXT[] = {"FileCheck", "filecheck", "split-file", "diff", "cmp",
                                        "cp",        "echo",      "ls",         "wc",   NULL};
  bool is_edited = false;
  bool is_known = true;
  for (; !is_listed(shell_program(command), OF_TEXT); command++) {
    Str program = shell_program(command);
    bool is_filter = is_listed(program, FILTERS);
    if (!is_filter && !str_is(program, "cat")) {
      readers->is_rewritten |= !is_known;
      add_tool(readers, command, is_edited);
      return;
    }
    is_edited |= is_filter;
    if (is_filter)
      is_known &= str_is(program, "sed") && read_sed(readers, command);
    if (command + 1 == end || !command[1].piped) {
      // What is written to a file may be read by anything.
      readers->is_rewritten |= str_is(program, "sed") && !is_known;
      readers->may_split = true;
      return;
    }
  }
}

static bool names_file(Str word, const TestPart *part) {
  return part ? lit_names_part(word, part) : str_is(word, "%s");
}

static bool reads_file(const ShellCommand *command, const TestPart *part) {
  EACH (word, command->words + 1, command->word_count - 1)
    if (names_file(word->text, part))
      return true;
  return names_file(command->input, part);
}

// A command with a word that ends in some file name. Those of one name make a list, in their order.
typedef struct Naming {
  const ShellCommand *command, *end_of_line;
  const struct Naming *next;
} Naming;

static uint64_t file_key(Str path) {
  size_t start = path.size;
  while (start > 0 && path.data[start - 1] != '/')
    start--;
  return hash_str(str_from(path, start)) | 1;
}

static void add_naming(Arena *arena, Map *namings, Str word, Naming naming) {
  if (word.size == 0)
    return;
  MapSlot *slot = map_insert(namings, file_key(word));
  naming.next = slot->constant;
  if (!naming.next || naming.next->command != naming.command)
    slot->constant = arena_copy(arena, &naming, sizeof naming);
}

// So that a part need not look through the commands of all others.
static Map index_commands(LitTest *test) {
  Map namings = {0};
  for (uint32_t run = test->runs.count; run-- > 0;) {
    const ShellCommands *commands = &test->runs.items[run].commands;
    for (uint32_t i = commands->count; i-- > 0;) {
      const ShellCommand *command = &commands->items[i];
      Naming naming = {command, commands->items + commands->count, NULL};
      for (uint32_t word = 1; word < command->word_count; word++)
        add_naming(&test->arena, &namings, command->words[word].text, naming);
      add_naming(&test->arena, &namings, command->input, naming);
    }
  }
  return namings;
}

// `part` is NULL for the whole file.
static Readers find_readers(const Map *namings, const TestPart *part) {
  Readers readers = {0};
  const Naming *naming = map_get(namings, file_key(part ? part->name : STR("%s")));
  for (; naming; naming = naming->next)
    if (reads_file(naming->command, part))
      follow_pipeline(&readers, naming->command, naming->end_of_line);
  return readers;
}

// The lines of the markers belong to no input, but for what stands before a marker.
static void add_chunks(const LitTest *test, TestInput input, Str marker, TestInputs *out) {
  for (size_t at; out->count <= LIMIT_TEST_INPUTS &&
                  (at = str_find(lit_text(test, input.span), marker)) != STR_NOT_FOUND;) {
    TestInput chunk = input;
    chunk.span.end = input.span.start + (uint32_t)at;
    vec_push(out, chunk);
    uint32_t next_line = text_line_of(test->text, chunk.span.end) + 1;
    uint32_t next = text_line(test->text, next_line).start;
    input.span.start = next < input.span.end ? next : input.span.end;
  }
  if (out->count <= LIMIT_TEST_INPUTS)
    vec_push(out, input);
}

static void add_input(LitTest *test, const Map *namings, const TestPart *part,
                      const Language *language, TestInputs *out) {
  Readers readers = find_readers(namings, part);
  TestInput input = {.span = {0, text_size(test->text)}, .language = language};
  if (part) {
    input.span = part->span;
    input.language = language_of_path(arena_string(&test->arena, part->name));
    if (!input.language && readers.is_read_by_optimizer)
      input.language = language;
  }
  input.verifies_diagnostics = readers.verifies_diagnostics;
  input.is_negative = test->always_fails || (readers.is_negative && readers.strict == 0);
  // A script may take the file apart by itself, and put it together again with more.
  bool is_split_by_script =
      readers.is_read_by_script && !part &&
      (contains(test->source, "\n//--- ") || contains(test->source, "\n;--- "));
  input.is_rewritten = (readers.is_rewritten || is_split_by_script) && readers.strict == 0;
  input.ignores_markers = readers.tools > 0 && !readers.may_split;
  if (readers.placeholders.count > 0 && readers.strict == 0) {
    input.placeholder_count = readers.placeholders.count;
    input.placeholders = arena_copy(&test->arena, readers.placeholders.items,
                                    input.placeholder_count * sizeof(Placeholder));
  }
  vec_free(&readers.placeholders);
  if (input.language && readers.marker.size > 0)
    add_chunks(test, input, readers.marker, out);
  else if (input.language)
    vec_push(out, input);
}

void lit_find_inputs(LitTest *test, const Language *language, TestInputs *out) {
  Map namings = index_commands(test);
  if (test->parts.count == 0)
    add_input(test, &namings, NULL, language, out);
  for (uint32_t i = 0; i < test->parts.count; i++)
    add_input(test, &namings, &test->parts.items[i], language, out);
  map_free(&namings);
}

bool lit_input_stands_apart(const LitTest *test, const TestInput *input) {
  return span_size(input->span) < test->source.size ||
         (input->ignores_markers && contains(test->source, DEFAULT_MARKER));
}

TextOrigin lit_input_text(const LitTest *test, const TestInput *input, Buffer *out) {
  uint32_t line = text_line_of(test->text, input->span.start);
  TextOrigin origin = {0, 0};
  if (line > 0)
    origin = (TextOrigin){text_line(test->text, line - 1).end, line - 1};
  Str source = lit_text(test, (Span){origin.offset, input->span.end});
  char *text = memcpy(buffer_extend(out, source.size), source.data, source.size);
  uint32_t lead = input->span.start - origin.offset;
  EACH (c, text, lead)
    *c = *c == '\n' || *c == '\r' ? *c : ' ';
  if (!input->ignores_markers)
    return origin;
  Str rest = {text + lead, span_size(input->span)};
  for (size_t at; (at = str_find(rest, STR(DEFAULT_MARKER))) != STR_NOT_FOUND;) {
    rest = str_from(rest, at + strlen("// "));
    text[rest.data - text] = '=';
  }
  return origin;
}

static bool has_placeholder(const LitTest *test, const TestInput *input, Span span) {
  enum { REACH = 1000 };
  Span first = text_line(test->text, text_line_of(test->text, span.start));
  Span last = text_line(test->text, text_line_of(test->text, span.end));
  Span lines = {span.start - first.start > REACH ? span.start - REACH : first.start,
                last.end - span.start > REACH ? span.start + REACH : last.end};
  EACH (placeholder, input->placeholders, input->placeholder_count)
    if (str_find(lit_text(test, lines), placeholder->word) != STR_NOT_FOUND)
      return true;
  return false;
}

// The name may be defined once a placeholder is replaced.
static bool may_be_made(const LitTest *test, const TestInput *input, const Diagnostic *diagnostic) {
  if (!str_starts_with(str_of(diagnostic->kind->code), "undefined-"))
    return false;
  EACH (placeholder, input->placeholders, input->placeholder_count)
    if (placeholder->replacement.size == 0 ||
        str_find(lit_text(test, diagnostic->span), placeholder->replacement) != STR_NOT_FOUND)
      return true;
  return false;
}

static bool is_due_to_placeholder(const LitTest *test, const TestInput *input, Analysis *analysis,
                                  const Diagnostic *diagnostic) {
  const Op *op = analysis_locate(analysis, diagnostic->span.start).op;
  return has_placeholder(test, input, diagnostic->span) ||
         (diagnostic->note && has_placeholder(test, input, diagnostic->note_span)) ||
         (op && op->region_count == 0 && has_placeholder(test, input, op_place(op, op->span))) ||
         may_be_made(test, input, diagnostic);
}

// MLIR words the errors of an operation's own parser like this. We may not know that syntax, and so
// find no error there, but nothing after it in the module is parsed.
static void soften_after_parse_errors(const LitTest *test, const TestInput *input,
                                      Analysis *analysis, Diagnostics *diagnostics) {
  uint32_t next = 0;
  Str rest = lit_text(test, input->span);
  for (size_t at;
       next < diagnostics->count && (at = str_find(rest, STR("{{custom op '"))) != STR_NOT_FOUND;) {
    rest = str_from(rest, at + 1);
    uint32_t start = lit_span(test, rest).start;
    uint32_t end = region_place(region_root(analysis_locate(analysis, start).region)).end;
    for (; next < diagnostics->count && diagnostics->items[next].span.start < end; next++) {
      Diagnostic *diagnostic = &diagnostics->items[next];
      if (diagnostic->span.start > start && diagnostic->kind->severity == SEVERITY_ERROR)
        diagnostic->severity = SEVERITY_HINT;
    }
  }
}

void lit_excuse_errors(const LitTest *test, const TestInput *input, Analysis *analysis,
                       bool keeps_negative_errors, Diagnostics *diagnostics) {
  bool may_be_invalid = input->is_rewritten || (input->is_negative && !keeps_negative_errors);
  if (input->verifies_diagnostics) {
    soften_unreached_errors(analysis, diagnostics);
    soften_after_parse_errors(test, input, analysis, diagnostics);
  }
  uint32_t kept = 0;
  VEC_EACH (diagnostic, diagnostics) {
    bool is_limit = diagnostic->kind == DIAG_LIMIT;
    if (input->placeholder_count && !is_limit &&
        is_due_to_placeholder(test, input, analysis, diagnostic))
      continue;
    if (may_be_invalid && !is_limit && diagnostic->kind->severity == SEVERITY_ERROR)
      diagnostic->severity = SEVERITY_HINT;
    diagnostics->items[kept++] = *diagnostic;
  }
  diagnostics->count = kept;
}
