#include "lit/regex.h"

#include "lit/words.h"

enum { MOST_REPEATS = 255 };

static bool is_decimal(char c) {
  return isdigit((unsigned char)c);
}

static bool starts_bound(Str rest) {
  return rest.size > 1 && rest.data[0] == '{' && is_decimal(rest.data[1]);
}

static bool starts_repetition(Str rest) {
  return starts_bound(rest) || (rest.size > 0 && *rest.data && strchr("*+?", *rest.data));
}

static unsigned take_count(Str *rest) {
  Str digits = take_while(rest, is_decimal);
  unsigned count = 0;
  for (size_t i = 0; i < digits.size && count <= MOST_REPEATS; i++)
    count = count * 10 + (unsigned)(digits.data[i] - '0');
  return count;
}

static const char *take_repetition(Str *rest) {
  if (!take_text(rest, "{")) {
    *rest = str_from(*rest, 1);
    return NULL;
  }
  unsigned least = take_count(rest);
  unsigned most = least;
  if (take_text(rest, ",") && rest->size > 0 && is_decimal(*rest->data))
    most = take_count(rest);
  if (!take_text(rest, "}"))
    return "a '{' of a count is not closed; if its '}' ends the block, put the whole in "
           "parentheses";
  return least > most || most > MOST_REPEATS ? "a count must rise, and end at 255 or below" : NULL;
}

// After the `[:`.
static const char *take_class(Str *rest) {
  static const char *const CLASSES[] = {"alnum", "alpha",  "blank", "cntrl", "digit",
                                        "graph", "lower",  "print", "punct", "space",
                                        "upper", "xdigit", NULL};
  bool known = is_listed(take_until(rest, ':'), CLASSES) && take_text(rest, "]");
  return known ? NULL : "there is no such class of characters";
}

// After the `[`. A backslash is an ordinary character here, and so is a leading `]` or `-`.
static const char *take_set(Str *rest) {
  if (take_text(rest, "[:<:]]") || take_text(rest, "[:>:]]"))
    return NULL;
  take_text(rest, "^");
  if (!take_text(rest, "]"))
    take_text(rest, "-");
  while (!take_text(rest, "]") && !take_text(rest, "-]")) {
    if (rest->size < 2)
      return "a '[' is not closed";
    if (take_text(rest, "[:")) {
      const char *fault = take_class(rest);
      if (fault)
        return fault;
      continue;
    }
    if (take_text(rest, "[.") || take_text(rest, "[=")) {
      take_until(rest, ']');
      continue;
    }
    if (*rest->data == '-')
      return "a '-' must come first or last in a set, unless it makes a range";
    bool is_range = rest->size > 2 && rest->data[1] == '-' && rest->data[2] != ']';
    if (is_range && (signed char)rest->data[0] > (signed char)rest->data[2])
      return "a range of characters runs backwards";
    *rest = str_from(*rest, is_range ? 3 : 1);
  }
  return NULL;
}

typedef enum { AFTER_OPENING, AFTER_BAR, AFTER_ATOM, AFTER_UNREPEATABLE } RegexPlace;

const char *regex_fault(Str regex) {
  static const char EMPTY[] = "an alternative is empty; for an optional part write (…)?";
  size_t depth = 0;
  RegexPlace place = AFTER_OPENING;
  for (Str rest = regex; rest.size > 0;) {
    const char *fault = NULL;
    RegexPlace next = AFTER_ATOM;
    if (starts_repetition(rest)) {
      fault = place == AFTER_ATOM ? take_repetition(&rest) : "there is nothing to repeat";
      next = AFTER_UNREPEATABLE;
    } else if (take_text(&rest, "(")) {
      depth++;
      next = AFTER_OPENING;
    } else if (take_text(&rest, ")")) {
      if (depth == 0)
        return "a ')' closes nothing; a literal one is written \\)";
      depth--;
      fault = place == AFTER_BAR ? EMPTY : NULL;
    } else if (take_text(&rest, "|")) {
      fault = place == AFTER_OPENING || place == AFTER_BAR ? EMPTY : NULL;
      next = AFTER_BAR;
    } else if (take_text(&rest, "[")) {
      fault = take_set(&rest);
    } else if (take_text(&rest, "^")) {
      next = AFTER_UNREPEATABLE;
    } else if (take_text(&rest, "\\") && rest.size == 0) {
      fault = "it ends with a backslash";
    } else {
      rest = str_from(rest, 1);
    }
    if (fault)
      return fault;
    place = next;
  }
  if (depth > 0)
    return "a '(' is not closed; a literal one is written \\(";
  if (regex.size == 0)
    return "it is empty";
  return place == AFTER_BAR ? EMPTY : NULL;
}
