// The functions and globals that check lines name, as in `CHECK-LABEL: @f(`.
#pragma once

#include "features/edits.h"
#include "workspace/test_document.h"

typedef struct {
  Span stem;       // in the check line, without the `@`
  Span definition; // of the name in the IR
} CheckedSymbol;

// False unless a check line has the `@name` of some symbol at `offset`.
bool checked_symbol_at(Document *document, uint32_t offset, CheckedSymbol *symbol);

// Takes the edits that rename what is at `offset` of a test. If that is a symbol, it adds those
// for the check lines.
void rename_in_checks(Document *document, uint32_t offset, Arena *arena, Edits *edits);
