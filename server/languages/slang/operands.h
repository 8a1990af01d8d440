// Reads Slang's operands, which are names, literals or whole instructions printed inline. Each
// function returns false with a syntax error noted in the reader.
#pragma once

#include "languages/common/line_reader.h"
#include "languages/slang/slang.h"

bool slang_read_operand(LineReader *reader, OperandRole role);
// Reads `(a, b)` if that is next, with every operand in the one role.
bool slang_read_list(LineReader *reader, OperandRole role);
// Reads the operands of `op` by the roles that its table entry gives them.
bool slang_read_operands(LineReader *reader, Op *op);
// Reads `: type`. The type is NULL for `_`, or after an error.
bool slang_read_type(LineReader *reader, const Term **type);
// Reads and defines `%name`, or `_`, which is no name. Returns NULL after an error.
Def *slang_read_definition(LineReader *reader, NameKind kind);
// Whether the next operand of a line that is written this far is a block.
bool slang_expects_block(Str before);
// Whether the `loc:` that may end a line is next.
bool slang_at_location(LineReader *reader);
// After an error: mentions the names in the rest of the text, and defines those of parameters.
void slang_salvage(LineReader *reader);
