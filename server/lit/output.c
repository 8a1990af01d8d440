#include "lit/output.h"

#include "languages/languages.h"
#include "lit/words.h"

const Language *language_of_output(Str output) {
  static const struct {
    const char *start, *language;
  } FIRST_WORDS[] = {
      {"; ModuleID = ", "llvm"}, {"define ", "llvm"},
      {"declare ", "llvm"},      {"; SPIR-V", "spirv"},
      {"module ", "mlir"},       {"builtin.module ", "mlir"},
      {"func.func ", "mlir"},    {"\"builtin.module\"", "mlir"},
  };
  while (output.size > 0) {
    Str line = take_until(&output, '\n');
    EACH (entry, FIRST_WORDS, COUNT_OF(FIRST_WORDS))
      if (str_starts_with(line, entry->start) && !str_starts_with(line, "module asm"))
        return language_with_id(entry->language);
  }
  return NULL;
}
