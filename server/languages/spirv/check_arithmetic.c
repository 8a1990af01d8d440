// The types of arithmetic, logic, comparisons, conversions and GLSL.std.450.

#include "languages/spirv/checks.h"

// What the type of a result or an operand must be. Zero asks for nothing.
enum {
  // A scalar or vector of these:
  FLOATS = 1 << 0,
  INTEGERS = 1 << 1,
  BOOLEANS = 1 << 2,
  UNSIGNED = 1 << 3,
  SCALAR = 1 << 4,
  VECTOR = 1 << 5,
  // Compared with the result type, or with that of the first operand:
  SAME_TYPE = 1 << 6,
  SAME_COUNT = 1 << 7,
  SAME_WIDTH = 1 << 8,
  SAME_COMPONENT = 1 << 9,
  OTHER_TYPE = 1 << 10,
  AS_FIRST = 1 << 11,

  LIKE_INTEGERS = INTEGERS | SAME_COUNT | SAME_WIDTH, // only the signedness may differ
};

enum { MOST_OPERANDS = 4 };

typedef struct {
  uint16_t result, operands[MOST_OPERANDS];
} Signature;

static bool within(uint32_t code, uint32_t first, uint32_t last) {
  return first <= code && code <= last;
}

static Signature signature_by_range(uint32_t code) {
  if (within(code, SpvOpIsNan, SpvOpSignBitSet))
    return (Signature){BOOLEANS, {FLOATS | SAME_COUNT}};
  if (within(code, SpvOpLessOrGreater, SpvOpUnordered) ||
      within(code, SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual))
    return (Signature){BOOLEANS, {FLOATS | SAME_COUNT, SAME_TYPE | AS_FIRST}};
  if (within(code, SpvOpLogicalEqual, SpvOpLogicalNot))
    return (Signature){BOOLEANS, {SAME_TYPE, SAME_TYPE}};
  if (within(code, SpvOpIEqual, SpvOpSLessThanEqual))
    return (Signature){BOOLEANS, {INTEGERS | SAME_COUNT, LIKE_INTEGERS | AS_FIRST}};
  if (within(code, SpvOpShiftRightLogical, SpvOpShiftLeftLogical))
    return (Signature){INTEGERS, {LIKE_INTEGERS, INTEGERS | SAME_COUNT}};
  if (within(code, SpvOpBitwiseOr, SpvOpNot))
    return (Signature){INTEGERS, {LIKE_INTEGERS, LIKE_INTEGERS}};
  if (within(code, SpvOpDPdx, SpvOpFwidthCoarse))
    return (Signature){FLOATS, {SAME_TYPE}};
  return (Signature){0};
}

static Signature core_signature(uint32_t code) {
  switch (code) {
  case SpvOpFNegate:
  case SpvOpFAdd:
  case SpvOpFSub:
  case SpvOpFMul:
  case SpvOpFDiv:
  case SpvOpFRem:
  case SpvOpFMod:
  case SpvOpQuantizeToF16:
    return (Signature){FLOATS, {SAME_TYPE, SAME_TYPE}};
  case SpvOpSNegate:
  case SpvOpIAdd:
  case SpvOpISub:
  case SpvOpIMul:
  case SpvOpSDiv:
  case SpvOpSRem:
  case SpvOpSMod:
    return (Signature){INTEGERS, {LIKE_INTEGERS, LIKE_INTEGERS}};
  case SpvOpUDiv:
  case SpvOpUMod:
    return (Signature){INTEGERS | UNSIGNED, {SAME_TYPE, SAME_TYPE}};
  case SpvOpVectorTimesScalar:
    return (Signature){FLOATS | VECTOR, {SAME_TYPE, SCALAR | SAME_COMPONENT}};
  case SpvOpDot:
    return (Signature){FLOATS | SCALAR, {VECTOR | SAME_COMPONENT, SAME_TYPE | AS_FIRST}};
  case SpvOpAny:
  case SpvOpAll:
    return (Signature){BOOLEANS | SCALAR, {BOOLEANS | VECTOR}};
  case SpvOpBitFieldInsert:
    return (Signature){INTEGERS, {SAME_TYPE, SAME_TYPE, INTEGERS | SCALAR, INTEGERS | SCALAR}};
  case SpvOpBitFieldSExtract:
  case SpvOpBitFieldUExtract:
  case SpvOpBitReverse:
    return (Signature){INTEGERS, {SAME_TYPE, INTEGERS | SCALAR, INTEGERS | SCALAR}};
  case SpvOpBitCount:
  case SpvOpSatConvertSToU:
  case SpvOpSatConvertUToS:
    return (Signature){INTEGERS, {INTEGERS | SAME_COUNT}};
  case SpvOpConvertFToU:
    return (Signature){INTEGERS | UNSIGNED, {FLOATS | SAME_COUNT}};
  case SpvOpConvertFToS:
    return (Signature){INTEGERS, {FLOATS | SAME_COUNT}};
  case SpvOpConvertSToF:
  case SpvOpConvertUToF:
    return (Signature){FLOATS, {INTEGERS | SAME_COUNT}};
  case SpvOpUConvert:
    return (Signature){INTEGERS | UNSIGNED, {INTEGERS | SAME_COUNT | OTHER_TYPE}};
  case SpvOpSConvert:
    return (Signature){INTEGERS, {INTEGERS | SAME_COUNT | OTHER_TYPE}};
  case SpvOpFConvert:
    return (Signature){FLOATS, {FLOATS | SAME_COUNT | OTHER_TYPE}};
  default:
    return signature_by_range(code);
  }
}

