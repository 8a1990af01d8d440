// Atomics, and the scopes and memory semantics of any instruction.

#include "languages/spirv/module/module.h"

#define SEMANTICS(name) SpvMemorySemantics##name

enum {
  ACQUIRES = SEMANTICS(Acquire) | SEMANTICS(AcquireRelease),
  RELEASES = SEMANTICS(Release) | SEMANTICS(AcquireRelease),
  ORDERS = ACQUIRES | RELEASES | SEMANTICS(SequentiallyConsistent),
  NEEDS_VULKAN_MODEL = SEMANTICS(OutputMemory) | SEMANTICS(MakeAvailable) | SEMANTICS(MakeVisible) |
                       SEMANTICS(Volatile),
};

static bool is_float_atomic(uint32_t opcode) {
  return opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
         opcode == SpvOpAtomicFMaxEXT;
}

static bool is_atomic(uint32_t opcode) {
  return (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) ||
         opcode == SpvOpAtomicFlagTestAndSet || opcode == SpvOpAtomicFlagClear ||
         is_float_atomic(opcode);
}

// The value of a scope or of memory semantics, or -1 if it is not known.
static int64_t enumerant_value(const SpirvCheck *check, SpirvId id) {
  const SpirvModule *module = check->module;
  if (type_is_core(id.type) && (type_opcode(id.type) != SpvOpTypeInt || type_width(id.type) != 32))
    spirv_reject_type(check, id, "a 32-bit integer scalar");
  bool is_plain = id_opcode(id) == SpvOpConstant || id_opcode(id) == SpvOpConstantNull;
  if (!is_plain && spirv_declares(module, SpvCapabilityShader)) {
    if (spirv_declares(module, SpvCapabilityCooperativeMatrixNV))
      spirv_require_constant(check, id);
    else
      spirv_reject_id(check, id, "an OpConstant");
  }
  return spirv_has_error(check) ? -1 : spirv_constant_index(id.def);
}

static void check_scope(const SpirvCheck *check, SpirvId id, bool is_for_memory) {
  int64_t scope = enumerant_value(check, id);
  uint32_t code = check->op->code;
  if (scope < 0)
    return;
  if (!spirv_enumerant_of(SPIRV_KIND_Scope, scope))
    spirv_report(check, DIAG_OPERATION_RULE, id.ref->span,
                 "%lld is no scope: Device is 1, Workgroup 2, Subgroup 3", (long long)scope);
  if (code >= SpvOpGroupNonUniformElect && code <= SpvOpGroupNonUniformQuadSwap &&
      scope != SpvScopeSubgroup && scope != SpvScopeWorkgroup)
    spirv_report(check, DIAG_OPERATION_RULE, id.ref->span,
                 "%s needs the scope Subgroup (3), not %s", check->name,
                 spirv_enumerant_name(SPIRV_KIND_Scope, scope));
  if (!is_for_memory)
    return;
  if (scope == SpvScopeQueueFamily)
    SPIRV_REQUIRE(check, id.ref->span, "the scope QueueFamily", SpvCapabilityVulkanMemoryModel);
  if (scope == SpvScopeDevice && spirv_declares(check->module, SpvCapabilityVulkanMemoryModel))
    SPIRV_REQUIRE(check, id.ref->span, "in Vulkan's memory model, the scope Device",
                  SpvCapabilityVulkanMemoryModelDeviceScope);
}

