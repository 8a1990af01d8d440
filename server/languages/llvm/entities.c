// Reads the definitions of types, and the directives of the top level.

#include "languages/llvm/data_layout.h"
#include "languages/llvm/parser.h"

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
  Attributes attributes = ll_no_attributes(p);
  ll_attributes(p, ON_FUNCTION, &attributes);
  if (!ll_accept(p, '}'))
    ll_fail(p, "an attribute or '}'");
  p->subject = ll_attribute_fact(p, PLACE_FUNCTION, &attributes);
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
  if (!str_is(ll_text(p, p->previous), "name:") || p->token.kind != LEX_STRING)
    return;
  Name name = llvm_name(SPACE_GLOBAL, ll_text(p, p->token.span));
  Ref *ref = build_ref(p->builder, NAME_SYMBOL, name, p->token.span, NULL);
  ref->flags = REF_OPTIONAL;
  ref->role = ROLE_INDIRECT;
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

static void check_data_layout(Parser *p, Span string) {
  Str content = ll_content(p, ll_text(p, string));
  DataLayout layout;
  LayoutError error = llvm_read_data_layout(content, &layout);
  llvm_data_layout_free(&layout);
  Span span = {string.start + 1 + error.span.start, string.start + 1 + error.span.end};
  bool has_escapes = content.size != span_size(string) - 2;
  if (error.message)
    ll_report(p, DIAG_ATTRIBUTE, has_escapes ? string : span, error.message);
}

static void read_module_property(Parser *p) {
  enum { DATA_LAYOUT = 2 };
  unsigned property = 0;
  if (ll_accept_word(p, "target"))
    property = ll_expect_one_of(p, "triple datalayout", "'triple' or 'datalayout'");
  else
    ll_expect_word(p, "source_filename");
  ll_expect(p, '=');
  ll_expect_string(p);
  if (property == DATA_LAYOUT && !p->failed)
    check_data_layout(p, p->previous);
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
    read_module_property(p);
  }
}

static void read_permutation(Parser *p) {
  uint32_t start = p->token.span.start;
  Map seen = {0};
  uint64_t count = 0;
  uint64_t largest = 0;
  bool moves = false;
  ll_expect(p, '{');
  do {
    uint64_t index = ll_unsigned(p);
    map_insert(&seen, index % UINT32_MAX + 1);
    largest = index > largest ? index : largest;
    moves |= index != count;
    count++;
  } while (ll_accept(p, ','));
  ll_close_list(p, '}');
  if (seen.count != count || largest >= count || !moves)
    ll_report(p, DIAG_OPERATION_RULE, ll_since(p, start),
              "expected the numbers from 0 upwards, each once and in another order");
  map_free(&seen);
}

void ll_use_list_order(Parser *p) {
  p->op->code = LL_DIRECTIVE;
  p->op->flags = OP_TRIVIA;
  p->ref_flags = REF_UNORDERED | REF_MARKER;
  p->global_role = ROLE_INDIRECT;
  if (ll_accept_word(p, "uselistorder_bb")) {
    ll_function_and_block(p);
  } else {
    ll_advance(p);
    ll_operand(p, 0);
  }
  ll_expect(p, ',');
  read_permutation(p);
}
