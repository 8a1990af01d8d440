// The `llvm` dialect.
#include "base/words.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"
#include "languages/mlir/dialects/llvm/readers.h"

static void check_direct_call(OpCheck *check) {
  Span span;
  if (!op_is(symbol_target(check, "callee", &span), "llvm.mlir.ifunc"))
    check_call(check);
}

static void check_address_of(OpCheck *check) {
  Span span;
  const Op *target = symbol_target(check, "global_name", &span);
  if (!op_is(target, "llvm.func") && !op_is(target, "llvm.mlir.alias") &&
      !op_is(target, "llvm.mlir.ifunc"))
    target_of_kind(check, "global_name", "llvm.mlir.global");
}

static bool is_pointer(const Term *type) {
  return mlir_is_dialect_type(mlir_element_or_self(type), "llvm.ptr");
}

static void check_bitcast(OpCheck *check) {
  const Term *from = operand_type(check, 0);
  const Term *to = result_type(check, 0);
  if (term_is_certain(from) && term_is_certain(to) && is_pointer(from) != is_pointer(to))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "%s cannot be cast to %s: both or neither must be pointers",
                    op_check_show(check, from), op_check_show(check, to));
}

static void check_constant(OpCheck *check) {
  const Term *value = attribute_named(check, "value");
  const Term *type = result_type(check, 0);
  if (!mlir_is_known(type) || !mlir_is_known(value))
    return;
  bool fits = true;
  if (value->kind == MLIR_INTEGER_ATTRIBUTE)
    fits = type->kind == MLIR_INTEGER;
  else if (value->kind == MLIR_STRING)
    fits = mlir_is_dialect_type(type, "llvm.array");
  else if (value->kind == MLIR_DENSE && type->kind == MLIR_VECTOR && type->child_count == 1)
    fits = mlir_element_count(mlir_attribute_type(value)) < 0 ||
           mlir_element_count(mlir_attribute_type(value)) == mlir_element_count(type);
  if (!fits)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, check->op->name,
                    "%s cannot be a constant of type %s", op_check_show(check, value),
                    op_check_show(check, type));
}

// The member of the first operand at `position`, or NULL.
static const Term *member_at_position(OpCheck *check) {
  const Term *type = operand_type(check, 0);
  const Term *position = attribute_of_kind(check, "position", MLIR_DENSE_ARRAY);
  if (!position)
    return NULL;
  EACH (index, position->numbers, position->number_count) {
    bool array = mlir_is_dialect_type(type, "llvm.array") && type->number_count;
    const Term *members = mlir_is_dialect_type(type, "llvm.struct") ? term_child(type, 1) : NULL;
    // A named structure may stand for itself by its name alone.
    if (!array && !(members && members->child_count))
      return NULL;
    if (*index < 0 || *index >= (array ? type->numbers[0] : members->child_count)) {
      REJECT(check, "position %lld is outside %s", (long long)*index, op_check_show(check, type));
      return NULL;
    }
    type = array ? term_child(type, 0) : members->children[*index];
  }
  return type;
}

static void check_extract_value(OpCheck *check) {
  expect_type(check, mlir_result_span(check->op, 0), "the result", result_type(check, 0),
              member_at_position(check));
}

static void check_insert_value(OpCheck *check) {
  expect_type(check, check->op->name, "the inserted value", operand_type(check, 1),
              member_at_position(check));
}

// The first index steps over whole elements, and the others go into one.
static void check_element_pointer(OpCheck *check) {
  const Term *indices = attribute_of_kind(check, "rawConstantIndices", MLIR_DENSE_ARRAY);
  const Term *type = attribute_named(check, "elem_type");
  for (uint32_t i = 1; indices && i < indices->number_count && mlir_is_known(type); i++) {
    int64_t index = indices->numbers[i];
    const Term *members = mlir_is_dialect_type(type, "llvm.struct") ? term_child(type, 1) : NULL;
    if (mlir_bit_width(type) >= 0 || mlir_is_dialect_type(type, "llvm.ptr"))
      REJECT(check, "index %u goes into %s, which has no members", i, op_check_show(check, type));
    else if (members && index == INT32_MIN)
      REJECT(check, "index %u picks a member of a structure, so it must be a constant", i);
    else if (members && (index < 0 || index >= members->child_count))
      REJECT(check, "index %u is outside %s", i, op_check_show(check, type));
    if (check->failed)
      return;
    bool repeats = type->kind == MLIR_VECTOR || mlir_is_dialect_type(type, "llvm.array");
    type = repeats ? term_child(type, 0) : term_child(members, (uint32_t)index);
  }
}