static const char *semantics_fault(const SpirvCheck *check, int64_t semantics, bool only_reads) {
  uint32_t code = check->op->code;
  int64_t order = semantics & ORDERS;
  bool is_vulkan = spirv_literal(check->module->memory_model, 1) == SpvMemoryModelVulkan;
  if (order & (order - 1))
    return "only one of Acquire, Release, AcquireRelease and SequentiallyConsistent can be set";
  if (is_vulkan && order == SEMANTICS(SequentiallyConsistent))
    return "Vulkan's memory model has no SequentiallyConsistent";
  if (only_reads && order & RELEASES)
    return "what only reads cannot have the order Release or AcquireRelease";
  if ((code == SpvOpAtomicStore || code == SpvOpAtomicFlagClear) && order & ACQUIRES)
    return "what only writes cannot have the order Acquire or AcquireRelease";
  if (semantics & SEMANTICS(MakeAvailable) && !(order & RELEASES))
    return "MakeAvailable needs the order Release or AcquireRelease";
  if (semantics & SEMANTICS(MakeVisible) && !(order & ACQUIRES))
    return "MakeVisible needs the order Acquire or AcquireRelease";
  if (semantics & SEMANTICS(Volatile) && !is_atomic(code))
    return "Volatile is only for atomics";
  return NULL;
}

static void check_semantics(const SpirvCheck *check, SpirvId id, bool only_reads) {
  int64_t semantics = enumerant_value(check, id);
  if (semantics < 0)
    return;
  int64_t vulkan_bits = semantics & NEEDS_VULKAN_MODEL;
  if (vulkan_bits)
    SPIRV_REQUIRE(check, id.ref->span,
                  spirv_enumerant_name(SPIRV_KIND_MemorySemantics, vulkan_bits & -vulkan_bits),
                  SpvCapabilityVulkanMemoryModel);
  if (semantics & SEMANTICS(UniformMemory))
    SPIRV_REQUIRE(check, id.ref->span, "UniformMemory", SpvCapabilityShader);
  const char *fault = semantics_fault(check, semantics, only_reads);
  if (fault)
    spirv_report(check, DIAG_OPERATION_RULE, id.ref->span, "%s", fault);
}

// Others have scopes too, but mean something else by them, as a clock does.
static bool has_synchronizing_scope(uint32_t code) {
  return is_atomic(code) || code == SpvOpControlBarrier || code == SpvOpMemoryBarrier ||
         code == SpvOpMemoryNamedBarrier || code == SpvOpGroupNonUniformRotateKHR ||
         (code >= SpvOpGroupNonUniformElect && code <= SpvOpGroupNonUniformQuadSwap) ||
         (code >= SpvOpLoad && code <= SpvOpCopyMemorySized) || code == SpvOpImageRead ||
         code == SpvOpImageWrite || code == SpvOpImageSparseRead ||
         code == SpvOpCooperativeMatrixLoadKHR || code == SpvOpCooperativeMatrixStoreKHR ||
         code == SpvOpCooperativeMatrixLoadNV || code == SpvOpCooperativeMatrixStoreNV;
}

static void check_operands(const SpirvCheck *check) {
  enum { UNEQUAL_SEMANTICS = 3 };
  uint32_t code = check->op->code;
  bool starts_with_execution =
      code == SpvOpControlBarrier || code == SpvOpGroupNonUniformRotateKHR ||
      (code >= SpvOpGroupNonUniformElect && code <= SpvOpGroupNonUniformQuadSwap);
  SpirvOperandReader reader;
  spirv_read_operands(&reader, check->op);
  while (spirv_next_operand(&reader)) {
    if (reader.kind == SPIRV_KIND_IdScope)
      check_scope(check, spirv_id(check, reader.id), !starts_with_execution || reader.id > 0);
    else if (reader.kind == SPIRV_KIND_IdMemorySemantics)
      check_semantics(check, spirv_id(check, reader.id),
                      code == SpvOpAtomicLoad || reader.id == UNEQUAL_SEMANTICS);
  }
}

static bool allows_atomics(const SpirvModule *module, int64_t storage) {
  if (storage == SpvStorageClassFunction)
    return !spirv_declares(module, SpvCapabilityShader);
  return storage != SpvStorageClassPrivate && storage != SpvStorageClassInput &&
         storage != SpvStorageClassOutput && storage != SpvStorageClassUniformConstant &&
         storage != SpvStorageClassPushConstant;
}

