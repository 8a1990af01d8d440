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

// Reads a typed element of `aggregate`, and takes it into what is known of that.
static Typed read_element(Parser *p, Item *aggregate) {
  Typed typed = ll_type_for(p, RULE_VALUE);
  Span span = p->token.span;
  Item element = ll_constant(p, typed.type);
  uint64_t number = element.kind == ITEM_INTEGER ? item_unsigned(element) : 0;
  number = element.kind == ITEM_AGGREGATE ? (uint64_t)element.value : number;
  if (number > (uint64_t)aggregate->value)
    aggregate->value = (int64_t)number;
  if (p->only_globals && element.kind != ITEM_GLOBAL && element.kind != ITEM_EXPRESSION)
    ll_report(p, DIAG_INVALID_CONSTANT, span, "expected a global");
  return typed;
}

// After the opener.
static Item read_sequence(Parser *p, unsigned kind, const Term *type, uint32_t start) {
  char closer = kind == LT_ARRAY ? ']' : '>';
  const Term *element = term_is(type, kind) ? type->children[0] : NULL;
  Item sequence = {.kind = ITEM_AGGREGATE};
  int64_t length = 0;
  if (p->token.kind != (unsigned char)closer) {
    do {
      Typed item = read_element(p, &sequence);
      if (!length++ && !element)
        element = item.type;
      ll_require(p, RULE_SAME, item, element);
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, closer);
  require_same(p, llvm_type(p->terms, kind, length, element), start, type);
  return sequence;
}

// After the `{`.
static Item read_struct(Parser *p, unsigned flags, const Term *type, uint32_t start) {
  uint32_t base = p->types.count;
  Item members = {.kind = ITEM_AGGREGATE};
  if (p->token.kind != '}') {
    do
      vec_push(&p->types, read_element(p, &members).type);
    while (ll_accept(p, ','));
  }
  ll_close_list(p, '}');
  if (flags & STRUCT_PACKED)
    ll_expect(p, '>');
  Typed found = {ll_pop_struct(p, base, flags), ll_since(p, start)};
  ll_require(p, RULE_STRUCT_CONSTANT, found, type);
  return members;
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

static Item read_global(Parser *p, const Term *type, unsigned flags) {
  if (p->token.kind != LEX_GLOBAL) {
    ll_fail(p, "a global name");
    return (Item){.kind = ITEM_UNKNOWN};
  }
  ll_require(p, RULE_POINTER, (Typed){type, p->token.span}, NULL);
  Ref *ref = ll_reference(p, NAME_SYMBOL, SPACE_GLOBAL, p->problem.kind ? NULL : type);
  ref->flags = flags;
  ref->role = p->global_role;
  return ll_named_item(p, ITEM_GLOBAL, ref);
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

static Item read_splat(Parser *p, Typed typed) {
  Item vector = {.kind = ITEM_AGGREGATE};
  ll_require(p, RULE_VECTOR, typed, NULL);
  ll_expect(p, '(');
  ll_require(p, RULE_SAME, read_element(p, &vector), llvm_element_of(p->terms, typed.type));
  ll_expect(p, ')');
  return vector;
}

static void read_signed_pointer(Parser *p) {
  ll_expect(p, '(');
  do
    ll_constant_operand(p);
  while (ll_accept(p, ','));
  ll_close_list(p, ')');
}

// The constants that stand for an address.
static void read_address(Parser *p, Typed typed) {
  if (ll_accept_word(p, "blockaddress"))
    read_block_address(p);
  else if (ll_accept_one_of(p, "dso_local_equivalent no_cfi"))
    read_global(p, typed.type, 0);
  else if (ll_accept_word(p, "ptrauth"))
    read_signed_pointer(p);
  else
    ll_fail(p, "a value");
  ll_require(p, RULE_POINTER, typed, NULL);
}

static uint32_t width_of(const Term *type) {
  return term_is(type, LT_INTEGER) ? (uint32_t)llvm_size(type) : 0;
}

static Item zero_of(const Term *type) {
  if (llvm_is_float(type))
    return (Item){.kind = ITEM_FLOAT, .detail = type->kind};
  return (Item){.kind = width_of(type) ? ITEM_INTEGER : ITEM_ZERO, .detail = width_of(type)};
}

static Item read_word_constant(Parser *p, const Term *type) {
  enum { NULL_POINTER = 1, YES, NO, POISON, UNDEFINED, ZERO, CHARACTERS, NONE, SPLAT };
  Typed typed = {type, p->token.span};
  if (p->token.word_class == WORD_OPCODE) {
    require_same(p, ll_constant_expression(p), typed.span.start, type);
    return (Item){.kind = ITEM_EXPRESSION};
  }
  unsigned word = ll_accept_one_of(p, "null true false poison undef zeroinitializer c none splat");
  switch (word) {
  case NULL_POINTER:
  case NONE:
    ll_require(p, word == NONE ? RULE_NONE_CONSTANT : RULE_NULL_CONSTANT, typed, NULL);
    return (Item){.kind = ITEM_ZERO};
  case YES:
  case NO:
    require_same(p, ll_integer_type(p, 1), typed.span.start, type);
    return (Item){.kind = ITEM_INTEGER, .value = word == YES ? -1 : 0, .detail = 1};
  case POISON:
  case UNDEFINED:
    ll_require(p, RULE_ZERO_CONSTANT, typed, NULL);
    return (Item){.kind = word == POISON ? ITEM_POISON : ITEM_UNDEFINED};
  case ZERO:
    ll_require(p, RULE_ZERO_CONSTANT, typed, NULL);
    return zero_of(type);
  case CHARACTERS:
    require_same(p, read_characters(p), typed.span.start, type);
    return (Item){.kind = ITEM_AGGREGATE};
  case SPLAT:
    return read_splat(p, typed);
  default:
    read_address(p, typed);
    return (Item){.kind = ITEM_EXPRESSION};
  }
}

static Item read_integer(Parser *p, const Term *type) {
  Span span = ll_advance(p);
  ll_require(p, RULE_INTEGER_CONSTANT, (Typed){type, span}, NULL);
  Str text = ll_text(p, span);
  bool negative = text.data[0] == '-';
  uint64_t magnitude = llvm_number(str_from(text, negative));
  uint32_t width = width_of(type);
  bool fits = width && width <= 64 ? magnitude < UINT64_MAX : magnitude <= INT64_MAX;
  if (!fits || !is_digit(text.data[negative]))
    return (Item){.kind = ITEM_LARGE_INTEGER, .detail = width};
  unsigned spare = width && width < 64 ? 64 - width : 0;
  int64_t value = (int64_t)((negative ? -magnitude : magnitude) << spare) >> spare;
  return (Item){.kind = ITEM_INTEGER, .value = value, .detail = width};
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

static Item read_float(Parser *p, const Term *type) {
  static const char LETTERS[] = "HRKLM";
  static const unsigned KINDS[] = {LT_HALF, LT_BFLOAT, LT_X86_FP80, LT_FP128, LT_PPC_FP128};
  Span span = ll_advance(p);
  Str text = ll_text(p, span);
  ll_require(p, RULE_FLOAT_CONSTANT, (Typed){type, span}, NULL);
  Item item = {.kind = ITEM_FLOAT, .detail = type ? type->kind : 0};
  const char *letter = text.size > 2 ? strchr(LETTERS, text.data[2]) : NULL;
  if (letter) {
    require_same(p, ll_plain_type(p, KINDS[letter - LETTERS]), span.start, type);
  } else if (term_is(type, LT_FLOAT)) {
    double value = double_value(text);
    if (isfinite(value) && (value > FLT_MAX || value < -FLT_MAX || (float)value != value))
      ll_report(p, DIAG_INVALID_CONSTANT, span, "a 'float' cannot hold this value exactly");
    item.value = isfinite(value) ? (value > 0) - (value < 0) : 0;
  }
  return item;
}

static Item read_constant(Parser *p, const Term *type) {
  uint32_t start = p->token.span.start;
  if (p->token.kind == LEX_INTEGER)
    return read_integer(p, type);
  if (p->token.kind == LEX_FLOAT)
    return read_float(p, type);
  if (ll_accept(p, '['))
    return read_sequence(p, LT_ARRAY, type, start);
  if (ll_accept(p, '{'))
    return read_struct(p, 0, type, start);
  if (!ll_accept(p, '<'))
    return read_word_constant(p, type);
  if (ll_accept(p, '{'))
    return read_struct(p, STRUCT_PACKED, type, start);
  return read_sequence(p, LT_VECTOR, type, start);
}

static Item read_local(Parser *p, const Term *type, unsigned flags) {
  if (p->only_constants)
    ll_report(p, DIAG_INVALID_CONSTANT, p->token.span, "a constant cannot hold a local value");
  bool is_block = term_is(type, LT_LABEL);
  Ref *ref = ll_reference(p, is_block ? NAME_BLOCK : NAME_VALUE, SPACE_LOCAL, NULL);
  ref->type = is_block ? NULL : type;
  ref->flags = flags | p->ref_flags | (p->only_constants ? REF_OPTIONAL | REF_UNORDERED : 0);
  return ll_named_item(p, ITEM_LOCAL, ref);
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

Item ll_value(Parser *p, const Term *type, unsigned flags) {
  if (p->token.kind == LEX_LOCAL && !term_is(type, LT_METADATA))
    return read_local(p, type, flags);
  if (p->token.kind == LEX_GLOBAL)
    return read_global(p, type, flags);
  if (!ll_descend(p))
    return (Item){.kind = ITEM_UNKNOWN};
  uint32_t start = p->token.span.start;
  // A phi's entries are compared by name, so a constant with several spellings gets none.
  bool has_name = !(flags & REF_INCOMING) || is_as_printed(p, type);
  Item item = term_is(type, LT_METADATA) ? ll_metadata(p) : read_constant(p, type);
  p->depth--;
  if (term_is(type, LT_X86_AMX) && flags & REF_CALL_ARGUMENT)
    ll_report(p, DIAG_INVALID_CONSTANT, ll_since(p, start), "an 'x86_amx' cannot be a constant");
  if (flags & PASSED_ON && !p->failed) {
    Span span = ll_since(p, start);
    Name name = has_name ? name_in(0, ll_text(p, span)) : 0;
    build_ref(p->builder, NAME_LITERAL, name, span, type)->flags = flags;
  }
  return item;
}

Item ll_constant(Parser *p, const Term *type) {
  bool outer = p->only_constants;
  p->only_constants = true;
  Item item = ll_value(p, type, 0);
  p->only_constants = outer;
  return item;
}

Typed ll_operand(Parser *p, unsigned flags) {
  Typed typed = ll_type_for(p, RULE_VALUE);
  ll_value(p, typed.type, flags);
  return typed;
}

Typed ll_constant_operand(Parser *p) {
  Typed typed = ll_type_for(p, RULE_VALUE);
  ll_constant(p, typed.type);
  return typed;
}

void ll_block(Parser *p, unsigned flags) {
  if (p->token.kind == LEX_LOCAL)
    ll_reference(p, NAME_BLOCK, SPACE_LOCAL, NULL)->flags = flags;
  else
    ll_fail(p, "a block");
}
