// Reads what stands at the top level: functions, globals, types and directives.

#include "languages/llvm/parser.h"

enum { BODY_FLAGS = REGION_FUNCTION | REGION_NUMBERED | REGION_TERMINATED | REGION_ISOLATED };

static Linkage read_linkage(Parser *p) {
  Linkage linkage = p->token.word_class == WORD_LINKAGE ? p->token.value : LINKAGE_UNSTATED;
  ll_accept_class(p, WORD_LINKAGE);
  while (ll_accept_class(p, WORD_QUALIFIER)) {
  }
  return linkage;
}

// Behind `comdat`. Without a name, it is the comdat with that of the global.
static void read_comdat_use(Parser *p, Span global) {
  if (!ll_accept(p, '(')) {
    p->comdat = ll_name(p, SPACE_COMDAT, global);
    return;
  }
  if (p->token.kind == LEX_COMDAT)
    ll_reference(p, NAME_SYMBOL, SPACE_COMDAT, NULL);
  else
    ll_fail(p, "a comdat");
  ll_expect(p, ')');
}

// What both functions and variables may state.
static bool read_placement(Parser *p, Span global) {
  if (ll_accept_word(p, "align"))
    ll_alignment(p);
  else if (p->token.kind == LEX_METADATA_NAME)
    ll_attachment(p);
  else if (ll_accept_word(p, "comdat"))
    read_comdat_use(p, global);
  else if (ll_accept_one_of(p, "section partition"))
    ll_expect_string(p);
  else
    return false;
  return true;
}

typedef struct {
  Span name;
  bool has_body, is_intrinsic;
  Map parameter_names; // of a declaration, whose parameters are not in the model
} Header;

static void define_parameter(Parser *p, Header *header, const Term *type) {
  bool named = p->token.kind == LEX_LOCAL;
  Span span = named ? ll_advance(p) : (Span){p->previous.end, p->previous.end};
  Name name = named ? ll_name(p, SPACE_LOCAL, span) : 0;
  if (header->has_body && !p->failed)
    build_parameter(p->builder, name, span, type)->flags =
        DEF_TYPE_WRITTEN | (named ? 0 : DEF_IMPLICIT);
  else if (named && map_insert(&header->parameter_names, name)->number++)
    ll_report(p, DIAG_REDEFINED_VALUE, span, "another parameter has this name");
}

static void read_parameter(Parser *p, Header *header) {
  Typed typed = ll_type_for(p, RULE_VALUE);
  vec_push(&p->types, typed.type);
  Span immediate = ll_attributes(p);
  if (!header->is_intrinsic && term_is(typed.type, LT_METADATA))
    ll_report(p, DIAG_OPERATION_RULE, typed.span, "only an intrinsic can take metadata");
  if (!header->is_intrinsic && span_size(immediate))
    ll_report(p, DIAG_ATTRIBUTE, immediate, "only an intrinsic can have 'immarg'");
  define_parameter(p, header, typed.type);
}

static const Term *read_signature(Parser *p, Header *header, const Term *result) {
  uint32_t base = p->types.count;
  bool variadic = false;
  vec_push(&p->types, result);
  ll_expect(p, '(');
  if (p->token.kind != ')') {
    do {
      variadic = ll_accept(p, LEX_ELLIPSIS);
      if (!variadic)
        read_parameter(p, header);
    } while (!variadic && ll_accept(p, ','));
  }
  ll_close_list(p, ')');
  map_free(&header->parameter_names);
  return ll_pop_function(p, base, variadic);
}

