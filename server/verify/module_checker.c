#include "verify/module_checker.h"

#include "base/limits.h"
#include "ir/place.h"
#include "verify/phases.h"

bool op_has_error(const Op *op) {
  return op->state & FAILED_ANY;
}

uint64_t segment_stamp(const SegmentModel *model) {
  // A sum, since findings are kept in no order.
  uint64_t stamp = hash_scramble(model->id);
  if (model->link.state & MODEL_HAS_PROBLEMS)
    VEC_EACH (finding, &model->findings)
      if (finding->kind->severity == SEVERITY_ERROR)
        stamp += hash_combine(finding->op, (uint64_t)(uintptr_t)finding->kind);
  return stamp;
}

uint64_t op_stamp(const Op *op) {
  const SegmentModel *own = op_model(op);
  uint64_t stamp = hash_combine(segment_stamp(own), (uint64_t)(op - own->ops));
  EACH (region, op->regions, op->region_count)
    VEC_EACH (run, &region->runs)
      if ((*run)->model != own)
        stamp = hash_combine(stamp, segment_stamp((*run)->model));
  return stamp;
}

// A map has no key 0.
void *module_recall(Checker *checker, uint64_t key) {
  return module_parts_find(&checker->analysis->module_parts, key | 1);
}

void module_remember(Checker *checker, uint64_t key, void *part, void (*free_part)(void *part)) {
  checker->analysis->counters.module_parts_checked++;
  module_parts_add(&checker->analysis->module_parts, key | 1, part, free_part);
}

void module_report(Checker *checker, const Op *op, const DiagnosticKind *kind, Span span,
                   const char *message, const Def *related) {
  if (checker->reports++ > LIMIT_DIAGNOSTICS)
    return;
  Diagnostic diagnostic = {.kind = kind,
                           .severity = kind->severity,
                           .span = op_place(op, span),
                           .op_start = op_place(op, op->name).start,
                           .message = arena_string(&checker->analysis->scratch, str_of(message))};
  if (related) {
    diagnostic.note = "defined here";
    diagnostic.note_span = def_place(related);
  }
  vec_push(checker->module_diagnostics, diagnostic);
}

static bool is_redefinition(const DiagnosticKind *kind) {
  return kind == DIAG_REDEFINED_VALUE || kind == DIAG_REDEFINED_BLOCK ||
         kind == DIAG_REDEFINED_SYMBOL || kind == DIAG_REDEFINED_ALIAS;
}

static void find_roots_with_redefinition(const Analysis *analysis, Map *roots) {
  for (SegmentModel *model = NULL;
       (model = next_listed(analysis, &analysis->with_problems, model));)
    VEC_EACH (finding, &model->findings)
      if (is_redefinition(finding->kind))
        map_insert(roots, (uint64_t)(uintptr_t)model->root);
}

void check_modules(Analysis *analysis, Diagnostics *out) {
  if (!analysis->language->check_module)
    return;
  Map ambiguous = {0};
  find_roots_with_redefinition(analysis, &ambiguous);
  Checker checker = {.analysis = analysis, .module_diagnostics = out};
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    if (!map_find(&ambiguous, (uint64_t)(uintptr_t)root))
      analysis->language->check_module(&checker, root);
  }
  module_parts_sweep(&analysis->module_parts);
  checker_free(&checker);
  map_free(&ambiguous);
}
