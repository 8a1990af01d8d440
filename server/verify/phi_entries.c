// Checks a phi's place in its block, and its entries against the edges that lead there.

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "ir/walk.h"
#include "verify/phases.h"

static bool check_position(Checker *checker, const Op *phi) {
  const Op *previous = op_starts_block(phi) ? NULL : op_previous_significant(phi);
  if (!previous || previous->flags & (OP_LABEL | OP_PARAMETERS | OP_PHI | OP_BROKEN | OP_UNKNOWN))
    return true;
  check_report(checker, DIAG_PHI_POSITION, phi->name, "phis must come first in their block");
  check_relate(checker, previous, previous->name, "this is no phi");
  return false;
}

// What is known of one predecessor.
typedef struct {
  uint32_t edges, entries;
  const Ref *value;
} EdgeTally;

typedef struct {
  Checker *checker;
  const Op *phi;
  const Flow *flow;
  const uint32_t *predecessors; // in order, once for each edge
  uint32_t edge_count;
  EdgeTally *tallies; // beside the first edge from each predecessor
} Entries;

static EdgeTally *tally_of(const Entries *entries, uint32_t block) {
  uint32_t low = 0;
  uint32_t high = entries->edge_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (entries->predecessors[middle] < block)
      low = middle + 1;
    else
      high = middle;
  }
  return low < entries->edge_count && entries->predecessors[low] == block ? &entries->tallies[low]
                                                                          : NULL;
}

static uint32_t entries_needed(const Entries *entries, const EdgeTally *tally) {
  return entries->checker->analysis->language->phi_entry_per_edge ? tally->edges : !!tally->edges;
}

// Returns what is wrong with the entry, as the end of a sentence about its block.
static const char *count_entry(const Entries *entries, const Ref *value, const Ref *block) {
  EdgeTally *tally = tally_of(entries, flow_block_named(entries->flow, block->name));
  if (!tally)
    return "is not a predecessor of this block";
  if (++tally->entries > entries_needed(entries, tally))
    return tally->entries == 2 ? "has two entries in this phi" : "has more entries than edges";
  const Ref *earlier = tally->value;
  tally->value = value;
  bool comparable = earlier && (earlier->kind != NAME_LITERAL || value->kind != NAME_LITERAL ||
                                (earlier->name && value->name));
  return comparable && earlier->name != value->name ? "has entries with different values" : NULL;
}

static bool count_entries(const Entries *entries) {
  const Op *phi = entries->phi;
  EACH (value, phi->refs, phi->ref_count) {
    const Ref *block = value->flags & REF_INCOMING ? phi_entry_block(phi, value) : NULL;
    const char *problem = block ? count_entry(entries, value, block) : NULL;
    if (problem) {
      check_report(entries->checker, DIAG_PHI_ENTRY, block->span, "'%s' %s",
                   check_text(entries->checker, phi, block->span), problem);
      return false;
    }
  }
  return true;
}

static void report_missing(const Entries *entries) {
  const Region *region = op_region(entries->phi);
  for (uint32_t i = 0; i < entries->edge_count; i++) {
    const EdgeTally *tally = &entries->tallies[i];
    if (tally->entries >= entries_needed(entries, tally))
      continue;
    check_report(entries->checker, DIAG_PHI_MISSING_ENTRY, entries->phi->name,
                 tally->entries ? "this phi needs an entry for each edge from '%s'"
                                : "this phi has no entry for the predecessor '%s'",
                 check_block_name(entries->checker, region, entries->predecessors[i]));
    const Op *branch = block_last(region, entries->predecessors[i]);
    while (!op_ref_with(branch, REF_EDGE)) // something may stand after the terminator
      branch = op_previous(branch);
    check_relate(entries->checker, branch, branch->name, "control comes from here");
    return;
  }
}

static bool names_known_blocks(const Op *phi) {
  EACH (ref, phi->refs, phi->ref_count)
    if (ref->flags & REF_PREDECESSOR && !(ref_target(ref) && ref_target(ref)->kind == NAME_BLOCK))
      return false;
  return true;
}

void check_phi(Checker *checker, const Op *op) {
  const Region *region = op_region(op);
  if (op->flags & OP_BROKEN || region->flags & REGION_ROOT || !check_position(checker, op))
    return;
  const Flow *flow = analysis_flow(checker->analysis, region);
  if (flow->incomplete || !names_known_blocks(op))
    return;
  Entries entries = {checker,
                     op,
                     flow,
                     graph_targets(&flow->predecessors, op_block(op)),
                     graph_degree(&flow->predecessors, op_block(op)),
                     NULL};
  entries.tallies = xcalloc(entries.edge_count, sizeof *entries.tallies);
  EACH (from, entries.predecessors, entries.edge_count)
    tally_of(&entries, *from)->edges++;
  if (count_entries(&entries))
    report_missing(&entries);
  free(entries.tallies);
}
