// The layout of a module, its functions and their blocks.

#include "analysis/flow.h"
#include "ir/walk.h"
#include "languages/spirv/checks.h"
#include "languages/spirv/claims.h"

static const char *const SECTION_TITLES[] = {
    [SECTION_CAPABILITIES] = "capabilities",
    [SECTION_EXTENSIONS] = "extensions",
    [SECTION_IMPORTS] = "imported instruction sets",
    [SECTION_MEMORY_MODEL] = "the memory model",
    [SECTION_ENTRY_POINTS] = "entry points",
    [SECTION_EXECUTION_MODES] = "execution modes",
    [SECTION_SOURCES] = "strings and sources",
    [SECTION_NAMES] = "names",
    [SECTION_PROCESSES] = "OpModuleProcessed",
    [SECTION_ANNOTATIONS] = "decorations",
    [SECTION_DECLARATIONS] = "types, constants and global variables",
    [SECTION_FUNCTIONS] = "functions",
};

static bool is_unsure(const Op *op) {
  return op && !spirv_is_understood(op);
}

static bool has_opcode(const Op *op, uint32_t opcode) {
  return op && op->code == opcode;
}

// Code outside a function is reported once, where it starts.
static void check_in_module(const SpirvCheck *check, SpirvSection section, const Op *previous) {
  const Op *op = check->op;
  SpirvSection before = previous ? spirv_section(previous) : SECTION_CAPABILITIES;
  if (section == SECTION_BODY) {
    if (before < SECTION_BODY)
      spirv_report(check, DIAG_PLACEMENT, op->name, "%s%s must stand inside a function",
                   check->name, spirv_is_variable(op->code) ? " with Function storage" : "");
  } else if (before <= SECTION_FUNCTIONS && before > section) {
    spirv_report(check, DIAG_PLACEMENT, op->name, "%s must come before %s", check->name,
                 SECTION_TITLES[before]);
  } else if (op->code == SpvOpMemoryModel && has_opcode(previous, SpvOpMemoryModel)) {
    spirv_report(check, DIAG_PLACEMENT, op->name, "a module has only one OpMemoryModel");
  } else if (previous && before < SECTION_MEMORY_MODEL && section > SECTION_MEMORY_MODEL) {
    spirv_report(check, DIAG_PLACEMENT, op->name, "OpMemoryModel is missing before %s",
                 SECTION_TITLES[section]);
  }
}

static void check_parameter_place(const SpirvCheck *check, const Op *previous) {
  const Op *next = op_next_significant(check->op);
  if (previous && !(previous->flags & OP_PARAMETERS))
    spirv_report(check, DIAG_PLACEMENT, check->op->name,
                 "parameters must directly follow OpFunction");
  else if (next && !is_unsure(next) && spirv_section(next) >= SECTION_BODY &&
           !(next->flags & (OP_PARAMETERS | OP_LABEL)))
    spirv_report(check, DIAG_PLACEMENT, check->op->name,
                 "expected OpLabel behind the last parameter, to start the function's body");
}

static void check_in_function(const SpirvCheck *check, SpirvSection section, const Op *previous) {
  const Op *op = check->op;
  if (section < SECTION_BODY) {
    // One error is enough for a run of them.
    if (!previous || spirv_section(previous) >= SECTION_BODY)
      spirv_report(check, DIAG_PLACEMENT, op->name, "%s%s cannot stand inside a function",
                   check->name, spirv_is_variable(op->code) ? " without Function storage" : "");
  } else if (is_unsure(previous)) {
    return;
  } else if (op->flags & OP_PARAMETERS) {
    check_parameter_place(check, previous);
  } else if (!previous && !(op->flags & OP_LABEL)) {
    spirv_report(check, DIAG_PLACEMENT, op->name,
                 "%s stands in no block: a function's body starts with OpLabel", check->name);
  } else if (spirv_is_variable(op->code) && previous &&
             !(previous->flags & (OP_LABEL | OP_PARAMETERS)) &&
             !spirv_is_variable(previous->code) && spirv_section(previous) == SECTION_BODY) {
    spirv_report(check, DIAG_PLACEMENT, op->name,
                 "variables must come first in the function's first block");
  }
}

static void check_placement(const SpirvCheck *check) {
  SpirvSection section = spirv_section(check->op);
  const Op *parent = op_parent(check->op);
  if (check->op->flags & OP_TRIVIA || (section == SECTION_UNKNOWN && !parent))
    return;
  if (!parent)
    check_in_module(check, section, op_previous_significant(check->op));
  else if (parent->code == SpvOpFunction)
    check_in_function(check, section, op_previous_significant(check->op));
}