static Signature glsl_signature(uint32_t code) {
  switch (code) {
  case GlslSAbs:
  case GlslSSign:
  case GlslUMin:
  case GlslSMin:
  case GlslUMax:
  case GlslSMax:
  case GlslUClamp:
  case GlslSClamp:
  case GlslFindILsb:
  case GlslFindSMsb:
  case GlslFindUMsb:
    return (Signature){INTEGERS, {LIKE_INTEGERS, LIKE_INTEGERS, LIKE_INTEGERS}};
  case GlslLength:
  case GlslDistance:
    return (Signature){FLOATS | SCALAR, {SAME_COMPONENT, SAME_TYPE | AS_FIRST}};
  case GlslLdexp:
    return (Signature){FLOATS, {SAME_TYPE, INTEGERS | SAME_COUNT}};
  case GlslRefract:
    return (Signature){FLOATS, {SAME_TYPE, SAME_TYPE, FLOATS | SCALAR}};
  default:
    if (within(code, GlslRound, GlslInverseSqrt) || within(code, GlslFMin, GlslFma) ||
        within(code, GlslCross, GlslReflect) || within(code, GlslNMin, GlslNClamp))
      return (Signature){FLOATS, {SAME_TYPE, SAME_TYPE, SAME_TYPE}};
    return (Signature){0};
  }
}

static const char *unmet_class(unsigned rule, SpirvShape shape) {
  uint32_t scalar = type_opcode(shape.scalar);
  if (rule & FLOATS && scalar != SpvOpTypeFloat)
    return "floats";
  if (rule & INTEGERS && scalar != SpvOpTypeInt)
    return "integers";
  if (rule & BOOLEANS && scalar != SpvOpTypeBool)
    return "booleans";
  if (rule & UNSIGNED && spirv_literal(shape.scalar.op, 1) != 0)
    return "unsigned integers";
  if (rule & SCALAR && shape.count != 1)
    return "a scalar";
  return rule & VECTOR && !shape.is_vector ? "a vector" : NULL;
}

static const char *unmet_relation(unsigned rule, SpirvShape shape, SpirvShape model) {
  bool as_first = rule & AS_FIRST;
  if (rule & SAME_COUNT && shape.count != model.count)
    return as_first ? "as many components as its first operand has"
                    : "as many components as its result has";
  if (rule & SAME_WIDTH && spirv_literal(shape.scalar.op, 0) != spirv_literal(model.scalar.op, 0))
    return as_first ? "the width of its first operand" : "the width of its result";
  if (rule & SAME_COMPONENT && types_differ(shape.scalar, model.scalar))
    return "the component type of its result";
  if (rule & OTHER_TYPE && !types_differ(shape.scalar, model.scalar))
    return "a width other than that of its result";
  return NULL;
}

static void check_against(const SpirvCheck *check, SpirvId id, unsigned rule) {
  SpirvType model = rule & AS_FIRST ? spirv_id(check, 0).type : check->result.type;
  SpirvShape shape = spirv_shape(check, id.type);
  SpirvShape model_shape = spirv_shape(check, model);
  if (rule & SAME_TYPE)
    spirv_require_type(check, DIAG_TYPE_MISMATCH, id, model,
                       rule & AS_FIRST ? "the type of its first operand" : "its result type");
  if (!type_is_core(shape.scalar))
    return;
  const char *unmet = unmet_class(rule, shape);
  if (!unmet && type_is_core(model_shape.scalar))
    unmet = unmet_relation(rule, shape, model_shape);
  if (unmet)
    spirv_reject_type(check, id, unmet);
}

