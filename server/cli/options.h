// Reads a command's arguments by a table of its options:
//
//   const Option options[] = {option_flag("--json", &json), option_text("-o", "a file", &output)};
//   if (!options_read("check", options, COUNT_OF(options), argv, &files))
//     return EXIT_TROUBLE;
//
// A value is written `--name VALUE` or `--name=VALUE`, and after a single letter also `-IVALUE`.
// Options and operands come in any order. `-` is an operand, and so is everything after `--`.
#pragma once

#include "ir/language.h"
#include "workspace/settings.h"

typedef struct Option Option;

// Stores `value`, which is NULL for a flag. If it is not valid, prints why and returns false.
typedef bool OptionReader(const Option *option, const char *value);

struct Option {
  const char *name;
  const char *needs; // as in "--dialect needs a file"; NULL for a flag
  OptionReader *read;
  void *target;
  const char *const *choices;
};

typedef VEC(const char *) Operands; // borrowed from argv

Option option_flag(const char *name, bool *given);
// The last value counts.
Option option_text(const char *name, const char *needs, const char **text);
// Can be repeated. The caller frees the list, also after a failure.
Option option_list(const char *name, const char *needs, Strings *list);
// A number from 1.
Option option_number(const char *name, uint32_t *number);
// One of `choices`, which end with NULL, stored as its index.
Option option_choice(const char *name, const char *const *choices, unsigned *index);
// `--language ID`.
Option option_language(const Language **language);

// Prints what the option needs, as a usage error. Returns false.
bool option_refuse(const Option *option);

// Reads from argv[1] up to its NULL. On a mistake it prints a usage error, which names `command`
// unless that is NULL, and returns false. The caller frees `operands` either way.
bool options_read(const char *command, const Option *options, size_t count, char **argv,
                  Operands *operands);
