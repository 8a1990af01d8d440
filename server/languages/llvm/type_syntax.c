// Reads types.

#include "languages/llvm/parser.h"

enum { WIDEST_INTEGER = 1 << 23, ADDRESS_SPACES = 1 << 24 };

const Term *ll_plain_type(Parser *p, unsigned kind) {
  const Term **known = &p->common->plain[kind];
  if (!*known)
    *known = llvm_type(p->terms, kind, 0, NULL);
  return *known;
}

const Term *ll_integer_type(Parser *p, uint64_t width) {
  if (width >= COUNT_OF(p->common->integers))
    return llvm_type(p->terms, LT_INTEGER, (int64_t)width, NULL);
  const Term **known = &p->common->integers[width];
  if (!*known)
    *known = llvm_type(p->terms, LT_INTEGER, (int64_t)width, NULL);
  return *known;
}

const Term *ll_address_space(Parser *p) {
  if (!ll_accept_word(p, "addrspace"))
    return ll_plain_type(p, LT_POINTER);
  const Term *type = NULL;
  ll_expect(p, '(');
  // A string names an address space of the data layout, which is not read.
  if (!ll_accept(p, LEX_STRING)) {
    uint64_t space = ll_unsigned(p);
    if (space < ADDRESS_SPACES)
      type = llvm_type(p->terms, LT_POINTER, (int64_t)space, NULL);
    else
      ll_report(p, DIAG_INVALID_TYPE, p->previous, "an address space has at most 24 bits");
  }
  ll_expect(p, ')');
  return type;
}

static const Term *const *stacked_types(const Parser *p, uint32_t base) {
  return p->types.count > base ? p->types.items + base : NULL;
}

const Term *ll_pop_struct(Parser *p, uint32_t base, unsigned flags) {
  const Term *type =
      llvm_struct(p->terms, STR(""), flags, stacked_types(p, base), p->types.count - base);
  p->types.count = base;
  return type;
}

const Term *ll_pop_function(Parser *p, uint32_t base, bool variadic) {
  int64_t number = variadic;
  Term shape = {.kind = LT_FUNCTION,
                .numbers = &number,
                .number_count = 1,
                .children = stacked_types(p, base),
                .child_count = p->types.count - base};
  p->types.count = base;
  return term_make(p->terms, &shape);
}

const Term *ll_pop_numbers(Parser *p, uint32_t base, Term shape) {
  shape.number_count = p->numbers.count - base;
  shape.numbers = shape.number_count ? p->numbers.items + base : NULL;
  p->numbers.count = base;
  return term_make(p->terms, &shape);
}

const Term *ll_pop_indices(Parser *p, uint32_t base) {
  return ll_pop_numbers(p, base, (Term){.kind = LT_INDICES});
}

static const Term *read_integer_type(Parser *p) {
  uint64_t width = llvm_number(str_from(ll_text(p, ll_advance(p)), 1));
  if (width >= 1 && width <= WIDEST_INTEGER)
    return ll_integer_type(p, width);
  ll_report(p, DIAG_INVALID_TYPE, p->previous, "an integer type has from 1 to 8388608 bits");
  return NULL;
}

static const Term *read_struct(Parser *p, unsigned flags) {
  uint32_t base = p->types.count;
  ll_expect(p, '{');
  if (!ll_accept(p, '}')) {
    do
      vec_push(&p->types, ll_type_for(p, RULE_MEMBER).type);
    while (ll_accept(p, ','));
    ll_close_list(p, '}');
  }
  return ll_pop_struct(p, base, flags);
}

static const Term *read_array(Parser *p) {
  uint64_t length = ll_unsigned(p);
  ll_expect_word(p, "x");
  Typed element = ll_type_for(p, RULE_MEMBER);
  if (term_is(element.type, LT_X86_AMX))
    ll_report(p, DIAG_INVALID_TYPE, element.span, "an array cannot hold 'x86_amx'");
  ll_expect(p, ']');
  return llvm_type(p->terms, LT_ARRAY, (int64_t)length, element.type);
}

