// What an operation has in C, where MLIR has it in C++. Each file of dialects/ fills such tables,
// and the registry binds every operation to its entry once, when the dialect is loaded.
#pragma once

#include <stdint.h>

struct FormatElement; // registry/registry.h
struct Parser;        // parse/op_parser.h
struct OpCheck;       // checks/op_check.h

// Exceptions to what shared code does with an operation.
enum {
  QUIRK_OWN_ARGUMENTS = 1 << 0, // a function whose body takes other arguments than its type has
  QUIRK_OWN_YIELD = 1 << 1,     // what its regions yield is not its results
  QUIRK_GIVES_RESULTS = 1 << 2, // a terminator that must be written if its parent has results
  QUIRK_WRITTEN_TERMINATOR = 1 << 3, // a missing terminator is reported on it, as MLIR does
  QUIRK_IMPLIED_TERMINATOR = 1 << 4, // its syntax adds a terminator even if that has operands
  QUIRK_LATER_SYNTAX = 1 << 5,       // its directives also take the form of a later release
};

// All but `names` may be left out.
typedef struct {
  // With a blank between any two. `dialect.*` fills in what the other entries leave out: its reader
  // serves the operations that have a parser in C++, and its rule serves all.
  const char *names;
  void (*read)(struct Parser *p); // what follows the name, instead of any format
  void (*check)(struct OpCheck *check);
  const char *snippet; // what completion writes after the name, if there is no format
  const char *pattern; // for a rule that serves several operations, in a notation of its own
  unsigned quirks;
} OpHooks;

// The arguments are the children of `directive`. As the first element of an optional group, a
// directive is absent if it reads no token.
typedef struct {
  const char *names; // with a blank between any two
  uint32_t least_arguments;
  void (*read)(struct Parser *p, const struct FormatElement *directive);
} Directive;

// A table may be NULL, and ends with a zeroed entry.
typedef struct {
  const char *name;
  const OpHooks *ops;
  const Directive *directives;
} DialectHooks;

// These are in dialects/dialects.c. The first ends with NULL; the second serves every dialect.
extern const DialectHooks *const DIALECT_HOOKS[];
extern const Directive COMMON_DIRECTIVES[];
