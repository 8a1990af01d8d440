// The search for the fixes of one diagnostic, and the parts that the fix_*.c files add to it. They
// only propose: fixes.c tries what they come up with.
#pragma once

#include "features/fixes.h"
#include "features/scope.h"
#include "features/subject.h"
#include "ir/statement_edits.h"

typedef struct {
  const Document *document;
  Analysis *analysis;
  const Language *language;
  const Rewriter *rewriter; // never NULL
  const Text *text;
  const Diagnostic *diagnostic; // NULL for a refactoring
  Problem problem;              // the same
  Cursor cursor;                // at the start of the diagnostic
  Arena *arena;
  Map new_names; // of the values that its fixes define
  Fixes *out;
} Fixer;

// Adds a fix with one edit.
void fixer_propose(Fixer *fixer, Edit edit, const char *title);
// Adds a fix that takes `edits`. Those at one offset keep their order.
void fixer_propose_all(Fixer *fixer, Edits edits, const char *title);

// As a reference to it is written.
const char *fixer_def_text(const Fixer *fixer, const Def *def);
// These two take in the result number, as in `%r#1`.
const char *fixer_ref_text(const Fixer *fixer, const Op *op, const Ref *ref);
Edit fixer_replacing_ref(const Fixer *fixer, const Op *op, const Ref *ref, const char *name);
// NULL if the type is not wholly known, or is too long to print.
const char *fixer_type_text(const Fixer *fixer, const Op *op, const Term *type);

// A value with a free name such as `%like_role`. The name is NULL if there is none.
NewValue fixer_new_value(Fixer *fixer, const Def *like, const char *role, const char *type);
// An undefined value, or NULL. If that takes a statement, it is added above `before`.
const char *fixer_placeholder(Fixer *fixer, const Def *like, const char *type, const Op *before,
                              Edits *out);

// The operation above which a statement is the last of its block, or the last before a use. NULL if
// there is no such place.
const Op *place_at_end(const Region *region, uint32_t block);
const Op *place_before_use(Analysis *analysis, const Op *op, const Ref *ref);

// Removes the statement that marks a value, or the value from a list of marked ones.
Edit edit_removing_mark(const Text *text, const Use *use);
// Removes the lists of uses that no longer hold once these operations have gone or changed.
void drop_use_lists(const Fixer *fixer, const Region *region, const Op *const *changed,
                    uint32_t count, Edits *out);

// fix_name.c
void fix_undefined_name(Fixer *fixer);
// As a last resort, proposes other values of the type that the use states.
void propose_other_values(Fixer *fixer);
// How many slips of the finger a word may have, and how many lie between two, up to `limit + 1`.
unsigned most_typos(Str word);
unsigned typo_distance(Str a, Str b, unsigned limit);
// fix_spelling.c
void fix_spelling(Fixer *fixer);
// fix_type.c
void fix_stated_type(Fixer *fixer);
// Where the statement writes the type of `ref`. Empty if it does not, or for other values too.
Span find_stated_type(const Fixer *fixer, const Op *op, const Ref *ref);
// fix_cast.c
void fix_by_cast(Fixer *fixer);
void fix_passed_value(Fixer *fixer);
// fix_phi.c
void fix_missing_entries(Fixer *fixer);
void fix_trivial_phi(Fixer *fixer);
// fix_missing.c
void fix_missing_function(Fixer *fixer);
void fix_missing_block(Fixer *fixer);
// fix_expected.c
void fix_by_expecting(Fixer *fixer);
// fix_dead.c
void fix_unused_value(Fixer *fixer);
void fix_unreachable_block(Fixer *fixer);
// fix_dominance.c
void fix_dominance(Fixer *fixer);
void fix_enclosed_value(Fixer *fixer);
// fix_move.c and fix_thread.c. `uses` are those that the definition does not reach.
void propose_moves(Fixer *fixer, const Def *def, const Uses *uses);
void propose_threading(Fixer *fixer, const Def *def, const Uses *uses);
