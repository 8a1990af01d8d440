// The rules that follow calls: what an entry point may run, and which variables it must list.

#include "languages/spirv/module/module.h"

typedef struct {
  const SpirvCheck *base;
  const SpirvFunctions *functions;
  Map index_by_name;    // into `functions`
  uint32_t *visited_by; // by function: the last entry point that reached it, counted from 1
  Indices pending;
} CallGraph;

// An entry point whose functions are being visited.
typedef struct {
  const Op *op;
  const SpirvEntryFunction *function;
  SpirvModels model;
  Map interface;
} Entry;

static const char *entry_name(const SpirvCheck *check, const Entry *entry) {
  return check_text(check->checker, entry->op, entry->op->refs[0].span);
}

// Many entry points may run one instruction.
static void show_once(SpirvFinding *finding, const Op *op, uint64_t subject) {
  if (finding)
    finding->cause = hash_combine((uint64_t)(uintptr_t)op, subject) | 1;
}

static bool has_any_mode(const Entry *entry, uint32_t first, uint32_t last) {
  for (uint32_t mode = first; mode <= last; mode++)
    if (spirv_find_mode(entry->function, mode))
      return true;
  return false;
}

static bool has_derivative_groups(const SpirvModule *module) {
  return spirv_declares(module, SpvCapabilityComputeDerivativeGroupQuadsKHR) ||
         spirv_declares(module, SpvCapabilityComputeDerivativeGroupLinearKHR);
}

static void check_limit(const CallGraph *graph, const Entry *entry, const SpirvLimit *limit) {
  SpirvCheck check = spirv_check_of(graph->base, limit->op);
  SpirvFinding *finding = NULL;
  if (limit->forbidden & entry->model)
    finding = spirv_report_in(&check, limit->versions, DIAG_ENTRY_POINT, limit->span,
                              "%s is not for %s, but the entry point '%s' runs this", limit->what,
                              spirv_model_names(&check, entry->model), entry_name(&check, entry));
  else if (entry->model && limit->models && !(limit->models & entry->model))
    finding = spirv_report_in(&check, limit->versions, DIAG_ENTRY_POINT, limit->span,
                              "%s is only for %s, but the %s entry point '%s' runs this",
                              limit->what, spirv_model_names(&check, limit->models),
                              spirv_model_names(&check, entry->model), entry_name(&check, entry));
  else if (limit->needs_derivatives && entry->model & (IN_COMPUTE | IN_TASK | IN_MESH) &&
           has_derivative_groups(check.module) &&
           !has_any_mode(entry, SpvExecutionModeDerivativeGroupQuadsKHR,
                         SpvExecutionModeDerivativeGroupLinearKHR))
    finding = spirv_report_in(&check, limit->versions, DIAG_ENTRY_POINT, limit->span,
                              "%s takes derivatives, so the entry point '%s' needs the mode "
                              "DerivativeGroupQuadsKHR or DerivativeGroupLinearKHR",
                              limit->what, entry_name(&check, entry));
  else if (limit->needs_interlock &&
           !has_any_mode(entry, SpvExecutionModePixelInterlockOrderedEXT,
                         SpvExecutionModeShadingRateInterlockUnorderedEXT))
    finding = spirv_report_in(&check, limit->versions, DIAG_ENTRY_POINT, limit->span,
                              "%s needs a mode such as PixelInterlockOrderedEXT on '%s'",
                              limit->what, entry_name(&check, entry));
  show_once(finding, limit->op, 0);
}

static void check_listed(const CallGraph *graph, const Entry *entry, SpirvUse use) {
  if (map_find(&entry->interface, use.ref->name))
    return;
  int64_t storage = spirv_literal(ref_target(use.ref)->op, 0);
  bool always = storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
  SpirvCheck check = spirv_check_of(graph->base, use.op);
  SpirvFinding *finding = spirv_report_in(
      &check, always ? SPIRV_ALL_VERSIONS : SPIRV_SINCE(4), DIAG_ENTRY_POINT, use.ref->span,
      "the OpEntryPoint of '%s' must list '%s', since it uses that %s variable%s",
      entry_name(&check, entry), check_text(check.checker, use.op, use.ref->span),
      storage_name(storage), always ? "" : " (from SPIR-V 1.4 on)");
  show_once(finding, NULL, use.ref->name);
}

