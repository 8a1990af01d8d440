// Loads, stores and copies: their memory operands, and what they may move.

#include "languages/spirv/module/module.h"

#define ACCESS(name) SpvMemoryAccess##name

// Those that an instruction lacks are zeroed.
typedef struct {
  SpirvId target, source;
} Pointers;

static Pointers pointers_of(const SpirvCheck *check) {
  switch (check->op->code) {
  case SpvOpLoad:
  case SpvOpCooperativeMatrixLoadKHR:
  case SpvOpCooperativeMatrixLoadNV:
    return (Pointers){.source = spirv_id(check, 0)};
  case SpvOpStore:
  case SpvOpCooperativeMatrixStoreKHR:
  case SpvOpCooperativeMatrixStoreNV:
    return (Pointers){.target = spirv_id(check, 0)};
  case SpvOpCopyMemory:
  case SpvOpCopyMemorySized:
    return (Pointers){spirv_id(check, 0), spirv_id(check, 1)};
  default:
    return (Pointers){0};
  }
}

static bool is_shared_storage(int64_t storage) {
  return storage == SpvStorageClassUniform || storage == SpvStorageClassWorkgroup ||
         storage == SpvStorageClassCrossWorkgroup || storage == SpvStorageClassGeneric ||
         storage == SpvStorageClassImage || storage == SpvStorageClassStorageBuffer ||
         storage == SpvStorageClassPhysicalStorageBuffer;
}

// `mask_at` is the index of the mask among the instruction's numbers, which may lack it.
static void check_pointer(const SpirvCheck *check, SpirvId pointer, uint32_t mask_at) {
  const Op *op = check->op;
  int64_t mask = mask_at < spirv_literal_count(op) ? spirv_literal(op, mask_at) : 0;
  int64_t storage = type_storage(pointer.type);
  if (!pointer.ref || storage < 0)
    return;
  if (mask & ACCESS(NonPrivatePointer) && !is_shared_storage(storage))
    spirv_report(check, DIAG_OPERATION_RULE, pointer.ref->span,
                 "NonPrivatePointer is only for memory that invocations share, not for %s",
                 storage_name(storage));
  if (storage != SpvStorageClassPhysicalStorageBuffer)
    return;
  SpirvType data = spirv_pointee(check, pointer.type);
  int64_t least =
      spirv_type_facts(check->module, data.op ? data : check->result.type).largest_scalar;
  if (!(mask & ACCESS(Aligned)))
    spirv_report(check, DIAG_OPERATION_RULE, pointer.ref->span,
                 "an access to PhysicalStorageBuffer needs the memory operand Aligned");
  else if (spirv_literal(op, mask_at + 1) < least)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(op, mask_at + 1),
                 "the alignment must be at least %lld, the size of the largest scalar",
                 (long long)least);
}

static const char *mask_fault(Pointers pointers, int64_t mask) {
  if (mask & ACCESS(MakePointerAvailable) && !pointers.target.ref)
    return "MakePointerAvailable is only for a write";
  if (mask & ACCESS(MakePointerVisible) && !pointers.source.ref)
    return "MakePointerVisible is only for a read";
  if (mask & (ACCESS(MakePointerAvailable) | ACCESS(MakePointerVisible)) &&
      !(mask & ACCESS(NonPrivatePointer)))
    return "making a pointer available or visible needs NonPrivatePointer with it";
  return NULL;
}

static void check_mask(const SpirvCheck *check, Pointers pointers, uint32_t mask_at) {
  const Op *op = check->op;
  int64_t mask = mask_at < spirv_literal_count(op) ? spirv_literal(op, mask_at) : 0;
  int64_t alignment = mask & ACCESS(Aligned) ? spirv_literal(op, mask_at + 1) : 1;
  const char *fault = mask_fault(pointers, mask);
  if (fault)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(op, mask_at), "%s", fault);
  if (alignment == 0 || alignment & (alignment - 1))
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(op, mask_at + 1),
                 "an alignment must be a power of two");
  check_pointer(check, pointers.target, mask_at);
  check_pointer(check, pointers.source, mask_at);
}

// A copy may have one mask for the target and another for the source.
static void check_masks(const SpirvCheck *check, Pointers pointers) {
  const Op *op = check->op;
  uint32_t second = spirv_literal_count(op) > 0 && spirv_literal(op, 0) & ACCESS(Aligned) ? 2 : 1;
  if (second >= spirv_literal_count(op)) {
    check_mask(check, pointers, 0);
    return;
  }
  spirv_report_in(check, SPIRV_BEFORE(4), DIAG_VERSION, spirv_literal_span(op, second),
                  "a second memory operand needs SPIR-V 1.4");
  check_mask(check, (Pointers){.target = pointers.target}, 0);
  check_mask(check, (Pointers){.source = pointers.source}, second);
}

