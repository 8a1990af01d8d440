// What the rules about a whole module work with, such as those that follow its call graph.
//
// Language.check_module runs for each root after the checks of single operations, each time that
// diagnostics are wanted, and may read anything. To stay quick it divides the module into parts,
// and remembers what it found in each under a key that is made of the stamps of all that it read.
// It does not run while a name is defined twice, since any part may then depend on any other.
#pragma once

#include "verify/checker.h"

// Whether lowering or a check of the operation itself has found an error.
bool op_has_error(const Op *op);

// A stamp differs once the text or the errors of the segment have changed. While it is the same,
// pointers to the segment's operations hold.
uint64_t segment_stamp(const SegmentModel *model);
// The same for an operation and what stands directly in its regions.
uint64_t op_stamp(const Op *op);

// What was remembered under `key`, or NULL. It is forgotten if a whole run does not ask for it.
void *module_recall(Checker *checker, uint64_t key);
void module_remember(Checker *checker, uint64_t key, void *part, void (*free_part)(void *part));

// `span` is in the text of `op`. `related` may be
// NULL.
void module_report(Checker *checker, const Op *op, const DiagnosticKind *kind, Span span,
                   const char *message, const Def *related);
