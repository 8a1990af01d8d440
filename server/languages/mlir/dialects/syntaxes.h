// The syntaxes that MLIR writes in C++: whole operations, and the custom directives of formats.
// Each file here has a table of either or both, which ends with a zeroed entry and is listed in
// syntaxes.c. parse/op_parser.h has what they are written with.
#pragma once

#include "languages/mlir/parse/op_parser.h"

typedef struct {
  // It is used instead of any format. `dialect.*` stands for those operations of the dialect that
  // have a parser in C++ and no entry of their own.
  const char *operation;
  void (*read)(Parser *p);
} OpSyntax;

// As the first element of an optional group, a directive is absent if it reads no token.
typedef struct {
  const char *dialect; // NULL if MLIR offers it to all
  const char *name;
  uint32_t least_arguments;
  void (*read)(Parser *p, const FormatElement *arguments, uint32_t count);
} Directive;

// NULL if there is none, and the operation is then read by its shape.
const OpSyntax *find_syntax(const OpInfo *info);
const Directive *find_directive(const OpInfo *info, Str name);

extern const OpSyntax CORE_SYNTAXES[];
extern const Directive CORE_DIRECTIVES[];

// `[%a, 4, [8]]`, with other brackets too: the values go to `group` and the constants to the dense
// array that is returned, which has MLIR_DYNAMIC for each value. `scalable`, a dense array of the
// marks that inner brackets make, and `types`, of `%a : type`, may be NULL if these are not
// allowed.
const Term *read_index_list(Parser *p, Group group, unsigned open, unsigned close,
                            const Term **scalable, const Term **types);
