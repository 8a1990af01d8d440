// Cooperative matrices, and Qualcomm's conversions between them and arrays.

#include "languages/spirv/module/module.h"

// The operands of the type. Only that of the KHR extension has a use.
enum { COMPONENT_AT, SCOPE_AT, ROWS_AT, COLUMNS_AT, USE_AT };

// A number is -1 if it is not known.
typedef struct {
  SpirvType component; // unknown if the type is no cooperative matrix
  int64_t scope, rows, columns, use;
} Matrix;

static Matrix matrix_of(const SpirvCheck *check, SpirvType type) {
  if (type_opcode(type) != SpvOpTypeCooperativeMatrixKHR &&
      type_opcode(type) != SpvOpTypeCooperativeMatrixNV)
    return (Matrix){.scope = -1, .rows = -1, .columns = -1, .use = -1};
  SpirvCheck declaration = spirv_check_of(check, type.op);
  return (Matrix){spirv_id(&declaration, COMPONENT_AT).type,
                  spirv_constant_index(spirv_id(&declaration, SCOPE_AT).def),
                  spirv_constant_index(spirv_id(&declaration, ROWS_AT).def),
                  spirv_constant_index(spirv_id(&declaration, COLUMNS_AT).def),
                  spirv_constant_index(spirv_id(&declaration, USE_AT).def)};
}

static bool differ(int64_t a, int64_t b) {
  return a >= 0 && b >= 0 && a != b;
}

static void check_declaration(const SpirvCheck *check) {
  SpirvId component = spirv_id(check, COMPONENT_AT);
  if (!type_is_number(component.type))
    spirv_reject_type(check, component, "an integer or float scalar");
  for (uint32_t i = SCOPE_AT; i < check->id_count; i++) {
    spirv_require_constant(check, spirv_id(check, i));
    spirv_require_scalar(check, spirv_id(check, i), SpvOpTypeInt);
  }
  SpirvId scope = spirv_id(check, SCOPE_AT);
  int64_t value = spirv_constant_index(scope.def);
  if (check->op->code == SpvOpTypeCooperativeMatrixKHR && differ(value, SpvScopeSubgroup) &&
      value != SpvScopeWorkgroup)
    spirv_report(check, DIAG_INVALID_TYPE, scope.ref->span,
                 "the scope must be Workgroup (2) or Subgroup (3)");
}

// All its elements get the one value.
static void check_construction(const SpirvCheck *check) {
  Matrix matrix = matrix_of(check, check->result.type);
  if (matrix.component.op && check->id_count != 1)
    spirv_report(check, DIAG_ARITY, check->op->name,
                 "a cooperative matrix is made from one value, not %u", check->id_count);
  spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 0), matrix.component,
                     "the component type");
}

static void check_product(const SpirvCheck *check) {
  Matrix result = matrix_of(check, check->result.type);
  Matrix left = matrix_of(check, spirv_id(check, 0).type);
  Matrix right = matrix_of(check, spirv_id(check, 1).type);
  Matrix added = matrix_of(check, spirv_id(check, 2).type);
  if (differ(left.rows, result.rows) || differ(left.scope, result.scope))
    spirv_reject_type(check, spirv_id(check, 0), "the rows and the scope of its result");
  if (differ(right.rows, left.columns) || differ(right.columns, result.columns) ||
      differ(right.scope, result.scope))
    spirv_reject_type(check, spirv_id(check, 1),
                      "a row for each column of A, and the columns and scope of its result");
  if (differ(added.rows, result.rows) || differ(added.columns, result.columns) ||
      differ(added.scope, result.scope))
    spirv_reject_type(check, spirv_id(check, 2), "the size and the scope of its result");
}

static void check_elementwise(const SpirvCheck *check) {
  Matrix result = matrix_of(check, check->result.type);
  for (uint32_t i = 0; result.component.op && i < check->id_count; i++) {
    Matrix operand = matrix_of(check, spirv_id(check, i).type);
    if (differ(operand.rows, result.rows) || differ(operand.columns, result.columns) ||
        differ(operand.scope, result.scope))
      spirv_reject_type(check, spirv_id(check, i), "the size and the scope of its result");
  }
}

