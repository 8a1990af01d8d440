// The operation that is being checked, and what rules ask about it. Types and attributes come
// resolved, and are NULL if they are absent or not known.
#pragma once

#include "languages/mlir/parse/operation.h"
#include "languages/mlir/registry/registry.h"
#include "verify/checker.h"

typedef struct OpCheck {
  Checker *checker;
  const Op *op;
  const OpInfo *info;
  bool failed; // one error is enough: later reports are dropped
  // A name that a rule asked for and the operation does not declare. It is taken as absent; the
  // tests fail on it.
  const char *undeclared;
} OpCheck;

// Returns whether the report was made.
bool op_check_report(OpCheck *check, const DiagnosticKind *kind, Span span, const char *format, ...)
    PRINTF_LIKE(4);
// Reports a broken rule on the operation's name.
#define REJECT(check, ...)                                                                         \
  op_check_report(check, DIAG_OPERATION_RULE, (check)->op->name, __VA_ARGS__)
// Reports types that do not fit, also on the name.
#define REJECT_TYPES(check, ...)                                                                   \
  op_check_report(check, DIAG_TYPE_CONSTRAINT, (check)->op->name, __VA_ARGS__)
// For "%u thing%s".
#define COUNTED(count) (unsigned)(count), (count) == 1 ? "" : "s"

const char *op_check_show(OpCheck *check, const Term *term);
const Term *resolved(OpCheck *check, const Term *term);

// The type that a use states, or else that of its value.
const Term *type_of(OpCheck *check, const Ref *operand);
// Whether the operation has an operand group or attribute of that name in its description.
bool declares(const OpCheck *check, const char *name);
MlirOperands operands_named(OpCheck *check, const char *group);
const Term *operand_type(OpCheck *check, uint32_t index);
// Of the first in the group.
const Term *type_named(OpCheck *check, const char *group);
const Term *result_type(OpCheck *check, uint32_t index);
const Term *attribute_named(OpCheck *check, const char *name);
// NULL unless it is a term of that kind.
const Term *attribute_of_kind(OpCheck *check, const char *name, unsigned kind);
// The name of an attribute's case, however it is written. Empty if it is absent or not known.
Str case_named(OpCheck *check, const char *name);
// Where the attribute's name is written, or else the operation's.
Span attribute_span(const OpCheck *check, Str name);

// The operation that defines the symbol which an attribute names, if that is sure and understood.
const Op *symbol_target(OpCheck *check, const char *attribute, Span *span);

// A list of types that is gathered to be compared. It lasts until the next update.
typedef struct {
  const Term **items;
  uint32_t count;
} Types;

Types types_new(OpCheck *check, uint32_t capacity);
Types types_of(OpCheck *check, MlirOperands operands);
Types types_of_results(OpCheck *check, const Op *op);
Types types_of_list(const Term *list);
// Those of a region's entry block.
Types types_of_arguments(OpCheck *check, const Region *region);

// Holds operands to the types that `wanting`, a phrase such as "the function returns", asks for.
// Returns whether they surely do not fit.
bool expect_operands(OpCheck *check, const DiagnosticKind *kind, MlirOperands operands,
                     Types wanted, const char *wanting);
// The same for the arguments of the entry block of one of its regions, if that has a block.
void expect_arguments(OpCheck *check, uint32_t region, Types wanted);
// Reports unless there are `wanted` operands in the group. `reason` completes "one for each".
void expect_count(OpCheck *check, const char *group, int64_t wanted, const char *reason);
// Reports if the types surely differ. `what` starts the message.
void expect_type(OpCheck *check, Span span, const char *what, const Term *type, const Term *wanted);

// Reports unless an integer attribute is a dimension of `type`. Returns it, or -1.
int expect_dimension(OpCheck *check, const char *attribute, const Term *type);

// Whether both are ranked, and differ in rank or in a static size.
bool shapes_conflict(const Term *a, const Term *b);
bool sizes_conflict(int64_t a, int64_t b);
// MLIR_DYNAMIC if either is, or on overflow. A product with 0 is 0.
int64_t size_sum(int64_t a, int64_t b);
int64_t size_product(int64_t a, int64_t b);
// -1 if the type has no rank.
int dynamic_size_count(const Term *type);
// Room for numbers, which lasts while the operation is checked.
int64_t *numbers_new(OpCheck *check, uint32_t count);
// Whether the numbers differ from each other, and are from 0 to `rank` - 1.
bool are_dimensions(const int64_t *numbers, uint32_t count, uint32_t rank);
// Whether the numbers are each of 0 to count - 1 once.
bool is_permutation(const int64_t *numbers, uint32_t count);
