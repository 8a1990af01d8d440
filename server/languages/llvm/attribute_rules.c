// The rules for the attributes of results and parameters, and for those that are strings.

#include "languages/llvm/parser.h"

static Span ll_attribute_span(const Parser *p, const Attributes *attributes, Attribute attribute) {
  Lexer lexer = {p->lexer.text, attributes->span.start, attributes->span.end};
  Token token;
  do
    llvm_lex(&lexer, &token);
  while (token.kind != LEX_END && (token.word_class != WORD_ATTRIBUTE || token.value != attribute));
  return token.kind == LEX_END ? attributes->span : token.span;
}

void ll_forbid_attribute(Parser *p, const Attributes *attributes, Attribute attribute,
                         const char *reason) {
  if (attributes_have(attributes->set, attribute))
    ll_report(p, DIAG_ATTRIBUTE, ll_attribute_span(p, attributes, attribute),
              ll_format(p, "'%s' %s", attribute_name(attribute), reason));
}

// The types that an attribute applies to. Those that are left out apply to all.
static const uint8_t TYPE_RULES[ATTRIBUTE_COUNT] = {
    [ATTR_ALIGN] = RULE_FOR_POINTERS,
    [ATTR_ALLOCALIGN] = RULE_FOR_INTEGER,
    [ATTR_ALLOCPTR] = RULE_FOR_POINTER,
    [ATTR_BYREF] = RULE_FOR_POINTER,
    [ATTR_BYVAL] = RULE_FOR_POINTER,
    [ATTR_CAPTURES] = RULE_FOR_POINTER,
    [ATTR_DEAD_ON_RETURN] = RULE_FOR_POINTER,
    [ATTR_DEAD_ON_UNWIND] = RULE_FOR_POINTER,
    [ATTR_DEREFERENCEABLE] = RULE_FOR_POINTER,
    [ATTR_DEREFERENCEABLE_OR_NULL] = RULE_FOR_POINTER,
    [ATTR_ELEMENTTYPE] = RULE_FOR_POINTER,
    [ATTR_INALLOCA] = RULE_FOR_POINTER,
    [ATTR_INITIALIZES] = RULE_FOR_POINTER,
    [ATTR_NEST] = RULE_FOR_POINTER,
    [ATTR_NOALIAS] = RULE_FOR_POINTER,
    [ATTR_NOCAPTURE] = RULE_FOR_POINTER,
    [ATTR_NOFPCLASS] = RULE_FOR_FLOATS,
    [ATTR_NONNULL] = RULE_FOR_POINTER,
    [ATTR_NOUNDEF] = RULE_FOR_VALUE,
    [ATTR_PREALLOCATED] = RULE_FOR_POINTER,
    [ATTR_RANGE] = RULE_FOR_RANGE,
    [ATTR_READNONE] = RULE_FOR_POINTER,
    [ATTR_READONLY] = RULE_FOR_POINTER,
    [ATTR_SIGNEXT] = RULE_FOR_INTEGER,
    [ATTR_SRET] = RULE_FOR_POINTER,
    [ATTR_SWIFTERROR] = RULE_FOR_POINTER,
    [ATTR_WRITABLE] = RULE_FOR_POINTER,
    [ATTR_WRITEONLY] = RULE_FOR_POINTER,
    [ATTR_ZEROEXT] = RULE_FOR_INTEGER,
};

// Attributes exclude each other if they share a bit.
enum {
  // Ways of passing an argument. `sret` and `inreg` go together.
  PASSED_AS_RESULT = 1 << 0,
  PASSED_IN_REGISTER = 1 << 1,
  PASSED = PASSED_AS_RESULT | PASSED_IN_REGISTER,
  EXTENDED = 1 << 2,
  ACCESSED = 1 << 3,
  WRITTEN = 1 << 4,
  OWNED_BY_CALLEE = 1 << 5,
  RETURNED = 1 << 6,
};

static const uint8_t EXCLUSIONS[ATTRIBUTE_COUNT] = {
    [ATTR_BYREF] = PASSED,
    [ATTR_BYVAL] = PASSED,
    [ATTR_INALLOCA] = PASSED | OWNED_BY_CALLEE,
    [ATTR_INREG] = PASSED_IN_REGISTER,
    [ATTR_NEST] = PASSED,
    [ATTR_NOEXT] = EXTENDED,
    [ATTR_PREALLOCATED] = PASSED,
    [ATTR_READNONE] = ACCESSED | WRITTEN,
    [ATTR_READONLY] = ACCESSED | WRITTEN | OWNED_BY_CALLEE,
    [ATTR_RETURNED] = RETURNED,
    [ATTR_SIGNEXT] = EXTENDED,
    [ATTR_SRET] = PASSED_AS_RESULT | RETURNED,
    [ATTR_WRITABLE] = WRITTEN,
    [ATTR_WRITEONLY] = ACCESSED,
    [ATTR_ZEROEXT] = EXTENDED,
};

static void report_exclusion(Parser *p, const Attributes *attributes, Attribute attribute) {
  Attribute other = 0;
  while (!attributes_have(attributes->set, other) || !(EXCLUSIONS[other] & EXCLUSIONS[attribute]))
    other++;
  ll_forbid_attribute(p, attributes, attribute,
                      ll_format(p, "cannot go together with '%s'", attribute_name(other)));
}

// The place of an attribute is looked for only if it is needed.
static void require(Parser *p, const Attributes *attributes, Attribute attribute, Rule rule,
                    const Term *first, const Term *second) {
  if (!llvm_rule_is_decidable(rule, first, second) || !llvm_rule_holds(rule, first, second))
    ll_require(p, rule, (Typed){first, ll_attribute_span(p, attributes, attribute)}, second);
}

