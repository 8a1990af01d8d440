// Stops the queries of a request that nobody waits for any more.
#pragma once

#include "analysis/analysis.h"

// Says whose request the next queries serve, or NULL. Once that is cancelled, those that go through
// much of the document end early with a part of their result. The analysis stays sound.
void analysis_serve(Analysis *analysis, Progress *request);
bool analysis_is_cancelled(const Analysis *analysis);
