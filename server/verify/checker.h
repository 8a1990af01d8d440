// What a check of one operation works with.
//
// The shared checks already cover, from the model's flags: undefined and redefined names, their
// kinds and order, result numbers, a use's stated type against its definition's, dominance and
// isolation, terminators, successor arguments and phis. A language adds the rest.
//
// An operation is checked again only when something that it may read has changed. Language.check
// may read, and nothing else:
//  - the operation, its text, and its ancestors with their own defs, refs and facts: up to the
//    nearest that is isolated, or all of them if it names a symbol;
//  - of a definition that it refers to: kind, type, count and flags, and the code, info, facts and
//    flags of the defining operation;
//  - its significant neighbours, and the operations directly in its own regions: their own fields,
//    but not what their references resolve to. Walking a whole region makes every edit in it slow;
//  - aliases and global definitions, through check_resolve, check_global and check_alias.
// Language.check_flow may also read the Flow of the regions around it, the blocks of the
// definitions that it refers to, and the exceptional operations of its region (Op.is_exceptional).
// A message must not hold a line number. Checks run on several threads at once. Builds with
// assertions enforce this rule: see ir/read_rule.h.
#pragma once

#include "analysis/analysis.h"
#include "verify/catalogue.h"

Analysis *check_analysis(const Checker *checker);
// For terms that a check builds to compare with. They last while the operation is checked.
TermPool *check_terms(Checker *checker);

// `span` is in the text of the operation that is being checked.
void check_report(Checker *checker, const DiagnosticKind *kind, Span span, const char *format, ...)
    PRINTF_LIKE(4);
// Gives the last report a related place in `op`. `note` is a literal.
void check_relate(Checker *checker, const Op *op, Span span, const char *note);
// Whether the operation has an error already. One cause should give one error.
bool check_has_error(const Checker *checker);

const Term *check_resolve(Checker *checker, const Term *term);
// The resolved type that the target of `ref` was defined with, or NULL.
const Term *check_defined_type(Checker *checker, const Ref *ref);
// The only definition of `name` at the top level or with DEF_GLOBAL, or NULL.
const Def *check_global(Checker *checker, Name name);
// The definitions of an alias, or NULL. A change of what check_global found queues all operations
// that read any global. A change of this queues only the segment models that may have asked for it.
const Binding *check_alias(Checker *checker, Name name);

// Dumps repeat themselves. `key` sums up all that a costly rule reads, so that the rule can be left
// out once it has held. Most keys are forgotten again.
bool check_is_known_valid(const Checker *checker, uint64_t key);
void check_note_valid(Checker *checker, uint64_t key);

// For messages; cut short if long. The strings last while the operation is checked.
const char *check_format(Checker *checker, const char *format, ...) PRINTF_LIKE(2);
const char *check_show(Checker *checker, const Term *term);
const char *check_text(Checker *checker, const Op *op, Span span);
