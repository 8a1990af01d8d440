#include "cli/options.h"

#include "cli/commands.h"
#include "cli/input.h"

bool option_refuse(const Option *option) {
  Buffer needs = {0};
  if (!option->choices)
    buffer_add_string(&needs, option->needs);
  for (const char *const *choice = option->choices; choice && *choice; choice++) {
    if (choice != option->choices)
      buffer_add_string(&needs, choice[1] ? ", " : " or ");
    buffer_add_string(&needs, *choice);
  }
  usage_error("%s needs %s", option->name, needs.data);
  buffer_free(&needs);
  return false;
}

static bool read_flag(const Option *option, const char *value) {
  (void)value;
  *(bool *)option->target = true;
  return true;
}

static bool read_text(const Option *option, const char *value) {
  *(const char **)option->target = value;
  return true;
}

static bool read_list(const Option *option, const char *value) {
  Strings *list = option->target;
  vec_push(list, xstrdup(value));
  return true;
}

static bool read_number(const Option *option, const char *value) {
  char *end = NULL;
  long long number = strtoll(value, &end, 10);
  if (number < 1 || number > UINT32_MAX || *end)
    return option_refuse(option);
  *(uint32_t *)option->target = (uint32_t)number;
  return true;
}

static bool read_choice(const Option *option, const char *value) {
  for (unsigned i = 0; option->choices[i]; i++) {
    if (strcmp(value, option->choices[i]) == 0) {
      *(unsigned *)option->target = i;
      return true;
    }
  }
  return option_refuse(option);
}

static bool read_language(const Option *option, const char *value) {
  const Language **language = option->target;
  *language = input_language(value);
  return *language != NULL;
}

Option option_flag(const char *name, bool *given) {
  return (Option){name, NULL, read_flag, given, NULL};
}

Option option_text(const char *name, const char *needs, const char **text) {
  return (Option){name, needs, read_text, text, NULL};
}

Option option_list(const char *name, const char *needs, Strings *list) {
  return (Option){name, needs, read_list, list, NULL};
}

Option option_number(const char *name, uint32_t *number) {
  return (Option){name, "a number from 1", read_number, number, NULL};
}

Option option_choice(const char *name, const char *const *choices, unsigned *index) {
  return (Option){name, "a choice", read_choice, index, choices};
}

Option option_language(const Language **language) {
  return (Option){"--language", "a language id", read_language, language, NULL};
}

// Whether `argument` names the option. `joined` is set if the argument also holds the value.
static bool matches(const Option *option, const char *argument, const char **joined) {
  if (!str_starts_with(str_of(argument), option->name))
    return false;
  const char *rest = argument + strlen(option->name);
  if (*rest == '\0')
    return true;
  bool is_letter = option->name[1] != '-';
  if (!option->needs || (*rest != '=' && !is_letter))
    return false;
  *joined = *rest == '=' ? rest + 1 : rest;
  return true;
}

// Returns how many arguments the option took, or 0 after a mistake.
static int read_option(const char *command, const Option *options, size_t count, char **arguments) {
  EACH (option, options, count) {
    const char *joined = NULL;
    if (!matches(option, arguments[0], &joined))
      continue;
    if (joined || !option->needs)
      return option->read(option, joined) ? 1 : 0;
    bool valid = arguments[1] ? option->read(option, arguments[1]) : option_refuse(option);
    return valid ? 2 : 0;
  }
  if (command)
    usage_error("%s has no option '%s'", command, arguments[0]);
  else
    usage_error("unknown option '%s'", arguments[0]);
  return 0;
}

bool options_read(const char *command, const Option *options, size_t count, char **argv,
                  Operands *operands) {
  bool only_operands = false;
  for (char **next = argv + 1; *next;) {
    const char *argument = *next;
    int taken = 1;
    if (only_operands || argument[0] != '-' || argument[1] == '\0')
      vec_push(operands, argument);
    else if (strcmp(argument, "--") == 0)
      only_operands = true;
    else
      taken = read_option(command, options, count, next);
    if (taken == 0)
      return false;
    next += taken;
  }
  return true;
}
