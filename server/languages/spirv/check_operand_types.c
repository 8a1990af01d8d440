// The instructions whose result and operands each have a fixed kind of type: barriers, subgroups,
// ray tracing, mesh shading and the like.

#include "languages/spirv/checks.h"

enum { FLOATS = 1 << 0, INTEGERS = 1 << 1, BOOLEANS = 1 << 2, MOST_OPERANDS = 11 };

// A zeroed field asks for nothing.
typedef struct {
  const char *description;
  unsigned scalars; // it is a scalar or a vector of one of these
  int64_t width, count;
  bool is_unsigned, is_constant, as_result;
  uint32_t opcode;  // of a type that is neither
  uint32_t pointee; // the opcode of the type that it points to
} TypeRule;

// clang-format off
static const TypeRule
    BOOL =          {"a boolean scalar", .scalars = BOOLEANS, .count = 1},
    BOOLS =         {"a boolean scalar or vector", .scalars = BOOLEANS},
    INT =           {"an integer scalar", .scalars = INTEGERS, .count = 1},
    INTS =          {"an integer scalar or vector", .scalars = INTEGERS},
    INT32 =         {"a 32-bit integer scalar", .scalars = INTEGERS, .width = 32, .count = 1},
    UINT =          {"an unsigned integer scalar", .scalars = INTEGERS, .count = 1, .is_unsigned = true},
    UINTS =         {"an unsigned integer scalar or vector", .scalars = INTEGERS, .is_unsigned = true},
    UINT32 =        {"an unsigned 32-bit integer scalar", .scalars = INTEGERS, .width = 32, .count = 1, .is_unsigned = true},
    BALLOT =        {"a vector of 4 unsigned integers", .scalars = INTEGERS, .count = 4, .is_unsigned = true},
    CONSTANT_INT =  {"an integer scalar", .scalars = INTEGERS, .count = 1, .is_constant = true},
    CONSTANT_INT32 = {"a 32-bit integer scalar", .scalars = INTEGERS, .width = 32, .count = 1, .is_constant = true},
    FLOAT32 =       {"a 32-bit float scalar", .scalars = FLOATS, .width = 32, .count = 1},
    VEC2 =          {"a vector of 2 32-bit floats", .scalars = FLOATS, .width = 32, .count = 2},
    VEC3 =          {"a vector of 3 32-bit floats", .scalars = FLOATS, .width = 32, .count = 3},
    FLOAT_VALUES =  {"a float scalar or vector", .scalars = FLOATS},
    DISCRETE =      {"an integer or boolean scalar or vector", .scalars = INTEGERS | BOOLEANS},
    VALUES =        {"a scalar or vector of numbers or booleans", .scalars = FLOATS | INTEGERS | BOOLEANS},
    RESULT =        {"its result type", .as_result = true},
    MATRIX =        {"a matrix", .opcode = SpvOpTypeMatrix},
    ARRAY =         {"an array", .opcode = SpvOpTypeArray},
    SAMPLER =       {"a sampler", .opcode = SpvOpTypeSampler},
    NAMED_BARRIER = {"a named barrier", .opcode = SpvOpTypeNamedBarrier},
    ACCELERATION =  {"an acceleration structure", .opcode = SpvOpTypeAccelerationStructureKHR},
    COOPERATIVE =   {"an OpTypeCooperativeMatrixKHR", .opcode = SpvOpTypeCooperativeMatrixKHR},
    COOPERATIVE_NV = {"an OpTypeCooperativeMatrixNV", .opcode = SpvOpTypeCooperativeMatrixNV},
    RAY_QUERY =     {"a pointer to a ray query", .pointee = SpvOpTypeRayQueryKHR};
// clang-format on

// For the opcodes from `first` to `last`, or for `first` alone.
typedef struct {
  uint16_t first, last;
  const TypeRule *result, *operands[MOST_OPERANDS];
} Signature;