static void check_parameters(const SpirvCheck *check, SpirvId signature) {
  uint32_t wanted = type_part_count(signature.type) - 1;
  uint32_t count = 0;
  const Op *op = region_first(check->op->regions);
  for (; op && op->flags & (OP_PARAMETERS | OP_TRIVIA); op = op_next(op)) {
    if (is_unsure(op))
      return;
    if (op->flags & OP_TRIVIA)
      continue;
    SpirvType expected = spirv_type_part(check, signature.type, ++count);
    SpirvType found = spirv_type(check, op->defs->type);
    if (types_differ(found, expected) && !check_has_error(check->checker)) {
      check_report(check->checker, DIAG_ENTRY_ARGUMENTS, signature.ref->span,
                   "parameter %u has type %s, but %s gives it %s", count, spirv_show(check, found),
                   spirv_id_text(check, signature), spirv_show(check, expected));
      check_relate(check->checker, op, op->defs->span, "the parameter");
    }
  }
  if (count != wanted && (!op || op->flags & OP_LABEL))
    spirv_report(check, DIAG_ENTRY_ARGUMENTS, signature.ref->span,
                 "%s has %u parameter%s, but the function declares %u",
                 spirv_id_text(check, signature), wanted, wanted == 1 ? "" : "s", count);
}

static void check_function(const SpirvCheck *check) {
  SpirvId signature = spirv_id(check, 0);
  if (type_opcode(signature.type) != SpvOpTypeFunction) {
    spirv_reject_id(check, signature, "an OpTypeFunction");
    return;
  }
  spirv_require_type(check, DIAG_TYPE_MISMATCH, check->result,
                     spirv_type_part(check, signature.type, 0),
                     "the return type of its function type");
  if (check->op->region_count)
    check_parameters(check, signature);
}

static SpirvType function_type(const SpirvCheck *check, const Def *def) {
  bool is_function = def && def->op->code == SpvOpFunction && spirv_is_understood(def->op);
  SpirvType type = spirv_type(check, is_function ? def->type : NULL);
  return type_opcode(type) == SpvOpTypeFunction ? type : (SpirvType){0};
}

static void check_call(const SpirvCheck *check) {
  SpirvId callee = spirv_id(check, 0);
  SpirvType type = function_type(check, callee.def);
  if (!type.op)
    return;
  uint32_t wanted = type_part_count(type) - 1;
  if (wanted != check->id_count - 1)
    spirv_report(check, DIAG_CALL_SIGNATURE, callee.ref->span, "%s takes %u argument%s, not %u",
                 spirv_id_text(check, callee), wanted, wanted == 1 ? "" : "s", check->id_count - 1);
  spirv_require_type(check, DIAG_CALL_SIGNATURE, check->result, spirv_type_part(check, type, 0),
                     "the callee's return type");
  for (uint32_t i = 1; i < check->id_count; i++)
    spirv_require_type(check, DIAG_CALL_SIGNATURE, spirv_id(check, i),
                       spirv_type_part(check, type, i), "the parameter's type");
}

static void check_return(const SpirvCheck *check) {
  const Op *function = op_parent(check->op);
  SpirvType type = spirv_type_part(
      check, function_type(check, function && function->def_count ? function->defs : NULL), 0);
  bool returns_nothing = type_opcode(type) == SpvOpTypeVoid;
  if (type.op && !returns_nothing && !check->id_count)
    spirv_report(check, DIAG_RETURN_MISMATCH, check->op->name,
                 "the function returns %s, so it needs OpReturnValue", spirv_show(check, type));
  else if (returns_nothing && check->id_count)
    spirv_report(check, DIAG_RETURN_MISMATCH, check->op->name,
                 "the function returns nothing, so it needs OpReturn");
  spirv_require_type(check, DIAG_RETURN_MISMATCH, spirv_id(check, 0), type,
                     "the function's return type");
}

static void check_entry_point(const SpirvCheck *check) {
  SpirvId entry = spirv_id(check, 0);
  SpirvType type = function_type(check, entry.def);
  if (type_is_not(spirv_type_part(check, type, 0), SpvOpTypeVoid))
    spirv_report(check, DIAG_OPERATION_RULE, entry.ref->span, "an entry point must return void");
  if (type_part_count(type) > 1 && spirv_literal(check->op, 0) != SpvExecutionModelKernel)
    spirv_report(check, DIAG_OPERATION_RULE, entry.ref->span,
                 "only a Kernel entry point may have parameters");
  for (uint32_t i = 1; i < check->id_count; i++) {
    SpirvId id = spirv_id(check, i);
    if (id.def && !spirv_is_variable(id.def->op->code))
      spirv_reject_id(check, id, "a variable");
    else if (id.def && spirv_literal(id.def->op, 0) == SpvStorageClassFunction)
      spirv_report(check, DIAG_OPERATION_RULE, id.ref->span,
                   "a variable with Function storage cannot be part of an interface");
  }
}

