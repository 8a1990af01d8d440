// Reads the operand bundles of a call, and checks those that LLVM gives a meaning.

#include "languages/llvm/parser.h"

enum { MOST_KEPT_OPERANDS = 3 };

typedef struct {
  Span tag;
  uint32_t count;
  const Term *types[MOST_KEPT_OPERANDS];
  Item items[MOST_KEPT_OPERANDS];
  Span first; // the name or constant of the first operand
} Bundle;

static void read_operands(Parser *p, Bundle *bundle) {
  ll_expect(p, '(');
  if (p->token.kind != ')') {
    do {
      const Term *type = ll_type_for(p, RULE_VALUE).type;
      bundle->first = bundle->count ? bundle->first : p->token.span;
      Item item = ll_value(p, type, 0);
      if (bundle->count < MOST_KEPT_OPERANDS) {
        bundle->types[bundle->count] = type;
        bundle->items[bundle->count] = item;
      }
      bundle->count++;
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, ')');
}

// In `shape`, each letter stands for an operand: a Pointer, an Integer, a Token, a Constant `i32`,
// a Word of 64 bits, or Anything. Those in lower case may be left out.
static bool has_shape(const Bundle *bundle, const char *shape) {
  if (bundle->count > strlen(shape) || (shape[bundle->count] && shape[bundle->count] < 'a'))
    return false;
  for (uint32_t i = 0; i < bundle->count; i++) {
    const Term *type = bundle->types[i];
    if (!term_is_certain(type))
      continue;
    int64_t width = type->kind == LT_INTEGER ? llvm_size(type) : 0;
    char letter = (char)(shape[i] & ~('a' - 'A'));
    if ((letter == 'P' && type->kind != LT_POINTER) || (letter == 'I' && !width) ||
        (letter == 'T' && type->kind != LT_TOKEN) || (letter == 'W' && width != 64) ||
        (letter == 'C' && (width != 32 || !item_is_integer(bundle->items[i]))))
      return false;
  }
  return true;
}

typedef struct {
  const char *tag;
  const char *shape, *operands; // NULL if it takes any
} BundleRule;

// A call has each of these once at most.
static const BundleRule CALL_BUNDLES[] = {
    {"cfguardtarget", "A", "one operand"}, {"clang.arc.attachedcall", "P", "one function"},
    {"convergencectrl", "T", "one token"}, {"deopt", NULL, NULL},
    {"funclet", "T", "one pad"},           {"gc-live", NULL, NULL},
    {"gc-transition", NULL, NULL},         {"kcfi", "C", "one constant 'i32'"},
    {"preallocated", "T", "one token"},    {"ptrauth", "CW", "a constant 'i32' and an 'i64'"},
};

static const BundleRule ASSUMPTIONS[] = {
    {"align", "PIi", "a pointer, an alignment and perhaps an offset"},
    {"dereferenceable", "PI", "a pointer and a number of bytes"},
    {"dereferenceable_or_null", "AI", "a pointer and a number of bytes"},
    {"ignore", NULL, NULL},
    {"separate_storage", "PP", "two pointers"},
};

static const BundleRule *apply_rule(Parser *p, const BundleRule *rules, size_t count,
                                    const Bundle *bundle) {
  Str tag = ll_content(p, ll_text(p, bundle->tag));
  EACH (rule, rules, count) {
    if (!str_is(tag, rule->tag))
      continue;
    if (rule->shape && !has_shape(bundle, rule->shape))
      ll_report(p, DIAG_OPERATION_RULE, bundle->tag,
                ll_format(p, "this bundle takes %s", rule->operands));
    return rule;
  }
  return NULL;
}

static void check_assumption(Parser *p, const Bundle *bundle) {
  if (apply_rule(p, ASSUMPTIONS, COUNT_OF(ASSUMPTIONS), bundle))
    return;
  Guess guess = {.word = ll_content(p, ll_text(p, bundle->tag))};
  const Keyword *keyword = llvm_keyword(guess.word);
  if (keyword->word_class != WORD_ATTRIBUTE) {
    ll_report(p, DIAG_OPERATION_RULE, bundle->tag,
              "the tag of an assumption is an attribute, such as \"nonnull\"");
    return;
  }
  unsigned places = LLVM_ATTRIBUTE_INFO[keyword->value].places;
  if (places & ON_PARAMETER ? !bundle->count || bundle->count > 2 : bundle->count > 0)
    ll_report(p, DIAG_OPERATION_RULE, bundle->tag,
              places & ON_PARAMETER ? "this assumption takes the value that it is about"
                                    : "this assumption takes no operands");
}

static void check_attached_call(Parser *p, const Bundle *bundle, const Term *result) {
  static const char RUNTIME[] = "objc_retainAutoreleasedReturnValue "
                                "objc_claimAutoreleasedReturnValue "
                                "objc_unsafeClaimAutoreleasedReturnValue";
  if (term_is_certain(result) && result->kind != LT_POINTER && result->kind != LT_VOID)
    ll_report(p, DIAG_OPERATION_RULE, bundle->tag, "a call with this bundle returns a pointer");
  if (bundle->items[0].kind == ITEM_EXPRESSION || !bundle->count)
    return;
  Str name = ll_content(p, str_from(ll_text(p, bundle->first), 1));
  if (!llvm_word_among(name, RUNTIME) &&
      !(str_starts_with(name, "llvm.objc.") && str_ends_with(name, "AutoreleasedReturnValue")))
    ll_report(p, DIAG_OPERATION_RULE, bundle->first,
              "expected a function such as '@llvm.objc.retainAutoreleasedReturnValue'");
}

static void check_meaning(Parser *p, const Bundle *bundle, Str tag, Span callee) {
  if (str_is(tag, "funclet") && bundle->items[0].kind == ITEM_LOCAL)
    build_refs(p->builder, &(uint32_t){0})[bundle->items[0].detail].role = ROLE_PAD;
  else if (str_is(tag, "funclet"))
    ll_report(p, DIAG_OPERATION_RULE, bundle->tag, "this bundle takes one pad");
  else if (str_is(tag, "ptrauth") && p->lexer.text[callee.start] == '@')
    ll_report(p, DIAG_OPERATION_RULE, bundle->tag, "only an indirect call can have this bundle");
  else if (str_is(tag, "deopt"))
    p->traits.flags |= LLVM_DEOPT_BUNDLE;
  else if (str_is(tag, "preallocated"))
    p->traits.flags |= LLVM_PREALLOCATED_BUNDLE;
}

void ll_bundles(Parser *p, Span callee, const Term *result) {
  unsigned seen = 0;
  ll_expect(p, '[');
  do {
    ll_expect_string(p);
    Bundle bundle = {.tag = p->previous};
    Str tag = ll_content(p, ll_text(p, bundle.tag));
    bool is_attached_call = str_is(tag, "clang.arc.attachedcall");
    p->global_role = is_attached_call ? ROLE_INDIRECT : ROLE_NONE;
    read_operands(p, &bundle);
    p->global_role = ROLE_NONE;
    if (p->failed)
      return;
    if (str_is(ll_text(p, callee), "@llvm.assume"))
      check_assumption(p, &bundle);
    const BundleRule *rule = apply_rule(p, CALL_BUNDLES, COUNT_OF(CALL_BUNDLES), &bundle);
    unsigned bit = rule ? 1U << (rule - CALL_BUNDLES) : 0;
    if (seen & bit)
      ll_report(p, DIAG_OPERATION_RULE, bundle.tag, "the call has such a bundle already");
    seen |= bit;
    check_meaning(p, &bundle, tag, callee);
    if (is_attached_call)
      check_attached_call(p, &bundle, result);
  } while (ll_accept(p, ','));
  ll_close_list(p, ']');
}
