// The inside of a checker, and the checks that hold for every language.
#pragma once

#include "analysis/state.h"
#include "verify/checker.h"
#include "verify/verify.h"

enum { REMEMBERED_KEYS = 128 };

// One for each thread.
struct Checker {
  _Alignas(CACHE_LINE_BYTES) Analysis *analysis;
  unsigned worker;
  CheckPhase phase;
  Op *op;
  uint32_t reports;                // on `op` in this phase
  bool kept_last;                  // whether the last report is the segment model's last finding
  Diagnostics *module_diagnostics; // for Language.check_module, which is at no operation
  Arena strings;
  TermPool terms;
  uint64_t ops_checked;
  uint64_t valid_keys[REMEMBERED_KEYS];
  // The last answer of check_resolve, since most operations name one type several times.
  struct {
    const Region *root;
    uint64_t hash;
    const Term *term;
  } resolved;
};

// Runs both phases on the queued operations, and lists their segment models by what was found.
void run_checks(Analysis *analysis);
// Appends what Language.check_module finds.
void check_modules(Analysis *analysis, Diagnostics *out);
void checker_free(Checker *checker);

// The next segment model in Analysis.with_problems or Analysis.with_hints, or the first if
// `previous` is NULL.
SegmentModel *next_listed(const Analysis *analysis, const Buffer *list,
                          const SegmentModel *previous);

// Adds a finding of the operation that is being checked. Takes `message`.
void check_add(Checker *checker, const DiagnosticKind *kind, Span span, char *message);

// PHASE_RULES
void check_names(Checker *checker, const Op *op);
void check_successor_arguments(Checker *checker, const Op *op);
// PHASE_FLOW
void check_dominance(Checker *checker, const Op *op);
void check_block_structure(Checker *checker, const Op *op);
void check_phi(Checker *checker, const Op *op);
void add_hints(Checker *checker, const Op *op);
// A dump may have a hint on every line, and few are shown, so add_hints leaves out their messages.
void word_hint(Checker *checker, const SegmentModel *model, Finding *hint);

// For messages, like check_text.
const char *check_block_name(Checker *checker, const Region *region, uint32_t block);
const char *check_def_name(Checker *checker, const Def *def);

static inline const char *plural(uint32_t count) {
  return count == 1 ? "" : "s";
}