// In the order of the opcodes. Scopes and memory semantics are in module/synchronization.c.
// clang-format off
static const Signature SIGNATURES[] = {
    {SpvOpConstantSampler, 0, &SAMPLER, {0}},
    {SpvOpEmitStreamVertex, SpvOpEndStreamPrimitive, NULL, {&CONSTANT_INT}},
    {SpvOpGroupAll, SpvOpGroupAny, &BOOL, {NULL, &BOOL}},
    {SpvOpGroupBroadcast, 0, &VALUES, {NULL, &RESULT, &INTS}},
    {SpvOpImageSparseTexelsResident, 0, &BOOL, {&INT}},
    {SpvOpAtomicFlagTestAndSet, 0, &BOOL, {0}},
    {SpvOpNamedBarrierInitialize, 0, &NAMED_BARRIER, {&INT32}},
    {SpvOpMemoryNamedBarrier, 0, NULL, {&NAMED_BARRIER}},
    {SpvOpGroupNonUniformElect, 0, &BOOL, {0}},
    {SpvOpGroupNonUniformAll, SpvOpGroupNonUniformAny, &BOOL, {NULL, &BOOL}},
    {SpvOpGroupNonUniformAllEqual, 0, &BOOL, {NULL, &VALUES}},
    {SpvOpGroupNonUniformBroadcast, SpvOpGroupNonUniformBroadcastFirst, &VALUES, {NULL, &RESULT, &UINT}},
    {SpvOpGroupNonUniformBallot, 0, &BALLOT, {NULL, &BOOL}},
    {SpvOpGroupNonUniformInverseBallot, SpvOpGroupNonUniformBallotBitExtract, &BOOL, {NULL, &BALLOT, &UINT}},
    {SpvOpGroupNonUniformBallotBitCount, SpvOpGroupNonUniformBallotFindMSB, &UINT, {NULL, &BALLOT}},
    {SpvOpGroupNonUniformShuffle, SpvOpGroupNonUniformShuffleDown, &VALUES, {NULL, &RESULT, &UINT}},
    {SpvOpGroupNonUniformIAdd, 0, &INTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformFAdd, 0, &FLOAT_VALUES, {NULL, &RESULT}},
    {SpvOpGroupNonUniformIMul, 0, &INTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformFMul, 0, &FLOAT_VALUES, {NULL, &RESULT}},
    {SpvOpGroupNonUniformSMin, 0, &INTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformUMin, 0, &UINTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformFMin, 0, &FLOAT_VALUES, {NULL, &RESULT}},
    {SpvOpGroupNonUniformSMax, 0, &INTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformUMax, 0, &UINTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformFMax, 0, &FLOAT_VALUES, {NULL, &RESULT}},
    {SpvOpGroupNonUniformBitwiseAnd, SpvOpGroupNonUniformBitwiseXor, &INTS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformLogicalAnd, SpvOpGroupNonUniformLogicalXor, &BOOLS, {NULL, &RESULT}},
    {SpvOpGroupNonUniformQuadBroadcast, SpvOpGroupNonUniformQuadSwap, &VALUES, {NULL, &RESULT, &UINT}},
    {SpvOpPtrEqual, SpvOpPtrNotEqual, &BOOL, {0}},
    {SpvOpPtrDiff, 0, &INT, {0}},
    {SpvOpDepthAttachmentReadEXT, 0, &FLOAT32, {&INT32}},
    {SpvOpStencilAttachmentReadEXT, 0, &INT32, {&INT32}},
    {SpvOpGroupNonUniformRotateKHR, 0, &VALUES, {NULL, &RESULT, &UINT, &CONSTANT_INT}},
    {SpvOpTraceRayKHR, 0, NULL, {&ACCELERATION, &INT32, &INT32, &INT32, &INT32, &INT32, &VEC3, &FLOAT32, &VEC3, &FLOAT32}},
    {SpvOpExecuteCallableKHR, 0, NULL, {&UINT32}},
    {SpvOpConvertUToAccelerationStructureKHR, 0, &ACCELERATION, {&UINTS}},
    {SpvOpSDot, 0, &INT, {&INTS, &INTS}},
    {SpvOpUDot, 0, &UINT, {&INTS, &INTS}},
    {SpvOpSUDot, SpvOpSDotAccSat, &INT, {&INTS, &INTS, &RESULT}},
    {SpvOpUDotAccSat, 0, &UINT, {&INTS, &INTS, &RESULT}},
    {SpvOpSUDotAccSat, 0, &INT, {&INTS, &INTS, &RESULT}},
    {SpvOpCooperativeMatrixLoadKHR, 0, &COOPERATIVE, {NULL, &CONSTANT_INT32}},
    {SpvOpCooperativeMatrixStoreKHR, 0, NULL, {NULL, &COOPERATIVE, &CONSTANT_INT32}},
    {SpvOpCooperativeMatrixMulAddKHR, 0, &COOPERATIVE, {&COOPERATIVE, &COOPERATIVE, &COOPERATIVE}},
    {SpvOpCooperativeMatrixLengthKHR, 0, &UINT32, {&COOPERATIVE}},
    {SpvOpRayQueryInitializeKHR, 0, NULL, {&RAY_QUERY, &ACCELERATION, &INT32, &INT32, &VEC3, &FLOAT32, &VEC3, &FLOAT32}},
    {SpvOpRayQueryTerminateKHR, SpvOpRayQueryConfirmIntersectionKHR, NULL, {&RAY_QUERY, &FLOAT32}},
    {SpvOpRayQueryProceedKHR, 0, &BOOL, {&RAY_QUERY}},
    {SpvOpRayQueryGetIntersectionTypeKHR, 0, &INT32, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpBitCastArrayQCOM, 0, &ARRAY, {&ARRAY}},
    {SpvOpCompositeConstructCoopMatQCOM, 0, &COOPERATIVE, {&ARRAY}},
    {SpvOpCompositeExtractCoopMatQCOM, 0, &ARRAY, {&COOPERATIVE}},
    {SpvOpExtractSubArrayQCOM, 0, &ARRAY, {&ARRAY, &INT32}},
    {SpvOpEmitMeshTasksEXT, SpvOpSetMeshOutputsEXT, NULL, {&UINT32, &UINT32, &UINT32}},
    {SpvOpReportIntersectionKHR, 0, &BOOL, {&FLOAT32, &UINT32}},
    {SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR, 0, &ARRAY, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpCooperativeMatrixLoadNV, 0, &COOPERATIVE_NV, {NULL, &INT, &BOOL}},
    {SpvOpCooperativeMatrixStoreNV, 0, NULL, {NULL, &COOPERATIVE_NV, &INT, &BOOL}},
    {SpvOpCooperativeMatrixMulAddNV, 0, &COOPERATIVE_NV, {&COOPERATIVE_NV, &COOPERATIVE_NV, &COOPERATIVE_NV}},
    {SpvOpCooperativeMatrixLengthNV, 0, &UINT32, {&COOPERATIVE_NV}},
    {SpvOpIsHelperInvocationEXT, 0, &BOOL, {0}},
    {SpvOpAssumeTrueKHR, 0, NULL, {&BOOL}},
    {SpvOpExpectKHR, 0, &DISCRETE, {&RESULT, &RESULT}},
    {SpvOpRayQueryGetRayTMinKHR, 0, &FLOAT32, {&RAY_QUERY}},
    {SpvOpRayQueryGetRayFlagsKHR, 0, &INT32, {&RAY_QUERY}},
    {SpvOpRayQueryGetIntersectionTKHR, 0, &FLOAT32, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpRayQueryGetIntersectionInstanceCustomIndexKHR, SpvOpRayQueryGetIntersectionPrimitiveIndexKHR, &INT32, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpRayQueryGetIntersectionBarycentricsKHR, 0, &VEC2, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpRayQueryGetIntersectionFrontFaceKHR, SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR, &BOOL, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpRayQueryGetIntersectionObjectRayDirectionKHR, SpvOpRayQueryGetWorldRayOriginKHR, &VEC3, {&RAY_QUERY, &CONSTANT_INT32}},
    {SpvOpRayQueryGetIntersectionObjectToWorldKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR, &MATRIX, {&RAY_QUERY, &CONSTANT_INT32}},
};
// clang-format on

