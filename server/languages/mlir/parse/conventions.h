// Most parsers in C++ write their types in one of a few ways. With the operands and results that an
// operation declares, the counts mostly leave just one reading.
#pragma once

#include "languages/mlir/parse/draft.h"

// Lists of types: `A, B`, `A, B -> C`, `(A, B) -> (C, D)`, `A to B` or `-> C`.
typedef struct {
  const Term *inputs;  // NULL in the last form
  const Term *outputs; // NULL in the first
} WrittenTypes;

// The values that the types may be meant for. Groups are sets of bits.
typedef struct {
  uint64_t operand_groups, result_groups;
  uint32_t operand_count, result_count;
} TypedValues;

// A zeroed one tells nothing.
typedef struct {
  const Term *operands, *results; // lists with a type for each value
  const Term *shared;             // or else one type, for all values of these groups
  uint64_t sharing_operands, sharing_results;
} TypeReading;

static inline uint64_t group_bit(uint32_t group) {
  return (uint64_t)1 << group;
}

// After a `:` or at a `->`. If the text is no such thing, it reads nothing and returns false.
bool try_written_types(Parser *p, WrittenTypes *written);
TypeReading read_by_convention(const OpInfo *info, WrittenTypes written, TypedValues values);

// `T`, or a result that is tied to an operand: `%a as T`, or `%a` if it has that operand's type.
// `inputs` are the types that have been written for the operands and not yet given to them, or
// NULL.
const Term *parse_tied_type(Parser *p, const Term *inputs);

// For an operation that is read heuristically: gives types to the first `operand_count` operands,
// other than those that are assigned to or have one, and to the results.
void apply_conventions(Parser *p, WrittenTypes written, uint32_t operand_count);
