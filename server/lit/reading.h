// The steps of lit_test_read, in their order.
#pragma once

#include "lit/test.h"

void lit_read_script(LitTest *test);
void lit_read_parts(LitTest *test);
void lit_read_calls(LitTest *test);
void lit_read_checks(LitTest *test);
void lit_bind_variables(LitTest *test);
void lit_warn_of_calls(LitTest *test);

// Adds the blocks and the mentions of the last check.
void lit_read_pattern(LitTest *test);
// Looks for a directive that is written wrongly, on a line that has none.
void lit_find_slip(LitTest *test, uint32_t line);
// Whether a word of a command names the part, as split-file writes it.
bool lit_names_part(Str word, const TestPart *part);

void lit_warn(LitTest *test, const DiagnosticKind *kind, Span span, const char *format, ...)
    PRINTF_LIKE(4);
