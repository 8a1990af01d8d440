// How a language spells the statements that quick fixes add. The features decide what to add and
// where. Strings are static or in the arena; a hook that has no way to write its part returns NULL
// or false, and any member may be NULL.
#pragma once

#include "ir/repair.h"
#include "text/text.h"

typedef struct Analysis Analysis; // analysis/analysis.h

// A value that a fix defines.
typedef struct {
  Arena *arena;
  const Text *text;
  const Op *user;          // the operation that the fix is for
  const char *name, *type; // as they are written
} NewValue;

// What control brings along one edge.
typedef struct {
  const char *value, *block;
} PhiEntry;

// The first and last lines of a block that control is not meant to reach yet.
typedef struct {
  const char *label, *terminator;
  const char *closer; // may be NULL
} NewBlock;

// A value that leaves its region as a new result of the operation around it.
typedef struct {
  NewValue result;
  const Region *region;
  const char *value;
  const char *placeholder; // for the ways that do not run the region
  const char *spare_name;  // for an argument of the region, if it needs one
} Yielding;

enum { MOST_CASTS = 2 };

typedef struct Rewriter {
  // Parts of the names of pure operations that are undefined for some operands, up to a NULL. They
  // must stay under the conditions that guard them.
  const char *const *guarded;

  // The literal for an undefined value, or else the statement that defines one.
  const char *undefined;
  const char *(*write_undefined)(const NewValue *value);

  // A language has phis, or else block arguments.
  const char *(*write_phi)(const NewValue *phi, const PhiEntry *entries, uint32_t count);
  bool (*add_block_argument)(const NewValue *argument, const Op *label, Edits *out);
  bool (*pass_argument)(const NewValue *passed, const Op *branch, const Ref *edge, Edits *out);
  bool (*yield)(const Yielding *yielding, Edits *out);

  // The resolved type that a return or a call must pass for `operand`, by the function's signature.
  const Term *(*signature_type)(Analysis *analysis, const Op *op, const Ref *operand);
  // Whether an operand may be given another type, as far as rules go that the model does not know.
  bool (*may_retype)(const Op *user, const Term *from, const Term *to);
  // Names the operations that convert between two resolved types, the likeliest first.
  void (*find_casts)(const Op *user, const Term *from, const Term *to, const char **casts);
  const char *(*write_cast)(const NewValue *result, const char *cast, const char *value,
                            const char *value_type);

  // `name` is the undefined one that `call` or `edge` has.
  const char *(*write_declaration)(Analysis *analysis, const Op *call, const char *name,
                                   Arena *arena);
  bool (*write_block)(const Op *branch, const Ref *edge, const char *name, Arena *arena,
                      NewBlock *block);

  // Whether the statement lists the uses of a value, and so is wrong once one comes or goes.
  bool (*lists_uses)(const Op *op);
  // Of a statement that only marks a value: whether the program needs that mark on whatever takes
  // the value's place.
  bool (*mark_matters)(const Op *op);
} Rewriter;
