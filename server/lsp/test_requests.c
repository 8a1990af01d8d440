#include "lsp/test_requests.h"

#include "features/lit/completion.h"
#include "features/lit/generate.h"
#include "features/lit/hover.h"
#include "features/lit/symbols.h"
#include "features/lit/variables.h"
#include "features/rename.h"
#include "lsp/code_actions.h"
#include "lsp/editing_handlers.h"
#include "lsp/navigation_handlers.h"
#include "lsp/test_commands.h"

#define GENERATE_KIND "refactor.rewrite.checks"

enum { MOST_ACTIONS = 8 }; // of one kind

static const LitTest *test_of(const Request *request) {
  return request->document->test->lit;
}

static cJSON *answer_in(Document *part, const Route *route, Request *request) {
  Request inner = *request;
  TextWalk walk = {0};
  inner.document = part;
  inner.walk = &walk;
  inner.span.end = inner.span.end < text_size(part->text) ? inner.span.end : text_size(part->text);
  cJSON *result = route->handler(&inner);
  request->error = inner.error;
  request->error_message = inner.error_message;
  return result;
}

static cJSON *in_part_at_cursor(const Route *route, Request *request) {
  Document *part = test_document_at(request->document, request->offset);
  return part ? answer_in(part, route, request) : NULL;
}

static cJSON *in_whole(const Route *route, Request *request) {
  return route->handler(request);
}

// For a handler that answers with an array.
static cJSON *in_each_part(const Route *route, Request *request) {
  const TestDocument *test = request->document->test;
  if (test->parts.count == 0)
    return test->inputs.count ? in_whole(route, request) : NULL;
  Span wanted = request->span;
  Buffer joined = {0};
  Buffer items = {0};
  for (uint32_t i = 0; i < test->parts.count && !request->error; i++) {
    request->span = span_within(wanted, test->inputs.items[i].span);
    request->offset = request->span.start;
    cJSON *result =
        span_size(request->span) ? answer_in(test->parts.items[i], route, request) : NULL;
    buffer_truncate(&items, 0);
    json_write(&items, result);
    cJSON_Delete(result);
    if (*items.data != '[' || items.size == 2)
      continue;
    buffer_add_char(&joined, joined.size ? ',' : '[');
    buffer_add(&joined, (Str){items.data + 1, items.size - 2});
  }
  buffer_free(&items);
  buffer_add_string(&joined, joined.size ? "]" : "[]");
  return json_take_raw(&joined);
}

// Returns false if the cursor is on no variable.
static bool find_variable(const Request *request, Occurrences *out) {
  const VariableMention *mention = lit_mention_at(test_of(request), request->offset);
  if (mention)
    variable_occurrences(test_of(request), mention, out);
  return mention != NULL;
}

static cJSON *definition(const Route *route, Request *request) {
  Occurrences found = {0};
  CheckedSymbol symbol;
  if (checked_symbol_at(request->document, request->offset, &symbol))
    vec_push(&found, (Occurrence){symbol.definition, true});
  else if (!find_variable(request, &found))
    return in_part_at_cursor(route, request);
  uint32_t kept = 0;
  VEC_EACH (occurrence, &found)
    if (occurrence->defines)
      found.items[kept++] = *occurrence;
  found.count = kept;
  return take_locations_json(request, &found, true);
}

static cJSON *references(const Route *route, Request *request) {
  Occurrences found = {0};
  if (!find_variable(request, &found))
    return in_part_at_cursor(route, request);
  return take_locations_json(request, &found,
                             json_true_at(request->params, "context.includeDeclaration"));
}

static cJSON *highlights(const Route *route, Request *request) {
  Occurrences found = {0};
  return find_variable(request, &found) ? take_highlights_json(request, &found)
                                        : in_part_at_cursor(route, request);
}

static cJSON *hover(const Route *route, Request *request) {
  Hover found = test_hover_at(test_of(request), request->offset);
  return found.markdown.size ? take_hover_json(request, &found) : in_part_at_cursor(route, request);
}

static cJSON *completion(const Route *route, Request *request) {
  Completions found = {0};
  if (!test_complete_at(request->document, request->offset, request->arena, &found))
    return in_part_at_cursor(route, request);
  return take_completions_json(request, &found);
}

static cJSON *prepare_rename(const Route *route, Request *request) {
  const VariableMention *mention = lit_mention_at(test_of(request), request->offset);
  if (mention)
    return range_json(request, variable_stem(test_of(request), mention->name));
  CheckedSymbol symbol;
  if (checked_symbol_at(request->document, request->offset, &symbol))
    return range_json(request, symbol.stem);
  return in_part_at_cursor(route, request);
}

static cJSON *rename_with_checks(const Route *route, Request *request) {
  const char *name = json_string_at(request->params, "newName");
  CheckedSymbol symbol;
  if (checked_symbol_at(request->document, request->offset, &symbol))
    request->offset = symbol.definition.start + 1;
  const VariableMention *mention = lit_mention_at(test_of(request), request->offset);
  Document *part = test_document_at(request->document, request->offset);
  if (!name || (!mention && !part))
    return in_part_at_cursor(route, request);
  Edits edits = {0};
  const char *refusal =
      mention ? variable_rename(test_of(request), mention, str_of(name), request->arena, &edits)
              : rename_at(part->analysis, request->offset, str_of(name), request->arena, &edits);
  if (!refusal && !mention)
    rename_in_checks(request->document, request->offset, request->arena, &edits);
  cJSON *result = refusal ? request_fail(request, RPC_REQUEST_FAILED, "%s", refusal)
                          : workspace_edit_json(request, &edits);
  vec_free(&edits);
  return result;
}

