#include "features/lit/generate.h"

#include "features/lit/old_checks.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "lit/check_writer.h"
#include "lit/directives.h"
#include "lit/output.h"

// Returns false for a language that has none.
static bool check_style_of(const Language *language, CheckStyle *style) {
  *style = strcmp(language->id, "llvm") == 0 ? STYLE_LLVM : STYLE_MLIR;
  return *style == STYLE_LLVM || strcmp(language->id, "mlir") == 0;
}

static bool is_checkable(const Op *op) {
  return op && op_is_function(op) && op_symbol(op) && op->region_count > 0 &&
         !region_is_empty(op->regions);
}

const Op *function_to_check(Document *document, uint32_t offset) {
  Document *part = test_document_at(document, offset);
  CheckStyle style;
  if (!part || !check_style_of(part->language, &style))
    return NULL;
  Located located = analysis_locate(part->analysis, offset);
  const Op *inner = located.op ? located.op : located.region->parent;
  const Op *around = inner->flags & OP_HIDDEN ? NULL : op_enclosing_function(inner);
  if (is_checkable(around))
    return around;
  const LitTest *test = document->test->lit;
  const Check *check = lit_check_on_line(test, text_line_of(test->text, offset));
  if (!check || check->kind == CHECK_COMMENT)
    return NULL;
  const Op *next = located.before ? op_next(located.before) : region_first(located.region);
  while (next && next->flags & (OP_TRIVIA | OP_PARAMETERS))
    next = op_next(next);
  return is_checkable(next) ? next : NULL;
}

static uint32_t first_of_group(const uint32_t *groups, uint32_t call) {
  while (groups[call] != call)
    call = groups[call];
  return call;
}

const uint32_t *group_calls(const LitTest *test, Arena *arena) {
  uint32_t *groups = ARENA_NEW(arena, uint32_t, test->calls.count);
  uint32_t *first_users = ARENA_NEW(arena, uint32_t, test->prefixes.count); // from 1
  for (uint32_t call = 0; call < test->calls.count; call++) {
    groups[call] = call;
    VEC_EACH (prefix, &test->calls.items[call].prefixes) {
      if (!first_users[*prefix])
        first_users[*prefix] = call + 1;
      uint32_t a = first_of_group(groups, first_users[*prefix] - 1);
      uint32_t b = first_of_group(groups, call);
      groups[a > b ? a : b] = a > b ? b : a;
    }
  }
  for (uint32_t call = 0; call < test->calls.count; call++)
    groups[call] = groups[groups[call]];
  return groups;
}

typedef VEC(const Op *) Functions;

static Str name_of(Analysis *analysis, const Op *function, Str text) {
  return bare_name(analysis_language(analysis), str_slice(text, def_place(op_symbol(function))));
}

// `text` is what the analysis has read.
static void find_namesakes(Analysis *analysis, Str text, Str name, Functions *out) {
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    for (const Op *op = region_first(root); op; op = op_next_within(op, root))
      if (is_checkable(op) && str_equal(name_of(analysis, op, text), name))
        vec_push(out, op);
  }
}

// The checks for one call's output.
typedef struct {
  const FileCheckCall *call;
  CheckStyle style;
  WrittenChecks checks; // none if the output lacks the function
  uint32_t prefix;      // that they get, or LIT_NONE
} Draft;

typedef struct {
  Document *document;
  const LitTest *test;
  Arena *arena;
  CheckedFunction function;
  uint32_t place, namesakes; // of the function among those of its name
  VEC(Draft) drafts;
} Generator;

// With as many functions of the name as the input has, they are taken to be in the same order.
static void add_draft(Generator *generator, const CallOutput *output) {
  Draft draft = {.call = &generator->test->calls.items[output->call], .prefix = LIT_NONE};
  const Language *language = language_of_output(output->text);
  if (language && check_style_of(language, &draft.style)) {
    Document *printed =
        document_new(language, output->text, analysis_environment(generator->document->analysis),
                     DEFAULT_SEGMENT_BYTES);
    analysis_update(printed->analysis, NULL);
    Functions found = {0};
    find_namesakes(printed->analysis, output->text, generator->function.name, &found);
    if (found.count == generator->namesakes && generator->place < found.count) {
      const Op *op = found.items[generator->place];
      write_checks(generator->test, draft.style, output->text, op_place(op, op->span),
                   def_place(op_symbol(op)), generator->arena, &draft.checks);
    }
    vec_free(&found);
    document_free(printed);
  }
  vec_push(&generator->drafts, draft);
}

static bool are_alike(const Draft *a, const Draft *b) {
  if (a->checks.count != b->checks.count)
    return false;
  for (uint32_t i = 0; i < a->checks.count; i++)
    if (a->checks.items[i].kind != b->checks.items[i].kind ||
        strcmp(a->checks.items[i].pattern, b->checks.items[i].pattern) != 0)
      return false;
  return true;
}

// How many calls would get the checks of `draft` by this prefix; 0 if any of them must not.
static uint32_t count_served(const Generator *generator, const Draft *draft, uint32_t prefix) {
  uint32_t count = 0;
  VEC_EACH (other, &generator->drafts) {
    if (!lit_call_has_prefix(other->call, prefix))
      continue;
    if (other->prefix != LIT_NONE || !are_alike(draft, other))
      return 0;
    count++;
  }
  return count;
}

// The one that serves the most calls. Returns false if none will do.
static bool choose_prefix(Generator *generator, const Draft *draft) {
  uint32_t best = LIT_NONE;
  uint32_t most = 0;
  VEC_EACH (prefix, &draft->call->prefixes) {
    uint32_t served = count_served(generator, draft, *prefix);
    best = served > most ? *prefix : best;
    most = served > most ? served : most;
  }
  VEC_EACH (other, &generator->drafts)
    if (lit_call_has_prefix(other->call, best))
      other->prefix = best;
  return most > 0;
}

