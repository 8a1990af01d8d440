// Divides a module into its parts, checks those that have changed, and shows what was found.

#include "languages/spirv/module/module.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "verify/module_checker.h"

// The disassembler's header has five short lines.
enum { HEADER_BYTES = 512 };

typedef struct {
  SpirvModule module;
  bool is_whole; // else it is an excerpt, or too broken to judge
  SpirvFindings findings;
} Preamble;

typedef void Rules(const SpirvCheck *check);

static Rules *const PREAMBLE_RULES[] = {
    spirv_check_requirements, spirv_check_type_declaration, spirv_check_decoration,
    spirv_check_entry_point,  spirv_check_execution_mode,   spirv_check_variable,
    spirv_check_numbers,      spirv_check_cooperative,      spirv_check_decorated_result,
};

static Rules *const FUNCTION_RULES[] = {
    spirv_check_requirements,     spirv_check_variable,        spirv_check_pointer_use,
    spirv_check_memory_access,    spirv_check_synchronization, spirv_check_image_use,
    spirv_check_image_processing, spirv_check_numbers,         spirv_check_cooperative,
    spirv_check_decorated_result,
};

static void free_findings(void *findings) {
  vec_free(&((SpirvFindings *)findings)->list);
  arena_free(&((SpirvFindings *)findings)->messages);
}

static void free_preamble(void *part) {
  Preamble *preamble = part;
  spirv_module_free(&preamble->module);
  free_findings(&preamble->findings);
  free(preamble);
}

static void free_function(void *part) {
  SpirvFunction *function = part;
  free_findings(&function->findings);
  vec_free(&function->calls);
  vec_free(&function->globals);
  vec_free(&function->limits);
  free(function);
}

static bool can_be_checked(const Op *op) {
  return spirv_is_understood(op) && !op_has_error(op);
}

static Preamble *check_preamble(Checker *checker, const Region *root, const Op *end) {
  Preamble *preamble = xcalloc(1, sizeof *preamble);
  preamble->is_whole = spirv_read_module(&preamble->module, checker, region_first(root), end);
  SpirvCheck base = {
      .checker = checker, .module = &preamble->module, .findings = &preamble->findings};
  for (const Op *op = region_first(root); preamble->is_whole && op != end; op = op_next(op)) {
    if (!can_be_checked(op))
      continue;
    SpirvCheck check = spirv_check_of(&base, op);
    EACH (rules, PREAMBLE_RULES + 0, COUNT_OF(PREAMBLE_RULES))
      (*rules)(&check);
  }
  return preamble;
}

static bool is_first_use(Map *seen, const Ref *ref) {
  MapSlot *slot = map_insert(seen, ref->name);
  bool is_first = slot->number == 0;
  slot->number = 1;
  return is_first;
}

static void note_uses(const SpirvCheck *check, SpirvFunction *function, Map *seen) {
  const Op *op = check->op;
  EACH (ref, op->refs, op->ref_count) {
    const Def *def = ref_target(ref);
    if (ref->flags & REF_CALLEE && is_first_use(seen, ref)) {
      vec_push(&function->calls, (SpirvUse){op, ref});
    } else if (def && spirv_is_variable(def->op->code) && !op_parent(def->op) &&
               spirv_is_understood(def->op) && is_first_use(seen, ref)) {
      vec_push(&function->globals, (SpirvUse){op, ref});
      spirv_note_storage_limit(check, ref, function);
    }
  }
}

static SpirvFunction *check_function(Checker *checker, const SpirvModule *module,
                                     const Op *header) {
  SpirvFunction *function = xcalloc(1, sizeof *function);
  function->op = header;
  SpirvCheck base = {.checker = checker, .module = module, .findings = &function->findings};
  Map seen = {0};
  for (const Op *op = header; op; op = op == header ? region_first(op->regions) : op_next(op)) {
    if (!can_be_checked(op))
      continue;
    SpirvCheck check = spirv_check_of(&base, op);
    EACH (rules, FUNCTION_RULES + 0, COUNT_OF(FUNCTION_RULES))
      (*rules)(&check);
    note_uses(&check, function, &seen);
    spirv_note_limits(&check, function);
  }
  map_free(&seen);
  SpirvCheck check = spirv_check_of(&base, header);
  spirv_check_structured_flow(&check, function);
  return function;
}

// Debug information may stand between functions and after them.
static bool may_follow_function(const Op *op) {
  return op->flags & (OP_FUNCTION | OP_TRIVIA) || op->code == SpvOpExtInst ||
         op->code == SpvOpGraphEntryPointARM;
}

// The first function of those at the end, or NULL. The preamble is often long, and is not walked.
static const Op *first_function(const Region *root) {
  const Op *first = NULL;
  for (const Op *op = region_last(root); op && may_follow_function(op); op = op_previous(op))
    if (op->flags & OP_FUNCTION)
      first = op;
  return first;
}

