// What may be done with pointers under the module's addressing model.

#include "languages/spirv/module/module.h"

void spirv_check_variable_pointer(const SpirvCheck *check, Span span, int64_t storage) {
  if (storage == SpvStorageClassStorageBuffer)
    SPIRV_REQUIRE(check, span, "a variable pointer into StorageBuffer",
                  SpvCapabilityVariablePointersStorageBuffer);
  else if (storage == SpvStorageClassWorkgroup)
    SPIRV_REQUIRE(check, span, "a variable pointer into Workgroup", SpvCapabilityVariablePointers);
  else
    spirv_report(check, DIAG_OPERATION_RULE, span,
                 "with logical addressing, a pointer into %s cannot be chosen, compared or kept: "
                 "only one into StorageBuffer or Workgroup can",
                 storage_name(storage));
}

static void check_logical_pointer(const SpirvCheck *check, SpirvId pointer) {
  int64_t storage = type_storage(pointer.type);
  if (storage >= 0 && storage != SpvStorageClassPhysicalStorageBuffer &&
      storage != SpvStorageClassUniformConstant && spirv_is_logical(check->module))
    spirv_check_variable_pointer(check, pointer.ref->span, storage);
}

static void check_comparison(const SpirvCheck *check) {
  SpirvId left = spirv_id(check, 0);
  SpirvId right = spirv_id(check, 1);
  if (type_is_core(left.type) && !type_is_pointer(left.type))
    spirv_reject_type(check, left, "a pointer");
  bool are_typed = type_opcode(left.type) == SpvOpTypePointer &&
                   type_opcode(right.type) != SpvOpTypeUntypedPointerKHR;
  if (are_typed || check->op->code == SpvOpPtrDiff)
    spirv_require_type(check, DIAG_TYPE_MISMATCH, right, left.type, "the first operand's type");
  else if (left.type.op && type_storage(left.type) != type_storage(right.type))
    spirv_reject_type(check, right, "a pointer of the first operand's storage class");
  if (type_storage(left.type) == SpvStorageClassPhysicalStorageBuffer)
    spirv_report(
        check, DIAG_OPERATION_RULE, left.ref->span,
        "pointers into PhysicalStorageBuffer are compared as integers: use OpConvertPtrToU");
  check_logical_pointer(check, left);
}

