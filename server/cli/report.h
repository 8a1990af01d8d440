// Diagnostics as `check` prints them. Lines and columns count from 1.
#pragma once

#include "workspace/document.h"

// As a compiler does, with the source line and a caret.
void report_text(const char *file, const Text *text, const Diagnostic *diagnostic, Buffer *out);
void report_json(const char *file, const Text *text, const Diagnostic *diagnostic, Buffer *out);
