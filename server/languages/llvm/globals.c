// Reads global variables, aliases and ifuncs.

#include "languages/llvm/parser.h"

static void read_thread_model(Parser *p) {
  if (!ll_accept_word(p, "thread_local"))
    return;
  p->traits.flags |= LLVM_THREAD_LOCAL;
  if (!ll_accept(p, '('))
    return;
  ll_expect_one_of(p, "localdynamic initialexec localexec", "a model such as 'localexec'");
  ll_expect(p, ')');
}

// Returns the type of the address.
static const Term *read_aliasee(Parser *p) {
  p->subject = ll_type(p).type;
  ll_expect(p, ',');
  if (p->token.word_class == WORD_OPCODE)
    return ll_constant_expression(p);
  const Term *type = ll_type_for(p, RULE_POINTER).type;
  Span span = p->token.span;
  ItemKind kind = ll_value(p, type, 0).kind;
  if (kind == ITEM_GLOBAL)
    p->traits.link = ll_name(p, SPACE_GLOBAL, span);
  else if (kind != ITEM_EXPRESSION)
    ll_report(p, DIAG_OPERATION_RULE, span, "expected a global, or an expression with one");
  return type;
}

static bool may_be_zero(Item item) {
  if (item.kind == ITEM_INTEGER || item.kind == ITEM_FLOAT || item.kind == ITEM_AGGREGATE)
    return !item.value;
  return item.kind != ITEM_GLOBAL && item.kind != ITEM_UNDEFINED && item.kind != ITEM_POISON;
}

// The arrays that tell LLVM about a module. Returns the rule for the type of one, or RULE_MEMBER.
static Rule rule_for_variable(Str name) {
  if (str_is(name, "@llvm.global_ctors") || str_is(name, "@llvm.global_dtors"))
    return RULE_CONSTRUCTORS;
  return str_is(name, "@llvm.used") || str_is(name, "@llvm.compiler.used") ? RULE_USED
                                                                           : RULE_MEMBER;
}

static void read_initialiser(Parser *p, Span name, Typed typed) {
  Rule rule = rule_for_variable(ll_text(p, name));
  p->traits.flags |= LLVM_DEFINED;
  if (rule != RULE_MEMBER && p->traits.linkage != LINKAGE_APPENDING)
    ll_report(p, DIAG_OPERATION_RULE, name, "this variable has the linkage 'appending'");
  ll_require(p, rule, typed, NULL);
  ll_require(p, RULE_INITIALISED, typed, NULL);
  Span start = p->token.span;
  p->only_globals = rule == RULE_USED;
  Item value = ll_value(p, typed.type, 0);
  p->only_globals = false;
  bool has_elements = term_is(typed.type, LT_ARRAY) && llvm_size(typed.type);
  if (rule == RULE_USED && value.kind != ITEM_AGGREGATE && has_elements)
    ll_report(p, DIAG_INVALID_CONSTANT, start, "expected a list of globals");
  if (p->traits.linkage == LINKAGE_COMMON && !may_be_zero(value))
    ll_report(p, DIAG_INVALID_CONSTANT, start, "a 'common' variable starts as zero");
}

static void read_variable(Parser *p, Span name) {
  enum { CONSTANT = 2 };
  Linkage linkage = p->traits.linkage;
  ll_accept_word(p, "externally_initialized");
  if (ll_expect_one_of(p, "global constant", "'global' or 'constant'") == CONSTANT &&
      linkage == LINKAGE_COMMON)
    ll_report(p, DIAG_OPERATION_RULE, p->previous, "a 'common' variable cannot be constant");
  Typed typed = ll_type_for(p, RULE_MEMBER);
  ll_require(p, linkage == LINKAGE_APPENDING ? RULE_APPENDED : RULE_GLOBAL, typed, NULL);
  p->subject = typed.type;
  if (linkage != LINKAGE_EXTERNAL && linkage != LINKAGE_EXTERN_WEAK)
    read_initialiser(p, name, typed);
}

static void read_property(Parser *p, Span name, Span *comdat) {
  if (ll_accept_word(p, "code_model")) {
    ll_expect_string(p);
    if (!llvm_word_among(ll_content(p, ll_text(p, p->previous)), "tiny small kernel medium large"))
      ll_report(p, DIAG_ATTRIBUTE, p->previous, "expected tiny, small, kernel, medium or large");
  } else if (!ll_placement(p, name, comdat)) {
    ll_expect_one_of(p,
                     "no_sanitize_address no_sanitize_hwaddress sanitize_memtag "
                     "sanitize_address_dyninit",
                     "a property such as 'align'");
  }
}

void ll_global(Parser *p) {
  p->op->code = LL_GLOBAL;
  p->only_constants = true;
  Def *symbol = ll_definition(p, NAME_SYMBOL, SPACE_GLOBAL);
  ll_expect(p, '=');
  Visibility visibility = ll_linkage(p);
  symbol->flags = DEF_TYPE_WRITTEN | (p->traits.linkage == LINKAGE_LOCAL ? DEF_PRIVATE : 0);
  read_thread_model(p);
  ll_unnamed_address(p);
  symbol->type = ll_address_space(p);
  p->op->name = p->failed ? p->op->name : p->token.span;
  unsigned indirection = ll_accept_one_of(p, "alias ifunc");
  if (indirection) {
    p->traits.flags |= LLVM_DEFINED | (indirection == 1 ? LLVM_ALIAS : LLVM_IFUNC);
    symbol->type = read_aliasee(p);
  } else {
    read_variable(p, symbol->span);
  }
  Span comdat = {0};
  while (ll_accept(p, ','))
    read_property(p, symbol->span, &comdat);
  Attributes attributes = ll_no_attributes(p);
  ll_function_attributes(p, &attributes);
  ll_check_linkage(p, &visibility, comdat);
}
