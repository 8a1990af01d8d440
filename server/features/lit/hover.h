// What to show for a RUN line, a directive or a FileCheck variable.
#pragma once

#include "features/hover.h"
#include "lit/test.h"

Hover test_hover_at(const LitTest *test, uint32_t offset);
