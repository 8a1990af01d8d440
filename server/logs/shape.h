// The shape of a line is its text without all that a printer numbers: values, blocks, metadata and
// attribute groups. It is what stays of an instruction when a pass changes others.
#pragma once

#include "logs/header.h"

// The name of a value or block in a line.
typedef struct {
  Span span;      // without a sigil
  uint64_t key;   // the same for each mention of the name
  uint32_t value; // see structure.h
  bool defines;
  bool is_chosen; // no printer made it up, so it is part of the shape
} LineName;

typedef VEC(LineName) LineNames;

// A hash. Appends the line's names, unless `names` is NULL.
uint64_t line_shape(LogFormat format, Str line, LineNames *names);
// The word that says what kind of instruction the line is.
Str line_opcode(Str line);
