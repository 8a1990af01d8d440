// Types, constants, and the names and decorations that are given to ids.

#include "ir/walk.h"
#include "languages/spirv/checks.h"
#include "languages/spirv/claims.h"
#include "languages/spirv/tokens.h"

#include <math.h>

static bool is_constant(const Def *def) {
  return spirv_class(def->op) == SPIRV_CLASS_CONSTANT || def->op->code == SpvOpUndef ||
         def->op->code == SpvOpPoisonKHR;
}

static bool is_declared_later(const Op *op, const Def *def) {
  return op_region(def->op) == op_region(op) && !op_precedes(def->op, op);
}

static void check_early_use(const SpirvCheck *check, SpirvId id) {
  if (!type_is_pointer(id.type) || id.def->op == check->op)
    spirv_report(check, DIAG_FORWARD_REFERENCE, id.ref->span, "%s is used before it is defined",
                 spirv_id_text(check, id));
  else if (!spirv_is_declared_ahead(check->checker, check->op, id.ref->name))
    spirv_report(check, DIAG_FORWARD_REFERENCE, id.ref->span,
                 "%s is used before it is defined, and has no OpTypeForwardPointer",
                 spirv_id_text(check, id));
}

static void check_type_operands(const SpirvCheck *check) {
  for (uint32_t i = 0; i < check->id_count; i++) {
    SpirvId id = spirv_id(check, i);
    if (!id.def || id.ref->kind != NAME_ALIAS)
      continue;
    if (!id.type.op)
      spirv_reject_id(check, id, "a type");
    else if (check->op->code != SpvOpTypeForwardPointer && is_declared_later(check->op, id.def))
      check_early_use(check, id);
  }
}

static void check_uniqueness(const SpirvCheck *check) {
  const Term *earlier = spirv_repeated_type(check->checker, check->op);
  if (earlier &&
      !spirv_has_extension(check->checker, check->op, STR("SPV_VALIDATOR_ignore_type_decl_unique")))
    spirv_report(check, DIAG_INVALID_TYPE, check->op->defs->span,
                 "this type is declared already, as '%.*s'", STR_ARG(earlier->text));
}

static void reject_void(const SpirvCheck *check, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++)
    if (type_opcode(spirv_id(check, i).type) == SpvOpTypeVoid)
      spirv_reject_type(check, spirv_id(check, i), "a type that has values");
}

static bool allows_any_vector(const SpirvCheck *check) {
  return spirv_has_capability(check->checker, check->op, SpvCapabilityLongVectorEXT) ||
         spirv_has_capability(check->checker, check->op, SpvCapabilityVectorAnyINTEL);
}

static void check_vector_type(const SpirvCheck *check) {
  SpirvId component = spirv_id(check, 0);
  int64_t count = spirv_literal(check->op, 0);
  if (type_is_not(component.type, SpvOpTypeBool) && !type_is_number(component.type) &&
      !type_is_pointer(component.type))
    spirv_reject_type(check, component, "a scalar");
  if ((count < 2 || count > 4) && count != 8 && count != 16 && !(count && allows_any_vector(check)))
    spirv_report(check, DIAG_INVALID_TYPE, check->op->name,
                 "a vector has 2, 3, 4, 8 or 16 components, not %lld", (long long)count);
}

static void check_matrix_type(const SpirvCheck *check) {
  SpirvId column = spirv_id(check, 0);
  int64_t count = spirv_literal(check->op, 0);
  if (type_is_not(column.type, SpvOpTypeVector) ||
      type_is_not(spirv_shape(check, column.type).scalar, SpvOpTypeFloat))
    spirv_reject_type(check, column, "a vector of floats");
  if (count < 2 || count > 4)
    spirv_report(check, DIAG_INVALID_TYPE, check->op->name,
                 "a matrix has 2, 3 or 4 columns, not %lld", (long long)count);
}

static void check_array_type(const SpirvCheck *check) {
  SpirvId length = spirv_id(check, 1);
  reject_void(check, 0, 1);
  if (length.def && !is_constant(length.def))
    spirv_reject_id(check, length, "a constant");
  spirv_require_scalar(check, length, SpvOpTypeInt);
  if (length.def && (spirv_constant_index(length.def) == 0 ||
                     (length.def->op->code == SpvOpConstant &&
                      str_starts_with(spirv_literal_text(length.def->op), "-"))))
    spirv_report(check, DIAG_INVALID_TYPE, length.ref->span, "an array's length must be positive");
}

static void check_forward_pointer(const SpirvCheck *check) {
  SpirvId pointer = spirv_id(check, 0);
  if (!type_is_pointer(pointer.type))
    spirv_reject_type(check, pointer, "a pointer");
  else if (spirv_literal(pointer.type.op, 0) != spirv_literal(check->op, 0))
    spirv_reject_type(check, pointer, "a pointer of the same storage class");
}

