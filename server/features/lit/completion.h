// Directives, variables and symbols for the comment that the cursor is in.
#pragma once

#include "features/completion.h"
#include "workspace/test_document.h"

// Returns false if the cursor is in no check line, and not at the first word of a comment.
bool test_complete_at(Document *document, uint32_t offset, Arena *arena, Completions *out);
