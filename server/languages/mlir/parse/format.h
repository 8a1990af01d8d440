// What the parts of the interpreter of formats share.
#pragma once

#include "languages/mlir/parse/draft.h"

static inline bool at_literal(const Parser *p, Str literal) {
  return !at(p, TOKEN_END) && str_equal(token_text(p), literal);
}

static inline bool format_is_part(const FormatElement *element, PartKind kind) {
  return element->kind == FORMAT_VARIABLE && element->part.kind == kind;
}

// Where the types of `values`, which stands inside `type(…)`, are kept.
DraftTypes *format_types_of(Parser *p, const FormatElement *values);

typedef enum { STARTS, MAY_BE_EMPTY, DOES_NOT_START } Start;

// Whether the next token starts the element.
Start format_start(Parser *p, const FormatElement *element);
// Whether it starts something that may come after the element in the operation's format.
bool at_format_follower(Parser *p, const FormatElement *element);

// The elements that only macros and dialect files have: `repeat`, `same-type(s)` and `tied`.
void read_macro_element(Parser *p, const FormatElement *element);
// Gives `type` to the next value of the group if a `repeat` is being read, or else to the only one.
void add_format_type(Parser *p, const FormatElement *values, const Term *type);
// A custom directive that nobody has described, going by the kinds of its arguments.
void read_unknown_directive(Parser *p, const FormatElement *directive);
