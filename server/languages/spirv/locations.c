// Places in the source program, from OpLine and from the DebugLine of shader debug information.

#include "ir/walk.h"
#include "languages/spirv/checks.h"

// Among the references of a DebugSource and a DebugLine, behind the result type and the set.
enum { DEBUG_SOURCE = 2, DEBUG_FIRST_LINE = 3, DEBUG_FIRST_COLUMN = 5 };

static bool is_debug_instruction(const Op *op, const char *name) {
  return op->code == SpvOpExtInst && str_is(spirv_literal_text(op), name);
}

static const Def *operand_target(const Op *op, uint32_t index) {
  return index < op->ref_count ? ref_target(&op->refs[index]) : NULL;
}

// 0 unless the operand is a constant.
static uint32_t operand_number(const Op *op, uint32_t index) {
  int64_t number = spirv_constant_index(operand_target(op, index));
  return number < 0 ? 0 : (uint32_t)number;
}

static const char *unescape(Str text, Arena *arena) {
  char *plain = arena_alloc(arena, text.size + 1);
  for (size_t from = 0, to = 0; from < text.size; from++) {
    from += text.data[from] == '\\' && from + 1 < text.size;
    plain[to++] = text.data[from];
  }
  return plain;
}

bool spirv_source_location(Analysis *analysis, const Op *op, Arena *arena,
                           SourceLocation *location) {
  (void)analysis;
  const Def *file = NULL;
  if (op->code == SpvOpLine && spirv_is_understood(op)) {
    file = operand_target(op, 0);
    *location = (SourceLocation){.line = (uint32_t)spirv_literal(op, 0),
                                 .column = (uint32_t)spirv_literal(op, 1),
                                 .span = {op->refs->span.start, op->span.end}};
  } else if (is_debug_instruction(op, "DebugLine") && operand_target(op, DEBUG_SOURCE)) {
    file = operand_target(operand_target(op, DEBUG_SOURCE)->op, DEBUG_SOURCE);
    *location = (SourceLocation){.line = operand_number(op, DEBUG_FIRST_LINE),
                                 .column = operand_number(op, DEBUG_FIRST_COLUMN),
                                 .span = op->refs[DEBUG_SOURCE].span};
  }
  if (!file || file->op->code != SpvOpString || !spirv_literal_text(file->op).size)
    return false;
  location->file = unescape(spirv_literal_text(file->op), arena);
  return true;
}

static bool starts_line(const Op *op) {
  return op->code == SpvOpLine || is_debug_instruction(op, "DebugLine");
}

// A line holds up to the next one, an instruction that ends it, or the end of the block.
static bool inherits_line(const Op *op) {
  const Op *previous = op_previous(op);
  return op->code != SpvOpNoLine && !is_debug_instruction(op, "DebugNoLine") && previous &&
         !(previous->flags & (OP_TERMINATOR | OP_FUNCTION));
}

bool spirv_implied_location(const Op *op, Arena *arena, SourceLocation *location) {
  while (!starts_line(op) && inherits_line(op))
    op = op_previous(op);
  return starts_line(op) && spirv_source_location(NULL, op, arena, location);
}

bool spirv_carry_location(const Op *op, Arena *arena, SourceLocation *carried) {
  if (starts_line(op) ? !spirv_source_location(NULL, op, arena, carried) : !inherits_line(op))
    *carried = (SourceLocation){0};
  return carried->file != NULL;
}
