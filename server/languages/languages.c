#include "languages/languages.h"

#include "languages/hir/hir.h"
#include "languages/llvm/llvm.h"
#include "languages/mlir/mlir.h"
#include "languages/slang/slang.h"
#include "languages/spirv/spirv.h"

const Language *const LANGUAGES[] = {
    &MLIR_LANGUAGE, &LLVM_LANGUAGE, &SPIRV_LANGUAGE, &HIR_LANGUAGE, &SLANG_LANGUAGE, NULL,
};

const Language *language_with_id(const char *id) {
  for (const Language *const *language = LANGUAGES; *language; language++)
    if (strcmp((*language)->id, id) == 0)
      return *language;
  return NULL;
}

static const Language *language_with_extension(const char *path) {
  const char *dot = strrchr(path, '.');
  for (const Language *const *language = LANGUAGES; dot && *language; language++)
    for (const char *const *extension = (*language)->extensions; *extension; extension++)
      if (str_equal_ignoring_case(str_of(*extension), str_of(dot)))
        return *language;
  return NULL;
}

// FIRRTL also uses `.fir`, and SPICE `.cir`.
static bool has_shared_extension(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (strcasecmp(dot, ".fir") == 0 || strcasecmp(dot, ".cir") == 0);
}

// With a comment, an alias or an operation.
static bool starts_like_mlir(Str text) {
  text = str_trim(str_starts_with(text, "\xef\xbb\xbf") ? str_from(text, 3) : text);
  if (!text.size || str_starts_with(text, "//") || strchr("#!\"", text.data[0]))
    return true;
  Str word = {text.data, 0};
  while (word.size < text.size && (is_letter(text.data[word.size]) || text.data[word.size] == '_'))
    word.size++;
  return str_is(word, "module") || (word.size && str_starts_with(str_from(text, word.size), "."));
}

const Language *language_of_path(const char *path) {
  return has_shared_extension(path) ? NULL : language_with_extension(path);
}

const Language *language_of_file(const char *path, Str text) {
  return has_shared_extension(path) && !starts_like_mlir(text) ? NULL
                                                               : language_with_extension(path);
}