// The first type inside `type` that LLVM does not have, or NULL.
static const Term *foreign_part(const Term *type, uint32_t *budget) {
  if (!type || !*budget)
    return NULL;
  --*budget;
  if (type->kind == MLIR_INDEX || mlir_is_tensor(type) || mlir_is_memref(type))
    return type;
  if (type->kind != TERM_LIST && !mlir_is_dialect_type(type, "llvm.array") &&
      !mlir_is_dialect_type(type, "llvm.func"))
    return NULL;
  const Term *found = NULL;
  for (uint32_t i = 0; !found && i < type->child_count; i++)
    found = foreign_part(type->children[i], budget);
  return found;
}

static void check_signature(OpCheck *check) {
  // Aliases can make a type huge.
  enum { MOST_VISITED = 1000 };
  const Term *foreign = foreign_part(signature_of(check, check->op), &(uint32_t){MOST_VISITED});
  if (foreign && check->op->code == MLIR_FORM_CUSTOM)
    REJECT_TYPES(check, "an LLVM function takes and returns LLVM's types, and %s is none",
                 op_check_show(check, foreign));
}

// The pattern lists the orderings that the operation cannot have.
static void check_ordering(OpCheck *check) {
  Str ordering = case_named(check, "ordering");
  if (is_among(ordering, check->info->hooks.pattern))
    REJECT(check, "%s cannot have the ordering `%.*s`", check->info->name.data, STR_ARG(ordering));
}

static void check_memory_access(OpCheck *check) {
  Str ordering = case_named(check, "ordering");
  check_ordering(check);
  if (ordering.size && !str_is(ordering, "not_atomic") &&
      !mlir_has_attribute(check->op, "alignment"))
    op_check_report(check, DIAG_ATTRIBUTE, check->op->name, "an atomic %s needs an `alignment`",
                    check->info->name.data);
}

static void check_global_type(OpCheck *check) {
  const Term *type = attribute_named(check, "global_type");
  if (term_is(type, MLIR_INDEX) || mlir_is_tensor(type) || mlir_is_memref(type))
    REJECT_TYPES(check, "a global must have one of LLVM's types, and %s is none",
                 op_check_show(check, type));
}

static void check_landing_pad(OpCheck *check) {
  const Op *function = exact_parent(check);
  if (op_is(function, "llvm.func") && !mlir_has_attribute(function, "personality") &&
      REJECT(check, "the function around llvm.landingpad needs a `personality`"))
    relate_to(check, function, "the function");
}

static const OpHooks OPS[] = {
    {"llvm.func", .read = llvm_dialect_read_function, .check = check_signature},
    {"llvm.mlir.global", .read = llvm_dialect_read_global, .check = check_global_type},
    {"llvm.mlir.alias", .read = llvm_dialect_read_alias},
    {"llvm.alloca", .read = llvm_dialect_read_alloca},
    {"llvm.icmp llvm.fcmp", .read = llvm_dialect_read_comparison},
    {"llvm.call", .read = llvm_dialect_read_call, .check = check_direct_call},
    {"llvm.call_intrinsic", .read = llvm_dialect_read_intrinsic_call},
    {"llvm.invoke", .read = llvm_dialect_read_invoke},
    {"llvm.landingpad", .read = llvm_dialect_read_landing_pad, .check = check_landing_pad},
    {"llvm.cmpxchg", .read = llvm_dialect_read_compare_exchange},
    {"llvm.bitcast", .check = check_bitcast},
    {"llvm.mlir.constant", .check = check_constant},
    {"llvm.extractvalue", .check = check_extract_value},
    {"llvm.insertvalue", .check = check_insert_value},
    {"llvm.mlir.addressof", .check = check_address_of},
    {"llvm.sext llvm.zext", .check = check_extension},
    {"llvm.cond_br", .check = check_branch},
    {"llvm.switch", .check = check_switch},
    {"llvm.getelementptr", .check = check_element_pointer},
    {"llvm.load", .check = check_memory_access, .pattern = "release acq_rel"},
    {"llvm.store", .check = check_memory_access, .pattern = "acquire acq_rel"},
    {"llvm.atomicrmw", .check = check_ordering, .pattern = "not_atomic unordered"},
    {"llvm.fence", .check = check_ordering, .pattern = "not_atomic unordered monotonic"},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"InsertExtractValueElementType", 3, llvm_dialect_imply_member_type},
    {"ShuffleType", 3, llvm_dialect_imply_shuffled_type},
    {"GEPIndices", 2, llvm_dialect_read_element_indices},
    {"SwitchOpCases", 5, llvm_dialect_read_switch_cases},
    {"IndirectBrOpSucessors", 4, llvm_dialect_read_indirect_targets},
    {"OpBundles", 3, llvm_dialect_read_bundles_directive},
    {"LLVMLinkage", 1, llvm_dialect_read_linkage_directive},
    {0},
};

const DialectHooks LLVM_HOOKS = {"llvm", OPS, DIRECTIVES};
