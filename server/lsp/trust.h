// Whether the server may start other programs. Even one that the user has named may run the
// workspace's code, as `sh tools/verify.sh` does, so none is started in an untrusted workspace.
#pragma once

#include "lsp/state.h"

// Ask this before starting any program. The first refusal tells the user why there is no `purpose`,
// such as "the external verifier".
bool trust_allows_program(Server *server, const char *purpose);
