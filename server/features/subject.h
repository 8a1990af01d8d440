// The name under the cursor, and the words in which features speak of operations and types.
#pragma once

#include "analysis/lookup.h"

typedef struct {
  Binding *binding; // NULL unless there is a name that is defined
  Def *def;         // the definition under the cursor, or else the first
  Ref *ref;         // NULL on a definition
  Span span;        // in the document
} Mention;

Mention mention_of(const Located *located);
Mention mention_at(Analysis *analysis, uint32_t offset);

// A block that is named by way of its function. It is not among the uses that analysis knows.
typedef struct {
  Span span; // in the document
  const Def *block;
} BlockAddress;

typedef VEC(BlockAddress) BlockAddresses;

void find_block_addresses(Analysis *analysis, const Region *body, BlockAddresses *out);

// Whether it is the body of a function, or of an unknown operation that looks like one.
bool region_is_function(const Region *region);
bool op_is_function(const Op *op);
// The function that is or holds `op`, or NULL.
const Op *op_enclosing_function(const Op *op);
// The definition that names a function, a module or a global, or NULL.
const Def *op_symbol(const Op *op);
// Prints that name, or failing that the start of the operation's text. Returns where it stands.
Span op_print_title(Analysis *analysis, const Op *op, Buffer *out);
// A name without its sigil and quotes.
Str bare_name(const Language *language, Str written);

// The type as the user knows it: with its aliases, unless a part has to be worked out.
const Term *type_to_show(Analysis *analysis, const Op *op, const Term *type);

// Appends the first line of a span without the blanks around it, cut short behind `limit` bytes.
void excerpt_of(const Text *text, Span span, uint32_t limit, Buffer *out);
// Cuts what follows `start` short behind `limit` bytes, between characters and with an ellipsis.
void shorten(Buffer *buffer, size_t start, size_t limit);
// Copies a buffer into an arena and frees it.
const char *keep_in_arena(Arena *arena, Buffer *buffer);

// For qsort: orders items that begin with a Span by its start, and then the longer first.
int compare_by_span(const void *left, const void *right);

// The binding that the token of `argument` also makes in `region`, a sibling of its own, or NULL.
const Binding *shared_binding(const Def *argument, const Region *region);
// The argument that an otherwise undefined name in the header of `op` repeats, or NULL.
Def *repeated_argument(const Op *op, const Ref *ref);
// Extends the place of a name over the `#1` behind it, if there is one.
Span with_result_number(const Text *text, Span name);
