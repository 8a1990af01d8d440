#include "lsp/code_actions.h"

#include "features/fixes.h"
#include "lsp/editing_handlers.h"
#include "lsp/positions.h"

enum { TRIGGERED_AUTOMATICALLY = 2 };

bool wants_action_kind(const Request *request, const char *kind) {
  const cJSON *only = json_at(request->params, "context.only");
  if (!cJSON_IsArray(only))
    return true;
  for (const cJSON *item = only->child; item; item = item->next)
    if (cJSON_IsString(item) && str_starts_with(str_of(kind), item->valuestring))
      return true;
  return false;
}

// The client's own copy of a diagnostic, by which it ties an action to it.
static const cJSON *sent_diagnostic(const Request *request, Problem problem) {
  const cJSON *sent = json_at(request->params, "context.diagnostics");
  for (const cJSON *item = cJSON_IsArray(sent) ? sent->child : NULL; item; item = item->next) {
    const char *code = json_string_at(item, "code");
    Position start;
    if (code && strcmp(code, problem.kind->code) == 0 &&
        position_read(json_at(item, "range.start"), &start) &&
        text_offset(request->document->text, start, request->encoding) == problem.start)
      return item;
  }
  return NULL;
}

cJSON *command_json(const Request *request, const char *title, const char *name, cJSON **argument) {
  cJSON *command = cJSON_CreateObject();
  cJSON_AddStringToObject(command, "title", title);
  cJSON_AddStringToObject(command, "command", name);
  *argument = json_append_object(cJSON_AddArrayToObject(command, "arguments"));
  cJSON_AddStringToObject(cJSON_AddObjectToObject(*argument, "textDocument"), "uri", request->uri);
  return command;
}

static cJSON *add_literal(cJSON *actions, const char *title, const char *kind) {
  cJSON *action = json_append_object(actions);
  cJSON_AddStringToObject(action, "title", title);
  cJSON_AddStringToObject(action, "kind", kind);
  return action;
}

static void add_diagnostic(cJSON *action, const cJSON *diagnostic) {
  if (diagnostic)
    cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"),
                         cJSON_Duplicate(diagnostic, true));
}

void add_command_action(const Request *request, cJSON *actions, const char *kind, cJSON *command) {
  if (!request->client->apply_edit) {
    cJSON_Delete(command);
  } else if (request->client->action_literals) {
    cJSON *action = add_literal(actions, json_string_at(command, "title"), kind);
    cJSON_AddItemToObject(action, "command", command);
  } else {
    cJSON_AddItemToArray(actions, command);
  }
}

static cJSON *edit_command_json(const Request *request, const char *title, const Edits *edits) {
  cJSON *argument;
  cJSON *command = command_json(request, title, COMMAND_APPLY_EDIT, &argument);
  cJSON_AddNumberToObject(cJSON_GetObjectItem(argument, "textDocument"), "version",
                          request->version);
  cJSON_AddStringToObject(argument, "label", title);
  Buffer written = {0};
  text_edits_write(&written, request->document->text, edits, request->encoding);
  cJSON_AddItemToObject(argument, "edits", json_take_raw(&written));
  return command;
}

void add_edit_action(const Request *request, cJSON *actions, const char *title, const char *kind,
                     const Edits *edits, const cJSON *diagnostic) {
  if (!request->client->action_literals) {
    add_command_action(request, actions, kind, edit_command_json(request, title, edits));
    return;
  }
  cJSON *action = add_literal(actions, title, kind);
  cJSON_AddItemToObject(action, "edit", workspace_edit_json(request, edits));
  add_diagnostic(action, diagnostic);
}

static void add_fix(const Request *request, cJSON *actions, const Fix *fix) {
  const char *kind = fix->problem.kind ? QUICK_FIX : REWRITE;
  const cJSON *sent = fix->problem.kind ? sent_diagnostic(request, fix->problem) : NULL;
  if (fix->edits.count > 0) {
    add_edit_action(request, actions, fix->title, kind, &fix->edits, sent);
  } else if (request->client->action_literals && request->client->disabled_actions) {
    cJSON *action = add_literal(actions, fix->title, kind);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(action, "disabled"), "reason", fix->title);
    add_diagnostic(action, sent);
  }
}

// It goes through the whole function, which is too much for every move of the cursor.
static void collect_renumbering(const Request *request, Fixes *fixes) {
  uint32_t trigger = 0;
  json_unsigned_at(request->params, "context.triggerKind", &trigger);
  if (trigger != TRIGGERED_AUTOMATICALLY)
    find_renumbering(request->document, request->offset, request->arena, fixes);
}

cJSON *handle_code_action(Request *request) {
  Fixes fixes = {0};
  if (wants_action_kind(request, QUICK_FIX))
    find_fixes(request->document, request->span, request->arena, &fixes);
  if (wants_action_kind(request, REWRITE) && !request_is_cancelled(request))
    collect_renumbering(request, &fixes);
  cJSON *actions = cJSON_CreateArray();
  VEC_EACH (fix, &fixes)
    add_fix(request, actions, fix);
  fixes_free(&fixes);
  return actions;
}