static void add_generate_action(const Request *request, cJSON *actions, const char *prefix) {
  const char *title = arena_format(request->arena, "Generate checks for this function%s%s",
                                   prefix ? ": " : "", prefix ? prefix : "");
  cJSON *argument;
  cJSON *command = command_json(request, title, COMMAND_GENERATE_CHECKS, &argument);
  cJSON_AddItemToObject(argument, "position", position_json(request, request->offset));
  if (prefix)
    cJSON_AddStringToObject(argument, "prefix", prefix);
  add_command_action(request, actions, GENERATE_KIND, command);
}

// One for each group of prefixes, which is named if there are several.
static void add_generate_actions(const Request *request, cJSON *actions) {
  const LitTest *test = test_of(request);
  const uint32_t *groups = group_calls(test, request->arena);
  const FileCheckCall *firsts[MOST_ACTIONS];
  uint32_t count = 0;
  for (uint32_t i = 0; i < test->calls.count && count < MOST_ACTIONS; i++)
    if (groups[i] == i && call_checks_output_at(&test->calls.items[i], request->offset))
      firsts[count++] = &test->calls.items[i];
  EACH (call, firsts, count) {
    Str prefix = test->prefixes.items[(*call)->prefixes.items[0]].name;
    add_generate_action(request, actions, count > 1 ? arena_string(request->arena, prefix) : NULL);
  }
}

static void add_mendings(const Request *request, cJSON *actions) {
  const LitTest *test = test_of(request);
  Span lines = {text_line(test->text, text_line_of(test->text, request->span.start)).start,
                text_line(test->text, text_line_of(test->text, request->span.end)).end};
  uint32_t count = 0;
  VEC_EACH (mending, &test->mendings) {
    if (!span_touches(lines, mending->span.start) || count++ >= MOST_ACTIONS)
      continue;
    const char *title = arena_format(request->arena, "Change to %s", mending->text);
    add_edit_action(request, actions, title, QUICK_FIX, &(Edits){mending, 1, 1}, NULL);
  }
}

static cJSON *code_actions(const Route *route, Request *request) {
  cJSON *actions = in_part_at_cursor(route, request);
  if (!actions)
    actions = cJSON_CreateArray();
  if (wants_action_kind(request, QUICK_FIX))
    add_mendings(request, actions);
  if (wants_action_kind(request, GENERATE_KIND) &&
      function_to_check(request->document, request->offset))
    add_generate_actions(request, actions);
  return actions;
}

// `offset` may be LIT_NONE.
static void add_lens(const Request *request, cJSON *lenses, const RunLine *run, const char *title,
                     const char *command, uint32_t offset) {
  cJSON *lens = json_append_object(lenses);
  cJSON_AddItemToObject(lens, "range", range_json(request, run->keyword));
  cJSON *argument;
  cJSON_AddItemToObject(lens, "command", command_json(request, title, command, &argument));
  if (offset != LIT_NONE)
    cJSON_AddItemToObject(argument, "position", position_json(request, offset));
}

cJSON *handle_code_lenses(Request *request) {
  cJSON *lenses = cJSON_CreateArray();
  if (!request->document->test)
    return lenses;
  const LitTest *test = test_of(request);
  uint32_t next_call = 0;
  VEC_EACH (run, &test->runs) {
    add_lens(request, lenses, run, "Run", COMMAND_RUN_TEST, run->keyword.start);
    if (run == test->runs.items && test->runs.count > 1)
      add_lens(request, lenses, run, "Run all", COMMAND_RUN_TEST, LIT_NONE);
    uint32_t first_call = next_call;
    while (next_call < test->calls.count && test->calls.items[next_call].run == run)
      next_call++;
    if (next_call > first_call)
      add_lens(request, lenses, run, "Show output", COMMAND_SHOW_OUTPUT, run->keyword.start);
  }
  return lenses;
}

// Others go to the part at their position, or to the whole document if they have none.
static const struct {
  const char *method;
  cJSON *(*answer)(const Route *route, Request *request);
} ANSWERS[] = {
    {"textDocument/rangeFormatting", in_whole},
    {"textDocument/definition", definition},
    {"textDocument/references", references},
    {"textDocument/documentHighlight", highlights},
    {"textDocument/hover", hover},
    {"textDocument/completion", completion},
    {"textDocument/prepareRename", prepare_rename},
    {"textDocument/rename", rename_with_checks},
    {"textDocument/codeAction", code_actions},
    {"textDocument/semanticTokens/range", in_whole},
    {"textDocument/inlayHint", in_each_part},
    {"textDocument/documentLink", in_each_part},
    {"workspace/symbol", in_each_part},
};

cJSON *answer_in_test(const Route *route, Request *request) {
  EACH (entry, ANSWERS, COUNT_OF(ANSWERS))
    if (strcmp(entry->method, route->method) == 0)
      return entry->answer(route, request);
  bool has_place = route->subject != ON_DOCUMENT && route->subject != ON_WORKSPACE;
  return has_place ? in_part_at_cursor(route, request) : in_whole(route, request);
}
