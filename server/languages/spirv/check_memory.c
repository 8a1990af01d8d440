// Variables, loads, stores, access chains and composites.

#include "languages/spirv/checks.h"

// Unknown unless `id` is a typed pointer, or the id of such a type. Reports what is no pointer.
static SpirvType require_pointer(const SpirvCheck *check, SpirvId id) {
  if (type_is_not(id.type, SpvOpTypePointer))
    spirv_reject_type(check, id, "a pointer");
  return spirv_pointee(check, id.type);
}

static void require_storage(const SpirvCheck *check, int64_t wanted) {
  int64_t found = type_storage(check->result.type);
  if (found >= 0 && wanted >= 0 && found != wanted)
    spirv_report(check, DIAG_TYPE_MISMATCH, check->result.ref->span,
                 "the result type is %s, but %s needs a pointer in %s",
                 spirv_show(check, check->result.type), check->name, storage_name(wanted));
}

static void check_variable(const SpirvCheck *check) {
  SpirvType pointee = require_pointer(check, check->result);
  require_storage(check, spirv_literal(check->op, 0));
  spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 0), pointee, "the pointee's type");
}

static void check_access(const SpirvCheck *check, SpirvId value) {
  spirv_require_type(check, DIAG_TYPE_MISMATCH, value, require_pointer(check, spirv_id(check, 0)),
                     "the pointee's type");
}

static void check_store(const SpirvCheck *check) {
  SpirvId pointer = spirv_id(check, 0);
  int64_t storage = type_storage(pointer.type);
  check_access(check, spirv_id(check, 1));
  if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassInput ||
      storage == SpvStorageClassPushConstant)
    spirv_report(check, DIAG_OPERATION_RULE, pointer.ref->span,
                 "%s points into %s, which is read-only", spirv_id_text(check, pointer),
                 storage_name(storage));
}

static void check_copy(const SpirvCheck *check) {
  SpirvType target = require_pointer(check, spirv_id(check, 0));
  if (types_differ(target, require_pointer(check, spirv_id(check, 1))))
    spirv_reject_type(check, spirv_id(check, 1), "a pointer to the same type as the target");
}

static bool is_composite(SpirvType type) {
  uint32_t code = type_opcode(type);
  return code == SpvOpTypeVector || code == SpvOpTypeMatrix || code == SpvOpTypeArray ||
         code == SpvOpTypeRuntimeArray || code == SpvOpTypeStruct;
}

// The element of a composite at `index`, which is -1 if it is not known.
static SpirvType step_into(const SpirvCheck *check, SpirvType type, int64_t index, Span span) {
  if (!type_is_core(type))
    return (SpirvType){0};
  int64_t count = spirv_element_count(check, type);
  if (!is_composite(type))
    spirv_report(check, DIAG_OPERATION_RULE, span, "too many indices: %s is no composite",
                 spirv_show(check, type));
  else if (count >= 0 && index >= count)
    spirv_report(check, DIAG_OPERATION_RULE, span, "index %lld is beyond the end of %s",
                 (long long)index, spirv_show(check, type));
  else if (index >= 0 || type_opcode(type) != SpvOpTypeStruct)
    return spirv_element_type(check, type, (uint32_t)index);
  return (SpirvType){0};
}

static void check_access_chain(const SpirvCheck *check, uint32_t first_index) {
  SpirvId base = spirv_id(check, 0);
  SpirvType pointee = require_pointer(check, check->result);
  SpirvType reached = require_pointer(check, base);
  require_storage(check, type_storage(base.type));
  for (uint32_t i = first_index; i < check->id_count; i++) {
    SpirvId index = spirv_id(check, i);
    bool in_struct = type_opcode(reached) == SpvOpTypeStruct;
    spirv_require_scalar(check, index, SpvOpTypeInt);
    if (in_struct && index.def && spirv_class(index.def->op) != SPIRV_CLASS_CONSTANT)
      spirv_reject_id(check, index, "a constant, to choose a struct's member,");
    reached = step_into(check, reached, in_struct ? spirv_constant_index(index.def) : -1,
                        index.ref->span);
  }
  if (types_differ(pointee, reached))
    spirv_report(check, DIAG_TYPE_MISMATCH, check->result.ref->span,
                 "the result type is %s, but the indices lead to %s",
                 spirv_show(check, check->result.type), spirv_show(check, reached));
}

void spirv_check_memory(const SpirvCheck *check) {
  uint32_t code = check->op->code;
  if (code == SpvOpVariable) {
    check_variable(check);
  } else if (code == SpvOpLoad) {
    check_access(check, check->result);
  } else if (code == SpvOpStore) {
    check_store(check);
  } else if (code == SpvOpCopyMemory) {
    check_copy(check);
  } else if (code == SpvOpCopyMemorySized) {
    require_pointer(check, spirv_id(check, 0));
    require_pointer(check, spirv_id(check, 1));
    spirv_require_scalar(check, spirv_id(check, 2), SpvOpTypeInt);
  } else if (code == SpvOpLifetimeStart || code == SpvOpLifetimeStop) {
    require_pointer(check, spirv_id(check, 0));
  } else if (code >= SpvOpPtrCastToGeneric && code <= SpvOpGenericCastToPtrExplicit) {
    require_pointer(check, check->result);
    require_pointer(check, spirv_id(check, 0));
  } else if (code == SpvOpAccessChain || code == SpvOpInBoundsAccessChain) {
    check_access_chain(check, 1);
  } else if (code == SpvOpPtrAccessChain || code == SpvOpInBoundsPtrAccessChain) {
    check_access_chain(check, 2);
  } else if (code >= SpvOpAtomicLoad && code <= SpvOpAtomicXor) {
    check_access(check, check->result);
    spirv_require_scalar(check, spirv_id(check, 1), SpvOpTypeInt); // the scope
    spirv_require_scalar(check, spirv_id(check, 2), SpvOpTypeInt); // the memory semantics
    if (check->id_count > 3)
      check_access(check, spirv_id(check, check->id_count - 1));
  }
}

