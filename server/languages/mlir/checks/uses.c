// Where C++ computes the type of a result, its constraint still says what it cannot be used as.
#include "languages/mlir/checks/rules.h"
#include "languages/mlir/registry/expression.h"

// That of the result that `ref` names, if nothing more is known of its type.
static const ValueInfo *untyped_result(const Ref *ref) {
  const Def *def = ref->kind == NAME_VALUE && ref->type ? ref_target(ref) : NULL;
  if (!def || ref->result >= def->count || def_type(def, ref->result) ||
      def->op->flags & (OP_BROKEN | OP_LABEL | OP_PARAMETERS | OP_OTHER_VERSION))
    return NULL;
  const OpInfo *info = def->op->info;
  return info && info->origin == ORIGIN_USER && info->result_count == 1 ? info->results : NULL;
}

void check_untyped_operands(Checker *checker, const Op *op) {
  EACH (ref, op->refs, op->flags & OP_BROKEN ? 0 : op->ref_count) {
    const ValueInfo *result = untyped_result(ref);
    const Term *type = result ? check_resolve(checker, ref->type) : NULL;
    if (!result || !expr_rejects(result->constraint, type) || check_has_error(checker))
      continue;
    const Def *def = ref_target(ref);
    Buffer wanted = {0};
    if (result->summary)
      buffer_add_string(&wanted, result->summary);
    else
      expr_describe(result->constraint, &wanted);
    check_report(checker, DIAG_TYPE_MISMATCH, ref->span,
                 "'%s' is used as '%s', but the result of %s is %s",
                 check_text(checker, op, ref->span), check_show(checker, type),
                 ((const OpInfo *)def->op->info)->name.data, wanted.data);
    check_relate(checker, def->op, def->span, "defined here");
    buffer_free(&wanted);
  }
}