static const char *choose_prefixes(Generator *generator) {
  VEC_EACH (draft, &generator->drafts) {
    if (draft->checks.count > 0 && draft->prefix == LIT_NONE && !choose_prefix(generator, draft))
      return arena_format(generator->arena,
                          "The RUN on line %u needs a prefix of its own: those that share its "
                          "prefixes print @%.*s differently.",
                          lit_line_number(generator->test, draft->call->run->keyword.start),
                          STR_ARG(generator->function.name));
  }
  return NULL;
}

// A call whose output lacks the function may have checks for that, so its prefixes stay as they
// are.
static const bool *replaced_prefixes(const Generator *generator) {
  bool *is_replaced = ARENA_NEW(generator->arena, bool, generator->test->prefixes.count);
  VEC_EACH (draft, &generator->drafts)
    VEC_EACH (prefix, &draft->call->prefixes)
      is_replaced[*prefix] = true;
  VEC_EACH (draft, &generator->drafts)
    VEC_EACH (prefix, &draft->call->prefixes)
      is_replaced[*prefix] &= draft->checks.count > 0;
  return is_replaced;
}

// Patterns line up, so that the code keeps its shape.
static void print_draft(const Generator *generator, const Draft *draft, Str lead, Str line_break,
                        Buffer *out) {
  static const int PADDING[][CHECK_COMMENT] = {
      [STYLE_LLVM] = {[CHECK_LABEL] = 1, [CHECK_SAME] = 1, [CHECK_NEXT] = 2, [CHECK_PLAIN] = 7},
      [STYLE_MLIR] = {[CHECK_LABEL] = 3, [CHECK_SAME] = 6, [CHECK_PLAIN] = 9},
  };
  Str prefix = generator->test->prefixes.items[draft->prefix].name;
  VEC_EACH (check, &draft->checks) {
    Str pattern =
        check->kind == CHECK_SAME ? str_trim(str_of(check->pattern)) : str_of(check->pattern);
    buffer_format(out, "%.*s %.*s%s:%*s%.*s%.*s", STR_ARG(lead), STR_ARG(prefix),
                  DIRECTIVES[check->kind].suffix, PADDING[draft->style][check->kind], "",
                  STR_ARG(pattern), STR_ARG(line_break));
  }
}

static const char *print_drafts(const Generator *generator, uint32_t offset) {
  const LitTest *test = generator->test;
  const CheckedFunction *function = &generator->function;
  Str header = lit_line(test, text_line_of(test->text, function->span.start));
  Str indent = {header.data, (size_t)(str_trim(header).data - header.data)};
  Str lead = str_of(arena_format(generator->arena, "%.*s%s", STR_ARG(indent),
                                 function->wants_checks_inside ? ";" : "//"));
  Str line_break =
      lit_text(test, (Span){text_line(test->text, 0).end, text_line(test->text, 1).start});
  bool is_inside = function->span.start < offset && offset < function->span.end;
  bool *is_printed = ARENA_NEW(generator->arena, bool, test->prefixes.count);
  Buffer out = {0};
  VEC_EACH (draft, &generator->drafts) {
    if (draft->checks.count == 0 || is_printed[draft->prefix])
      continue;
    is_printed[draft->prefix] = true;
    print_draft(generator, draft, lead, line_break, &out);
    if (is_inside)
      buffer_format(&out, "%.*s%.*s", STR_ARG(lead), STR_ARG(line_break));
  }
  return keep_in_arena(generator->arena, &out);
}

static void describe_function(Generator *generator, const Op *function) {
  const LitTest *test = generator->test;
  Span span = op_place(function, function->span);
  Document *part = test_document_at(generator->document, span.start);
  CheckStyle style;
  generator->function = (CheckedFunction){
      .analysis = part->analysis,
      .span = span,
      .name = name_of(part->analysis, function, test->source),
      .reach = {0, text_size(test->text)},
      .body_start = region_place(function->regions).start,
      .wants_checks_inside = check_style_of(part->language, &style) && style == STYLE_LLVM};
  Functions namesakes = {0};
  find_namesakes(part->analysis, test->source, generator->function.name, &namesakes);
  generator->namesakes = namesakes.count;
  for (uint32_t i = 0; i < namesakes.count; i++)
    generator->place = namesakes.items[i] == function ? i : generator->place;
  vec_free(&namesakes);
  if (generator->namesakes > 1 || part != generator->document)
    generator->function.reach = test_document_module_at(generator->document, span.start);
}

const char *generate_checks(Document *document, const Op *function, const CallOutput *outputs,
                            uint32_t count, Arena *arena, GeneratedChecks *out) {
  Generator generator = {.document = document, .test = document->test->lit, .arena = arena};
  describe_function(&generator, function);
  EACH (output, outputs, count)
    add_draft(&generator, output);
  out->has_earlier_namesake = generator.place > 0;
  out->lacks_function = true;
  VEC_EACH (draft, &generator.drafts)
    out->lacks_function &= draft->checks.count == 0;
  const char *refusal = choose_prefixes(&generator);
  if (out->lacks_function)
    refusal = arena_format(arena, "The output has no MLIR or LLVM IR for @%.*s.",
                           STR_ARG(generator.function.name));
  if (!refusal)
    refusal = clear_old_checks(generator.test, &generator.function, replaced_prefixes(&generator),
                               arena, out);
  if (!refusal) {
    Edit *insertion = &out->edits.items[out->insertion];
    insertion->text = print_drafts(&generator, insertion->span.start);
  }
  VEC_EACH (draft, &generator.drafts)
    vec_free(&draft->checks);
  vec_free(&generator.drafts);
  return refusal;
}
