// How `$attribute` is written in an assembly format.

#include "languages/mlir/parse/draft.h"
#include "languages/mlir/registry/expression.h"

static bool at_case(Parser *p, const EnumInfo *enumeration) {
  return (at(p, TOKEN_WORD) || at(p, TOKEN_STRING)) &&
         enum_case_named(enumeration, token_content(p));
}

static void fail_case(Parser *p, const EnumInfo *enumeration) {
  enum { MOST_LISTED = 16 };
  const char *cases = "one of";
  for (uint32_t i = 0; i < enumeration->case_count && i < MOST_LISTED; i++)
    cases = arena_format(p->scratch, "%s%s `%.*s`", cases, i ? "," : "",
                         STR_ARG(enumeration->cases[i].name));
  fail_expected(p, enumeration->case_count > MOST_LISTED ? arena_format(p->scratch, "%s, …", cases)
                                                         : cases);
}

// A comma may also be the format's own.
static bool take_separator(Parser *p, const EnumInfo *enumeration, bool enclosed) {
  if (!enumeration->separator || (!at(p, '|') && !at(p, ',')))
    return false;
  Token next = lexer_peek(&p->lexer);
  if (at(p, ',') && !enclosed && !enum_case_named(enumeration, lexer_text(&p->lexer, next.span)))
    return false;
  skip_token(p);
  return true;
}

static const Term *read_cases(Parser *p, const EnumInfo *enumeration, bool enclosed) {
  uint32_t start = token_span(p).start;
  Str text = token_content(p);
  if (enumeration->separator && take_token(p, TOKEN_STRING))
    return mlir_leaf(p->pool, MLIR_KEYWORD, text);
  do {
    if (!at_case(p, enumeration) && !p->failed)
      fail_case(p, enumeration);
    skip_token(p);
  } while (take_separator(p, enumeration, enclosed));
  bool several = p->lexer.previous.start > start;
  return mlir_leaf(p->pool, MLIR_KEYWORD,
                   several ? lexer_text(&p->lexer, span_since(p, start)) : text);
}

static bool at_affix(const Parser *p, Str affix) {
  Str token = token_text(p);
  return !at(p, TOKEN_END) && token.size <= affix.size &&
         !memcmp(token.data, affix.data, token.size);
}

static void expect_affix(Parser *p, Str affix) {
  for (affix = str_trim(affix); affix.size && !p->failed; skip_token(p)) {
    if (at_affix(p, affix))
      affix = str_trim(str_from(affix, token_text(p).size));
    else
      fail_expected(p, arena_format(p->scratch, "`%.*s`", STR_ARG(affix)));
  }
}

static bool at_stripped(Parser *p, const AttrInfo *attribute) {
  if (attribute->prefix.size)
    return at_affix(p, attribute->prefix);
  return attribute->enumeration ? at_case(p, attribute->enumeration) : at(p, '<');
}

static const Term *read_stripped(Parser *p, const AttrInfo *attribute) {
  if (attribute->enumeration) {
    expect_affix(p, attribute->prefix);
    const Term *cases = read_cases(p, attribute->enumeration, attribute->suffix.size);
    expect_affix(p, attribute->suffix);
    return cases;
  }
  uint32_t start = token_span(p).start;
  if (attribute->prefix.size && !at_stripped(p, attribute))
    expect_affix(p, attribute->prefix);
  else if (at(p, '<') || (attribute->prefix.size && (at(p, '[') || at(p, '('))))
    skip_brackets(p);
  else if (at(p, TOKEN_SYMBOL) && p->op->info->traits & TRAIT_CUSTOM_TERMS)
    skip_token(p); // a name, which need not be that of a symbol
  else
    give_up(p, "the syntax of `%s` is not known", attribute->name.data);
  return mlir_leaf(p->pool, MLIR_KEYWORD, lexer_text(&p->lexer, span_since(p, start)));
}

