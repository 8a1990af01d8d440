// Diagnostics as LSP has them.
#pragma once

#include "lsp/state.h"

// The parameters of publishDiagnostics: our own, then the external verifier's on other lines.
void diagnostics_write(const Server *server, const Work *work, Buffer *out);
// The only diagnostic of a document that was given up.
void diagnostics_publish_loss(const Server *server, const Work *work, Str message);
// Takes a closed document's diagnostics off the client's list.
void diagnostics_clear(const Server *server, const char *uri);