static uint64_t preamble_stamp(const Region *root, const Op *end) {
  uint64_t stamp = 0;
  VEC_EACH (run, &root->runs) {
    stamp = hash_combine(stamp, segment_stamp((*run)->model));
    if (end && *run == end->run)
      break;
  }
  return hash_combine(stamp, end ? (uint64_t)(end - end->run->ops) + 1 : 0);
}

static void gather_functions(Checker *checker, const SpirvModule *module, uint64_t module_stamp,
                             const Op *first, SpirvFunctions *functions) {
  for (const Op *op = first; op; op = op_next(op)) {
    if (op->code != SpvOpFunction || !spirv_is_understood(op) || !op->region_count ||
        op->regions->flags & REGION_DAMAGED)
      continue;
    uint64_t key = hash_combine(module_stamp, op_stamp(op));
    SpirvFunction *function = module_recall(checker, key);
    if (!function) {
      function = check_function(checker, module, op);
      module_remember(checker, key, function, free_function);
    }
    vec_push(functions, function);
  }
}

int spirv_stated_version(Analysis *analysis, const Region *root) {
  static const char LINE[] = "; Version: 1.";
  const Op *first = region_first(root);
  uint32_t start = region_place(root).start;
  uint32_t end = first ? op_place(first, first->span).start : start;
  Buffer header = {0};
  text_copy(analysis_text(analysis),
            (Span){end - start > HEADER_BYTES ? end - HEADER_BYTES : start, end}, &header);
  size_t at = str_find(buffer_str(&header), STR(LINE));
  int minor = at == STR_NOT_FOUND ? -1 : header.data[at + strlen(LINE)] - '0';
  buffer_free(&header);
  if (minor < 0 || minor > 9)
    return -1;
  return minor < SPIRV_VERSION_COUNT ? minor : SPIRV_VERSION_COUNT - 1;
}

typedef VEC(const SpirvFinding *) FindingList;

static void gather_findings(const SpirvFindings *findings, FindingList *all) {
  VEC_EACH (finding, &findings->list)
    vec_push(all, finding);
}

// The findings that are errors in SPIR-V 1.`minor`, and only the first of each cause.
static void select_findings(const FindingList *all, int minor, FindingList *selected) {
  Map causes = {0};
  VEC_EACH (each, all) {
    const SpirvFinding *finding = *each;
    if (!(finding->versions >> minor & 1) || (finding->cause && map_find(&causes, finding->cause)))
      continue;
    if (finding->cause)
      map_insert(&causes, finding->cause);
    vec_push(selected, finding);
  }
  map_free(&causes);
}

// A module that does not state its version is taken for the one that it fits best.
static int best_version(const FindingList *all) {
  int best = 0;
  uint32_t fewest = UINT32_MAX;
  FindingList selected = {0};
  for (int minor = SPIRV_VERSION_COUNT - 1; minor >= 0 && fewest > 0; minor--) {
    selected.count = 0;
    select_findings(all, minor, &selected);
    if (selected.count < fewest) {
      best = minor;
      fewest = selected.count;
    }
  }
  vec_free(&selected);
  return best;
}

static void show_findings(Checker *checker, const Region *root, const FindingList *all) {
  if (all->count == 0)
    return;
  int stated = spirv_stated_version(check_analysis(checker), root);
  FindingList selected = {0};
  select_findings(all, stated >= 0 ? stated : best_version(all), &selected);
  VEC_EACH (each, &selected)
    module_report(checker, (*each)->op, (*each)->kind, (*each)->span, (*each)->message,
                  (*each)->related);
  vec_free(&selected);
}

void spirv_check_module(Checker *checker, const Region *root) {
  const Op *first = first_function(root);
  uint64_t stamp = preamble_stamp(root, first);
  Preamble *preamble = module_recall(checker, stamp);
  if (!preamble) {
    preamble = check_preamble(checker, root, first);
    module_remember(checker, stamp, preamble, free_preamble);
  }
  if (!preamble->is_whole)
    return;

  SpirvFunctions functions = {0};
  gather_functions(checker, &preamble->module, stamp, first, &functions);
  SpirvFindings across = {0};
  SpirvCheck base = {.checker = checker, .module = &preamble->module, .findings = &across};
  spirv_check_call_graph(&base, &functions);

  FindingList all = {0};
  gather_findings(&preamble->findings, &all);
  VEC_EACH (function, &functions)
    gather_findings(&(*function)->findings, &all);
  gather_findings(&across, &all);
  show_findings(checker, root, &all);
  vec_free(&all);
  free_findings(&across);
  vec_free(&functions);
}
