#include "analysis/runs.h"

#include "analysis/state.h"

enum { RUN_LEADS = RUN_LEADS_WITH_LABEL | RUN_LEADS_WITH_OP };
enum { PHI_REFS = REF_EDGE | REF_ARGUMENT | REF_INCOMING | REF_PREDECESSOR };
// Tells the items of a sequence apart from names.
enum { ITEM_BLOCK = 2, ITEM_TERMINATOR = 4, ITEM_BROKEN = 6 };

static void summarize_defs(struct RunSummary *summary, const Op *op) {
  EACH (def, op->defs, op->def_count) {
    if (def->kind == NAME_BLOCK) {
      sequence_add(&summary->flow, hash_combine(def->name, op->flags & OP_LABEL));
    } else if (def->kind == NAME_VALUE && op->flags & (OP_LABEL | OP_PHI)) {
      sequence_add(&summary->phis, hash_combine(def->name, op->flags));
      summary->flags |= RUN_HAS_PHIS;
    }
  }
}

static void summarize_refs(struct RunSummary *summary, const Op *op) {
  EACH (ref, op->refs, op->ref_count) {
    if (ref->flags & REF_EDGE)
      sequence_add(&summary->flow, hash_combine(ref->name, op->flags & OP_BROKEN));
    if (ref->flags & PHI_REFS)
      sequence_add(&summary->phis, hash_combine(ref->name, (uint64_t)ref->result << 16 |
                                                               (ref->flags & ~REF_ANALYSED)));
  }
}

static void summarize_exceptional(struct RunSummary *summary, const Op *op) {
  uint64_t hash = hash_combine(op->code, term_hash(op->facts) + (op->flags & OP_BROKEN));
  EACH (def, op->defs, op->def_count)
    hash = hash_combine(hash, def->name + term_hash(def->type));
  EACH (ref, op->refs, op->ref_count)
    if (ref->kind == NAME_VALUE && ref->role)
      hash = hash_combine(hash, ref->name);
  sequence_add(&summary->flow, hash);
  summary->flags |= RUN_HAS_EXCEPTIONS;
}

static uint32_t flags_for(const Op *op, uint32_t so_far) {
  uint32_t flags = (op->flags & OP_TRIVIA ? 0 : RUN_SIGNIFICANT) |
                   (op->flags & OP_SLOT ? RUN_HAS_SLOTS : 0) |
                   (op->flags & OP_PROVES_SSA ? RUN_PROVES_SSA : 0);
  if (!(so_far & RUN_LEADS) && !(op->flags & (OP_TRIVIA | OP_PARAMETERS)))
    flags |= op->flags & OP_LABEL ? RUN_LEADS_WITH_LABEL : RUN_LEADS_WITH_OP;
  return flags;
}

void summarize_run(Run *run) {
  struct RunSummary summary = {SEQUENCE_EMPTY, SEQUENCE_EMPTY, 0, 0};
  EACH (op, run->ops, run->count) {
    summary.flags |= flags_for(op, summary.flags);
    if (op->flags & OP_LABEL || op->state & STARTS_BLOCK) {
      summary.labels++;
      sequence_add(&summary.flow, ITEM_BLOCK);
      sequence_add(&summary.phis, ITEM_BLOCK);
    }
    op->labels = summary.labels;
    if (op->flags & (OP_LABEL | OP_TERMINATOR) && op->flags & OP_BROKEN)
      sequence_add(&summary.flow, ITEM_BROKEN);
    if (op->flags & OP_TERMINATOR)
      sequence_add(&summary.flow, ITEM_TERMINATOR);
    if (op->is_exceptional)
      summarize_exceptional(&summary, op);
    summarize_defs(&summary, op);
    summarize_refs(&summary, op);
  }
  run->summary = summary;
}

static bool leads_with_label(const Region *region) {
  VEC_EACH (run, &region->runs)
    if ((*run)->summary.flags & RUN_LEADS)
      return (*run)->summary.flags & RUN_LEADS_WITH_LABEL;
  return false;
}

void lay_out_region(Region *region) {
  struct RunSummary total = {SEQUENCE_EMPTY, SEQUENCE_EMPTY, 0, 0};
  // A label that comes first names the entry block and starts no other.
  int32_t first_block = leads_with_label(region) ? -1 : 0;
  VEC_EACH (item, &region->runs) {
    Run *run = *item;
    run->first_block = first_block + (int32_t)total.labels;
    total.labels += run->summary.labels;
    total.flags |= run->summary.flags & ~(total.flags & RUN_LEADS ? RUN_LEADS : 0);
    sequence_join(&total.flow, run->summary.flow);
    sequence_join(&total.phis, run->summary.phis);
  }
  region->summary = total;
  region->block_count = (uint32_t)(first_block + 1) + total.labels;
}
