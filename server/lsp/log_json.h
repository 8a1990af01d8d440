// The JSON of passes, which the requests and `ir-lsp passes` share.
#pragma once

#include "features/first_error.h"
#include "logs/passes.h"
#include "rpc/json.h"

// Lines and the snapshot's index count from `base`.
void pass_run_write(Buffer *out, const PassLog *log, PassRun run, uint32_t base);
void first_error_write(Buffer *out, const PassLog *log, FirstError error, uint32_t base);
// `"name":` and the text, or null if that is NULL or empty. A comma comes first.
void member_write(Buffer *out, const char *name, const char *text);
