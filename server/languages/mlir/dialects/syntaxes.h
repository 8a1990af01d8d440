// The syntaxes that MLIR writes in C++: whole operations, and the custom directives of formats.
// Each file here has a table of either or both, which ends with a zeroed entry and is listed in
// syntaxes.c. They are written with parse/op_parser.h and phrases.h.
#pragma once

#include "languages/mlir/parse/op_parser.h"

typedef struct {
  // Names with a blank between them. The syntax is used instead of any format. `dialect.*` stands
  // for those operations of the dialect that have a parser in C++ and no entry of their own.
  const char *operations;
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

extern const OpSyntax AFFINE_SYNTAXES[], CORE_SYNTAXES[], GPU_SYNTAXES[], LINALG_SYNTAXES[],
    LLVM_SYNTAXES[], MEMORY_SYNTAXES[], SCF_SYNTAXES[], TOSA_SYNTAXES[], VECTOR_SYNTAXES[];
extern const Directive CORE_DIRECTIVES[], GPU_DIRECTIVES[], LLVM_DIRECTIVES[], MEMORY_DIRECTIVES[],
    SCF_DIRECTIVES[], TOSA_DIRECTIVES[];
