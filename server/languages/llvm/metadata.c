// Reads metadata: tuples, definitions, attachments and debug records.

#include "languages/llvm/parser.h"

static Item read_reference(Parser *p, Role role) {
  Ref *ref = ll_reference(p, NAME_ALIAS, SPACE_METADATA, NULL);
  ref->role = role;
  return ll_named_item(p, ITEM_REFERENCE, ref);
}

Item ll_pop_node(Parser *p, uint32_t base, unsigned kind) {
  uint32_t numbers = p->numbers.count;
  uint32_t children = p->types.count;
  vec_reserve(&p->numbers, numbers + 1 + 2 * (size_t)(p->items.count - base));
  p->numbers.items[p->numbers.count++] = kind;
  for (uint32_t i = base; i < p->items.count; i++) {
    const Item *item = &p->items.items[i];
    p->numbers.items[p->numbers.count++] = item_header(item);
    p->numbers.items[p->numbers.count++] = item->node ? p->types.count - children : item->value;
    if (item->node)
      vec_push(&p->types, item->node);
  }
  Term shape = {.kind = LT_NODE,
                .numbers = p->numbers.items + numbers,
                .number_count = p->numbers.count - numbers,
                .children = p->types.count > children ? p->types.items + children : NULL,
                .child_count = p->types.count - children};
  const Term *node = term_make(p->terms, &shape);
  p->numbers.count = numbers;
  p->types.count = children;
  p->items.count = base;
  return (Item){.kind = node ? ITEM_NODE : ITEM_UNKNOWN, .node = node};
}

Item ll_tuple(Parser *p, unsigned distinct) {
  uint32_t base = p->items.count;
  if (p->token.kind != '}') {
    do
      vec_push(&p->items, ll_accept_word(p, "null") ? (Item){0} : ll_nested_metadata(p));
    while (ll_accept(p, ','));
  }
  ll_close_list(p, '}');
  return ll_pop_node(p, base, NODE_TUPLE | distinct);
}

// Metadata may name a value that does not dominate it.
static Item read_wrapped_value(Parser *p) {
  unsigned outer_flags = p->ref_flags;
  Role outer_role = p->global_role;
  p->ref_flags |= REF_UNORDERED | REF_MARKER;
  p->global_role = ROLE_INDIRECT;
  Typed typed = ll_type_for(p, RULE_VALUE);
  if (term_is(typed.type, LT_METADATA))
    ll_report(p, DIAG_METADATA, typed.span, "inside metadata, leave out the type 'metadata'");
  Item item = ll_value(p, typed.type, 0);
  p->ref_flags = outer_flags;
  p->global_role = outer_role;
  return item;
}

static Item read_string(Parser *p) {
  Str text = ll_text(p, ll_advance(p));
  return (Item){.kind = ITEM_STRING, .value = (int64_t)hash_str(ll_content(p, text))};
}

// `distinct` is NODE_IS_DISTINCT or 0.
static Item read_metadata(Parser *p, unsigned distinct) {
  if (p->token.kind == LEX_METADATA)
    return read_reference(p, ROLE_NONE);
  Item item = {.kind = ITEM_UNKNOWN};
  if (!ll_descend(p))
    return item;
  if (p->token.kind == LEX_METADATA_NAME)
    item = ll_specialised_node(p, distinct);
  else if (ll_at_type(p))
    item = read_wrapped_value(p);
  else if (!ll_accept(p, '!'))
    ll_fail(p, "metadata");
  else if (ll_accept(p, '{'))
    item = ll_tuple(p, distinct);
  else if (p->token.kind == LEX_STRING)
    item = read_string(p);
  else if (!ll_accept(p, LEX_INTEGER))
    ll_fail(p, "'{', a string or a number");
  p->depth--;
  return item;
}

Item ll_metadata(Parser *p) {
  return read_metadata(p, 0);
}

Item ll_nested_metadata(Parser *p) {
  uint32_t start = p->token.span.start;
  Item item = read_metadata(p, 0);
  if (item.kind == ITEM_LOCAL || node_is(item.node, NODE_ARG_LIST))
    ll_report(p, DIAG_METADATA, ll_since(p, start),
              "a node cannot hold a function's values; only a debug record or a call can");
  return item;
}

static Item read_node(Parser *p, Role role, unsigned distinct) {
  if (p->token.kind == LEX_METADATA)
    return read_reference(p, role);
  if (p->token.kind == LEX_METADATA_NAME || (p->token.kind == '!' && ll_peek(p).kind != LEX_STRING))
    return read_metadata(p, distinct);
  ll_fail(p, "a metadata node");
  return (Item){.kind = ITEM_UNKNOWN};
}

