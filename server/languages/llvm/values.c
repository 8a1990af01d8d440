// Reads operands: names and constants.

#include "common/piece.h"
#include "languages/llvm/parser.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

// The flags under which the model wants to know of a constant too.
enum { PASSED_ON = REF_INCOMING | REF_STORED | REF_CALL_ARGUMENT };

static void require_same(Parser *p, const Term *found, uint32_t start, const Term *expected) {
  ll_require(p, RULE_SAME, (Typed){found, ll_since(p, start)}, expected);
}

// Behind the opener.
static void read_sequence(Parser *p, unsigned kind, const Term *type, uint32_t start) {
  char closer = kind == LT_ARRAY ? ']' : '>';
  const Term *element = term_is(type, kind) ? type->children[0] : NULL;
  int64_t length = 0;
  if (p->token.kind != (unsigned char)closer) {
    do {
      Typed item = ll_constant_operand(p);
      if (!length++ && !element)
        element = item.type;
      ll_require(p, RULE_SAME, item, element);
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, closer);
  require_same(p, llvm_type(p->terms, kind, length, element), start, type);
}

// Behind the `{`.
static void read_struct(Parser *p, unsigned flags, const Term *type, uint32_t start) {
  uint32_t base = p->types.count;
  if (p->token.kind != '}') {
    do
      vec_push(&p->types, ll_constant_operand(p).type);
    while (ll_accept(p, ','));
  }
  ll_close_list(p, '}');
  if (flags & STRUCT_PACKED)
    ll_expect(p, '>');
  Typed found = {ll_pop_struct(p, base, flags), ll_since(p, start)};
  ll_require(p, RULE_STRUCT_CONSTANT, found, type);
}

static const Term *read_characters(Parser *p) {
  ll_expect_string(p);
  Str text = ll_text(p, p->previous);
  int64_t length = (int64_t)text.size - 2;
  const char *end = text.data + text.size - 1;
  for (const char *at = text.data; at < end && (at = memchr(at, '\\', (size_t)(end - at))); at++) {
    int rest = at[1] == '\\';
    if (isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]))
      rest = 2;
    length -= rest;
    at += rest;
  }
  return llvm_type(p->terms, LT_ARRAY, length, ll_integer_type(p, 8));
}

static void read_global(Parser *p, const Term *type, unsigned flags) {
  if (p->token.kind != LEX_GLOBAL) {
    ll_fail(p, "a global name");
    return;
  }
  ll_require(p, RULE_POINTER, (Typed){type, p->token.span}, NULL);
  ll_reference(p, NAME_SYMBOL, SPACE_GLOBAL, p->problem.kind ? NULL : type)->flags = flags;
}

void ll_function_and_block(Parser *p) {
  read_global(p, NULL, 0);
  ll_expect(p, ',');
  if (p->token.kind == LEX_LOCAL)
    ll_reference(p, NAME_LITERAL, SPACE_LOCAL, NULL)->flags = REF_NESTED;
  else
    ll_fail(p, "a block");
}

static void read_block_address(Parser *p) {
  ll_expect(p, '(');
  ll_function_and_block(p);
  ll_expect(p, ')');
}

static void read_splat(Parser *p, Typed typed) {
  ll_require(p, RULE_VECTOR, typed, NULL);
  ll_expect(p, '(');
  ll_require(p, RULE_SAME, ll_constant_operand(p), llvm_element_of(p->terms, typed.type));
  ll_expect(p, ')');
}

static void read_signed_pointer(Parser *p) {
  ll_expect(p, '(');
  do
    ll_constant_operand(p);
  while (ll_accept(p, ','));
  ll_close_list(p, ')');
}

static void read_assembly(Parser *p) {
  while (ll_accept_one_of(p, "sideeffect alignstack inteldialect unwind")) {
  }
  ll_expect_string(p);
  ll_expect(p, ',');
  ll_expect_string(p);
}

static void read_word_constant(Parser *p, const Term *type) {
  Typed typed = {type, p->token.span};
  if (p->token.word_class == WORD_OPCODE)
    require_same(p, ll_constant_expression(p), typed.span.start, type);
  else if (ll_accept_word(p, "null"))
    ll_require(p, RULE_NULL_CONSTANT, typed, NULL);
  else if (ll_accept_one_of(p, "true false"))
    require_same(p, ll_integer_type(p, 1), typed.span.start, type);
  else if (ll_accept_one_of(p, "poison undef zeroinitializer"))
    ll_require(p, RULE_ZERO_CONSTANT, typed, NULL);
  else if (ll_accept_word(p, "c"))
    require_same(p, read_characters(p), typed.span.start, type);
  else if (ll_accept_word(p, "none"))
    ll_require(p, RULE_NONE_CONSTANT, typed, NULL);
  else if (ll_accept_word(p, "splat"))
    read_splat(p, typed);
  else if (ll_accept_word(p, "blockaddress"))
    read_block_address(p);
  else if (ll_accept_one_of(p, "dso_local_equivalent no_cfi"))
    read_global(p, type, 0);
  else if (ll_accept_word(p, "ptrauth"))
    read_signed_pointer(p);
  else if (ll_accept_word(p, "asm"))
    read_assembly(p);
  else
    ll_fail(p, "a value");
}