static void check_type(const SpirvCheck *check) {
  check_type_operands(check);
  check_uniqueness(check);
  SpirvId first = spirv_id(check, 0);
  switch (check->op->code) {
  case SpvOpTypeInt:
    if (spirv_literal(check->op, 1) > 1)
      spirv_report(check, DIAG_INVALID_TYPE, check->op->name, "the signedness must be 0 or 1");
    break;
  case SpvOpTypeVector:
    check_vector_type(check);
    break;
  case SpvOpTypeMatrix:
    check_matrix_type(check);
    break;
  case SpvOpTypeImage:
    if (type_is_not(first.type, SpvOpTypeVoid) && !type_is_number(first.type))
      spirv_reject_type(check, first, "void, an integer or a float");
    break;
  case SpvOpTypeSampledImage:
    if (type_is_not(first.type, SpvOpTypeImage))
      spirv_reject_type(check, first, "an image");
    break;
  case SpvOpTypeArray:
    check_array_type(check);
    break;
  case SpvOpTypeRuntimeArray:
  case SpvOpTypeStruct:
    reject_void(check, 0, check->id_count);
    break;
  case SpvOpTypeFunction:
    reject_void(check, 1, check->id_count);
    break;
  case SpvOpTypeForwardPointer:
    check_forward_pointer(check);
    break;
  default:
    break;
  }
}

// In hexadecimal, the bits of a negative number may be given.
static bool fits_integer(Str text, int64_t width, bool is_signed) {
  SpirvInteger integer;
  if (width < 1 || width > 64)
    return true;
  if (!spirv_parse_integer(text, &integer) || (integer.negative && !is_signed))
    return false;
  uint64_t largest = UINT64_MAX >> (64 - width);
  if (integer.negative)
    return integer.magnitude <= largest / 2 + 1;
  return integer.magnitude <= (is_signed && !integer.hexadecimal ? largest / 2 : largest);
}

// Infinities and NaNs are written in hexadecimal, with an exponent that is too large.
static bool fits_float(Str text, int64_t width) {
  char *end;
  double value = width == 32 ? strtof(text.data, &end) : strtod(text.data, &end);
  if (end != text.data + text.size)
    return false;
  return strpbrk(text.data, "xX") ? strpbrk(text.data, "pP") != NULL : isfinite(value);
}

static Span last_token(const SpirvCheck *check) {
  uint32_t end = check->op->span.end;
  return (Span){end - (uint32_t)spirv_literal_text(check->op).size, end};
}

static void check_number(const SpirvCheck *check) {
  SpirvType type = check->result.type;
  Str text = spirv_literal_text(check->op);
  if (!type_is_number(type)) {
    spirv_reject_type(check, check->result, "an integer or float scalar");
    return;
  }
  int64_t width = spirv_literal(type.op, 0);
  bool fits = type_opcode(type) == SpvOpTypeInt
                  ? fits_integer(text, width, spirv_literal(type.op, 1))
                  : fits_float(text, width);
  if (!fits)
    spirv_report(check, DIAG_INVALID_CONSTANT, last_token(check), "'%s' is no value of type %s",
                 check_text(check->checker, check->op, last_token(check)), spirv_show(check, type));
}

// Compilers of kernels put the addresses of globals into a specialization constant.
static void check_constituents(const SpirvCheck *check) {
  bool takes_addresses = check->op->code == SpvOpSpecConstantComposite;
  for (uint32_t i = 0; i < check->id_count; i++) {
    SpirvId id = spirv_id(check, i);
    if (id.def && !is_constant(id.def) && !(takes_addresses && spirv_is_variable(id.def->op->code)))
      spirv_reject_id(check, id, "a constant");
  }
}

void spirv_check_declaration(const SpirvCheck *check) {
  switch (check->op->code) {
  case SpvOpConstant:
  case SpvOpSpecConstant:
    check_number(check);
    break;
  case SpvOpConstantTrue:
  case SpvOpConstantFalse:
  case SpvOpSpecConstantTrue:
  case SpvOpSpecConstantFalse:
    spirv_require_scalar(check, check->result, SpvOpTypeBool);
    break;
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
    check_constituents(check);
    spirv_require_elements(check);
    break;
  case SpvOpConstantNull:
  case SpvOpUndef:
    if (type_opcode(check->result.type) == SpvOpTypeVoid)
      spirv_reject_type(check, check->result, "a type that has values");
    break;
  default:
    if (spirv_class(check->op) == SPIRV_CLASS_TYPE)
      check_type(check);
  }
}