static const Term *read_vector(Parser *p) {
  bool scalable = ll_accept_word(p, "vscale");
  if (scalable)
    ll_expect_word(p, "x");
  uint64_t length = ll_unsigned(p);
  if (!length || length > UINT32_MAX)
    ll_report(p, DIAG_INVALID_TYPE, p->previous,
              length ? "a vector has less than 2^32 elements"
                     : "a vector has at least one element");
  ll_expect_word(p, "x");
  const Term *element = ll_type_for(p, RULE_ELEMENT).type;
  return llvm_type(p->terms, scalable ? LT_SCALABLE_VECTOR : LT_VECTOR, (int64_t)length, element);
}

static const Term *read_target_type(Parser *p) {
  uint32_t types = p->types.count;
  uint32_t numbers = p->numbers.count;
  ll_expect(p, '(');
  ll_expect_string(p);
  Str name = ll_text(p, p->previous);
  while (ll_accept(p, ',')) {
    if (p->token.kind == LEX_INTEGER || p->numbers.count > numbers)
      vec_push(&p->numbers, (int64_t)ll_unsigned(p));
    else
      vec_push(&p->types, ll_type(p).type);
  }
  ll_close_list(p, ')');
  Term shape = {.kind = LT_TARGET,
                .text = name,
                .children = stacked_types(p, types),
                .child_count = p->types.count - types};
  p->types.count = types;
  return ll_pop_numbers(p, numbers, shape);
}

static const Term *read_function_type(Parser *p, Typed result) {
  uint32_t base = p->types.count;
  bool variadic = false;
  ll_require(p, RULE_RESULT, result, NULL);
  vec_push(&p->types, result.type);
  if (!ll_accept(p, ')')) {
    do {
      variadic = ll_accept(p, LEX_ELLIPSIS);
      if (!variadic)
        vec_push(&p->types, ll_type_for(p, RULE_VALUE).type);
    } while (!variadic && ll_accept(p, ','));
    ll_close_list(p, ')');
  }
  return ll_pop_function(p, base, variadic);
}

static const Term *read_base_type(Parser *p) {
  if (p->token.kind == LEX_INTEGER_TYPE)
    return read_integer_type(p);
  unsigned kind = p->token.value;
  if (ll_accept_class(p, WORD_TYPE))
    return kind == LT_POINTER ? ll_address_space(p) : ll_plain_type(p, kind);
  if (p->token.kind == LEX_LOCAL) {
    const Ref *ref = ll_reference(p, NAME_ALIAS, SPACE_TYPE, NULL);
    return term_alias(p->terms, ref->name, ll_text(p, ref->span));
  }
  if (p->token.kind == '{')
    return read_struct(p, 0);
  if (ll_accept(p, '['))
    return read_array(p);
  if (ll_accept(p, '<')) {
    const Term *type = p->token.kind == '{' ? read_struct(p, STRUCT_PACKED) : read_vector(p);
    ll_expect(p, '>');
    return type;
  }
  if (ll_accept_word(p, "target"))
    return read_target_type(p);
  ll_fail(p, "a type");
  return NULL;
}

bool ll_at_type(const Parser *p) {
  unsigned kind = p->token.kind;
  return kind == LEX_INTEGER_TYPE || p->token.word_class == WORD_TYPE || kind == LEX_LOCAL ||
         kind == '{' || kind == '[' || kind == '<' || ll_at_word(p, "target");
}

Typed ll_type(Parser *p) {
  uint32_t start = p->token.span.start;
  if (!ll_descend(p))
    return (Typed){NULL, p->previous};
  const Term *type = read_base_type(p);
  for (;;) {
    Typed inner = {type, ll_since(p, start)};
    if (p->token.kind == '*' || ll_at_word(p, "addrspace")) {
      bool is_opaque = term_is(type, LT_POINTER) && p->lexer.text[p->previous.start] != '*';
      type = ll_address_space(p);
      ll_expect(p, '*');
      if (is_opaque ||
          (inner.type && inner.type->kind >= LT_VOID && inner.type->kind <= LT_X86_AMX))
        ll_report(p, DIAG_INVALID_TYPE, ll_since(p, start), "nothing can point to this; use 'ptr'");
    } else if (ll_accept(p, '(')) {
      type = read_function_type(p, inner);
    } else {
      p->depth--;
      return inner;
    }
  }
}

Typed ll_type_for(Parser *p, Rule rule) {
  Typed typed = ll_type(p);
  ll_require(p, rule, typed, NULL);
  return typed;
}