void ll_check_value_attributes(Parser *p, const Attributes *attributes, const Term *type) {
  unsigned taken = 0;
  for (AttributeSet rest = attributes->set; !attributes_are_empty(rest);) {
    Attribute attribute = attributes_take_first(&rest);
    if (TYPE_RULES[attribute])
      require(p, attributes, attribute, TYPE_RULES[attribute], type,
              attribute == ATTR_RANGE ? attributes->range_type : NULL);
    if (taken & EXCLUSIONS[attribute])
      report_exclusion(p, attributes, attribute);
    taken |= EXCLUSIONS[attribute];
  }
  if (attributes->pointee.type && attributes->pointee_attribute != ATTR_ELEMENTTYPE)
    ll_require(p, RULE_SIZED, attributes->pointee, NULL);
}

// One parameter at most has each of these.
#define SINGULAR(X) X(NEST) X(RETURNED) X(SRET) X(SWIFTASYNC) X(SWIFTERROR) X(SWIFTSELF)
// What rules across parameters, and the checks, ask about.
#define NOTED(X)                                                                                   \
  SINGULAR(X)                                                                                      \
  X(ALIGNSTACK) X(BYREF) X(BYVAL) X(ELEMENTTYPE) X(IMMARG) X(INALLOCA) X(INREG) X(PREALLOCATED)

static void check_among_parameters(Parser *p, Parameters *list, const Attributes *attributes,
                                   const Term *type) {
  static const Attribute ONCE[] = {SINGULAR(ATTRIBUTE_ITEM)};
  EACH (attribute, ONCE, COUNT_OF(ONCE))
    if (attributes_have(list->seen, *attribute))
      ll_forbid_attribute(p, attributes, *attribute, "is on another parameter already");
  if (list->count > 1 && !list->is_variadic)
    ll_forbid_attribute(p, attributes, ATTR_SRET, "stands on the first or second parameter");
  if (attributes_have(attributes->set, ATTR_RETURNED))
    require(p, attributes, ATTR_RETURNED, RULE_RETURNED, type, list->result);
  if (attributes_have(attributes->set, ATTR_INALLOCA))
    list->inalloca = ll_attribute_span(p, attributes, ATTR_INALLOCA);
  list->seen = attributes_union(list->seen, attributes->set);
}

void ll_check_parameter(Parser *p, Parameters *list, const Attributes *attributes,
                        const Term *type) {
  static const AttributeSet RARE = ATTRIBUTE_SET(NOTED);
  if (span_size(list->inalloca))
    ll_report(p, DIAG_ATTRIBUTE, list->inalloca, "'inalloca' stands on the last parameter");
  ll_check_value_attributes(p, attributes, type);
  bool is_rare = attributes_meet(attributes->set, RARE);
  if (is_rare)
    check_among_parameters(p, list, attributes, type);
  if (is_rare || (list->needs_alignments && attributes->alignment))
    vec_push(&p->facts, ll_attribute_fact(p, list->count, attributes));
  list->count++;
}

static bool is_unsigned_32(Str text) {
  EACH (c, text.data, text.size)
    if (*c < '0' || *c > '9')
      return false;
  return text.size && llvm_number(text) <= UINT32_MAX;
}

// `none`, or `ieee,preserve-sign`. Either part may be empty.
static bool is_denormal_mode(Str text) {
  static const char MODES[] = "ieee preserve-sign positive-zero dynamic";
  const char *comma = memchr(text.data, ',', text.size);
  Str output = {text.data, comma ? (size_t)(comma - text.data) : text.size};
  Str input = str_from(text, output.size + (comma != NULL));
  return (!output.size || llvm_word_among(output, MODES)) &&
         (!input.size || llvm_word_among(input, MODES));
}

// What the value should have been, or NULL if it is right.
static const char *expected_value(Parser *p, Str key, Str value) {
  static const char *const BOOLEANS[] = {LLVM_BOOLEAN_ATTRIBUTES};
  static const struct {
    const char *key, *values;
  } CHOICES[] = {
      {"frame-pointer", "all non-leaf non-leaf-no-reserve none reserved"},
      {"sign-return-address", "none all non-leaf"},
      {"sign-return-address-key", "a_key b_key"},
  };
  EACH (name, BOOLEANS, COUNT_OF(BOOLEANS))
    if (str_is(key, *name))
      return !value.size || llvm_word_among(value, "true false") ? NULL : "true or false";
  EACH (choice, CHOICES, COUNT_OF(CHOICES))
    if (str_is(key, choice->key) && !llvm_word_among(value, choice->values))
      return ll_format(p, "one of: %s", choice->values);
  if (llvm_word_among(key, "patchable-function-entry patchable-function-prefix warn-stack-size"))
    return is_unsigned_32(value) ? NULL : "a number without a sign";
  if (llvm_word_among(key, "denormal-fp-math denormal-fp-math-f32") && !is_denormal_mode(value))
    return "one or two of: ieee preserve-sign positive-zero dynamic";
  return NULL;
}

void ll_check_string_attribute(Parser *p, Span key, Span value) {
  Str name = ll_content(p, ll_text(p, key));
  const char *expected = expected_value(p, name, ll_content(p, ll_text(p, value)));
  if (expected)
    ll_report(p, DIAG_ATTRIBUTE, span_size(value) ? value : key,
              ll_format(p, "the value of \"%.*s\" is %s", STR_ARG(name), expected));
}
