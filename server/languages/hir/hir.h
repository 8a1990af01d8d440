// CinderX HIR, the high-level IR of the CinderX JIT for Python.
#pragma once

#include "languages/common/opcode_table.h"

extern const Language HIR_LANGUAGE;
// Op.info is one of these, or NULL.
extern const OpcodeTable HIR_OPCODES;

// A type, as it is written.
enum { HIR_TYPE = TERM_FIRST_OF_LANGUAGE };

// Op.code
enum {
  HIR_INSTRUCTION,
  HIR_ENTRY_LOAD, // belongs to the opening run of the entry block
  HIR_LABEL,
  HIR_LABEL_AFTER_BRACE, // its text starts with the `}` of the block before it
  HIR_FUNCTION,          // closed by the braces of its last block and its own
  HIR_FUNCTION_ONE_BRACE,
};

// The name of a register or block, or 0 if it is not spelled like one.
Name hir_name(NameKind kind, Str spelling);
void hir_lower(Builder *builder, const Statement *statement);
void hir_check(Checker *checker, const Op *op);
