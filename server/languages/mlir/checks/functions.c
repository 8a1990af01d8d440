// Functions, and what returns and yields give to the operation around them.
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

const Term *signature_of(OpCheck *check, const Op *function) {
  return mlir_is_exact(function) ? resolved(check, mlir_attribute(function, "function_type"))
                                 : NULL;
}

void relate_to(OpCheck *check, const Op *op, const char *note) {
  const Def *symbol = op_def_of_kind(op, NAME_SYMBOL);
  check_relate(check->checker, op, symbol ? symbol->span : op->name, note);
}

static void check_attribute_list(OpCheck *check, const char *name, const Term *types,
                                 const char *what) {
  const Term *list = attribute_of_kind(check, name, MLIR_ARRAY);
  if (!list || !types)
    return;
  if (list->child_count != types->child_count)
    op_check_report(check, DIAG_ATTRIBUTE, attribute_span(check, str_of(name)),
                    "`%s` must have %u element%s, one for each %s, but has %u", name,
                    COUNTED(types->child_count), what, list->child_count);
  EACH (dictionary, list->children, list->child_count) {
    if (!term_is(*dictionary, MLIR_DICTIONARY))
      continue;
    EACH (entry, (*dictionary)->children, (*dictionary)->child_count)
      if (*entry && str_find((*entry)->text, STR(".")) == STR_NOT_FOUND)
        op_check_report(
            check, DIAG_ATTRIBUTE, attribute_span(check, (*entry)->text),
            "an attribute of a function's %s needs a dialect prefix, as in `dialect.%.*s`", what,
            STR_ARG((*entry)->text));
  }
}

void check_function(OpCheck *check) {
  const Op *op = check->op;
  const Term *signature = signature_of(check, op);
  const Term *inputs = mlir_inputs(signature);
  check_attribute_list(check, "arg_attrs", inputs, "argument");
  check_attribute_list(check, "res_attrs", mlir_outputs(signature), "result");
  if (inputs && !(check->info->hooks.quirks & QUIRK_OWN_ARGUMENTS))
    expect_arguments(check, 0, types_of_list(inputs));
}

void check_return(OpCheck *check) {
  const Op *function = op_parent(check->op);
  const OpInfo *info = function ? function->info : NULL;
  if (!info || !(info->traits & TRAIT_FUNCTION) || info->dialect != check->info->dialect)
    return;
  const Term *outputs = mlir_outputs(signature_of(check, function));
  if (outputs && expect_operands(check, DIAG_RETURN_MISMATCH, mlir_operands(check->op),
                                 types_of_list(outputs), "the function returns"))
    relate_to(check, function, "the function");
}

const Op *exact_parent(const OpCheck *check) {
  const Op *parent = op_parent(check->op);
  return parent && parent->info && mlir_is_exact(parent) ? parent : NULL;
}

void expect_yielded(OpCheck *check, MlirOperands operands, Types wanted, const char *wanting) {
  const Op *parent = op_parent(check->op);
  if (expect_operands(check, DIAG_RETURN_MISMATCH, operands, wanted, wanting))
    check_relate(check->checker, parent, parent->name, "the operation around it");
}

void check_yield(OpCheck *check) {
  const Op *parent = exact_parent(check);
  const OpInfo *info = parent ? parent->info : NULL;
  if (info && info->dialect == check->info->dialect && !(info->hooks.quirks & QUIRK_OWN_YIELD))
    expect_yielded(check, mlir_operands(check->op), types_of_results(check, parent),
                   "the operation around it gives");
}
