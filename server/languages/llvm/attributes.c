// Reads the attributes of functions, calls and parameters. Only their syntax is checked.

#include "languages/llvm/parser.h"

void ll_alignment(Parser *p) {
  uint64_t alignment = ll_unsigned(p);
  if (!alignment || alignment & (alignment - 1) || alignment > (uint64_t)1 << 32)
    ll_report(p, DIAG_ATTRIBUTE, p->previous, "an alignment is a power of two up to 2^32");
}

static void read_integers(Parser *p) {
  do
    if (!ll_accept(p, LEX_INTEGER))
      ll_fail(p, "a number");
  while (ll_accept(p, ','));
}

static void read_ranges(Parser *p) {
  do {
    ll_expect(p, '(');
    read_integers(p);
    ll_close_list(p, ')');
  } while (ll_accept(p, ','));
}

static void read_effects(Parser *p) {
  do {
    if (!ll_accept(p, LEX_KEY) && ll_peek(p).kind == ':') {
      ll_advance(p);
      ll_advance(p);
    }
    ll_expect_one_of(p,
                     "none read write readwrite address address_is_null provenance "
                     "read_provenance",
                     "an effect such as 'none'");
  } while (ll_accept(p, ','));
}

static void read_float_classes(Parser *p) {
  static const char CLASSES[] =
      "all nan snan qnan inf ninf pinf norm nnorm pnorm sub nsub psub zero nzero pzero";
  if (ll_accept(p, LEX_INTEGER))
    return;
  ll_expect_one_of(p, CLASSES, "a class of floating-point values");
  while (ll_accept_one_of(p, CLASSES)) {
  }
}

static void read_arguments(Parser *p, AttributeForm form) {
  ll_expect(p, '(');
  switch (form) {
  case ATTRIBUTE_ALIGNMENT:
    ll_alignment(p);
    break;
  case ATTRIBUTE_TYPE:
    ll_type(p);
    break;
  case ATTRIBUTE_RANGE:
    ll_type_for(p, RULE_INTEGER);
    read_integers(p);
    break;
  case ATTRIBUTE_RANGES:
    read_ranges(p);
    break;
  case ATTRIBUTE_EFFECTS:
    read_effects(p);
    break;
  case ATTRIBUTE_CLASSES:
    read_float_classes(p);
    break;
  case ATTRIBUTE_OPTION:
    if (!ll_accept(p, LEX_STRING))
      ll_expect_one_of(p, "sync async", "an option");
    break;
  default:
    read_integers(p);
  }
  ll_expect(p, ')');
}

static void read_attribute(Parser *p) {
  AttributeForm form = p->token.value;
  ll_advance(p);
  // Older files have `byval` and `sret` without a type.
  bool optional = form == ATTRIBUTE_OPTION || form == ATTRIBUTE_TYPE;
  if (form == ATTRIBUTE_BARE || (optional && p->token.kind != '('))
    return;
  if (form == ATTRIBUTE_ALIGNMENT && p->token.kind != '(') {
    ll_accept(p, '=');
    ll_alignment(p);
  } else {
    read_arguments(p, form);
  }
}

Span ll_attributes(Parser *p) {
  Span immediate = {0};
  for (;;) {
    if (p->token.word_class == WORD_ATTRIBUTE) {
      if (ll_at_word(p, "immarg"))
        immediate = p->token.span;
      read_attribute(p);
    } else if (!ll_accept(p, LEX_STRING)) {
      return immediate;
    } else if (ll_accept(p, '=')) {
      ll_expect_string(p);
    }
  }
}

void ll_function_attributes(Parser *p) {
  // LLVM takes a group that is never defined as empty.
  for (ll_attributes(p); p->token.kind == LEX_GROUP; ll_attributes(p))
    ll_reference(p, NAME_ALIAS, SPACE_GROUP, NULL)->flags = REF_OPTIONAL;
}

void ll_calling_convention(Parser *p) {
  if (p->token.word_class != WORD_CONVENTION)
    return;
  if (ll_accept_word(p, "cc")) {
    ll_unsigned(p);
  } else if (!ll_accept_word(p, "riscv_vls_cc")) {
    ll_advance(p);
  } else if (p->token.kind == '(') {
    read_arguments(p, ATTRIBUTE_NUMBERS);
  }
}