static bool read_function_option(Parser *p, Span name) {
  ll_function_attributes(p);
  if (ll_accept_word(p, "personality")) {
    p->fact_flags |= LLVM_PERSONALITY;
    ll_constant_operand(p);
  } else if (ll_accept_one_of(p, "prefix prologue")) {
    ll_constant_operand(p);
  } else if (ll_accept_word(p, "gc")) {
    ll_expect_string(p);
  } else if (ll_at_word(p, "addrspace")) {
    ll_address_space(p);
  } else {
    return ll_accept_class(p, WORD_QUALIFIER) || read_placement(p, name);
  }
  return true;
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

static void check_function(Parser *p, const Header *header, const Body *body, Linkage linkage) {
  if (!header->has_body && linkage > LINKAGE_EXTERNAL)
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
  if (header.has_body)
    build_region(p->builder, body->inner, BODY_FLAGS, CONTEXT_LLVM_BODY);
  for (ll_advance(p); !is_definition && p->token.kind == LEX_METADATA_NAME;)
    ll_attachment(p);
  Linkage linkage = read_linkage(p);
  ll_calling_convention(p);
  ll_attributes(p);
  const Term *result = ll_type_for(p, RULE_RESULT).type;
  if (p->token.kind != LEX_GLOBAL) {
    ll_fail(p, "the name of the function");
    return;
  }
  Def *symbol = ll_definition(p, NAME_SYMBOL, SPACE_GLOBAL);
  header.name = symbol->span;
  header.is_intrinsic = llvm_is_intrinsic(ll_text(p, header.name));
  p->fact_flags |= header.is_intrinsic ? LLVM_INTRINSIC : 0;
  p->subject = read_signature(p, &header, result);
  symbol->type = symbol_type(p, p->subject);
  symbol->flags = DEF_TYPE_WRITTEN | (linkage == LINKAGE_LOCAL ? DEF_PRIVATE : 0);
  while (read_function_option(p, header.name)) {
  }
  if (is_definition && (!body || p->token.span.end != body->inner.start))
    ll_fail(p, "'{' and the body");
  else if (is_definition)
    ll_expect(p, '{');
  if (is_definition == header.has_body)
    check_function(p, &header, body, linkage);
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

static void read_thread_model(Parser *p) {
  if (!ll_accept_word(p, "thread_local") || !ll_accept(p, '('))
    return;
  ll_expect_one_of(p, "localdynamic initialexec localexec", "a model such as 'localexec'");
  ll_expect(p, ')');
}

// Returns the type of the address.
static const Term *read_aliasee(Parser *p) {
  p->subject = ll_type(p).type;
  ll_expect(p, ',');
  return p->token.word_class == WORD_OPCODE ? ll_constant_expression(p)
                                            : ll_constant_operand(p).type;
}

static void read_variable(Parser *p, Linkage linkage) {
  ll_accept_word(p, "externally_initialized");
  ll_expect_one_of(p, "global constant", "'global' or 'constant'");
  Typed typed = ll_type_for(p, RULE_MEMBER);
  p->subject = typed.type;
  if (linkage != LINKAGE_EXTERNAL)
    ll_value(p, typed.type, 0);
}

void ll_global(Parser *p) {
  p->op->code = LL_GLOBAL;
  p->only_constants = true;
  Def *symbol = ll_definition(p, NAME_SYMBOL, SPACE_GLOBAL);
  ll_expect(p, '=');
  Linkage linkage = read_linkage(p);
  symbol->flags = DEF_TYPE_WRITTEN | (linkage == LINKAGE_LOCAL ? DEF_PRIVATE : 0);
  read_thread_model(p);
  ll_accept_class(p, WORD_QUALIFIER);
  symbol->type = ll_address_space(p);
  p->op->name = p->failed ? p->op->name : p->token.span;
  if (ll_accept_one_of(p, "alias ifunc"))
    symbol->type = read_aliasee(p);
  else
    read_variable(p, linkage);
  while (ll_accept(p, ',')) {
    if (ll_accept_word(p, "code_model"))
      ll_expect_string(p);
    else if (!read_placement(p, symbol->span))
      ll_expect_one_of(p,
                       "no_sanitize_address no_sanitize_hwaddress sanitize_memtag "
                       "sanitize_address_dyninit",
                       "a property such as 'align'");
  }
  ll_function_attributes(p);
}

static bool holds_by_value(const Term *type, Name name) {
  if (term_is(type, TERM_ALIAS))
    return (Name)type->numbers[0] == name;
  if (!term_is(type, LT_STRUCT) && !term_is(type, LT_ARRAY))
    return false;
  EACH (member, type->children, type->child_count)
    if (holds_by_value(*member, name))
      return true;
  return false;
}

void ll_type_definition(Parser *p) {
  p->op->code = LL_TYPE;
  p->op->flags = OP_TRIVIA;
  Def *def = ll_definition(p, NAME_ALIAS, SPACE_TYPE);
  Str name = ll_text(p, def->span);
  ll_expect(p, '=');
  ll_expect_word(p, "type");
  p->op->name = p->previous;
  if (ll_accept_word(p, "opaque")) {
    def->type = llvm_struct(p->terms, name, STRUCT_OPAQUE, NULL, 0);
    return;
  }
  const Term *type = ll_type(p).type;
  if (holds_by_value(type, def->name))
    ll_report(p, DIAG_INVALID_TYPE, def->span, "this type contains itself");
  else if (term_is(type, LT_STRUCT))
    def->type =
        llvm_struct(p->terms, name, (unsigned)llvm_size(type), type->children, type->child_count);
  else
    def->type = type;
}

static void read_attribute_group(Parser *p) {
  p->op->flags = OP_TRIVIA;
  if (p->token.kind == LEX_GROUP)
    ll_definition(p, NAME_ALIAS, SPACE_GROUP)->flags = DEF_REPEATABLE;
  else
    ll_fail(p, "a group such as '#0'");
  ll_expect(p, '=');
  ll_expect(p, '{');
  ll_attributes(p);
  if (!ll_accept(p, '}'))
    ll_fail(p, "an attribute or '}'");
}

static void read_comdat(Parser *p) {
  ll_definition(p, NAME_SYMBOL, SPACE_COMDAT);
  ll_expect(p, '=');
  ll_expect_word(p, "comdat");
  p->op->name = p->previous;
  ll_expect_one_of(p, "any exactmatch largest nodeduplicate noduplicates samesize",
                   "a selection kind such as 'any'");
}

// `gv: (name: "f"` is about the global of that name.
static void read_summarised_global(Parser *p) {
  if (str_is(ll_text(p, p->previous), "name:") && p->token.kind == LEX_STRING)
    build_ref(p->builder, NAME_SYMBOL, llvm_name(SPACE_GLOBAL, ll_text(p, p->token.span)),
              p->token.span, NULL)
        ->flags = REF_OPTIONAL;
}

// Only the parentheses of a link-time summary are checked.
static void read_summary(Parser *p) {
  ll_expect(p, '=');
  bool is_global = str_is(ll_text(p, p->token.span), "gv:");
  if (!ll_accept(p, LEX_KEY))
    ll_fail(p, "the kind of summary");
  unsigned depth = 0;
  do {
    if (p->token.kind == LEX_END)
      ll_fail(p, "')'");
    if (is_global && depth == 1)
      read_summarised_global(p);
    depth += (p->token.kind == '(') - (p->token.kind == ')' && depth);
    ll_advance(p);
  } while (depth && !p->failed);
}

void ll_directive(Parser *p) {
  p->op->code = LL_DIRECTIVE;
  if (p->token.kind == LEX_COMDAT) {
    read_comdat(p);
  } else if (ll_accept(p, LEX_SUMMARY)) {
    read_summary(p);
  } else if (ll_accept_word(p, "attributes")) {
    read_attribute_group(p);
  } else if (ll_accept_word(p, "module")) {
    ll_expect_word(p, "asm");
    ll_expect_string(p);
  } else {
    if (ll_accept_word(p, "target"))
      ll_expect_one_of(p, "triple datalayout", "'triple' or 'datalayout'");
    else
      ll_expect_word(p, "source_filename");
    ll_expect(p, '=');
    ll_expect_string(p);
  }
}

void ll_use_list_order(Parser *p) {
  p->op->code = LL_DIRECTIVE;
  p->op->flags = OP_TRIVIA;
  p->ref_flags = REF_UNORDERED | REF_MARKER;
  if (ll_accept_word(p, "uselistorder_bb")) {
    ll_function_and_block(p);
  } else {
    ll_advance(p);
    ll_operand(p, 0);
  }
  ll_expect(p, ',');
  ll_expect(p, '{');
  do
    ll_unsigned(p);
  while (ll_accept(p, ','));
  ll_close_list(p, '}');
}