static void check_float_atomic(const SpirvCheck *check) {
  static const uint32_t ADDING[] = {SpvCapabilityAtomicFloat16AddEXT,
                                    SpvCapabilityAtomicFloat32AddEXT,
                                    SpvCapabilityAtomicFloat64AddEXT};
  static const uint32_t COMPARING[] = {SpvCapabilityAtomicFloat16MinMaxEXT,
                                       SpvCapabilityAtomicFloat32MinMaxEXT,
                                       SpvCapabilityAtomicFloat64MinMaxEXT};
  SpirvShape shape = spirv_shape(check, check->result.type);
  int64_t width = type_width(shape.scalar);
  Span span = check->op->name;
  if (type_is_not(shape.scalar, SpvOpTypeFloat))
    spirv_reject_type(check, check->result, "a float");
  else if (shape.is_vector)
    SPIRV_REQUIRE(check, span, "an atomic on a vector", SpvCapabilityAtomicFloat16VectorNV);
  else if ((width == 16 || width == 32 || width == 64) && spirv_literal_count(shape.scalar.op) == 1)
    SPIRV_REQUIRE(check, span, "an atomic on this float",
                  (check->op->code == SpvOpAtomicFAddEXT ? ADDING : COMPARING)[width / 32]);
  spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 3), check->result.type,
                     "its result type");
  spirv_require_type(check, DIAG_TYPE_MISMATCH, check->result,
                     spirv_pointee(check, spirv_id(check, 0).type), "the pointee's type");
}

static void check_atomic(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  SpirvId pointer = spirv_id(check, 0);
  SpirvId value = code == SpvOpAtomicStore ? spirv_id(check, 3) : check->result;
  int64_t storage = type_storage(pointer.type);
  if (storage >= 0 && !allows_atomics(check->module, storage))
    spirv_report(check, DIAG_OPERATION_RULE, pointer.ref->span,
                 "an atomic needs memory that invocations share, not %s", storage_name(storage));
  if (code == SpvOpAtomicFlagTestAndSet || code == SpvOpAtomicFlagClear) {
    SpirvType flag = spirv_pointee(check, pointer.type);
    if (flag.op && (type_opcode(flag) != SpvOpTypeInt || type_width(flag) != 32))
      spirv_reject_type(check, pointer, "a pointer to a 32-bit integer");
  } else if (is_float_atomic(code)) {
    check_float_atomic(check);
  } else if (code > SpvOpAtomicExchange) {
    spirv_require_scalar(check, value, SpvOpTypeInt);
  } else if (type_is_core(value.type) && !type_is_number(spirv_shape(check, value.type).scalar)) {
    spirv_reject_type(check, value, "an integer or a float");
  }
  if (type_opcode(value.type) == SpvOpTypeInt && type_width(value.type) == 64)
    SPIRV_REQUIRE(check, check->op->name, "an atomic on 64 bits", SpvCapabilityInt64Atomics);
}

static void check_subgroup_operands(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  SpirvId last = spirv_id(check, 2);
  if ((code == SpvOpGroupNonUniformBroadcast || code == SpvOpGroupNonUniformQuadBroadcast) &&
      last.def && !id_is_constant(last))
    spirv_report_in(check, SPIRV_BEFORE(5), DIAG_VERSION, last.ref->span,
                    "an invocation that is no constant needs SPIR-V 1.5");
  if (code < SpvOpGroupNonUniformIAdd || code > SpvOpGroupNonUniformLogicalXor ||
      spirv_literal(check->op, 0) != SpvGroupOperationClusteredReduce)
    return;
  if (!last.ref)
    spirv_report(check, DIAG_ARITY, check->op->name, "ClusteredReduce needs a cluster size");
  spirv_require_constant(check, last);
}

void spirv_check_synchronization(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  bool is_plain_access = (code == SpvOpLoad || code == SpvOpStore) && !check->op->facts;
  if (is_plain_access || !has_synchronizing_scope(code))
    return;
  if (is_atomic(code))
    check_atomic(check);
  check_operands(check);
  check_subgroup_operands(check);
}
