#include "languages/spirv/spirv.h"

static const SpirvIdUse VALUE = {NAME_VALUE, REF_BACKWARD};
static const SpirvIdUse TYPE = {NAME_ALIAS, REF_BACKWARD};
// It may be a pointer type that is declared ahead: check_declarations.c looks at the order.
static const SpirvIdUse MEMBER_TYPE = {NAME_ALIAS, 0};
static const SpirvIdUse EDGE = {NAME_BLOCK, REF_EDGE};
static const SpirvIdUse MARK = {NAME_ANY, REF_UNORDERED | REF_MARKER};
static const SpirvIdUse ANYTHING = {NAME_ANY, 0};

static SpirvIdUse value_with(uint16_t flags) {
  return (SpirvIdUse){NAME_VALUE, REF_BACKWARD | flags};
}

static SpirvIdUse use_in_type(uint32_t opcode, uint32_t index) {
  switch (opcode) {
  case SpvOpTypeVector:
  case SpvOpTypeMatrix:
  case SpvOpTypeImage:
  case SpvOpTypeSampledImage:
  case SpvOpTypeRuntimeArray:
  case SpvOpTypeStruct:
  case SpvOpTypePointer:
  case SpvOpTypeFunction:
  case SpvOpTypeForwardPointer:
    return MEMBER_TYPE;
  case SpvOpTypeArray:
    return index == 0 ? MEMBER_TYPE : VALUE;
  default:
    return ANYTHING;
  }
}

static SpirvIdUse use_by_class(const SpirvInstruction *instruction, const SpirvOperand *operand,
                               uint32_t index) {
  switch (instruction->class) {
  case SPIRV_CLASS_TYPE:
    return use_in_type(instruction->opcode, index);
  case SPIRV_CLASS_ANNOTATION:
    return MARK;
  case SPIRV_CLASS_UNSORTED:
    return ANYTHING;
  default:
    return operand->loose ? ANYTHING : VALUE;
  }
}

SpirvIdUse spirv_id_use(const SpirvInstruction *instruction, const SpirvOperand *operand,
                        uint32_t index) {
  switch (instruction->opcode) {
  case SpvOpName:
  case SpvOpMemberName:
  case SpvOpConditionalEntryPointINTEL:
  case SpvOpConditionalCapabilityINTEL:
  case SpvOpConditionalExtensionINTEL:
  case SpvOpGraphEntryPointARM:
    return MARK;
  case SpvOpEntryPoint:
  case SpvOpExecutionMode:
    return (SpirvIdUse){index == 0 ? NAME_SYMBOL : NAME_VALUE, REF_UNORDERED};
  case SpvOpExecutionModeId: // some modes take a type, or another entry point
    return (SpirvIdUse){index == 0 ? NAME_SYMBOL : NAME_ANY, REF_UNORDERED};
  case SpvOpUntypedArrayLengthKHR:
    return index == 0 ? TYPE : VALUE;
  case SpvOpSizeOf:
  case SpvOpCooperativeMatrixLoadTensorNV: // it may name functions that decode
    return ANYTHING;
  case SpvOpSource:
  case SpvOpLine:
  case SpvOpFunction:
    return TYPE;
  case SpvOpExtInst:
  case SpvOpExtInstWithForwardRefsKHR:
    return index == 0 ? TYPE : VALUE;
  case SpvOpFunctionCall:
    return index == 0 ? (SpirvIdUse){NAME_SYMBOL, REF_CALLEE} : value_with(REF_CALL_ARGUMENT);
  case SpvOpBranch:
    return EDGE;
  case SpvOpBranchConditional:
  case SpvOpSwitch:
    return index == 0 ? VALUE : EDGE;
  case SpvOpSelectionMerge:
  case SpvOpLoopMerge:
    return (SpirvIdUse){NAME_BLOCK, 0};
  case SpvOpPhi:
    return index % 2 ? (SpirvIdUse){NAME_BLOCK, REF_PREDECESSOR}
                     : (SpirvIdUse){NAME_VALUE, REF_INCOMING};
  case SpvOpVariable:
    return value_with(REF_STORED);
  case SpvOpLoad:
    return index == 0 ? value_with(REF_ADDRESS) : VALUE;
  case SpvOpStore:
    return index > 1 ? VALUE : value_with(index == 0 ? REF_ADDRESS : REF_STORED);
  case SpvOpLifetimeStart:
  case SpvOpLifetimeStop:
    return value_with(REF_MARKER);
  default:
    return use_by_class(instruction, operand, index);
  }
}

