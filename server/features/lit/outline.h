// The outline and the folds of a test: those of its inputs, with its parts and check lines.
#pragma once

#include "features/structure.h"
#include "features/symbols.h"
#include "workspace/test_document.h"

// As find_outline and find_folds.
void find_test_outline(Document *document, Arena *arena, Symbols *out);
void find_test_folds(Document *document, uint32_t limit, Folds *out);