static int compare_with_signature(const void *key, const void *item) {
  uint32_t opcode = *(const uint32_t *)key;
  const Signature *signature = item;
  if (opcode < signature->first)
    return -1;
  return opcode == signature->first || opcode <= signature->last ? 0 : 1;
}

static unsigned scalar_class(SpirvType scalar) {
  if (type_opcode(scalar) == SpvOpTypeFloat)
    return FLOATS;
  if (type_opcode(scalar) == SpvOpTypeInt)
    return INTEGERS;
  return type_opcode(scalar) == SpvOpTypeBool ? BOOLEANS : 0;
}

static bool fits(const SpirvCheck *check, SpirvType type, const TypeRule *rule) {
  if (rule->opcode)
    return type_opcode(type) == rule->opcode;
  if (rule->pointee) {
    SpirvType pointee = spirv_pointee(check, type);
    return type_is_pointer(type) && (!pointee.op || type_opcode(pointee) == rule->pointee);
  }
  SpirvShape shape = spirv_shape(check, type);
  if (!type_is_core(shape.scalar))
    return true;
  return scalar_class(shape.scalar) & rule->scalars &&
         (!rule->width || type_width(shape.scalar) == rule->width) &&
         (!rule->count || shape.count == rule->count) &&
         !(rule->is_unsigned && type_is_signed(shape.scalar));
}

static void apply(const SpirvCheck *check, SpirvId id, const TypeRule *rule) {
  if (!rule || !id.type.op)
    return;
  if (rule->as_result)
    spirv_require_type(check, DIAG_TYPE_MISMATCH, id, check->result.type, rule->description);
  else if (!fits(check, id.type, rule))
    spirv_reject_type(check, id, rule->description);
  else if (rule->is_constant)
    spirv_require_constant(check, id);
}

void spirv_check_operand_types(const SpirvCheck *check) {
  uint32_t opcode = check->op->code;
  const Signature *signature = bsearch(&opcode, SIGNATURES, COUNT_OF(SIGNATURES),
                                       sizeof *SIGNATURES, compare_with_signature);
  if (!signature)
    return;
  apply(check, check->result, signature->result);
  for (uint32_t i = 0; i < MOST_OPERANDS && i < check->id_count; i++)
    apply(check, spirv_id(check, i), signature->operands[i]);
}
