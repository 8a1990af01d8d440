// Which definition a use means while its name has several, as a number has after an insertion.
#pragma once

#include "analysis/lookup.h"
#include "text/edit_log.h"

// The use keeps the definition that it had before the other was written, as far as `log` tells.
// Else it means the nearest that dominates it. NULL if it is undefined or that leaves it open.
const Def *meant_definition(Analysis *analysis, const EditLog *log, const Op *op, const Ref *ref);
