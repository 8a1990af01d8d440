// Chooses an llvm-tblgen and MLIR headers that it can read, and runs it.
#pragma once

#include "cli/import/survey.h"

typedef struct {
  char *program, *headers;
} TableGen;

// What the user has asked for. Any of it may be NULL or empty.
typedef struct {
  const char *program, *toolchain;
  const Strings *include_folders;
} TableGenWishes;

// Prefers the user's wishes, then the project's own, then the system's. If nothing fits, it returns
// false and says why in `problem`.
bool tablegen_choose(const TableGenWishes *wishes, const Survey *survey, TableGen *chosen,
                     Buffer *problem);
void tablegen_free(TableGen *tablegen);

typedef enum { TABLEGEN_DONE, TABLEGEN_REFUSED, TABLEGEN_NOT_STARTED } TableGenOutcome;

// Puts the records of the file at `path` into `output`, or else what went wrong.
TableGenOutcome tablegen_dump(const TableGen *tablegen, const Strings *include_folders,
                              const char *path, Buffer *output);
// The line with the first error in what went wrong.
Str tablegen_first_error(Str messages);