NameKind spirv_result_kind(const SpirvInstruction *instruction) {
  switch (instruction->opcode) {
  case SpvOpLabel:
    return NAME_BLOCK;
  case SpvOpFunction:
  case SpvOpGraphARM:
    return NAME_SYMBOL;
  case SpvOpString:
  case SpvOpExtInstImport:
  case SpvOpDecorationGroup:
    return NAME_ALIAS;
  default:
    return instruction->class == SPIRV_CLASS_TYPE ? NAME_ALIAS : NAME_VALUE;
  }
}

uint16_t spirv_op_flags(const SpirvInstruction *instruction) {
  switch (instruction->opcode) {
  case SpvOpLabel:
    return OP_LABEL;
  case SpvOpFunctionParameter:
    return OP_PARAMETERS;
  case SpvOpFunction:
  case SpvOpGraphARM:
    return OP_FUNCTION;
  case SpvOpBranch:
  case SpvOpBranchConditional:
  case SpvOpSwitch:
  case SpvOpReturn:
  case SpvOpReturnValue:
  case SpvOpKill:
  case SpvOpUnreachable:
  case SpvOpTerminateInvocation:
  case SpvOpIgnoreIntersectionKHR:
  case SpvOpTerminateRayKHR:
  case SpvOpEmitMeshTasksEXT:
  case SpvOpAbortKHR:
    return OP_TERMINATOR;
  case SpvOpLine:
  case SpvOpNoLine:
    return OP_TRIVIA;
  case SpvOpPhi:
    return OP_PHI | OP_PURE;
  case SpvOpLoad:
    return OP_LOAD;
  case SpvOpStore:
    return OP_STORE;
  case SpvOpAccessChain:
  case SpvOpInBoundsAccessChain:
  case SpvOpPtrAccessChain:
  case SpvOpInBoundsPtrAccessChain:
    return OP_PURE;
  default:
    return instruction->class == SPIRV_CLASS_PURE && instruction->has_result ? OP_PURE : 0;
  }
}

bool spirv_is_variable(uint32_t opcode) {
  return opcode == SpvOpVariable || opcode == SpvOpUntypedVariableKHR;
}

static SpirvSection section_by_class(SpirvClass class) {
  switch (class) {
  case SPIRV_CLASS_TYPE:
  case SPIRV_CLASS_CONSTANT:
    return SECTION_DECLARATIONS;
  case SPIRV_CLASS_ANNOTATION:
    return SECTION_ANNOTATIONS;
  case SPIRV_CLASS_UNSORTED:
    return SECTION_UNKNOWN;
  default:
    return SECTION_BODY;
  }
}

SpirvSection spirv_section(const Op *op) {
  if (!spirv_is_understood(op) || op->flags & OP_TRIVIA)
    return SECTION_UNKNOWN;
  switch (op->code) {
  case SpvOpCapability:
  case SpvOpConditionalCapabilityINTEL:
    return SECTION_CAPABILITIES;
  case SpvOpExtension:
  case SpvOpConditionalExtensionINTEL:
    return SECTION_EXTENSIONS;
  case SpvOpExtInstImport:
    return SECTION_IMPORTS;
  case SpvOpMemoryModel:
    return SECTION_MEMORY_MODEL;
  case SpvOpEntryPoint:
  case SpvOpConditionalEntryPointINTEL:
    return SECTION_ENTRY_POINTS;
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    return SECTION_EXECUTION_MODES;
  case SpvOpString:
  case SpvOpSource:
  case SpvOpSourceContinued:
  case SpvOpSourceExtension:
    return SECTION_SOURCES;
  case SpvOpName:
  case SpvOpMemberName:
    return SECTION_NAMES;
  case SpvOpModuleProcessed:
    return SECTION_PROCESSES;
  case SpvOpVariable:
  case SpvOpUntypedVariableKHR:
    return spirv_literal(op, 0) == SpvStorageClassFunction ? SECTION_BODY : SECTION_DECLARATIONS;
  case SpvOpUndef:
  case SpvOpPoisonKHR:
    return op_parent(op) ? SECTION_BODY : SECTION_DECLARATIONS;
  case SpvOpFunction:
    return SECTION_FUNCTIONS;
  case SpvOpExtInst:
  case SpvOpExtInstWithForwardRefsKHR:
    // Those of a non-semantic set may stand outside functions.
    return ((const SpirvInstruction *)op->info)->set == SPIRV_CORE ? SECTION_UNKNOWN : SECTION_BODY;
  default:
    return section_by_class(spirv_class(op));
  }
}