static void check_reconvergence(const CallGraph *graph, const Entry *entry, SpirvUse fault) {
  if (!fault.op || !spirv_find_mode(entry->function, SpvExecutionModeMaximallyReconvergesKHR))
    return;
  SpirvCheck check = spirv_check_of(graph->base, fault.op);
  const char *rule = fault.ref ? "the two targets of a branch must differ"
                               : "only a merge block, a loop header, a continue target or a case "
                                 "may have several predecessors";
  show_once(spirv_report_in(&check, SPIRV_ALL_VERSIONS, DIAG_UNSTRUCTURED_FLOW,
                            fault.ref ? fault.ref->span : fault.op->defs->span,
                            "under MaximallyReconvergesKHR, %s", rule),
            fault.op, 0);
}

static void reach(CallGraph *graph, Name function, uint32_t entry_number) {
  const MapSlot *slot = map_find(&graph->index_by_name, function);
  if (!slot || graph->visited_by[slot->number] == entry_number)
    return;
  graph->visited_by[slot->number] = entry_number;
  vec_push(&graph->pending, (uint32_t)slot->number);
}

static void check_entry_point(CallGraph *graph, const Op *op, uint32_t entry_number) {
  Entry entry = {.op = op,
                 .function = spirv_entry_function(graph->base->module, op->refs[0].name),
                 .model = spirv_model_bit(spirv_literal(op, 0))};
  bool lists_unknown_id = false;
  for (uint32_t i = 1; i < op->ref_count; i++) {
    map_insert(&entry.interface, op->refs[i].name);
    if (!ref_target(&op->refs[i]))
      lists_unknown_id = true; // and so perhaps a misspelling of the one that is missing
  }
  reach(graph, op->refs[0].name, entry_number);
  while (graph->pending.count > 0) {
    const SpirvFunction *function = graph->functions->items[vec_pop(&graph->pending)];
    VEC_EACH (limit, &function->limits)
      check_limit(graph, &entry, limit);
    VEC_EACH (use, &function->globals)
      if (!lists_unknown_id)
        check_listed(graph, &entry, *use);
    check_reconvergence(graph, &entry, function->reconvergence);
    VEC_EACH (call, &function->calls)
      reach(graph, call->ref->name, entry_number);
  }
  map_free(&entry.interface);
}

static void check_callees(const SpirvCheck *base, const SpirvFunction *function) {
  VEC_EACH (call, &function->calls) {
    if (!spirv_entry_function(base->module, call->ref->name))
      continue;
    SpirvCheck check = spirv_check_of(base, call->op);
    spirv_report(&check, DIAG_ENTRY_POINT, call->ref->span, "an entry point cannot be called");
  }
}

void spirv_check_call_graph(const SpirvCheck *base, const SpirvFunctions *functions) {
  const SpirvModule *module = base->module;
  if (module->entry_points.count == 0)
    return;
  CallGraph graph = {.base = base,
                     .functions = functions,
                     .visited_by = xcalloc(functions->count, sizeof *graph.visited_by)};
  map_reserve(&graph.index_by_name, functions->count);
  for (uint32_t i = 0; i < functions->count; i++) {
    map_insert(&graph.index_by_name, functions->items[i]->op->defs->name)->number = i;
    check_callees(base, functions->items[i]);
  }
  for (uint32_t i = 0; i < module->entry_points.count; i++)
    check_entry_point(&graph, module->entry_points.items[i], i + 1);
  map_free(&graph.index_by_name);
  vec_free(&graph.pending);
  free(graph.visited_by);
}