void spirv_require_elements(const SpirvCheck *check) {
  SpirvType type = check->result.type;
  int64_t count = spirv_element_count(check, type);
  if (type_is_core(type) && !is_composite(type))
    spirv_reject_type(check, check->result, "a composite");
  if (count >= 0 && count != check->id_count)
    spirv_report(check, DIAG_ARITY, check->op->name, "%s has %lld elements, not %u",
                 spirv_show(check, type), (long long)count, check->id_count);
  for (uint32_t i = 0; i < check->id_count; i++)
    spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, i),
                       spirv_element_type(check, type, i), "the element's type");
}

// A vector may be made of smaller vectors.
static void check_vector_construction(const SpirvCheck *check) {
  SpirvShape result = spirv_shape(check, check->result.type);
  int64_t count = 0;
  for (uint32_t i = 0; i < check->id_count; i++) {
    SpirvShape part = spirv_shape(check, spirv_id(check, i).type);
    if (!type_is_core(part.scalar))
      return;
    if (types_differ(part.scalar, result.scalar))
      spirv_reject_type(check, spirv_id(check, i),
                        "the result's component type, or a vector of it");
    count += part.count;
  }
  if (count != result.count)
    spirv_report(check, DIAG_ARITY, check->op->name, "%s has %lld components, not %lld",
                 spirv_show(check, check->result.type), (long long)result.count, (long long)count);
}

static SpirvType follow_literals(const SpirvCheck *check, SpirvId composite) {
  SpirvType type = composite.type;
  if (!spirv_literal_count(check->op))
    spirv_report(check, DIAG_ARITY, check->op->name, "%s needs an index", check->name);
  for (uint32_t i = 0; i < spirv_literal_count(check->op); i++)
    type = step_into(check, type, spirv_literal(check->op, i), composite.ref->span);
  return type;
}

static SpirvShape require_vector(const SpirvCheck *check, SpirvId id) {
  if (type_is_not(id.type, SpvOpTypeVector))
    spirv_reject_type(check, id, "a vector");
  return type_opcode(id.type) == SpvOpTypeVector ? spirv_shape(check, id.type) : (SpirvShape){0};
}

static void check_shuffle(const SpirvCheck *check) {
  SpirvShape result = require_vector(check, check->result);
  uint32_t count = spirv_literal_count(check->op);
  if (result.count && result.count != count)
    spirv_report(check, DIAG_ARITY, check->op->name, "%s has %lld components, not %u",
                 spirv_show(check, check->result.type), (long long)result.count, count);
  int64_t available = 0;
  for (uint32_t i = 0; i < 2; i++) {
    SpirvShape part = require_vector(check, spirv_id(check, i));
    if (!part.count)
      return;
    if (types_differ(part.scalar, result.scalar))
      spirv_reject_type(check, spirv_id(check, i), "a vector of the result's component type");
    available += part.count;
  }
  for (uint32_t i = 0; i < count; i++) {
    int64_t index = spirv_literal(check->op, i);
    if (index >= available && index != UINT32_MAX) // which leaves the component undefined
      spirv_report(check, DIAG_OPERATION_RULE, check->op->name,
                   "there is no component %lld: the two vectors have %lld", (long long)index,
                   (long long)available);
  }
}

static void require_result_type(const SpirvCheck *check, uint32_t index) {
  spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, index), check->result.type,
                     "its result type");
}

static void check_selection(const SpirvCheck *check) {
  SpirvId condition = spirv_id(check, 0);
  SpirvShape shape = spirv_shape(check, condition.type);
  if (type_is_not(shape.scalar, SpvOpTypeBool))
    spirv_reject_type(check, condition, "a boolean scalar or vector");
  if (shape.count > 1 && type_is_core(check->result.type) &&
      shape.count != spirv_shape(check, check->result.type).count)
    spirv_reject_type(check, condition, "as many components as the result has");
  require_result_type(check, 1);
  require_result_type(check, 2);
}

void spirv_check_composite(const SpirvCheck *check) {
  switch (check->op->code) {
  case SpvOpCompositeConstruct:
    if (type_opcode(check->result.type) == SpvOpTypeVector)
      check_vector_construction(check);
    else
      spirv_require_elements(check);
    break;
  case SpvOpCompositeExtract:
    spirv_require_type(check, DIAG_TYPE_MISMATCH, check->result,
                       follow_literals(check, spirv_id(check, 0)), "the element's type");
    break;
  case SpvOpCompositeInsert:
    require_result_type(check, 1);
    spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 0),
                       follow_literals(check, spirv_id(check, 1)), "the element's type");
    break;
  case SpvOpVectorExtractDynamic:
    spirv_require_type(check, DIAG_TYPE_MISMATCH, check->result,
                       require_vector(check, spirv_id(check, 0)).scalar, "the component type");
    spirv_require_scalar(check, spirv_id(check, 1), SpvOpTypeInt);
    break;
  case SpvOpVectorInsertDynamic:
    require_result_type(check, 0);
    spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, 1),
                       require_vector(check, check->result).scalar, "the component type");
    spirv_require_scalar(check, spirv_id(check, 2), SpvOpTypeInt);
    break;
  case SpvOpVectorShuffle:
    check_shuffle(check);
    break;
  case SpvOpCopyObject:
    require_result_type(check, 0);
    break;
  case SpvOpSelect:
    check_selection(check);
    break;
  default:
    break;
  }
}