static void check_execution_mode(const SpirvCheck *check) {
  SpirvId entry = spirv_id(check, 0);
  if (entry.def && !spirv_is_entry_point(check->checker, check->op, entry.ref->name))
    spirv_report(check, DIAG_OPERATION_RULE, entry.ref->span, "no OpEntryPoint names %s",
                 spirv_id_text(check, entry));
}

static void check_merge(const SpirvCheck *check) {
  const Op *op = check->op;
  const Op *next = op_next_significant(op);
  bool is_loop = op->code == SpvOpLoopMerge;
  // A block that just ends here lacks its terminator, which is reported as such.
  if (next && !is_unsure(next) && !(next->flags & OP_LABEL) &&
      next->code != SpvOpBranchConditional && next->code != (is_loop ? SpvOpBranch : SpvOpSwitch))
    spirv_report(check, DIAG_PLACEMENT, op->name,
                 "%s must stand directly before OpBranchConditional or %s", check->name,
                 is_loop ? "OpBranch" : "OpSwitch");
  if (is_loop && op->refs[0].name == op->refs[1].name)
    spirv_report(check, DIAG_OPERATION_RULE, op->refs[1].span,
                 "a loop's merge block and continue target must differ");
}

static void check_phi(const SpirvCheck *check) {
  if (type_opcode(check->result.type) == SpvOpTypeVoid)
    spirv_reject_type(check, check->result, "a type that has values");
  for (uint32_t i = 0; i < check->id_count; i += 2)
    spirv_require_type(check, DIAG_TYPE_MISMATCH, spirv_id(check, i), check->result.type,
                       "its result type");
}

static void check_conditional_branch(const SpirvCheck *check) {
  uint32_t weights = spirv_literal_count(check->op);
  spirv_require_scalar(check, spirv_id(check, 0), SpvOpTypeBool);
  if (weights != 0 && weights != 2)
    spirv_report(check, DIAG_ARITY, check->op->name, "there must be two branch weights or none");
}

void spirv_check_structure(const SpirvCheck *check) {
  check_placement(check);
  switch (check->op->code) {
  case SpvOpFunction:
    check_function(check);
    break;
  case SpvOpFunctionCall:
    check_call(check);
    break;
  case SpvOpReturn:
  case SpvOpReturnValue:
    check_return(check);
    break;
  case SpvOpEntryPoint:
    check_entry_point(check);
    break;
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    check_execution_mode(check);
    break;
  case SpvOpSelectionMerge:
  case SpvOpLoopMerge:
    check_merge(check);
    break;
  case SpvOpPhi:
    check_phi(check);
    break;
  case SpvOpBranchConditional:
    check_conditional_branch(check);
    break;
  case SpvOpSwitch:
    spirv_require_scalar(check, spirv_id(check, 0), SpvOpTypeInt);
    break;
  default:
    break;
  }
}

static void check_block_order(Checker *checker, const Op *label) {
  const Region *region = op_region(label);
  const Flow *flow = analysis_flow(check_analysis(checker), region);
  uint32_t dominator = flow->dominators.parent[op_block(label)];
  if (flow->incomplete || dominator == NO_BLOCK || dominator < op_block(label))
    return;
  const Def *name = block_name(region, dominator);
  if (!name)
    return;
  check_report(checker, DIAG_PLACEMENT, label->defs->span,
               "this block must come after '%s', which dominates it",
               check_text(checker, name->op, name->span));
  check_relate(checker, name->op, name->span, "the dominator");
}

static void check_merge_block(Checker *checker, const Op *op) {
  const Def *merge = ref_target(op->refs);
  if (merge && merge->kind == NAME_BLOCK && op_region(merge->op) == op_region(op) &&
      def_block(merge) == op_block(op))
    check_report(checker, DIAG_OPERATION_RULE, op->refs->span,
                 "a block cannot be its own merge block");
}

// The first of a run of variables stands for the others.
static void check_variable_block(Checker *checker, const Op *op) {
  const Op *previous = op_previous_significant(op);
  if (op_block(op) > 0 && previous && previous->flags & OP_LABEL)
    check_report(checker, DIAG_PLACEMENT, op->name,
                 "variables must come first in the function's first block");
}

void spirv_check_flow(Checker *checker, const Op *op) {
  if (!spirv_is_understood(op) || !has_opcode(op_parent(op), SpvOpFunction) ||
      check_has_error(checker))
    return;
  if (op->code == SpvOpLabel)
    check_block_order(checker, op);
  else if (op->code == SpvOpLoopMerge || op->code == SpvOpSelectionMerge)
    check_merge_block(checker, op);
  else if (spirv_is_variable(op->code))
    check_variable_block(checker, op);
}
