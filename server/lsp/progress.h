// Shows the client how far the opening of a large document has come.
#pragma once

#include "lsp/state.h"

// Asks the client for a progress bar, if it has them and the work is worth one.
void progress_ask(OpenDocument *open, size_t bytes);
// To be called with the id of each request that the client has granted.
void progress_granted(Server *server, const char *id);
void progress_end(OpenDocument *open);
