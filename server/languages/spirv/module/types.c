// Declarations of types and variables, as far as they depend on capabilities and decorations.

#include "languages/spirv/module/module.h"

#define CAPABILITY(name) SpvCapability##name

static void check_integer_type(const SpirvCheck *check) {
  const SpirvModule *module = check->module;
  int64_t width = spirv_literal(check->op, 0);
  Span span = spirv_literal_span(check->op, 0);
  if (spirv_literal(check->op, 1) != 0 && spirv_declares(module, CAPABILITY(Kernel)))
    spirv_report(check, DIAG_INVALID_TYPE, spirv_literal_span(check->op, 1),
                 "with the capability Kernel, the signedness must be 0");
  if (width == 32 ||
      (width > 0 && spirv_declares(module, CAPABILITY(ArbitraryPrecisionIntegersALTERA))))
    return;
  if (width == 4)
    SPIRV_REQUIRE(check, span, "a 4-bit integer", CAPABILITY(Int4TypeINTEL));
  else if (width == 8)
    SPIRV_REQUIRE(check, span, "an 8-bit integer", CAPABILITY(Int8),
                  CAPABILITY(StorageBuffer8BitAccess), CAPABILITY(StoragePushConstant8),
                  CAPABILITY(WorkgroupMemoryExplicitLayout8BitAccessKHR));
  else if (width == 16)
    SPIRV_REQUIRE(check, span, "a 16-bit integer", CAPABILITY(Int16),
                  CAPABILITY(StorageBuffer16BitAccess), CAPABILITY(StoragePushConstant16),
                  CAPABILITY(StorageInputOutput16),
                  CAPABILITY(WorkgroupMemoryExplicitLayout16BitAccessKHR));
  else if (width == 64)
    SPIRV_REQUIRE(check, span, "a 64-bit integer", CAPABILITY(Int64));
  else
    spirv_report(check, DIAG_INVALID_TYPE, span, "an integer has 8, 16, 32 or 64 bits, not %lld",
                 (long long)width);
}

static void check_float_type(const SpirvCheck *check) {
  int64_t width = spirv_literal(check->op, 0);
  Span span = spirv_literal_span(check->op, 0);
  // An encoding names its own capability.
  if (spirv_literal_count(check->op) > 1) {
    int64_t encoding = spirv_literal(check->op, 1);
    int64_t wanted = encoding == SpvFPEncodingBFloat16KHR ? 16 : 8;
    if (width != wanted && encoding <= SpvFPEncodingFloat8E5M2EXT)
      spirv_report(check, DIAG_INVALID_TYPE, span, "%s has %lld bits",
                   spirv_enumerant_name(SPIRV_KIND_FPEncoding, encoding), (long long)wanted);
  } else if (width == 16) {
    if (!spirv_uses_extension(check->module, "SPV_AMD_gpu_shader_half_float") &&
        !spirv_uses_extension(check->module, "SPV_AMD_gpu_shader_half_float_fetch"))
      SPIRV_REQUIRE(check, span, "a 16-bit float", CAPABILITY(Float16), CAPABILITY(Float16Buffer),
                    CAPABILITY(StorageBuffer16BitAccess), CAPABILITY(StorageInputOutput16),
                    CAPABILITY(StoragePushConstant16),
                    CAPABILITY(WorkgroupMemoryExplicitLayout16BitAccessKHR));
  } else if (width == 64) {
    SPIRV_REQUIRE(check, span, "a 64-bit float", CAPABILITY(Float64));
  } else if (width != 32) {
    spirv_report(check, DIAG_INVALID_TYPE, span,
                 "a float without an encoding has 16, 32 or 64 bits, not %lld", (long long)width);
  }
}

static void check_vector_type(const SpirvCheck *check) {
  int64_t count = spirv_literal(check->op, 0);
  if (count == 8 || count == 16)
    SPIRV_REQUIRE(check, spirv_literal_span(check->op, 0), "a vector of this size",
                  CAPABILITY(Vector16), CAPABILITY(LongVectorEXT), CAPABILITY(VectorAnyINTEL));
  if (type_is_pointer(spirv_id(check, 0).type))
    SPIRV_REQUIRE(check, check->op->refs->span, "a vector of pointers",
                  CAPABILITY(MaskedGatherScatterINTEL));
}

static void check_array_type(const SpirvCheck *check) {
  SpirvId element = spirv_id(check, 0);
  if (spirv_is_block(check->module, element.type) &&
      spirv_declares(check->module, CAPABILITY(Shader)) &&
      spirv_is_decorated(check->module, check->op, SpvDecorationArrayStride))
    spirv_report(check, DIAG_ATTRIBUTE, check->op->defs->span,
                 "an array of blocks cannot have an ArrayStride");
}

static void check_struct_type(const SpirvCheck *check) {
  const SpirvModule *module = check->module;
  SpirvType type = {check->op->defs->type, check->op};
  for (uint32_t i = 0; i < check->id_count; i++) {
    SpirvId member = spirv_id(check, i);
    if (spirv_has_built_in_member(module, member.type))
      spirv_report(check, DIAG_INVALID_TYPE, member.ref->span,
                   "a struct with BuiltIn members cannot be a member itself");
    if (spirv_is_block(module, type) && spirv_type_facts(module, member.type).holds & HOLDS_BLOCK)
      spirv_report(check, DIAG_INVALID_TYPE, member.ref->span,
                   "a Block or BufferBlock cannot lie inside another");
    if (spirv_has_built_in_member(module, type) &&
        !spirv_decoration(module, type.op->defs->name, i, SpvDecorationBuiltIn))
      spirv_report(check, DIAG_INVALID_TYPE, member.ref->span,
                   "if one member of a struct is a BuiltIn, all must be, but member %u is not", i);
  }
}

