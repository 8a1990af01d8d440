// Slang IR, as `slangc -dump-ir` prints it.
#pragma once

#include "languages/common/opcode_table.h"

extern const Language SLANG_LANGUAGE;
// Op.info is one of these, or NULL.
extern const OpcodeTable SLANG_OPCODES;

enum {
  SLANG_TYPE = TERM_FIRST_OF_LANGUAGE, // as it is written
  SLANG_LOCATION,                      // Op.facts: line and column; the text is the path, if given
};

// Op.code
enum {
  SLANG_INSTRUCTION,
  SLANG_DECORATION,
  SLANG_CODE,    // has blocks, if it has a body
  SLANG_GENERIC, // the same
  SLANG_PARENT,  // has instructions but no blocks
};

// What an operand is to its instruction; also Ref.role.
typedef enum {
  ROLE_VALUE = 'v',
  ROLE_EDGE = 'e',
  ROLE_OPAQUE_EDGE = 'o', // its block gets arguments that are not written
  ROLE_STRUCTURE = 'm',   // a merge, break or continue block, which is no edge
  ROLE_ARGUMENT = 'a',
  ROLE_CALLEE = 'f',
  ROLE_CALL_ARGUMENT = 'c',
  ROLE_ADDRESS = 'p',
  ROLE_STORED = 's',
  ROLE_MARKED = 'k',     // by a debug or lifetime instruction
  ROLE_TYPE = 't',       // a name in a type
  ROLE_DECORATION = 'd', // which Slang does not validate
  ROLE_NESTED = 'n',     // a name inside another operand
} OperandRole;

static inline Name slang_name(Str stem) {
  return name_in('%', stem);
}

void slang_lower(Builder *builder, const Statement *statement);
void slang_check(Checker *checker, const Op *op);
void slang_check_flow(Checker *checker, const Op *op);
void slang_describe_def(Analysis *analysis, const Def *def, Details *details);
const char *slang_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                             Arena *arena);
bool slang_implied_location(const Op *op, Arena *arena, SourceLocation *location);
bool slang_carry_location(const Op *op, Arena *arena, SourceLocation *carried);
