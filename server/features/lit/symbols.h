// The functions and globals that check lines name, as in `CHECK-LABEL: @f(`.
#pragma once

#include "features/edits.h"
#include "workspace/test_document.h"

// The definition of the `@name` at `offset` of a check line. False if there is none.
bool checked_symbol_definition(Document *document, uint32_t offset, Span *definition);

// Takes the edits that rename what is at `offset` of a test. If that is a symbol, it adds those
// for the check lines.
void rename_in_checks(Document *document, uint32_t offset, Arena *arena, Edits *edits);
