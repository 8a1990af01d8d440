// When the edges of an operation are taken. That follows from the names that its definition gives
// its successors, so it also holds for imported dialects.

#include "analysis/aliases.h"
#include "languages/common/edge_labels.h"
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/parse/operation.h"
#include "languages/mlir/registry/registry.h"

#include <ctype.h>
#include <inttypes.h>

// `trueDest` and `defaultDestination` become `true` and `default`.
static const char *successor_label(Str name, Arena *arena) {
  static const char *const SUFFIXES[] = {"Dest",       "Destination", "Target",       "Successor",
                                         "Block",      "_dest",       "_destination", "_target",
                                         "_successor", "_block"};
  EACH (suffix, SUFFIXES, COUNT_OF(SUFFIXES)) {
    if (str_ends_with(name, *suffix)) {
      name.size -= strlen(*suffix);
      break;
    }
  }
  return name.size ? arena_string(arena, name) : NULL;
}

// From `, 7:`.
static const char *written_case(const Op *op, const Ref *edge, Arena *arena) {
  Str text = text_before_edge(op, edge, arena);
  if (!str_ends_with(text, ":"))
    return NULL;
  text = str_trim((Str){text.data, text.size - 1});
  size_t start = text.size;
  while (start > 0 && (isalnum((unsigned char)text.data[start - 1]) || text.data[start - 1] == '-'))
    start--;
  return start < text.size ? arena_string(arena, str_from(text, start)) : NULL;
}

static const char *stored_case(Analysis *analysis, const Op *op, uint32_t index, Arena *arena) {
  static const char *const ATTRIBUTES[] = {"case_values", "caseValues", "literals"};
  EACH (name, ATTRIBUTES, COUNT_OF(ATTRIBUTES)) {
    const Term *values = analysis_resolve(analysis, op, mlir_attribute(op, *name));
    if ((term_is(values, MLIR_DENSE) || term_is(values, MLIR_DENSE_ARRAY)) &&
        index < values->number_count)
      return arena_format(arena, "%" PRId64, values->numbers[index]);
  }
  return NULL;
}

const char *mlir_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena) {
  const OpInfo *info = op->info;
  if (!info || !mlir_is_exact(op) || info->successor_count < 2)
    return NULL;
  uint32_t last = info->successor_count - 1;
  const SuccessorInfo *successor = &info->successors[index < last ? index : last];
  if (!successor->variadic)
    return successor_label(successor->name, arena);
  const char *written = op->code == MLIR_FORM_CUSTOM ? written_case(op, edge, arena) : NULL;
  return written || index < last ? written : stored_case(analysis, op, index - last, arena);
}
