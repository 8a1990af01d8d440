// The exchange of capabilities.
#pragma once

#include "lsp/state.h"

// Takes the `initialize` request, and answers it.
void initialize(Server *server, Message *message);