static Role role_of(Str attachment) {
  static const struct {
    char name[25];
    uint8_t role;
  } ROLES[] = {
      {"!dbg", ROLE_LOCATION},
      {"!tbaa", ROLE_TBAA},
      {"!noalias", ROLE_SCOPES},
      {"!alias.scope", ROLE_SCOPES},
      {"!llvm.loop", ROLE_LOOP},
      {"!nonnull", ROLE_NONNULL},
      {"!range", ROLE_RANGE},
      {"!prof", ROLE_PROFILE},
      {"!align", ROLE_ALIGN},
      {"!DIAssignID", ROLE_ASSIGN_ID},
      {"!absolute_symbol", ROLE_ABSOLUTE_SYMBOL},
      {"!annotation", ROLE_ANNOTATION},
      {"!associated", ROLE_ASSOCIATED},
      {"!callsite", ROLE_CALL_STACK},
      {"!dereferenceable", ROLE_DEREFERENCEABLE},
      {"!dereferenceable_or_null", ROLE_DEREFERENCEABLE},
      {"!fpmath", ROLE_FPMATH},
      {"!invariant.group", ROLE_INVARIANT_GROUP},
      {"!kcfi_type", ROLE_KCFI_TYPE},
      {"!llvm.access.group", ROLE_ACCESS_GROUP},
      {"!memprof", ROLE_MEMPROF},
      {"!noalias.addrspace", ROLE_ADDRESS_SPACES},
  };
  if (attachment.size >= sizeof ROLES->name)
    return ROLE_NONE;
  EACH (known, ROLES, COUNT_OF(ROLES))
    if (!known->name[attachment.size] && memcmp(known->name, attachment.data, attachment.size) == 0)
      return known->role;
  return ROLE_NONE;
}

void ll_attachment(Parser *p) {
  Role role = role_of(ll_text(p, p->token.span));
  if (!ll_accept(p, LEX_METADATA_NAME))
    ll_fail(p, "an attachment such as '!dbg'");
  Span span = p->token.span;
  Item item = read_node(p, role, 0);
  if (role && item.node)
    ll_add_placed_fact(p, LT_ATTACHMENT, role, (Typed){item.node, ll_since(p, span.start)}, NULL);
  if (role == ROLE_LOCATION && item.kind == ITEM_REFERENCE && p->op->code == LL_FUNCTION)
    p->traits.link = ll_name(p, SPACE_METADATA, span);
}

// `!name = !{!0, !1}`
static Item read_named_list(Parser *p) {
  uint32_t base = p->items.count;
  ll_expect(p, '!');
  ll_expect(p, '{');
  if (p->token.kind != '}') {
    do {
      if (p->token.kind == LEX_METADATA || str_is(ll_text(p, p->token.span), "!DIExpression"))
        vec_push(&p->items, ll_metadata(p));
      else
        ll_fail(p, "a numbered node such as '!0'");
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, '}');
  return ll_pop_node(p, base, NODE_TUPLE);
}

static void define_argument_key(Parser *p, const Term *variable) {
  Item scope = node_field(variable, FIELD_scope);
  int64_t number = node_number(variable, FIELD_arg, 0);
  if (number && scope.kind == ITEM_REFERENCE)
    ll_define_key(p, (Name)scope.value, (uint64_t)number);
}

void ll_metadata_definition(Parser *p) {
  bool named = p->token.kind == LEX_METADATA_NAME;
  p->op->code = LL_METADATA;
  p->op->flags = OP_TRIVIA;
  ll_definition(p, NAME_ALIAS, SPACE_METADATA)->flags = named ? DEF_REPEATABLE : 0;
  p->traits.flags = named ? LLVM_NAMED_METADATA : 0;
  ll_expect(p, '=');
  unsigned distinct = !named && ll_accept_word(p, "distinct") ? NODE_IS_DISTINCT : 0;
  p->op->name = p->failed ? p->op->name : p->token.span;
  if (p->token.kind == LEX_METADATA)
    ll_fail(p, "a metadata node");
  p->subject = (named ? read_named_list(p) : read_node(p, ROLE_NONE, distinct)).node;
  if (node_is(p->subject, NODE_ARG_LIST))
    ll_report(p, DIAG_METADATA, p->op->name, "a '!DIArgList' is written where it is used");
  if (node_is(p->subject, NODE_LOCAL_VARIABLE))
    define_argument_key(p, p->subject);
}

static unsigned record_operand_count(Str name) {
  if (str_is(name, "#dbg_value") || str_is(name, "#dbg_declare") ||
      str_is(name, "#dbg_declare_value"))
    return 4;
  if (str_is(name, "#dbg_assign"))
    return 7;
  return str_is(name, "#dbg_label") ? 2 : 0;
}

void ll_debug_record(Parser *p) {
  enum { VALUE = 0, ADDRESS = 4 };
  p->op->code = LL_DEBUG_RECORD;
  p->op->flags = OP_TRIVIA;
  unsigned count = record_operand_count(ll_text(p, p->token.span));
  if (!count)
    ll_fail(p, "a debug record such as '#dbg_value'");
  ll_advance(p);
  ll_expect(p, '(');
  uint32_t base = p->items.count;
  for (unsigned i = 0; i + 1 < count; i++) {
    bool takes_value = count > 2 && (i == VALUE || i == ADDRESS);
    vec_push(&p->items, takes_value ? ll_metadata(p) : read_node(p, ROLE_NONE, 0));
    ll_expect(p, ',');
  }
  vec_push(&p->items, read_node(p, ROLE_LOCATION, 0));
  ll_expect(p, ')');
  p->subject = ll_pop_node(p, base, NODE_TUPLE).node;
}
