// Keeps the bands of ir/band.h. Only a document that nests very deeply has any.
#pragma once

#include "analysis/analysis.h"

// Before any region moves or goes.
void bands_clear(Analysis *analysis);
// Leaves the models alone, which may be gone.
void bands_free(Analysis *analysis);
// Once all definitions are bound.
void bands_build(Analysis *analysis);
