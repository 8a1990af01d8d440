// Requests about a lit test. Those about its RUN and check lines are answered here, and the others
// by their usual handler, for the part of the test that they concern.
#pragma once

#include "lsp/handlers.h"

// In the place of `route->handler`, for a document that is a test.
cJSON *answer_in_test(const Route *route, Request *request);

Handler handle_code_lenses;
