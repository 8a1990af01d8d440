// Reads metadata. Most lines of a module with debug information are metadata, so only the
// references are kept: what a node says is read from its text when it is asked for.

#include "languages/llvm/parser.h"

static Ref *read_reference(Parser *p) {
  return ll_reference(p, NAME_ALIAS, SPACE_METADATA, NULL);
}

// Behind the `{`.
static void read_tuple(Parser *p) {
  if (p->token.kind != '}') {
    do
      if (!ll_accept_word(p, "null"))
        ll_metadata(p);
    while (ll_accept(p, ','));
  }
  ll_close_list(p, '}');
}

// A field's value, or an item of a `!DIExpression` or `!DIArgList`.
static void read_item(Parser *p) {
  if (ll_accept(p, LEX_STRING))
    return;
  if (ll_accept(p, '{')) {
    read_tuple(p);
  } else if (p->token.kind == LEX_INTEGER || (p->token.kind == LEX_WORD && !ll_at_type(p))) {
    do
      if (!ll_accept(p, LEX_INTEGER) && !ll_accept(p, LEX_WORD))
        ll_fail(p, "a flag");
    while (ll_accept(p, '|'));
  } else {
    ll_metadata(p);
  }
}

static void read_specialised(Parser *p) {
  Str name = str_from(ll_text(p, p->token.span), 1);
  if (llvm_keyword(name)->word_class != WORD_NODE) {
    ll_fail(p, "a kind of metadata node");
    return;
  }
  bool has_fields = !str_is(name, "DIExpression") && !str_is(name, "DIArgList");
  ll_advance(p);
  ll_expect(p, '(');
  if (p->token.kind != ')') {
    do {
      if (has_fields && !ll_accept(p, LEX_KEY))
        ll_fail(p, "the name of a field");
      read_item(p);
    } while (ll_accept(p, ','));
  }
  ll_close_list(p, ')');
}

// Metadata may name a value that does not dominate it.
static void read_wrapped_value(Parser *p) {
  unsigned outer = p->ref_flags;
  p->ref_flags |= REF_UNORDERED | REF_MARKER;
  ll_operand(p, 0);
  p->ref_flags = outer;
}

void ll_metadata(Parser *p) {
  if (p->token.kind == LEX_METADATA) {
    read_reference(p);
    return;
  }
  if (!ll_descend(p))
    return;
  if (p->token.kind == LEX_METADATA_NAME)
    read_specialised(p);
  else if (ll_at_type(p))
    read_wrapped_value(p);
  else if (!ll_accept(p, '!'))
    ll_fail(p, "metadata");
  else if (ll_accept(p, '{'))
    read_tuple(p);
  else if (!ll_accept(p, LEX_STRING) && !ll_accept(p, LEX_INTEGER))
    ll_fail(p, "'{', a string or a number");
  p->depth--;
}

static void read_node(Parser *p, unsigned role) {
  if (p->token.kind == LEX_METADATA)
    read_reference(p)->role = role;
  else if (p->token.kind == LEX_METADATA_NAME || p->token.kind == '!')
    ll_metadata(p);
  else
    ll_fail(p, "a metadata node");
}

void ll_attachment(Parser *p) {
  bool is_location = str_is(ll_text(p, p->token.span), "!dbg");
  if (!ll_accept(p, LEX_METADATA_NAME))
    ll_fail(p, "an attachment such as '!dbg'");
  read_node(p, is_location ? ROLE_LOCATION : ROLE_NONE);
}

void ll_metadata_definition(Parser *p) {
  bool named = p->token.kind == LEX_METADATA_NAME;
  p->op->code = LL_METADATA;
  p->op->flags = OP_TRIVIA;
  ll_definition(p, NAME_ALIAS, SPACE_METADATA)->flags = named ? DEF_REPEATABLE : 0;
  ll_expect(p, '=');
  if (!named)
    ll_accept_word(p, "distinct");
  p->op->name = p->failed ? p->op->name : p->token.span;
  if (p->token.kind == '!' || p->token.kind == LEX_METADATA_NAME)
    ll_metadata(p);
  else
    ll_fail(p, "a metadata node");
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
  p->op->code = LL_DEBUG_RECORD;
  p->op->flags = OP_TRIVIA;
  unsigned count = record_operand_count(ll_text(p, p->token.span));
  if (!count)
    ll_fail(p, "a debug record such as '#dbg_value'");
  ll_advance(p);
  ll_expect(p, '(');
  for (unsigned i = 1; i < count; i++) {
    ll_metadata(p);
    ll_expect(p, ',');
  }
  read_node(p, ROLE_LOCATION);
  ll_expect(p, ')');
}
