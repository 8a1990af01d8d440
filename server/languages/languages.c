#include "languages/languages.h"

#include "languages/hir/hir.h"
#include "languages/llvm/llvm.h"
#include "languages/mlir/mlir.h"
#include "languages/slang/slang.h"
#include "languages/spirv/spirv.h"

#include <strings.h>

const Language *const LANGUAGES[] = {
    &MLIR_LANGUAGE, &LLVM_LANGUAGE, &SPIRV_LANGUAGE, &HIR_LANGUAGE, &SLANG_LANGUAGE, NULL,
};

const Language *language_with_id(const char *id) {
  for (const Language *const *language = LANGUAGES; *language; language++)
    if (strcmp((*language)->id, id) == 0)
      return *language;
  return NULL;
}

const Language *language_of_path(const char *path) {
  const char *dot = strrchr(path, '.');
  for (const Language *const *language = LANGUAGES; dot && *language; language++)
    for (const char *const *extension = (*language)->extensions; *extension; extension++)
      if (strcasecmp(*extension, dot) == 0)
        return *language;
  return NULL;
}