static bool has_layout(const SpirvModule *module, int64_t storage) {
  if (storage == SpvStorageClassWorkgroup)
    return spirv_declares(module, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
  return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
         storage == SpvStorageClassPhysicalStorageBuffer || storage == SpvStorageClassPushConstant;
}

// `element` steps over whole objects of the type `data`.
static void check_element(const SpirvCheck *check, SpirvId base, SpirvType data, SpirvId element) {
  const SpirvModule *module = check->module;
  if (type_is_not(element.type, SpvOpTypeInt))
    spirv_reject_type(check, element, "an integer scalar");
  if (spirv_is_block(module, data) && spirv_constant_index(element.def) > 0)
    spirv_report(check, DIAG_OPERATION_RULE, element.ref->span,
                 "a block has no stride, so the element must be 0");
  if (spirv_declares(module, SpvCapabilityShader) && has_layout(module, type_storage(base.type)) &&
      !spirv_is_decorated(module, base.type.op, SpvDecorationArrayStride) &&
      !spirv_is_decorated(module, base.type.op, SpvDecorationArrayStrideIdEXT))
    spirv_reject_type(check, base, "a pointer type with the decoration ArrayStride");
}

static void check_indices(const SpirvCheck *check, uint32_t first) {
  if (!spirv_is_logical(check->module) ||
      type_storage(check->result.type) == SpvStorageClassPhysicalStorageBuffer)
    return;
  for (uint32_t i = first; i < check->id_count; i++) {
    SpirvId index = spirv_id(check, i);
    if (id_opcode(index) == SpvOpConstant &&
        str_starts_with(spirv_literal_text(index.def->op), "-"))
      spirv_report(check, DIAG_OPERATION_RULE, index.ref->span,
                   "with logical addressing, an index cannot be negative");
  }
}

static void check_untyped_chain(const SpirvCheck *check, bool has_element) {
  SpirvId data = spirv_id(check, 0);
  SpirvId base = spirv_id(check, 1);
  if (type_opcode(check->result.type) != SpvOpTypeUntypedPointerKHR)
    spirv_reject_type(check, check->result, "an untyped pointer");
  if (data.def && (data.def->kind != NAME_ALIAS || type_is_pointer(data.type)))
    spirv_reject_id(check, data, "a type other than a pointer");
  if (check->result.type.op && type_storage(base.type) != type_storage(check->result.type))
    spirv_reject_type(check, base, "a pointer of the result's storage class");
  if (has_element)
    check_element(check, base, data.type, spirv_id(check, 2));
  check_indices(check, has_element ? 3 : 2);
}

static void check_array_length(const SpirvCheck *check) {
  SpirvId operand = spirv_id(check, 0);
  SpirvType result = check->result.type;
  SpirvType data = operand.type;
  if (check->op->code == SpvOpArrayLength)
    data = spirv_pointee(check, operand.type);
  else if (type_opcode(spirv_id(check, 1).type) != SpvOpTypeUntypedPointerKHR)
    spirv_reject_type(check, spirv_id(check, 1), "an untyped pointer");
  if (type_opcode(result) != SpvOpTypeInt || type_is_signed(result) || type_width(result) < 32)
    spirv_reject_type(check, check->result, "an unsigned integer of 32 or 64 bits");
  uint32_t members = type_opcode(data) == SpvOpTypeStruct ? type_part_count(data) : 0;
  if (type_opcode(operand.type) == SpvOpTypePointer && !data.op)
    return;
  if (members == 0 || type_is_not(spirv_type_part(check, data, members - 1), SpvOpTypeRuntimeArray))
    spirv_reject_type(check, operand, "a struct that ends in a runtime array");
  else if (spirv_literal(check->op, 0) != members - 1)
    spirv_report(check, DIAG_OPERATION_RULE, spirv_literal_span(check->op, 0),
                 "the runtime array is member %u", members - 1);
}

// Between a pointer and an integer, or vectors of them.
static void check_address_conversion(const SpirvCheck *check, SpirvId pointer, SpirvId integer) {
  SpirvShape pointers = spirv_shape(check, pointer.type);
  SpirvShape integers = spirv_shape(check, integer.type);
  bool to_integer = check->op->code == SpvOpConvertPtrToU;
  if (pointers.scalar.op && !type_is_pointer(pointers.scalar))
    spirv_reject_type(check, pointer, "a pointer");
  if (type_is_not(integers.scalar, SpvOpTypeInt) || (to_integer && type_is_signed(integers.scalar)))
    spirv_reject_type(check, integer, to_integer ? "an unsigned integer" : "an integer");
  if (pointer.type.op && pointers.count != integers.count)
    spirv_reject_type(check, integer, "as many components as there are pointers");
  int64_t addressing = spirv_literal(check->module->memory_model, 0);
  if (addressing == SpvAddressingModelLogical)
    spirv_report(check, DIAG_OPERATION_RULE, check->op->name,
                 "with Logical addressing, a pointer has no address");
  else if (spirv_is_logical(check->module) && pointers.scalar.op &&
           type_storage(pointers.scalar) != SpvStorageClassPhysicalStorageBuffer)
    spirv_reject_type(check, pointer, "a pointer into PhysicalStorageBuffer");
}

static void check_generic_cast(const SpirvCheck *check, SpirvId generic, SpirvId specific) {
  int64_t storage = type_storage(specific.type);
  if (type_storage(generic.type) != SpvStorageClassGeneric)
    spirv_reject_type(check, generic, "a Generic pointer");
  if (storage != SpvStorageClassWorkgroup && storage != SpvStorageClassCrossWorkgroup &&
      storage != SpvStorageClassFunction && storage < SpvStorageClassCodeSectionINTEL)
    spirv_reject_type(check, specific, "a pointer into Workgroup, CrossWorkgroup or Function");
  if (types_differ(spirv_pointee(check, generic.type), spirv_pointee(check, specific.type)))
    spirv_reject_type(check, spirv_id(check, 0), "a pointer to the type that the result points to");
}

static void require_variable_in(const SpirvCheck *check, SpirvId id, int64_t storage,
                                int64_t other_storage) {
  if (!spirv_is_variable(id_opcode(id)))
    spirv_reject_id(check, id, "a variable");
  else if (type_storage(id.type) != storage && type_storage(id.type) != other_storage)
    spirv_reject_type(check, id,
                      arena_format(&check_terms(check->checker)->arena, "a variable in %s",
                                   storage_name(storage)));
}

void spirv_check_pointer_use(const SpirvCheck *check) {
  enum { RAY_PAYLOAD = 10, CALLABLE_DATA = 1, TASK_PAYLOAD = 3 };
  switch (check->op->code) {
  case SpvOpPhi:
  case SpvOpSelect:
    check_logical_pointer(check, check->result);
    break;
  case SpvOpReturnValue:
    check_logical_pointer(check, spirv_id(check, 0));
    break;
  case SpvOpPtrEqual:
  case SpvOpPtrNotEqual:
  case SpvOpPtrDiff:
    check_comparison(check);
    break;
  case SpvOpAccessChain:
  case SpvOpInBoundsAccessChain:
    check_indices(check, 1);
    break;
  case SpvOpPtrAccessChain:
  case SpvOpInBoundsPtrAccessChain:
    check_element(check, spirv_id(check, 0), spirv_pointee(check, spirv_id(check, 0).type),
                  spirv_id(check, 1));
    check_indices(check, 2);
    break;
  case SpvOpUntypedAccessChainKHR:
  case SpvOpUntypedInBoundsAccessChainKHR:
    check_untyped_chain(check, false);
    break;
  case SpvOpUntypedPtrAccessChainKHR:
  case SpvOpUntypedInBoundsPtrAccessChainKHR:
    check_untyped_chain(check, true);
    break;
  case SpvOpArrayLength:
  case SpvOpUntypedArrayLengthKHR:
    check_array_length(check);
    break;
  case SpvOpConvertPtrToU:
    check_address_conversion(check, spirv_id(check, 0), check->result);
    break;
  case SpvOpConvertUToPtr:
    check_address_conversion(check, check->result, spirv_id(check, 0));
    break;
  case SpvOpPtrCastToGeneric:
    check_generic_cast(check, check->result, spirv_id(check, 0));
    break;
  case SpvOpGenericCastToPtr:
  case SpvOpGenericCastToPtrExplicit:
    check_generic_cast(check, spirv_id(check, 0), check->result);
    break;
  case SpvOpTraceRayKHR:
    require_variable_in(check, spirv_id(check, RAY_PAYLOAD), SpvStorageClassRayPayloadKHR,
                        SpvStorageClassIncomingRayPayloadKHR);
    break;
  case SpvOpExecuteCallableKHR:
    require_variable_in(check, spirv_id(check, CALLABLE_DATA), SpvStorageClassCallableDataKHR,
                        SpvStorageClassIncomingCallableDataKHR);
    break;
  case SpvOpEmitMeshTasksEXT:
    require_variable_in(check, spirv_id(check, TASK_PAYLOAD),
                        SpvStorageClassTaskPayloadWorkgroupEXT,
                        SpvStorageClassTaskPayloadWorkgroupEXT);
    break;
  default:
    break;
  }
}
