// Quick fixes and refactorings, as literals or, for a client that lacks those, as commands.
#pragma once

#include "features/edits.h"
#include "lsp/request.h"

#define QUICK_FIX "quickfix"
#define REWRITE "refactor.rewrite"
#define CODE_ACTION_OPTIONS "{\"codeActionKinds\":[\"" QUICK_FIX "\",\"" REWRITE "\"]}"
// Its argument holds the edits of an action.
#define COMMAND_APPLY_EDIT "ir-lsp.applyEdit"

Handler handle_code_action;

bool wants_action_kind(const Request *request, const char *kind);
// Each appends an action, if the client has a way to take it. `diagnostic` may be NULL.
void add_edit_action(const Request *request, cJSON *actions, const char *title, const char *kind,
                     const Edits *edits, const cJSON *diagnostic);
// Takes `command`, which is to end in a workspace/applyEdit.
void add_command_action(const Request *request, cJSON *actions, const char *kind, cJSON *command);

// An LSP Command. `*argument` is its one argument, which so far names the document.
cJSON *command_json(const Request *request, const char *title, const char *name, cJSON **argument);
