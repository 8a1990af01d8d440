// Arranges an outline's strips into its tree of segments.
#pragma once

#include "syntax/outline.h"

// A segment whose strips are as before is kept; the others go to the outline's dead list.
void nest_strips(Outline *outline);
