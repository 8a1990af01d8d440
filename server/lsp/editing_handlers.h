// Requests that help to write and change the text.
#pragma once

#include "features/completion.h"
#include "features/edits.h"
#include "lsp/request.h"

Handler handle_completion, handle_signature_help;
Handler handle_prepare_rename, handle_rename;

cJSON *workspace_edit_json(const Request *request, const Edits *edits);
// Frees the list.
cJSON *take_completions_json(const Request *request, Completions *completions);
