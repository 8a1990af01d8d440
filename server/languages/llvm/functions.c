// Reads the header of a function.

#include "languages/llvm/parser.h"

enum { BODY_FLAGS = REGION_FUNCTION | REGION_NUMBERED | REGION_TERMINATED | REGION_ISOLATED };

typedef struct {
  Span name, comdat;
  unsigned convention_rules;
  bool has_body, is_intrinsic;
  Parameters parameters;
  Map parameter_names; // of a declaration, whose parameters are not in the model
} Header;

static void define_parameter(Parser *p, Header *header, const Term *type, unsigned flags) {
  bool named = p->token.kind == LEX_LOCAL;
  Span span = named ? ll_advance(p) : (Span){p->previous.end, p->previous.end};
  Name name = named ? ll_name(p, SPACE_LOCAL, span) : 0;
  if (header->has_body && !p->failed)
    build_parameter(p->builder, name, span, type)->flags =
        flags | DEF_TYPE_WRITTEN | (named ? 0 : DEF_IMPLICIT);
  else if (named && map_insert(&header->parameter_names, name)->number++)
    ll_report(p, DIAG_REDEFINED_VALUE, span, "another parameter has this name");
}

static void check_convention(Parser *p, const Header *header, Typed typed,
                             const Attributes *attributes) {
  static const char REASON[] = "is not allowed by the calling convention";
  unsigned rules = header->convention_rules;
  if (rules & CONVENTION_HAS_NO_SRET)
    ll_forbid_attribute(p, attributes, ATTR_SRET, REASON);
  if (rules & CONVENTION_HAS_NO_STACK) {
    ll_forbid_attribute(p, attributes, ATTR_BYVAL, REASON);
    ll_forbid_attribute(p, attributes, ATTR_INALLOCA, REASON);
    ll_forbid_attribute(p, attributes, ATTR_PREALLOCATED, REASON);
  }
  if (p->traits.convention == CONVENTION_X86_INTERRUPT && !header->parameters.count &&
      !attributes_have(attributes->set, ATTR_BYVAL))
    ll_report(p, DIAG_ATTRIBUTE, typed.span, "the first parameter of 'x86_intrcc' is 'byval'");
}

static void check_parameter(Parser *p, Header *header, Typed typed, const Attributes *attributes) {
  if (term_is(typed.type, LT_METADATA))
    ll_report(p, DIAG_OPERATION_RULE, typed.span, "only an intrinsic can take metadata");
  ll_require(p, RULE_ORDINARY, typed, NULL);
  ll_forbid_attribute(p, attributes, ATTR_IMMARG, "is only for intrinsics");
  ll_forbid_attribute(p, attributes, ATTR_ELEMENTTYPE, "stands on the argument of a call");
  const Term *result = header->parameters.result;
  if (result && result->kind != LT_VOID)
    ll_forbid_attribute(p, attributes, ATTR_SRET, "is for a function that returns 'void'");
  check_convention(p, header, typed, attributes);
  ll_check_parameter(p, &header->parameters, attributes, typed.type);
}

static void read_parameter(Parser *p, Header *header) {
  Typed typed = ll_type_for(p, RULE_VALUE);
  vec_push(&p->types, typed.type);
  Attributes attributes = ll_no_attributes(p);
  ll_attributes(p, ON_PARAMETER, &attributes);
  // LLVM replaces the attributes of an intrinsic by its own.
  if (!header->is_intrinsic)
    check_parameter(p, header, typed, &attributes);
  define_parameter(p, header, typed.type,
                   attributes_have(attributes.set, ATTR_SWIFTERROR) ? DEF_SWIFTERROR : 0);
}

static const Term *read_signature(Parser *p, Header *header, const Term *result) {
  uint32_t base = p->types.count;
  bool variadic = false;
  header->parameters = (Parameters){.result = result};
  vec_push(&p->types, result);
  ll_expect(p, '(');
  if (p->token.kind != ')') {
    do {
      variadic = ll_accept(p, LEX_ELLIPSIS);
      if (!variadic)
        read_parameter(p, header);
    } while (!variadic && ll_accept(p, ','));
  }
  if (variadic && header->convention_rules & CONVENTION_IS_FIXED)
    ll_report(p, DIAG_OPERATION_RULE, p->previous, "the calling convention does not allow '...'");
  ll_close_list(p, ')');
  map_free(&header->parameter_names);
  return ll_pop_function(p, base, variadic);
}

static bool read_option(Parser *p, Header *header, Attributes *attributes) {
  ll_function_attributes(p, attributes);
  if (ll_accept_word(p, "personality")) {
    if (!(p->traits.flags & LLVM_DEFINED))
      ll_report(p, DIAG_OPERATION_RULE, p->previous, "a declaration has no 'personality'");
    p->traits.flags |= LLVM_PERSONALITY;
    ll_constant_operand(p);
  } else if (ll_accept_one_of(p, "prefix prologue")) {
    ll_constant_operand(p);
  } else if (ll_accept_word(p, "gc")) {
    p->traits.flags |= LLVM_COLLECTED;
    ll_expect_string(p);
  } else if (ll_at_word(p, "addrspace")) {
    ll_address_space(p);
  } else {
    return ll_unnamed_address(p) || ll_placement(p, header->name, &header->comdat);
  }
  return true;
}

