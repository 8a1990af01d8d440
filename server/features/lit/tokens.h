// The colours of a test: those of its inputs, with those of RUN and check lines laid over them.
#pragma once

#include "features/semantic_tokens.h"
#include "workspace/test_document.h"

// As find_semantic_tokens.
void find_test_tokens(Document *document, Span span, SemanticTokens *out);
