// Edits that the server asks the client to make, with workspace/applyEdit.
#pragma once

#include "lsp/state.h"

// `edits` is an array of TextEdit, as JSON, for that `version` of the document. The client must
// have declared `applyEdit`.
void apply_edit_ask(const Server *server, const char *label, const char *uri, int version,
                    Str edits);
// Takes the workspace/executeCommand of COMMAND_APPLY_EDIT.
void apply_edit_execute(Server *server, Message *message);