void spirv_check_type_declaration(const SpirvCheck *check) {
  switch (check->op->code) {
  case SpvOpTypeInt:
    check_integer_type(check);
    break;
  case SpvOpTypeFloat:
    check_float_type(check);
    break;
  case SpvOpTypeVector:
    check_vector_type(check);
    break;
  case SpvOpTypeArray:
  case SpvOpTypeRuntimeArray:
    check_array_type(check);
    break;
  case SpvOpTypeStruct:
    check_struct_type(check);
    break;
  case SpvOpTypeImage:
  case SpvOpTypeSampledImage:
    spirv_check_image_type(check);
    break;
  default:
    break;
  }
}

// What the host reads or writes has a layout, and a boolean has none.
static bool is_seen_from_outside(int64_t storage) {
  return storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
         storage == SpvStorageClassUniform || storage == SpvStorageClassPushConstant ||
         storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassShaderRecordBufferKHR;
}

static bool is_built_in(const SpirvCheck *check, SpirvType data) {
  if (type_opcode(data) == SpvOpTypeArray || type_opcode(data) == SpvOpTypeRuntimeArray)
    data = spirv_type_part(check, data, 0);
  return spirv_is_decorated(check->module, check->op, SpvDecorationBuiltIn) ||
         spirv_has_built_in_member(check->module, data);
}

static void check_content(const SpirvCheck *check, int64_t storage, SpirvType data) {
  Span span = check->result.ref->span;
  unsigned holds = spirv_type_facts(check->module, data).holds;
  bool is_own = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
  if (holds & HOLDS_BOOL && is_seen_from_outside(storage) && !is_built_in(check, data))
    spirv_report(check, DIAG_TYPE_CONSTRAINT, span,
                 "a variable in %s cannot hold a boolean, unless it is a BuiltIn",
                 storage_name(storage));
  if (holds & HOLDS_COOPERATIVE && !is_own)
    spirv_report(check, DIAG_TYPE_CONSTRAINT, span,
                 "only a Function or Private variable can hold a cooperative matrix");
  if (holds & HOLDS_SMALL_NUMBER && is_own)
    spirv_report(check, DIAG_TYPE_CONSTRAINT, span,
                 "a %s variable with numbers of 8 or 16 bits needs Int8, Int16 or Float16; the "
                 "capabilities for storage are not enough",
                 storage_name(storage));
  int64_t pointed = type_storage(data);
  if (pointed >= 0 && pointed != SpvStorageClassPhysicalStorageBuffer &&
      spirv_is_logical(check->module)) {
    spirv_check_variable_pointer(check, span, pointed);
    if (!is_own)
      spirv_report(check, DIAG_TYPE_CONSTRAINT, span,
                   "only a Function or Private variable can hold a logical pointer");
  }
}

static void check_initializer(const SpirvCheck *check, int64_t storage, SpirvId initializer) {
  if (!initializer.def)
    return;
  if (!id_is_constant(initializer) && id_opcode(initializer) != SpvOpUndef &&
      !(spirv_is_variable(id_opcode(initializer)) && !op_parent(initializer.def->op)))
    spirv_reject_id(check, initializer, "a constant or a global variable");
  if (storage == SpvStorageClassInput || storage == SpvStorageClassTaskPayloadWorkgroupEXT ||
      storage == SpvStorageClassHitObjectAttributeNV)
    spirv_report(check, DIAG_OPERATION_RULE, initializer.ref->span,
                 "a variable in %s cannot have an initializer", storage_name(storage));
}

static void check_tile_attachment(const SpirvCheck *check, SpirvType data) {
  if (type_opcode(data) == SpvOpTypeImage) {
    SpirvImage image = spirv_image(check, data);
    if (image.dim != SpvDim2D || image.sampled == 0)
      spirv_reject_type(check, check->result, "a 2D image whose Sampled operand is 1 or 2");
  }
  if (!spirv_is_decorated(check->module, check->op, SpvDecorationDescriptorSet) ||
      !spirv_is_decorated(check->module, check->op, SpvDecorationBinding))
    spirv_report(check, DIAG_ATTRIBUTE, check->op->defs->span,
                 "a tile attachment needs the decorations DescriptorSet and Binding");
}

void spirv_check_variable(const SpirvCheck *check) {
  const Op *op = check->op;
  if (!spirv_is_variable(op->code))
    return;
  int64_t storage = spirv_literal(op, 0);
  SpirvType data = spirv_variable_data(check, op);
  if (storage == SpvStorageClassGeneric || storage == SpvStorageClassPhysicalStorageBuffer)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(op, 0),
                 "%s is only for pointers, not for variables", storage_name(storage));
  if (op->code == SpvOpUntypedVariableKHR) {
    if (check->result.type.op && type_opcode(check->result.type) != SpvOpTypeUntypedPointerKHR)
      spirv_reject_type(check, check->result, "an untyped pointer");
    if (check->id_count == 0 &&
        (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
         storage == SpvStorageClassWorkgroup))
      spirv_report(check, DIAG_ARITY, op->name, "in %s, an untyped variable needs a data type",
                   storage_name(storage));
    spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 1), data, "the data type");
  }
  check_content(check, storage, data);
  check_initializer(check, storage, spirv_id(check, op->code == SpvOpVariable ? 0 : 1));
  if (storage == SpvStorageClassTileAttachmentQCOM)
    check_tile_attachment(check, data);
}