static void check_signature(const SpirvCheck *check, Signature signature) {
  if (!signature.result)
    return;
  check_against(check, check->result, signature.result);
  for (uint32_t i = 0; i < MOST_OPERANDS && i < check->id_count; i++)
    check_against(check, spirv_id(check, i), signature.operands[i]);
}

static void check_extended(const SpirvCheck *check) {
  const SpirvInstruction *instruction = check->op->info;
  SpirvId import = spirv_id(check, 0);
  if (!import.def || import.def->op->code != SpvOpExtInstImport)
    return;
  SpirvSetId set = spirv_imported_set(spirv_literal_text(import.def->op));
  if (set != SPIRV_CORE && set != instruction->set) {
    Str name = spirv_literal_text(check->op);
    const char *nearest = spirv_nearest_instruction(set, name);
    spirv_report(check, DIAG_OPERATION_RULE, import.ref->span,
                 "%s has no instruction '%.80s'%s%s%s", spirv_set_name(set), name.data,
                 nearest ? "; did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "");
  } else if (set == SPIRV_GLSL) {
    // The set comes before the operands.
    SpirvCheck operands = *check;
    operands.id_count--;
    check_signature(&operands, glsl_signature(instruction->opcode));
  }
}

// A vector or matrix of floats; the counts are 0 if it is not known.
typedef struct {
  SpirvType scalar;
  int64_t rows, columns;
} Matrix;

static Matrix require_matrix(const SpirvCheck *check, SpirvId id, bool is_vector) {
  uint32_t opcode = is_vector ? SpvOpTypeVector : SpvOpTypeMatrix;
  if (type_is_not(id.type, opcode))
    spirv_reject_type(check, id, is_vector ? "a vector" : "a matrix");
  if (type_opcode(id.type) != opcode)
    return (Matrix){0};
  SpirvShape column = spirv_shape(check, is_vector ? id.type : spirv_type_part(check, id.type, 0));
  if (!column.scalar.op)
    return (Matrix){0};
  return (Matrix){column.scalar, column.count, is_vector ? 1 : spirv_literal(id.type.op, 0)};
}

static Matrix transposed(Matrix matrix) {
  return (Matrix){matrix.scalar, matrix.columns, matrix.rows};
}

static void check_product(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  bool row_first = code == SpvOpVectorTimesMatrix;
  bool column_last = code == SpvOpMatrixTimesVector;
  bool outer = code == SpvOpOuterProduct;
  Matrix result = require_matrix(check, check->result, row_first || column_last);
  Matrix left = require_matrix(check, spirv_id(check, 0), row_first || outer);
  Matrix right = require_matrix(check, spirv_id(check, 1), column_last || outer);
  if (!result.rows || !left.rows || !right.rows)
    return;
  result = row_first ? transposed(result) : result;
  left = row_first ? transposed(left) : left;
  right = outer ? transposed(right) : right;
  if (left.columns != right.rows || types_differ(left.scalar, right.scalar))
    spirv_reject_type(check, spirv_id(check, 1), "what its first operand can be multiplied by");
  if (result.rows != left.rows || result.columns != right.columns ||
      types_differ(result.scalar, left.scalar))
    spirv_reject_type(check, check->result, "the type of the product");
}

static void check_scaling(const SpirvCheck *check) {
  Matrix result = require_matrix(check, check->result, false);
  check_against(check, spirv_id(check, 0), SAME_TYPE);
  spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 1), result.scalar,
                     "the component type of its result");
}

// 0 unless it is a scalar or vector of numbers.
static int64_t bit_count(const SpirvCheck *check, SpirvType type) {
  SpirvShape shape = spirv_shape(check, type);
  uint32_t scalar = type_opcode(shape.scalar);
  bool is_numeric = scalar == SpvOpTypeInt || scalar == SpvOpTypeFloat;
  return is_numeric && shape.count <= INT32_MAX ? shape.count * spirv_literal(shape.scalar.op, 0)
                                                : 0;
}

static void check_bitcast(const SpirvCheck *check) {
  int64_t to = bit_count(check, check->result.type);
  int64_t from = bit_count(check, spirv_id(check, 0).type);
  if (to && from && to != from)
    spirv_reject_type(check, spirv_id(check, 0), "as many bits as its result has");
}

void spirv_check_arithmetic(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  if (code == SpvOpExtInst)
    check_extended(check);
  else if (within(code, SpvOpVectorTimesMatrix, SpvOpOuterProduct))
    check_product(check);
  else if (code == SpvOpMatrixTimesScalar)
    check_scaling(check);
  else if (code == SpvOpBitcast)
    check_bitcast(check);
  else
    check_signature(check, core_signature(code));
}