static bool is_float_or_integer_of(SpirvType type, int64_t integer_width) {
  if (type_opcode(type) == SpvOpTypeFloat)
    return type_width(type) == 16 || type_width(type) == 32;
  return !type.op || type_width(type) == integer_width;
}

// Each invocation holds one row of the matrix, or one column of a B, perhaps packed into words.
static void check_conversion(const SpirvCheck *check, SpirvId matrix_id, SpirvId array) {
  enum { VECTOR_BITS = 256 };
  Matrix matrix = matrix_of(check, matrix_id.type);
  SpirvType element = spirv_type_part(check, array.type, 0);
  if (!matrix.component.op || !element.op || matrix.use < 0)
    return;
  bool accumulates = matrix.use == SpvCooperativeMatrixUseMatrixAccumulatorKHR;
  int64_t length = matrix.use == SpvCooperativeMatrixUseMatrixBKHR ? matrix.rows : matrix.columns;
  int64_t width = type_width(matrix.component);
  int64_t bits = length >= 0 && length <= INT32_MAX ? length * width : -1;
  if (differ(matrix.scope, SpvScopeSubgroup))
    spirv_reject_type(check, matrix_id, "a matrix with the scope Subgroup");
  if (!is_float_or_integer_of(matrix.component, accumulates ? 32 : 8))
    spirv_reject_type(check, matrix_id,
                      accumulates ? "an accumulator of 32-bit integers, or floats of 16 or 32 bits"
                                  : "a matrix of 8-bit integers, or floats of 16 or 32 bits");
  if (!accumulates && differ(bits, VECTOR_BITS))
    spirv_reject_type(check, matrix_id, "256 bits in a row of A or a column of B");
  bool is_packed =
      type_opcode(element) == SpvOpTypeInt && type_width(element) == 32 && !type_is_signed(element);
  int64_t count = spirv_element_count(check, array.type);
  bool fits_packed = is_packed && (bits < 0 || !differ(count, bits / 32));
  if (!fits_packed && (types_differ(element, matrix.component) || differ(count, length)))
    spirv_reject_type(check, array,
                      "an array of one row's components, or of unsigned words with their bits");
}

// The size of an array for conversions in bits, or -1.
static int64_t require_plain_array(const SpirvCheck *check, SpirvId array) {
  SpirvType element = spirv_type_part(check, array.type, 0);
  if (!is_float_or_integer_of(element, 32))
    spirv_reject_type(check, array, "an array of 32-bit integers, or of floats of 16 or 32 bits");
  int64_t count = spirv_element_count(check, array.type);
  return element.op && count >= 0 && count <= INT32_MAX ? count * type_width(element) : -1;
}

static void check_array_cast(const SpirvCheck *check) {
  SpirvId source = spirv_id(check, 0);
  int64_t from = require_plain_array(check, source);
  int64_t to = require_plain_array(check, check->result);
  if (check->op->code == SpvOpBitCastArrayQCOM && differ(from, to))
    spirv_reject_type(check, source, "as many bits as its result has");
  if (check->op->code == SpvOpExtractSubArrayQCOM &&
      types_differ(spirv_type_part(check, source.type, 0),
                   spirv_type_part(check, check->result.type, 0)))
    spirv_reject_type(check, source, "an array of its result's element type");
}

void spirv_check_cooperative(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  switch (code) {
  case SpvOpTypeCooperativeMatrixKHR:
  case SpvOpTypeCooperativeMatrixNV:
    check_declaration(check);
    break;
  case SpvOpCompositeConstruct:
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
    check_construction(check);
    break;
  case SpvOpCooperativeMatrixMulAddKHR:
  case SpvOpCooperativeMatrixMulAddNV:
    check_product(check);
    break;
  case SpvOpCompositeConstructCoopMatQCOM:
    check_conversion(check, check->result, spirv_id(check, 0));
    break;
  case SpvOpCompositeExtractCoopMatQCOM:
    check_conversion(check, spirv_id(check, 0), check->result);
    break;
  case SpvOpBitCastArrayQCOM:
  case SpvOpExtractSubArrayQCOM:
    check_array_cast(check);
    break;
  default:
    if (code >= SpvOpSNegate && code <= SpvOpFDiv)
      check_elementwise(check);
  }
}
