// How an MLIR operation lies in the model. It is the same for the generic and the custom form.
//
//   Op.info     its registry entry, or NULL if no registry knows it
//   Op.code     an MlirForm
//   Op.facts    an MLIR_OPERATION: (size of each result group...) [MLIR_DICTIONARY, TERM_LIST of
//               result types, location if it has one]. The dictionary holds properties and
//               attributes alike, under the names of the generic form, but no segment sizes.
//   Op.defs     the named results, then its symbol. The type of a symbol is the operation's
//               `function_type`, `type` or `global_type`.
//   Op.refs     the operands in declared order, except those passed to successors; then each
//               successor with the operands passed to it; then symbols and aliases. The `role` of
//               an operand is the index of its declared group, and its `type` is what the syntax
//               states or implies, or NULL.
//   Op.regions  in declared order, with an empty one for each that the syntax leaves out
//
// In an operation that is exact, lowering has already checked the syntax, the enum keywords, and
// that the numbers of operands and results fit the declared groups.
#pragma once

#include "ir/model.h"
#include "languages/mlir/terms/terms.h"

typedef enum {
  MLIR_FORM_NONE, // a label, an alias definition or a hidden operation
  // Custom syntax that was read heuristically. With a registry entry its traits hold, but operands,
  // attributes, results and region arguments may be missing or in any order.
  MLIR_FORM_HEURISTIC,
  MLIR_FORM_GENERIC,
  MLIR_FORM_CUSTOM,
} MlirForm;

// The role of a reference that is in no declared operand group.
enum { MLIR_NO_GROUP = 255 };

typedef struct {
  const Ref *items;
  uint32_t count;
} MlirOperands;

typedef struct {
  const Term *const *items;
  uint32_t count;
} MlirTypes;

// Whether its operands, results and attributes are all there.
static inline bool mlir_is_exact(const Op *op) {
  return op->code >= MLIR_FORM_GENERIC && !(op->flags & OP_BROKEN);
}

// Why an operation that the registry knows was read heuristically. Empty if it was not.
static inline Str mlir_fallback_reason(const Op *op) {
  return term_is(op->facts, MLIR_OPERATION) ? op->facts->text : (Str){0};
}

// The operands that are not passed to successors.
MlirOperands mlir_operands(const Op *op);
// Of a group that is spread over several successors, those of the first that has any.
MlirOperands mlir_operand_group(const Op *op, uint32_t group);
// Named or not. These and the attributes may hold aliases.
MlirTypes mlir_results(const Op *op);
MlirTypes mlir_result_group(const Op *op, uint32_t group);
// The name of a result, or of the operation if the result has none.
Span mlir_result_span(const Op *op, uint32_t result);

static inline const Term *mlir_attributes(const Op *op) {
  return term_is(op->facts, MLIR_OPERATION) ? term_child(op->facts, 0) : NULL;
}

static inline bool mlir_has_attribute(const Op *op, const char *name) {
  return mlir_entry(mlir_attributes(op), str_of(name));
}

// NULL if it is absent or not known.
static inline const Term *mlir_attribute(const Op *op, const char *name) {
  return term_child(mlir_entry(mlir_attributes(op), str_of(name)), 0);
}

// The reference that an MLIR_SYMBOL attribute made; of `@a::@b`, that to `@b`. May be NULL.
const Ref *mlir_symbol_reference(const Op *op, const Term *symbol);

static inline Name mlir_symbol_name(Str spelling) {
  return name_in('@', spelling);
}
