// Checks that each value is there where it is used, and says why it is not.

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/walk.h"
#include "verify/phases.h"

// A search may end early, at a block before the definition, once it has seen this many blocks.
enum { THOROUGH_SEARCH = 64 };
// Divided among the blocks of a region, so that an error in each still takes bounded time.
enum { SEARCH_BUDGET = 1 << 24 };
// A longer path is shown by its two ends.
enum { LONGEST_SHOWN_PATH = 10 };

// Searches backwards from `to`, around `avoided`. Fills `path` from the entry, or from a block that
// can be reached from the entry without passing `avoided`.
static void find_path(const Flow *flow, uint32_t to, uint32_t avoided, Indices *path) {
  uint32_t budget = THOROUGH_SEARCH + SEARCH_BUDGET / flow->successors.count;
  Map next = {0}; // by block + 1
  Indices seen = {0};
  vec_push(&seen, to);
  map_insert(&next, to + 1)->number = NO_BLOCK;
  for (uint32_t i = 0; i < seen.count && seen.count < budget; i++) {
    uint32_t block = seen.items[i];
    if (block == 0 ||
        (i >= THOROUGH_SEARCH && dom_tree_dominates(&flow->dominators, block, avoided))) {
      for (; block != NO_BLOCK; block = (uint32_t)map_find(&next, block + 1)->number)
        vec_push(path, block);
      break;
    }
    GRAPH_EACH (from, &flow->predecessors, block) {
      if (*from == avoided || map_find(&next, *from + 1) || seen.count >= budget)
        continue;
      map_insert(&next, *from + 1)->number = block;
      vec_push(&seen, *from);
    }
  }
  vec_free(&seen);
  map_free(&next);
}

static void print_path(Checker *checker, const Region *region, const Indices *path, Buffer *out) {
  if (path->items[0] != 0)
    buffer_format(out, "%s → … → ", check_block_name(checker, region, 0));
  for (uint32_t i = 0; i < path->count; i++) {
    if (i == LONGEST_SHOWN_PATH / 2 && path->count > LONGEST_SHOWN_PATH) {
      buffer_add_string(out, " → …");
      i = path->count - LONGEST_SHOWN_PATH / 2;
    }
    buffer_format(out, "%s%s", i ? " → " : "", check_block_name(checker, region, path->items[i]));
  }
}

static void explain_bypass(Checker *checker, const Def *def, uint32_t block, Buffer *out) {
  const Region *region = op_region(def->op);
  const Flow *flow = analysis_flow(checker->analysis, region);
  uint32_t home = op_block(def->op);
  if (dom_tree_dominates(&flow->dominators, home, block)) {
    buffer_format(out, "it exists only on the normal edge out of %s",
                  check_block_name(checker, region, home));
    return;
  }
  Indices path = {0};
  find_path(flow, block, home, &path);
  buffer_add_string(out, path.count ? "the path " : "a path from the entry");
  if (path.count)
    print_path(checker, region, &path, out);
  buffer_format(out, " avoids its definition in %s", check_block_name(checker, region, home));
  vec_free(&path);
}

static void report_bypass(Checker *checker, const Op *op, const Ref *ref, const char *use,
                          uint32_t block) {
  const Def *def = ref_target(ref);
  Buffer reason = {0};
  explain_bypass(checker, def, block, &reason);
  check_report(checker, DIAG_DOMINANCE, ref->span, "'%s' does not dominate %s: %s",
               check_text(checker, op, ref->span), use, reason.data);
  buffer_free(&reason);
}

static bool check_incoming(Checker *checker, const Op *phi, const Ref *ref, const Def *def) {
  const Region *region = op_region(phi);
  const Flow *flow = analysis_flow(checker->analysis, region);
  const Ref *predecessor = phi_entry_block(phi, ref);
  uint32_t from = predecessor ? flow_block_named(flow, predecessor->name) : NO_BLOCK;
  if (from == NO_BLOCK || region->cache.state & REGION_NOT_SSA ||
      def_dominates_edge(flow, def, from, op_block(phi)))
    return true;
  report_bypass(checker, phi, ref,
                arena_format(&checker->strings, "the end of %s, where this entry takes it from",
                             check_block_name(checker, region, from)),
                from);
  return false;
}

static bool check_use(Checker *checker, const Op *op, const Ref *ref, const Def *def) {
  Availability availability = def_availability(checker->analysis, def, op);
  if (availability == AVAILABLE || availability == IN_UNREACHABLE_CODE)
    return true;
  const char *name = check_text(checker, op, ref->span);
  const Op *user = op_ancestor_in(op, op_region(def->op));
  if (availability == NOT_DOMINATING)
    report_bypass(checker, op, ref, "this use", op_block(user));
  else if (availability == DEFINED_LATER)
    check_report(checker, DIAG_DOMINANCE, ref->span, "'%s' does not dominate this use: %s", name,
                 user == def->op ? "it is a result of the operation that uses it"
                                 : "it is defined later in the block");
  else if (availability == BEYOND_ISOLATION)
    check_report(checker, DIAG_ISOLATION, ref->span,
                 "'%s' is defined outside an operation that is isolated from above", name);
  else
    check_report(checker, DIAG_ISOLATION, ref->span, "'%s' is defined in another function", name);
  return false;
}

// A missing delimiter leaves it open which statements belong together.
static bool is_in_damaged_region(const Op *op) {
  return region_enclosing(op_region(op), REGION_DAMAGED);
}

static bool is_sure_use(const Op *op, const Ref *ref, const Def *def) {
  if (def->kind != NAME_VALUE || (ref->kind != NAME_VALUE && ref->kind != NAME_ANY) ||
      ref->flags & (REF_UNORDERED | REF_OPTIONAL) || def->op->flags & OP_BROKEN)
    return false;
  // A use that had to come later is reported already.
  if (ref->flags & REF_BACKWARD && op->state & FAILED_RULES)
    return false;
  return !(def->flags & DEF_GLOBAL) || op_region(def->op) == op_region(op) ||
         !(is_in_damaged_region(op) || is_in_damaged_region(def->op));
}

void check_dominance(Checker *checker, const Op *op) {
  if (op->flags & OP_BROKEN)
    return;
  // Errors in the list of entries make it unclear where values come from.
  bool entries_known = !(op->state & FAILED_FLOW);
  EACH (ref, op->refs, op->ref_count) {
    const Def *def = ref_target(ref);
    if (!def || !is_sure_use(op, ref, def))
      continue;
    bool on_edge = ref->flags & REF_INCOMING && op_region(def->op) == op_region(op);
    if (on_edge ? entries_known && !check_incoming(checker, op, ref, def)
                : !check_use(checker, op, ref, def))
      check_relate(checker, def->op, def->span, "defined here");
  }
}
