// One turn of work on a document. It may run on any thread: it changes only the Work, and reads of
// the server only what `initialize` has fixed.
#pragma once

#include "lsp/state.h"

// Does `work->tasks` and writes `work->output`, which stays empty if it was cancelled.
void turn_run(const Server *server, Work *work);
