// An entry block gets its arguments from its label or from the operation's header, never from both.
#include "analysis/names.h"
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

void check_entry_label(Checker *checker, const Op *label) {
  const Op *previous = op_previous_significant(label);
  if (previous && previous->flags & OP_PARAMETERS && mlir_is_exact(op_region(label)->parent))
    check_report(checker, DIAG_SYNTAX, label->name,
                 "the entry block can have no label, since the operation names its arguments");
}

static bool starts_with_label(const Region *region) {
  const Op *first = region_first(region);
  if (first && first->flags & (OP_PARAMETERS | OP_TRIVIA))
    first = op_next_significant(first);
  return first && (first->flags & (OP_LABEL | OP_BROKEN)) == OP_LABEL;
}

static bool is_undefined(const Op *op, const Ref *ref) {
  if (ref->kind != NAME_VALUE || ref->binding || !(ref->flags & REF_OPTIONAL))
    return false;
  Meaning meaning = ref_meaning(op, &(Ref){.name = ref->name, .kind = NAME_VALUE});
  return !meaning.binding && !meaning.excused;
}

void check_header_operands(Checker *checker, const Op *op) {
  if (op->code != MLIR_FORM_HEURISTIC || !op->region_count || !span_size(op->name) ||
      op_model(op)->root->flags & REGION_IN_LOG)
    return;
  EACH (region, op->regions, op->region_count)
    if (!starts_with_label(region))
      return;
  EACH (ref, op->refs, op->ref_count)
    if (is_undefined(op, ref))
      check_report(checker, DIAG_UNDEFINED_VALUE, ref->span, "use of undefined value '%s'",
                   check_text(checker, op, ref->span));
}
