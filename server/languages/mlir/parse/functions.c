// The syntax that function-like operations share.

#include "languages/mlir/parse/draft.h"

// Types and their dictionaries alternate on the stack. Returns the types.
static const Term *pop_annotated(Parser *p, uint32_t base, const char *attribute) {
  uint32_t end = p->terms.count;
  bool annotated = false;
  for (uint32_t i = base + 1; i < end; i += 2)
    annotated |= p->terms.items[i] != NULL;
  if (annotated) {
    const Term *empty = mlir_node(p->pool, MLIR_DICTIONARY, NULL, 0);
    for (uint32_t i = base + 1; i < end; i += 2)
      push_term(p, p->terms.items[i] ? p->terms.items[i] : empty);
    op_set_attribute(p, attribute, pop_node(p, MLIR_ARRAY, end));
  }
  for (uint32_t i = base; i < end; i += 2)
    push_term(p, p->terms.items[i]);
  const Term *types = pop_node(p, TERM_LIST, end);
  p->terms.count = base;
  return types;
}

static void push_annotated_type(Parser *p) {
  push_term(p, parse_type(p));
  push_term(p, at_dictionary(p) ? parse_dictionary(p) : NULL);
}

static const Term *read_inputs(Parser *p, bool *variadic) {
  uint32_t base = p->terms.count;
  bool more = list_open(p, '(', ')');
  bool named = at(p, TOKEN_VALUE);
  for (; more; more = list_next(p, ')')) {
    if (variadic && take_token(p, TOKEN_ELLIPSIS)) {
      *variadic = true;
      expect_token(p, ')');
      break;
    }
    if (named) {
      const Term *attributes = NULL;
      push_term(p, op_typed_argument(p, &attributes));
      push_term(p, attributes);
    } else {
      push_annotated_type(p);
      parse_trailing_location(p);
    }
  }
  return pop_annotated(p, base, "arg_attrs");
}

static const Term *read_outputs(Parser *p) {
  if (!take_token(p, TOKEN_ARROW))
    return term_list(p->pool, NULL, 0);
  if (!at(p, '('))
    return parse_result_types(p);
  uint32_t base = p->terms.count;
  for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
    push_annotated_type(p);
  return pop_annotated(p, base, "res_attrs");
}

const Term *op_signature(Parser *p, bool *variadic) {
  const Term *inputs = read_inputs(p, variadic);
  const Term *outputs = read_outputs(p);
  return p->failed ? NULL : mlir_function_type(p->pool, inputs, outputs);
}

void op_function_body(Parser *p) {
  if (!at_region(p))
    return;
  Token first = lexer_peek(&p->lexer);
  bool is_dictionary = at(p, '{') && first.kind == TOKEN_WORD &&
                       lexer_char(&p->lexer, lexer_skip_gap(&p->lexer, first.span.end)) == '=';
  if (is_dictionary)
    fail_expected(p, "`attributes` before a dictionary");
  op_region_body(p, 0);
  if (!p->failed && vec_last(&p->op->regions).empty &&
      !(p->op->info->traits & TRAIT_NO_TERMINATOR) && p->op->info->hooks.read)
    report_at(p, DIAG_MISSING_TERMINATOR, p->op->name, "the body of a function must not be empty");
}

void op_function(Parser *p) {
  op_visibility(p);
  op_symbol_name(p);
  op_set_attribute(p, "function_type", op_signature(p, NULL));
  op_attr_dict_with_keyword(p);
  op_function_body(p);
}
