// An operation while it is being read, and the steps that lower.c takes it through.
#pragma once

#include "languages/mlir/parse/op_parser.h"

typedef struct {
  Name name;
  const Term *type;
  Span span;
  uint64_t order;     // while sorting
  uint32_t successor; // counted from 1; 0 if it is passed to none
  uint16_t result, flags;
  Group group;
  bool is_assigned; // it is the `%a` of `%a = %b`, in an operation that is read heuristically
} DraftOperand;

// A result group, a region argument, a successor or the symbol.
typedef struct {
  Name name;
  const Term *type;
  Span span;
  uint16_t count, flags;
} DraftName;

typedef struct {
  Span inner;
  uint32_t first_argument, argument_end;
  Group group;
  bool empty;
} DraftRegion;

typedef struct {
  const Term *list; // NULL if they are not stated
  Span span;
  bool is_shared; // the list has one type, for all values
} DraftTypes;

typedef struct {
  DraftTypes *slot;
  const Term *type;
} RepeatedType;

enum { ACCEPTED_TYPE_COUNT = 64 };

typedef struct OpDraft {
  const OpInfo *info;
  MlirForm form;
  const char *fallback_reason; // why the form is MLIR_FORM_HEURISTIC; may be NULL
  Span name;
  uint32_t indent;
  bool broken, implies_results;
  bool is_new; // it, or a clause of it, looks like that of another version of MLIR, and no slip
  DraftName symbol;
  const Term *location;
  VEC(DraftName) results, arguments, successors;
  VEC(DraftOperand) operands;
  VEC(DraftRegion) regions;
  VEC(const Term *) entries;
  // The arguments before this are those of every region, and not just of the first.
  uint32_t shared_arguments;
  // By group, and then for all at once. Those of operands wait here until all operands are read.
  DraftTypes operand_types[OP_MOST_PARTS + 1], result_types[OP_MOST_PARTS + 1];
  uint64_t accepted_types[ACCEPTED_TYPE_COUNT]; // see forget_unfit_types
  // While a `repeat` is being read, types wait here.
  VEC(RepeatedType) repeated_types;
  uint32_t repeat_depth;
  // Set by infer_draft_types.
  const Term *all_results;
  int64_t result_sizes[OP_MOST_PARTS];
  uint32_t result_group_count;
  bool results_written;
} OpDraft;

static inline DraftTypes *draft_types(DraftTypes *slots, Group group) {
  return &slots[group == ALL_GROUPS ? OP_MOST_PARTS : group];
}

// Forgets all that follows the name.
void restart_draft(Parser *p, const OpInfo *info, MlirForm form);
void draft_attribute(Parser *p, Str name, const Term *value);
const Term *draft_entry(const Parser *p, Str name);
// Takes the next token as the symbol that the operation defines.
void draft_symbol(Parser *p);
void fail_type_count(Parser *p, Span span, uint32_t operands, uint32_t types);
// By successor or by group, and otherwise as they are.
void sort_operands(OpDraft *draft, bool by_successor);

void read_generic(Parser *p);
void read_format(Parser *p);
bool at_declared_attribute(Parser *p, const AttrInfo *attribute);
// Whether it was there, which it must be if it is `required`.
bool read_declared_attribute(Parser *p, const AttrInfo *attribute, bool required);
// An operation that is broken cannot fail at this, and an unknown one only at an unclosed string.
// Without `takes_first`, it may read nothing.
void read_heuristically(Parser *p, bool takes_first);
// Whether the next tokens surely start an operation, a label or an alias definition.
bool at_statement(Parser *p);
// Whether they were meant as a label, going by their place left of the operation.
bool at_outdented_label(const Parser *p);
// Whether they were meant as the results of an operation.
bool at_damaged_results(const Parser *p);

// Splits, counts and infers. It may fail.
void infer_draft_types(Parser *p);
// Fills the operation that was started last.
void commit_draft(Parser *p, Op *op);
void commit_mentions(Parser *p);
