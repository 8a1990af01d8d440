// The model keeps an instruction's ids apart from its numbers. The grammar puts them back in order.

#include "ir/place.h"
#include "languages/spirv/module/module.h"
#include "languages/spirv/tokens.h"

enum { MASK_BITS = 32 };

void spirv_read_operands(SpirvOperandReader *reader, const Op *op) {
  const SpirvInstruction *instruction = op->info;
  reader->op = op;
  reader->pattern.count = 0;
  reader->ids = reader->numbers = reader->tokens = 0;
  if (instruction->set == SPIRV_CORE)
    spirv_expect(&reader->pattern, instruction->operands);
}

static void expect_parameters(SpirvOperandReader *reader, int64_t value) {
  const SpirvEnumerant *enumerant = spirv_enumerant_of(reader->kind, value);
  if (enumerant)
    spirv_expect(&reader->pattern, enumerant->parameters);
}

static bool read_number(SpirvOperandReader *reader) {
  if (reader->numbers == spirv_literal_count(reader->op))
    return false;
  reader->number = spirv_literal(reader->op, reader->numbers++);
  if (reader->kind->category == SPIRV_ENUM)
    expect_parameters(reader, reader->number);
  if (reader->kind->category == SPIRV_MASK)
    for (unsigned bit = MASK_BITS; bit-- > 0;)
      if (reader->number >> bit & 1)
        expect_parameters(reader, (int64_t)1 << bit);
  return true;
}

static bool read_id(SpirvOperandReader *reader) {
  if (reader->ids == reader->op->ref_count)
    return false;
  bool has_result_type = reader->op->refs->role == SPIRV_ROLE_RESULT_TYPE;
  reader->id = has_result_type ? reader->ids - 1 : reader->ids;
  reader->ids++;
  return true;
}

bool spirv_next_operand(SpirvOperandReader *reader) {
  const SpirvOperand *operand = spirv_take_operand(&reader->pattern);
  if (!operand)
    return false;
  reader->kind = operand->kind;
  reader->tokens++;
  switch (operand->kind->category) {
  case SPIRV_RESULT_TYPE:
  case SPIRV_ID:
    return read_id(reader);
  case SPIRV_INTEGER:
  case SPIRV_ENUM:
  case SPIRV_MASK:
    return read_number(reader);
  case SPIRV_STRING:
  case SPIRV_NUMBER:
    return operand->quantifier == SPIRV_ONCE;
  default:
    return false; // what follows belongs to another instruction
  }
}

Span spirv_operand_span(const SpirvOperandReader *reader) {
  const Op *op = reader->op;
  uint32_t start = op->name.end;
  Buffer text = {0};
  op_text(op, (Span){start, op->region_count ? op->regions->span.start : op->span.end}, &text);
  Span token = {0, 0};
  for (uint32_t i = 0; i < reader->tokens; i++)
    token = spirv_token_at(buffer_str(&text), token.end).span;
  buffer_free(&text);
  return (Span){start + token.start, start + token.end};
}

Span spirv_literal_span(const Op *op, uint32_t index) {
  SpirvOperandReader reader;
  spirv_read_operands(&reader, op);
  while (spirv_next_operand(&reader))
    if (reader.numbers > index)
      return spirv_operand_span(&reader);
  return op->name;
}
