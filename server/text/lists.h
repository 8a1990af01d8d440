// Reads a list in parentheses from the text alone, since it may be unfinished, and since the model
// does not keep where types are written.
#pragma once

#include "base/vec.h"
#include "text/text.h"

typedef struct {
  VEC(Span) items; // between commas, without the blanks around them; `()` has one empty item
  // Where one colon parts as many types from as many values, as in `(%a, %b : i1, i8)`, each value
  // and type is an item, and this is the first type. Else it is 0.
  uint32_t first_type;
  Span span; // with the parentheses
  bool closed;
} WrittenList;

// Whether a list starts at `offset`, blanks aside. It is read no further than `end`.
bool list_read(const Text *text, uint32_t offset, uint32_t end, WrittenList *list);
// Makes the items of a list of values and their types separate ones: see `first_type`.
void list_part_types(const Text *text, WrittenList *list);
// The first of `stops` outside of brackets and strings, or the end.
uint32_t list_find(const Text *text, Span span, const char *stops);
