// The `llvm` dialect.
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

static const OpHooks OPS[] = {
    {"llvm.func", .read = llvm_dialect_read_function},
    {"llvm.mlir.global", .read = llvm_dialect_read_global},
    {"llvm.mlir.alias", .read = llvm_dialect_read_alias},
    {"llvm.alloca", .read = llvm_dialect_read_alloca},
    {"llvm.icmp llvm.fcmp", .read = llvm_dialect_read_comparison},
    {"llvm.call", .read = llvm_dialect_read_call, .check = check_direct_call},
    {"llvm.call_intrinsic", .read = llvm_dialect_read_intrinsic_call},
    {"llvm.invoke", .read = llvm_dialect_read_invoke},
    {"llvm.landingpad", .read = llvm_dialect_read_landing_pad},
    {"llvm.cmpxchg", .read = llvm_dialect_read_compare_exchange},
    {"llvm.bitcast", .check = check_bitcast},
    {"llvm.mlir.constant", .check = check_constant},
    {"llvm.extractvalue", .check = check_extract_value},
    {"llvm.insertvalue", .check = check_insert_value},
    {"llvm.mlir.addressof", .check = check_address_of},
    {"llvm.sext llvm.zext", .check = check_extension},
    {"llvm.cond_br", .check = check_branch},
    {"llvm.switch", .check = check_switch},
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