static void read_options(Parser *p, Header *header) {
  Attributes attributes = ll_no_attributes(p);
  while (read_option(p, header, &attributes)) {
  }
  vec_push(&p->facts, ll_attribute_fact(p, PLACE_FUNCTION, &attributes));
}

// A function's symbol shows its signature, though it is used as a pointer. Marked as incomplete,
// that type differs from no other.
static const Term *symbol_type(Parser *p, const Term *signature) {
  if (!signature)
    return NULL;
  Term shape = *signature;
  shape.flags |= TERM_INCOMPLETE;
  return term_make(p->terms, &shape);
}

static void check_result(Parser *p, const Header *header, Typed result,
                         const Attributes *attributes) {
  if (header->is_intrinsic)
    return;
  ll_require(p, RULE_ORDINARY, result, NULL);
  ll_check_value_attributes(p, attributes, result.type);
  if (header->convention_rules & CONVENTION_RETURNS_VOID && result.type &&
      result.type->kind != LT_VOID)
    ll_report(p, DIAG_OPERATION_RULE, result.span,
              "a function with this calling convention returns 'void'");
}

static void check_body(Parser *p, const Header *header, const Body *body) {
  if (!header->has_body && p->traits.linkage > LINKAGE_EXTERN_WEAK)
    ll_report(p, DIAG_OPERATION_RULE, header->name, "a function with this linkage needs a body");
  if (header->has_body && header->is_intrinsic)
    ll_report(p, DIAG_OPERATION_RULE, header->name, "an intrinsic cannot have a body");
  if (header->has_body && body->empty && body->closed)
    ll_report(p, DIAG_MISSING_TERMINATOR, header->name, "a body needs at least one block");
}

void ll_function(Parser *p, const Body *body) {
  bool is_definition = ll_at_word(p, "define");
  Header header = {.has_body = is_definition && body};
  p->op->code = LL_FUNCTION;
  p->op->flags = OP_FUNCTION;
  p->traits.flags = is_definition ? LLVM_DEFINED : 0;
  if (header.has_body)
    build_region(p->builder, body->inner, BODY_FLAGS, CONTEXT_LLVM_BODY);
  for (ll_advance(p); !is_definition && p->token.kind == LEX_METADATA_NAME;)
    ll_attachment(p);
  Visibility visibility = ll_linkage(p);
  p->traits.convention = (uint16_t)ll_calling_convention(p);
  header.convention_rules = llvm_convention_rules(p->traits.convention);
  Attributes result_attributes = ll_no_attributes(p);
  ll_attributes(p, ON_RESULT, &result_attributes);
  Typed result = ll_type_for(p, RULE_RESULT);
  if (p->token.kind != LEX_GLOBAL) {
    ll_fail(p, "the name of the function");
    return;
  }
  Def *symbol = ll_definition(p, NAME_SYMBOL, SPACE_GLOBAL);
  header.name = symbol->span;
  Str name = ll_text(p, header.name);
  header.is_intrinsic = llvm_is_intrinsic(name);
  if (header.is_intrinsic) {
    p->traits.flags |= LLVM_INTRINSIC;
    p->op->info = intrinsic_named(ll_content(p, str_from(name, 1)));
  }
  check_result(p, &header, result, &result_attributes);
  p->subject = read_signature(p, &header, result.type);
  symbol->type = symbol_type(p, p->subject);
  symbol->flags = DEF_TYPE_WRITTEN | (p->traits.linkage == LINKAGE_LOCAL ? DEF_PRIVATE : 0);
  read_options(p, &header);
  if (is_definition && (!body || p->token.span.end != body->inner.start))
    ll_fail(p, "'{' and the body");
  else if (is_definition)
    ll_expect(p, '{');
  ll_check_linkage(p, &visibility, header.comdat);
  if (is_definition == header.has_body)
    check_body(p, &header, body);
  if (header.has_body && p->traits.link)
    ll_define_key(p, p->traits.link, 0);
}

void ll_salvage_function(Parser *p, const Body *body) {
  bool named = false;
  p->op->code = LL_FUNCTION;
  p->op->flags |= OP_FUNCTION;
  if (body)
    build_region(p->builder, body->inner, BODY_FLAGS | REGION_HEADLESS, CONTEXT_LLVM_BODY);
  while (p->token.kind != LEX_END) {
    unsigned next = ll_peek(p).kind;
    Span span = p->token.span;
    if (p->token.kind == LEX_GLOBAL && !named) {
      ll_definition(p, NAME_SYMBOL, SPACE_GLOBAL);
      named = true;
    } else if (p->token.kind == LEX_LOCAL && named && body && next != '*' && next != LEX_LOCAL &&
               p->lexer.text[p->previous.start] != '(') {
      build_parameter(p->builder, ll_name(p, SPACE_LOCAL, span), span, NULL)->flags =
          DEF_REPEATABLE;
      ll_advance(p);
    } else {
      ll_mention(p, false);
    }
  }
}