// What a decoration needs as its target if `target` will not do, else NULL.
static const char *wanted_target(int64_t decoration, const Op *target) {
  uint32_t code = target->code;
  switch (decoration) {
  case SpvDecorationRelaxedPrecision:
    return spirv_class(target) == SPIRV_CLASS_TYPE ? "a value or a function" : NULL;
  case SpvDecorationSpecId:
    return code >= SpvOpSpecConstantTrue && code <= SpvOpSpecConstant
               ? NULL
               : "a scalar specialization constant";
  case SpvDecorationBlock:
  case SpvDecorationBufferBlock:
  case SpvDecorationGLSLShared:
  case SpvDecorationGLSLPacked:
  case SpvDecorationCPacked:
    return code == SpvOpTypeStruct ? NULL : "a struct type";
  case SpvDecorationArrayStride:
    return code == SpvOpTypeArray || code == SpvOpTypeRuntimeArray || code == SpvOpTypePointer
               ? NULL
               : "an array or pointer type";
  case SpvDecorationBuiltIn:
    return code == SpvOpVariable || spirv_class(target) == SPIRV_CLASS_CONSTANT
               ? NULL
               : "a variable or a constant";
  case SpvDecorationNoPerspective:
  case SpvDecorationFlat:
  case SpvDecorationPatch:
  case SpvDecorationCentroid:
  case SpvDecorationSample:
  case SpvDecorationRestrict:
  case SpvDecorationAliased:
  case SpvDecorationVolatile:
  case SpvDecorationCoherent:
  case SpvDecorationNonWritable:
  case SpvDecorationNonReadable:
  case SpvDecorationComponent:
    return code == SpvOpVariable || code == SpvOpFunctionParameter ? NULL
                                                                   : "a variable or a parameter";
  case SpvDecorationInvariant:
  case SpvDecorationConstant:
  case SpvDecorationLocation:
  case SpvDecorationIndex:
  case SpvDecorationBinding:
  case SpvDecorationDescriptorSet:
  case SpvDecorationInputAttachmentIndex:
    return code == SpvOpVariable ? NULL : "a variable";
  default:
    return NULL;
  }
}

static void check_decoration(const SpirvCheck *check) {
  enum { FIRST_VENDOR_OPCODE = 4096 }; // extensions let their instructions be decorated too
  SpirvId target = spirv_id(check, 0);
  int64_t decoration = spirv_literal(check->op, 0);
  if (!target.def || target.def->op->code == SpvOpDecorationGroup ||
      target.def->op->code >= FIRST_VENDOR_OPCODE)
    return;
  const char *wanted = wanted_target(decoration, target.def->op);
  if (decoration == SpvDecorationRowMajor || decoration == SpvDecorationColMajor ||
      decoration == SpvDecorationMatrixStride)
    wanted = "a struct's member, through OpMemberDecorate";
  if (wanted)
    spirv_report(check, DIAG_ATTRIBUTE, target.ref->span, "%s is an %s, but %s decorates %s",
                 spirv_id_text(check, target), spirv_opcode_of(target.def),
                 spirv_enumerant_name(SPIRV_KIND_Decoration, decoration), wanted);
}

static void check_member(const SpirvCheck *check) {
  SpirvId target = spirv_id(check, 0);
  int64_t member = spirv_literal(check->op, 0);
  if (target.def && target.def->op->code != SpvOpTypeStruct)
    spirv_reject_id(check, target, "a struct type");
  else if (target.def && member >= type_part_count(target.type))
    spirv_report(check, DIAG_OPERATION_RULE, target.ref->span, "%s has no member %lld: it has %u",
                 spirv_id_text(check, target), (long long)member, type_part_count(target.type));
}

static void require_result_of(const SpirvCheck *check, uint32_t opcode, const char *wanted) {
  SpirvId id = spirv_id(check, 0);
  if (id.def && id.def->op->code != opcode)
    spirv_reject_id(check, id, wanted);
}

void spirv_check_annotation(const SpirvCheck *check) {
  switch (check->op->code) {
  case SpvOpDecorate:
    check_decoration(check);
    break;
  case SpvOpMemberName:
  case SpvOpMemberDecorate:
  case SpvOpMemberDecorateString:
    check_member(check);
    break;
  case SpvOpGroupDecorate:
  case SpvOpGroupMemberDecorate:
    require_result_of(check, SpvOpDecorationGroup, "an OpDecorationGroup");
    break;
  case SpvOpLine:
  case SpvOpSource:
    require_result_of(check, SpvOpString, "an OpString");
    break;
  case SpvOpExtInst:
  case SpvOpExtInstWithForwardRefsKHR:
    require_result_of(check, SpvOpExtInstImport, "an OpExtInstImport");
    break;
  default:
    break;
  }
}
