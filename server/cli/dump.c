// `ir-lsp dump`: prints the model of a file, for those who work on a language or on the core.
#include "cli/commands.h"
#include "cli/input.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "syntax/segment_tree.h"

// The names of bits, from the lowest, as in ir/model.h.
static const char *const OP_FLAGS[] = {
    "label",  "parameters", "terminator",    "unknown",        "broken", "trivia",
    "hidden", "pure",       "phi",           "function",       "slot",   "load",
    "store",  "proves-ssa", "other-version", "shares-version", NULL};
static const char *const DEF_FLAGS[] = {"global",       "tentative", "implicit", "on-first-edge",
                                        "type-written", "private",   "nested",   "misnumbered",
                                        "repeatable",   NULL};
static const char *const REF_FLAGS[] = {
    "edge",     "argument", "opaque-edge", "incoming",      "predecessor", "optional", "unordered",
    "backward", "nested",   "callee",      "call-argument", "address",     "stored",   "marker",
    "guessed",  "exposed",  NULL};
static const char *const REGION_FLAGS[] = {
    "graph",      "isolated",        "shadows",  "symbol-table", "maybe-symbol-table",
    "terminated", "entry-is-target", "numbered", "maybe-ssa",    "function",
    "headless",   "unclosed",        "root",     "in-log",       NULL};

static const char *const NAME_KINDS[] = {
    [NAME_VALUE] = "value", [NAME_BLOCK] = "block", [NAME_SYMBOL] = "symbol",
    [NAME_ALIAS] = "alias", [NAME_ANY] = "name",    [NAME_LITERAL] = "literal"};

typedef struct {
  const Language *language;
  const Text *text;
  Buffer line;
} Dumper;

static void start_line(Dumper *dumper, int depth) {
  buffer_format(&dumper->line, "%*s", depth * 2, "");
}

static void end_line(Dumper *dumper) {
  puts(dumper->line.data);
  buffer_truncate(&dumper->line, 0);
}

// A bit without a name is shown as its value.
static void add_flags(Dumper *dumper, const char *const *names, uint32_t flags) {
  const char *separator = " [";
  for (uint32_t bit = 1; bit; bit <<= 1) {
    const char *name = *names ? *names++ : NULL;
    if (!(flags & bit))
      continue;
    if (name)
      buffer_format(&dumper->line, "%s%s", separator, name);
    else
      buffer_format(&dumper->line, "%s%#x", separator, bit);
    separator = " ";
  }
  buffer_add_string(&dumper->line, flags ? "]" : "");
}

static void add_position(Dumper *dumper, uint32_t offset) {
  Position position = text_position(dumper->text, offset, ENCODING_UTF16);
  buffer_format(&dumper->line, "%u:%u", position.line + 1, position.character + 1);
}

// term_print stops once its buffer is long, so each term gets its own.
static void add_type(Dumper *dumper, const Term *type) {
  if (!type)
    return;
  Buffer printed = {0};
  term_print(dumper->language, type, &printed);
  buffer_format(&dumper->line, " : %s", buffer_str(&printed).data);
  buffer_free(&printed);
}

static void dump_def(Dumper *dumper, const Def *def, int depth) {
  start_line(dumper, depth);
  buffer_format(&dumper->line, "defines %s ", NAME_KINDS[def->kind]);
  def_print(dumper->language, def, &dumper->line);
  add_type(dumper, def->type);
  add_flags(dumper, DEF_FLAGS, def->flags);
  end_line(dumper);
}

static void dump_ref(Dumper *dumper, const Op *op, const Ref *ref, int depth) {
  start_line(dumper, depth);
  buffer_format(&dumper->line, "uses %s ", NAME_KINDS[ref->kind]);
  op_text(op, ref->span, &dumper->line);
  add_type(dumper, ref->type);
  add_flags(dumper, REF_FLAGS, ref->flags);
  if (ref_definition(ref)) {
    buffer_add_string(&dumper->line, " from ");
    add_position(dumper, def_place(ref_definition(ref)).start);
  } else if (ref->kind != NAME_LITERAL) {
    buffer_add_string(&dumper->line, " undefined");
  }
  end_line(dumper);
}

static void dump_region(Dumper *dumper, const Region *region, int depth);

static void dump_op(Dumper *dumper, const Op *op, int depth) {
  start_line(dumper, depth);
  add_position(dumper, op_place(op, op->span).start);
  buffer_add_string(&dumper->line, span_size(op->name) ? " " : "");
  op_text(op, op->name, &dumper->line);
  add_flags(dumper, OP_FLAGS, op->flags);
  buffer_format(&dumper->line, " in block %u, segment %u", op_block(op),
                op_model(op)->segment->index);
  const Language *language = dumper->language;
  Str reason = language->fallback_reason ? language->fallback_reason(op) : STR("");
  if (reason.size)
    buffer_format(&dumper->line, ", read heuristically: %.*s", STR_ARG(reason));
  end_line(dumper);
  EACH (def, op->defs, op->def_count)
    if (def->name || span_size(def->span))
      dump_def(dumper, def, depth + 1);
  EACH (ref, op->refs, op->ref_count)
    dump_ref(dumper, op, ref, depth + 1);
  EACH (region, op->regions, op->region_count)
    dump_region(dumper, region, depth + 1);
}

// It recurses LIMIT_REGION_DEPTH deep at most.
static void dump_region(Dumper *dumper, const Region *region, int depth) {
  start_line(dumper, depth);
  buffer_add_string(&dumper->line, "region");
  add_flags(dumper, REGION_FLAGS, region->flags);
  end_line(dumper);
  for (const Op *op = region_first(region); op; op = op_next(op))
    dump_op(dumper, op, depth + 1);
}

static void dump_document(Document *document) {
  Dumper dumper = {document->language, document->text, {0}};
  analysis_update(document->analysis, NULL);
  for (uint32_t i = 0; i < analysis_root_count(document->analysis); i++)
    dump_region(&dumper, analysis_root(document->analysis, i), 0);
  buffer_free(&dumper.line);
}

static int dump_file(const char *path, const Language *language, const Strings *dialects) {
  Projects projects = {0};
  Buffer problems = {0};
  Project *project = input_project(&projects, path, dialects, &problems);
  Document *document = input_read(path, language, project->dialects, NULL, &problems);
  if (document)
    dump_document(document);
  print_problems(&problems);
  int code = problems.size ? EXIT_TROUBLE : EXIT_SUCCESS;
  document_free(document);
  buffer_free(&problems);
  project_release(project);
  projects_free(&projects);
  return code;
}

int dump_command(int argc, char **argv) {
  (void)argc;
  const Language *language = NULL;
  Strings dialects = {0};
  const Option options[] = {option_language(&language),
                            option_list("--dialect", "a file", &dialects)};
  Operands paths = {0};
  int code = EXIT_TROUBLE;
  if (options_read("dump", options, COUNT_OF(options), argv, &paths) &&
      input_accepts("dump", &paths, language))
    code = paths.count == 1 ? dump_file(paths.items[0], language, &dialects)
                            : usage_error("dump takes one file");
  vec_free(&paths);
  strings_free(&dialects);
  return code;
}
