// The inside of a checker, and the checks that hold for every language.
#pragma once

#include "analysis/state.h"
#include "verify/checker.h"

// One for each thread.
struct Checker {
  Analysis *analysis;
  unsigned worker;
  Pass pass;
  Op *op;
  uint32_t reports; // on `op` in this pass
  bool kept_last;   // whether the last report is the fragment's last finding
  Arena strings;
  TermPool terms;
  uint64_t ops_checked;
};

// Runs the passes on the queued operations, and lists their fragments by what was found.
void run_passes(Analysis *analysis);

// PASS_RULES
void check_names(Checker *checker, const Op *op);
void check_successor_arguments(Checker *checker, const Op *op);
// PASS_FLOW
void check_dominance(Checker *checker, const Op *op);
void check_block_structure(Checker *checker, const Op *op);
void check_phi(Checker *checker, const Op *op);
void add_hints(Checker *checker, const Op *op);

// For messages, like check_text.
const char *check_block_name(Checker *checker, const Region *region, uint32_t block);
const char *check_def_name(Checker *checker, const Def *def);

static inline const char *plural(uint32_t count) {
  return count == 1 ? "" : "s";
}
