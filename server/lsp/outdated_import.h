// Tells the client when a project's TableGen files are newer than their import.
#pragma once

#include "lsp/state.h"

// Says so once for each project, until that is loaded anew. It runs nothing.
void report_outdated_imports(Server *server);
