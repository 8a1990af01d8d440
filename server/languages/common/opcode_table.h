// Tables of opcodes, and the hooks that go with them, for languages whose instructions all share
// one syntax.
#pragma once

#include "ir/language.h"

typedef struct {
  const char *name;
  uint16_t flags; // OP_*
  // The language's own description of the operands; may be NULL.
  const char *operands;
  const char *summary;
} OpcodeEntry;

// Sorted by name, as strcmp does.
typedef struct {
  const OpcodeEntry *entries;
  uint32_t count;
} OpcodeTable;

const OpcodeEntry *opcode_table_find(const OpcodeTable *table, Str name);
// An entry whose name differs by a slip of the hand, or NULL.
const OpcodeEntry *opcode_table_nearest(const OpcodeTable *table, Str name);
void opcode_table_suggest(const OpcodeTable *table, Suggestions *suggestions);
// A Language.describe_op for operations whose `info` is an entry or NULL.
void opcode_entry_describe(Analysis *analysis, const Op *op, Details *details);
// A Language.print_term for types that are kept as their text.
void print_as_written(const Language *language, const Term *term, Buffer *out);
