// Tells the syntax of another version of an operation from a slip. Versions mostly differ by a
// clause or a flag: a word that the format does not have, between parts that it has.

#include "languages/mlir/parse/statements.h"

// The words of a format are quoted, and one that is nearly there is misspelt.
static bool format_nearly_has(const char *format, Str word) {
  for (const char *open = format, *close;
       (open = strchr(open, '`')) && (close = strchr(open + 1, '`')); open = close + 1) {
    Str literal = {open + 1, (size_t)(close - open - 1)};
    if (mlir_is_word_start(open[1]) && str_distance(literal, word, 1) <= 1)
      return true;
  }
  return false;
}

// A reader in C has words of its own, and its message quotes those that it expected.
static bool misspells_expected(Parser *p, const char *message, Str word) {
  size_t end = str_find(str_of(message), STR("found"));
  return end != STR_NOT_FOUND &&
         format_nearly_has(arena_string(p->scratch, (Str){message, end}), word);
}

static bool misspells_case(const OpInfo *info, Str word) {
  EACH (attribute, info->attributes, info->attribute_count) {
    const EnumInfo *enumeration = attribute->enumeration;
    for (uint32_t i = 0; enumeration && i < enumeration->case_count; i++)
      if (str_distance(enumeration->cases[i].name, word, 1) == 1)
        return true;
  }
  return false;
}

static bool ends_part(unsigned kind) {
  return kind == TOKEN_VALUE || kind == TOKEN_INTEGER || kind == TOKEN_STRING || kind == ']' ||
         kind == ')';
}

// Right after the name, a word may also be an operand that has lost its `%`, or a wrong case.
static bool starts_with_flag(const OpInfo *info, Token next) {
  if (info->operand_count)
    return next.kind == TOKEN_VALUE && !next.starts_line;
  return !info->result_count && !info->region_count;
}

static bool takes_keyword(const OpInfo *info) {
  EACH (attribute, info->attributes, info->attribute_count)
    if (attribute->enumeration && !attribute->optional)
      return true;
  return false;
}

bool fails_at_new_clause(Parser *p, Lexer ahead, Failure failure, const OpInfo *info) {
  unsigned previous = TOKEN_END; // stands for the name
  while (ahead.token.kind != TOKEN_END && ahead.token.span.start < failure.span.start) {
    previous = ahead.token.kind;
    lexer_next(&ahead);
  }
  if (!info || !info->format_text || ahead.token.kind != TOKEN_WORD ||
      ahead.token.span.start != failure.span.start)
    return false;
  Str word = lexer_text(&ahead, ahead.token.span);
  Token next = lexer_peek(&ahead);
  if (format_nearly_has(info->format_text, word) || misspells_expected(p, failure.message, word) ||
      misspells_case(info, word) || format_nearly_has("`attributes`", word))
    return false;
  // A line that starts with any other word is more likely left over from another operation.
  if (ahead.token.starts_line && next.kind != '=')
    return false;
  if (previous == TOKEN_END && !takes_keyword(info) && starts_with_flag(info, next))
    return true;
  bool has_argument = next.kind == '[' || next.kind == TOKEN_INTEGER || next.kind == ':';
  return (next.kind == '=' || next.kind == '(' || (ends_part(previous) && has_argument)) &&
         !mlir_type_from_text(p->pool, word);
}

// New operations often differ from old ones by a digit, a prefix, a suffix or one part of several.
// So this is only about a plain word, with an inner letter left out, doubled or swapped.
bool is_mistyped(Str name, Str known) {
  Str own = str_from(name, str_find(name, STR(".")) + 1);
  for (size_t i = 0; i < own.size; i++)
    if (own.data[i] < 'a' || own.data[i] > 'z')
      return false;
  size_t same = str_common_prefix(name, known);
  if (same <= name.size - own.size || same == name.size)
    return false;
  Str rest = str_from(name, same);
  Str wanted = str_from(known, same);
  if (rest.size + 1 == wanted.size)
    return str_equal(rest, str_from(wanted, 1));
  if (rest.size == wanted.size + 1)
    return rest.data[0] == name.data[same - 1] && str_equal(str_from(rest, 1), wanted);
  return rest.size == wanted.size && rest.size >= 2 && rest.data[0] == wanted.data[1] &&
         rest.data[1] == wanted.data[0] && str_equal(str_from(rest, 2), str_from(wanted, 2));
}