static const Term *read_name(Parser *p) {
  Str name = token_content(p);
  if (at(p, TOKEN_SYMBOL))
    parser_mention(p, NAME_SYMBOL, token_name(p), token_span(p), REF_OPTIONAL);
  expect_token(p, TOKEN_SYMBOL);
  return mlir_leaf(p->pool, MLIR_STRING, name);
}

static bool asks_for(const AttrInfo *attribute, const Term *example) {
  return attribute->constraint && !expr_rejects(attribute->constraint, example);
}

// What follows an attribute that is left out must not be taken for it.
static bool at_plain_attribute(const Parser *p, const AttrInfo *attribute) {
  if (at_dictionary(p))
    return asks_for(attribute, mlir_node(p->pool, MLIR_DICTIONARY, NULL, 0));
  if (at(p, '('))
    return asks_for(attribute, mlir_function_type(p->pool, NULL, NULL));
  if (at_word(p, "loc"))
    return false;
  if (attribute->type && !at(p, TOKEN_HASH))
    return attribute->type->kind == MLIR_NONE
               ? at(p, TOKEN_STRING)
               : !at(p, TOKEN_SYMBOL) && !at_type(p) && at_attribute(p);
  return at_attribute(p);
}

bool at_declared_attribute(Parser *p, const AttrInfo *attribute) {
  switch (attribute->syntax) {
  case ATTR_SYNTAX_ANY:
    return at_plain_attribute(p, attribute);
  case ATTR_SYNTAX_UNIT:
    return at_word(p, "unit");
  case ATTR_SYNTAX_SYMBOL_NAME:
    return at(p, TOKEN_SYMBOL);
  case ATTR_SYNTAX_ENUM:
    return at(p, TOKEN_STRING) || at_case(p, attribute->enumeration);
  case ATTR_SYNTAX_DENSE_ARRAY:
    return at(p, '[') || at_word(p, "array") || at(p, TOKEN_HASH);
  case ATTR_SYNTAX_DIALECT:
    return at(p, TOKEN_HASH) || at_stripped(p, attribute);
  case ATTR_SYNTAX_OPAQUE:
    break;
  }
  return true;
}

static const Term *read_value(Parser *p, const AttrInfo *attribute) {
  switch (attribute->syntax) {
  case ATTR_SYNTAX_ANY:
  case ATTR_SYNTAX_UNIT:
    if (term_is(attribute->type, MLIR_INTEGER) && at_word(p, "none")) // a case, and not the type
      fail_expected(p, "an integer");
    return parse_attribute_of_type(p, attribute->type);
  case ATTR_SYNTAX_SYMBOL_NAME:
    return read_name(p);
  case ATTR_SYNTAX_ENUM:
    return read_cases(p, attribute->enumeration, false);
  case ATTR_SYNTAX_DENSE_ARRAY:
    return at(p, TOKEN_HASH) || at_word(p, "array") ? parse_attribute(p)
                                                    : parse_bracketed_array(p, attribute->type);
  case ATTR_SYNTAX_DIALECT:
    return at(p, TOKEN_HASH) ? parse_attribute(p) : read_stripped(p, attribute);
  case ATTR_SYNTAX_OPAQUE:
    break;
  }
  give_up(p, "C++ reads `%s`", attribute->name.data);
  return NULL;
}

bool read_declared_attribute(Parser *p, const AttrInfo *attribute, bool required) {
  if (p->failed || (!required && !at_declared_attribute(p, attribute)))
    return false;
  bool names_symbol = at(p, TOKEN_SYMBOL) ? attribute->syntax == ATTR_SYNTAX_SYMBOL_NAME
                                          : at(p, TOKEN_STRING) && attribute->type;
  if (names_symbol && str_is(attribute->name, "sym_name"))
    draft_symbol(p);
  else
    draft_attribute(p, attribute->name, read_value(p, attribute));
  return true;
}
