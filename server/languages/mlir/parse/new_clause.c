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

bool fails_at_new_clause(Parser *p, Lexer ahead, Span failure, const OpInfo *info) {
  unsigned previous = TOKEN_END; // stands for the name
  while (ahead.token.kind != TOKEN_END && ahead.token.span.start < failure.start) {
    previous = ahead.token.kind;
    lexer_next(&ahead);
  }
  if (!info || !info->format_text || ahead.token.kind != TOKEN_WORD ||
      ahead.token.span.start != failure.start)
    return false;
  Str word = lexer_text(&ahead, ahead.token.span);
  Token next = lexer_peek(&ahead);
  if (format_nearly_has(info->format_text, word))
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
