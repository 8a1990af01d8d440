// What the languages share in telling when an edge is taken: see Language.edge_label.
#pragma once

#include "ir/language.h"

// For a branch whose first edge is taken if its condition holds.
static inline const char *condition_label(uint32_t index) {
  return index == 0 ? "true" : "false";
}

// The text between an edge and the edge or argument before it, without the blanks around it. That
// is where a switch has the value of the case. It is in `arena`, and followed by a NUL.
Str text_before_edge(const Op *op, const Ref *edge, Arena *arena);
