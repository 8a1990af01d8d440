// Computing with narrow numbers, dot products of integers, and copies between matching types.

#include "languages/spirv/module/module.h"

static bool within(uint32_t code, uint32_t first, uint32_t last) {
  return first <= code && code <= last;
}

static bool is_float_arithmetic(uint32_t code) {
  return code == SpvOpFNegate || code == SpvOpFAdd || code == SpvOpFSub || code == SpvOpFMul ||
         code == SpvOpFDiv || within(code, SpvOpFRem, SpvOpOuterProduct) ||
         within(code, SpvOpIsNan, SpvOpUnordered) ||
         within(code, SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual) ||
         within(code, SpvOpDPdx, SpvOpFwidthCoarse);
}

// A float with an encoding, such as BFloat16, is only for conversions and matrix products.
static void check_encoded_float(const SpirvCheck *check) {
  SpirvId operand = spirv_id(check, 0);
  SpirvType scalar = spirv_shape(check, operand.type).scalar;
  if (type_opcode(scalar) != SpvOpTypeFloat || spirv_literal_count(scalar.op) < 2)
    return;
  if (check->op->code == SpvOpDot && spirv_literal(scalar.op, 1) == SpvFPEncodingBFloat16KHR)
    SPIRV_REQUIRE(check, check->op->name, "a dot product of BFloat16",
                  SpvCapabilityBFloat16DotProductKHR);
  else
    spirv_reject_type(check, operand, "floats without an encoding; convert them first");
}

static bool only_moves_or_widens(uint32_t code) {
  return code == SpvOpLoad || code == SpvOpStore || code == SpvOpCopyObject ||
         within(code, SpvOpUConvert, SpvOpFConvert);
}

static void check_small_numbers(const SpirvCheck *check) {
  const Op *op = check->op;
  bool computes =
      op->flags & OP_PURE || spirv_class(op) == SPIRV_CLASS_CONSTANT || op->code == SpvOpUndef;
  if (computes && !only_moves_or_widens(op->code) &&
      spirv_type_facts(check->module, check->result.type).holds & HOLDS_SMALL_NUMBER)
    spirv_report(check, DIAG_TYPE_CONSTRAINT, check->result.ref->span,
                 "without Int8, Int16 or Float16, numbers of that width can only be loaded, stored "
                 "and converted");
}

static void check_integer_dot_product(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  SpirvId right = spirv_id(check, 1);
  SpirvShape first = spirv_shape(check, spirv_id(check, 0).type);
  SpirvShape second = spirv_shape(check, right.type);
  Span span = check->op->name;
  if (type_opcode(first.scalar) != SpvOpTypeInt || type_opcode(second.scalar) != SpvOpTypeInt)
    return;
  bool mixes_signs = code == SpvOpSUDot || code == SpvOpSUDotAccSat;
  if (first.count != second.count || type_width(first.scalar) != type_width(second.scalar) ||
      (!mixes_signs && types_differ(first.scalar, second.scalar)))
    spirv_reject_type(check, right, "the type of its first operand");
  if (!first.is_vector) {
    SPIRV_REQUIRE(check, span, "a dot product of scalars",
                  SpvCapabilityDotProductInput4x8BitPacked);
    if (type_width(first.scalar) != 32 || spirv_literal_count(check->op) == 0)
      spirv_report(check, DIAG_OPERATION_RULE, span,
                   "scalar operands have 32 bits, and need PackedVectorFormat4x8Bit");
    return;
  }
  if (first.count == 4 && type_width(first.scalar) == 8)
    SPIRV_REQUIRE(check, span, "a dot product of 4 bytes", SpvCapabilityDotProductInput4x8Bit,
                  SpvCapabilityDotProductInputAll);
  else
    SPIRV_REQUIRE(check, span, "a dot product of such vectors", SpvCapabilityDotProductInputAll);
  if (type_is_number(check->result.type) &&
      type_width(check->result.type) < type_width(first.scalar))
    spirv_reject_type(check, check->result, "an integer as wide as the operands' components");
}

static void require_logical_match(const SpirvCheck *check, SpirvId value, SpirvType wanted) {
  uint64_t found = spirv_type_facts(check->module, value.type).logical;
  if (value.type.op && wanted.op && found != spirv_type_facts(check->module, wanted).logical)
    spirv_reject_type(check, value,
                      arena_format(&check_terms(check->checker)->arena,
                                   "a type with the same structure as %s",
                                   spirv_show(check, wanted)));
}

static void check_logical_copy(const SpirvCheck *check) {
  SpirvId operand = spirv_id(check, 0);
  if (operand.type.op && operand.type.op == check->result.type.op)
    spirv_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                 "the two types are the same: use OpCopyObject");
  require_logical_match(check, operand, check->result.type);
}

static void check_constant_data(const SpirvCheck *check) {
  SpirvType type = check->result.type;
  SpirvType element = spirv_type_part(check, type, 0);
  if (type_is_not(type, SpvOpTypeArray) || type_is_not(element, SpvOpTypeInt)) {
    spirv_reject_type(check, check->result, "an array of integers");
    return;
  }
  int64_t count = spirv_element_count(check, type);
  if (count < 0 || count > UINT32_MAX || !element.op || spirv_literal_count(check->op) == 0)
    return;
  uint64_t words = ((uint64_t)count * (uint64_t)type_width(element) + 31) / 32;
  if (words != spirv_literal_count(check->op))
    spirv_report(check, DIAG_ARITY, check->op->name, "%s takes %llu words, not %u",
                 spirv_show(check, type), (unsigned long long)words,
                 spirv_literal_count(check->op));
}

void spirv_check_numbers(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  check_small_numbers(check);
  if (is_float_arithmetic(code) || code == SpvOpDot)
    check_encoded_float(check);
  else if (within(code, SpvOpSDot, SpvOpSUDotAccSat))
    check_integer_dot_product(check);
  else if (code == SpvOpCopyLogical)
    check_logical_copy(check);
  else if (code == SpvOpAbortKHR)
    require_logical_match(check, spirv_id(check, 1), spirv_id(check, 0).type);
  else if (code == SpvOpConstantDataKHR || code == SpvOpSpecConstantDataKHR)
    check_constant_data(check);
}
