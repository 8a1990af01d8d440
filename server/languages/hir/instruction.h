// Lowers one instruction of HIR with the lines of its details.
#pragma once

#include "languages/common/line_reader.h"

// Fills in the operation that is being built. A syntax error is left noted in the reader.
void hir_read_instruction(LineReader *reader, Op *op);
// Reads a block's number as a reference; NULL, with an error noted, if there is none.
Ref *hir_read_block(LineReader *reader);
