// Requests that help to write and change the text.
#pragma once

#include "lsp/request.h"

Handler handle_completion, handle_signature_help;
Handler handle_prepare_rename, handle_rename, handle_code_action;