// A constant without a letter behind its `0x` is written as a double, whatever its type.
static double double_value(Str text) {
  if (!str_starts_with(text, "0x"))
    return strtod(text.data, NULL);
  uint64_t bits = strtoull(text.data, NULL, 16);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void read_float(Parser *p, const Term *type) {
  static const char LETTERS[] = "HRKLM";
  static const unsigned KINDS[] = {LT_HALF, LT_BFLOAT, LT_X86_FP80, LT_FP128, LT_PPC_FP128};
  Span span = ll_advance(p);
  Str text = ll_text(p, span);
  ll_require(p, RULE_FLOAT_CONSTANT, (Typed){type, span}, NULL);
  const char *letter = text.size > 2 ? strchr(LETTERS, text.data[2]) : NULL;
  if (letter) {
    require_same(p, ll_plain_type(p, KINDS[letter - LETTERS]), span.start, type);
  } else if (term_is(type, LT_FLOAT)) {
    double value = double_value(text);
    if (isfinite(value) && (value > FLT_MAX || value < -FLT_MAX || (float)value != value))
      ll_report(p, DIAG_INVALID_CONSTANT, span, "a 'float' cannot hold this value exactly");
  }
}

static void read_constant(Parser *p, const Term *type) {
  uint32_t start = p->token.span.start;
  if (p->token.kind == LEX_INTEGER)
    ll_require(p, RULE_INTEGER_CONSTANT, (Typed){type, ll_advance(p)}, NULL);
  else if (p->token.kind == LEX_FLOAT)
    read_float(p, type);
  else if (ll_accept(p, '['))
    read_sequence(p, LT_ARRAY, type, start);
  else if (ll_accept(p, '{'))
    read_struct(p, 0, type, start);
  else if (!ll_accept(p, '<'))
    read_word_constant(p, type);
  else if (ll_accept(p, '{'))
    read_struct(p, STRUCT_PACKED, type, start);
  else
    read_sequence(p, LT_VECTOR, type, start);
}

static void read_local(Parser *p, const Term *type, unsigned flags) {
  if (p->only_constants)
    ll_report(p, DIAG_INVALID_CONSTANT, p->token.span, "a constant cannot hold a local value");
  bool is_block = term_is(type, LT_LABEL);
  Ref *ref = ll_reference(p, is_block ? NAME_BLOCK : NAME_VALUE, SPACE_LOCAL, NULL);
  ref->type = is_block ? NULL : type;
  ref->flags = flags | p->ref_flags | (p->only_constants ? REF_OPTIONAL | REF_UNORDERED : 0);
}

// LLVM prints `i8 255` as `i8 -1`, and an `i1` as a word.
static bool is_integer_as_printed(Str text, const Term *type) {
  enum { MOST_EXACT_DIGITS = 18, WIDEST = 63 };
  bool negative = *text.data == '-';
  Str digits = str_from(text, negative);
  if (!is_digit(*digits.data) || (*digits.data == '0' && text.size > 1) ||
      digits.size > MOST_EXACT_DIGITS)
    return false;
  uint64_t width = term_is(type, LT_INTEGER) ? (uint64_t)llvm_size(type) : WIDEST;
  return width > WIDEST ||
         (width > 1 && llvm_number(digits) - negative < (uint64_t)1 << (width - 1));
}

// Whether LLVM prints a constant that starts with this token so too. `0.0` and `i1 1` it does not.
static bool is_as_printed(const Parser *p, const Term *type) {
  Str text = ll_text(p, p->token.span);
  if (p->token.kind == LEX_FLOAT)
    return str_starts_with(text, "0x") || text.size >= strlen("0.000000e+00");
  if (p->token.kind == LEX_INTEGER)
    return is_integer_as_printed(text, type);
  bool is_scalar = term_is(type, LT_INTEGER) || term_is(type, LT_POINTER) || llvm_is_float(type);
  return !is_scalar || !str_is(text, "zeroinitializer");
}

void ll_value(Parser *p, const Term *type, unsigned flags) {
  uint32_t start = p->token.span.start;
  if (p->token.kind == LEX_LOCAL && !term_is(type, LT_METADATA)) {
    read_local(p, type, flags);
  } else if (p->token.kind == LEX_GLOBAL) {
    read_global(p, type, flags);
  } else if (ll_descend(p)) {
    // A phi's entries are compared by name, so a constant with several spellings gets none.
    bool has_name = !(flags & REF_INCOMING) || is_as_printed(p, type);
    if (term_is(type, LT_METADATA))
      ll_metadata(p);
    else
      read_constant(p, type);
    p->depth--;
    if (flags & PASSED_ON && !p->failed) {
      Span span = ll_since(p, start);
      Name name = has_name ? name_in(0, ll_text(p, span)) : 0;
      build_ref(p->builder, NAME_LITERAL, name, span, type)->flags = flags;
    }
  }
}

Typed ll_operand(Parser *p, unsigned flags) {
  Typed typed = ll_type_for(p, RULE_VALUE);
  ll_value(p, typed.type, flags);
  return typed;
}

Typed ll_constant_operand(Parser *p) {
  bool outer = p->only_constants;
  p->only_constants = true;
  Typed typed = ll_operand(p, 0);
  p->only_constants = outer;
  return typed;
}

void ll_block(Parser *p, unsigned flags) {
  if (p->token.kind == LEX_LOCAL)
    ll_reference(p, NAME_BLOCK, SPACE_LOCAL, NULL)->flags = flags;
  else
    ll_fail(p, "a block");
}
