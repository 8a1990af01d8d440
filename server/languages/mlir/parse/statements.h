// What the lowering of operations shares with that of the other statements.
#pragma once

#include "languages/mlir/parse/draft.h"

// Operations are found by their names over and over.
typedef struct {
  Str name;
  const OpInfo *info;
  void (*read)(Parser *p);
} KnownName;

enum { NAME_CACHE_SIZE = 64 };

typedef struct {
  Parser parser;
  OpDraft draft;
  KnownName names[NAME_CACHE_SIZE];
} Lowering;

void lower_operation(Lowering *lowering);
// Whether another version of the operation would explain the failure. `ahead` is after its name.
bool fails_at_new_clause(Parser *p, Lexer ahead, Failure failure, const OpInfo *info);
// Whether the name of an unknown operation is that of a known one with a slip of the fingers, such
// as no other version would give to an operation.
bool is_mistyped(Str name, Str known);
// Does nothing if there is none, or if a missing `}` is to blame.
void report_failure(Parser *p, Failure failure);
// Passes at least one token.
void skip_line(Parser *p);