static bool can_access_8_bits(const SpirvModule *module, int64_t storage) {
  switch (storage) {
  case SpvStorageClassStorageBuffer:
    return spirv_declares(module, SpvCapabilityStorageBuffer8BitAccess);
  case SpvStorageClassUniform:
    return spirv_declares(module, SpvCapabilityUniformAndStorageBuffer8BitAccess);
  case SpvStorageClassPushConstant:
    return spirv_declares(module, SpvCapabilityStoragePushConstant8);
  case SpvStorageClassWorkgroup:
    return spirv_declares(module, SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR);
  default:
    return false;
  }
}

static bool can_access_16_bits(const SpirvModule *module, int64_t storage) {
  switch (storage) {
  case SpvStorageClassStorageBuffer:
    return spirv_declares(module, SpvCapabilityStorageBuffer16BitAccess);
  case SpvStorageClassUniform:
    return spirv_declares(module, SpvCapabilityUniformAndStorageBuffer16BitAccess);
  case SpvStorageClassPushConstant:
    return spirv_declares(module, SpvCapabilityStoragePushConstant16);
  case SpvStorageClassWorkgroup:
    return spirv_declares(module, SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR);
  case SpvStorageClassInput:
  case SpvStorageClassOutput:
    return spirv_declares(module, SpvCapabilityStorageInputOutput16);
  default:
    return false;
  }
}

// The fewest bytes that a shader can move through the pointer.
static int64_t smallest_access(const SpirvModule *module, SpirvId pointer) {
  int64_t storage = type_storage(pointer.type);
  if (storage < 0 || spirv_declares(module, SpvCapabilityInt8) ||
      can_access_8_bits(module, storage))
    return 1;
  return spirv_declares(module, SpvCapabilityInt16) || can_access_16_bits(module, storage) ? 2 : 4;
}

static void check_copied_size(const SpirvCheck *check, Pointers pointers) {
  SpirvId size = spirv_id(check, 2);
  int64_t bytes = spirv_constant_index(size.def);
  bool is_negative =
      id_opcode(size) == SpvOpConstant && str_starts_with(spirv_literal_text(size.def->op), "-");
  if (bytes == 0 || is_negative)
    spirv_report(check, DIAG_OPERATION_RULE, size.ref->span, "the size must be positive");
  if (bytes < 0 || !spirv_declares(check->module, SpvCapabilityShader))
    return;
  int64_t target_unit = smallest_access(check->module, pointers.target);
  int64_t source_unit = smallest_access(check->module, pointers.source);
  int64_t unit = target_unit > source_unit ? target_unit : source_unit;
  if (bytes % unit != 0)
    spirv_report(check, DIAG_OPERATION_RULE, size.ref->span,
                 "with this module's capabilities, the size must be a multiple of %lld",
                 (long long)unit);
}

static void check_moved_type(const SpirvCheck *check, SpirvId value) {
  unsigned holds = spirv_type_facts(check->module, value.type).holds;
  uint32_t code = type_opcode(value.type);
  if (holds & HOLDS_RUNTIME_ARRAY && check->op->code == SpvOpLoad)
    spirv_reject_type(check, value, "a type without a runtime array");
  if (holds & HOLDS_SMALL_NUMBER && (code == SpvOpTypeStruct || code == SpvOpTypeArray))
    spirv_reject_type(
        check, value,
        "a scalar, vector or matrix, as its numbers of 8 or 16 bits are only for storage");
}

void spirv_check_memory_access(const SpirvCheck *check) {
  Pointers pointers = pointers_of(check);
  if (!pointers.target.ref && !pointers.source.ref)
    return;
  check_masks(check, pointers);
  switch (check->op->code) {
  case SpvOpLoad:
    check_moved_type(check, check->result);
    break;
  case SpvOpStore:
    check_moved_type(check, spirv_id(check, 1));
    if (type_storage(pointers.target.type) == SpvStorageClassShaderRecordBufferKHR)
      spirv_report(check, DIAG_OPERATION_RULE, pointers.target.ref->span,
                   "ShaderRecordBufferKHR is read-only");
    break;
  case SpvOpCopyMemory:
    if (type_opcode(pointers.target.type) == SpvOpTypeUntypedPointerKHR &&
        type_opcode(pointers.source.type) == SpvOpTypeUntypedPointerKHR)
      spirv_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                   "between untyped pointers the size is not known: use OpCopyMemorySized");
    break;
  case SpvOpCopyMemorySized:
    check_copied_size(check, pointers);
    break;
  default:
    break;
  }
}
