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

// Its arguments are the children of `directive`. As the first element of an optional group, a
// directive is absent if it reads no token.
typedef struct {
  const char *dialect; // NULL if MLIR offers it to all
  const char *names;   // with a blank between them
  uint32_t least_arguments;
  void (*read)(Parser *p, const FormatElement *directive);
} Directive;

// NULL if there is none, and the operation is then read heuristically.
const OpSyntax *find_syntax(const OpInfo *info);
const Directive *find_directive(const OpInfo *info, Str name);

extern const OpSyntax AFFINE_SYNTAXES[], CORE_SYNTAXES[], GPU_SYNTAXES[], INFERRED_SYNTAXES[],
    LINALG_SYNTAXES[], LLVM_SYNTAXES[], MEMORY_SYNTAXES[], OMP_SYNTAXES[], PATTERN_SYNTAXES[],
    PROGRAM_SYNTAXES[], SCF_SYNTAXES[], SPARSE_SYNTAXES[], SPIRV_SYNTAXES[], TARGET_SYNTAXES[],
    TOSA_SYNTAXES[], TRANSFORM_SYNTAXES[], VECTOR_SYNTAXES[], VENDOR_SYNTAXES[];
extern const Directive ACC_DIRECTIVES[], CORE_DIRECTIVES[], GPU_DIRECTIVES[], LLVM_DIRECTIVES[],
    MEMORY_DIRECTIVES[], OMP_DIRECTIVES[], PATTERN_DIRECTIVES[], PROGRAM_DIRECTIVES[],
    SCF_DIRECTIVES[], SPARSE_DIRECTIVES[], SPIRV_DIRECTIVES[], TARGET_DIRECTIVES[],
    TOSA_DIRECTIVES[], TRANSFORM_DIRECTIVES[], VENDOR_DIRECTIVES[];
