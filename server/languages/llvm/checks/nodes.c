// Follows references between metadata nodes.

#include "ir/place.h"
#include "languages/llvm/checks/checks.h"
#include "languages/llvm/lexer.h"

static Node node_defined_by(const Def *def) {
  if (!def || !llvm_is_trusted(def->op) || def->op->code != LL_METADATA)
    return (Node){0};
  return (Node){llvm_subject(def->op), def->op, false};
}

Node llvm_node_at(const Ref *ref) {
  return node_defined_by(ref_target(ref));
}

Node llvm_node_named(Checker *checker, Name name) {
  const Binding *binding = check_alias(checker, name);
  return node_defined_by(binding && !binding->defs->next ? binding->defs : NULL);
}

Node llvm_node_of(Checker *checker, Node holder, Item item) {
  if (item.kind == ITEM_NODE)
    return (Node){item.node, holder.op, holder.is_own};
  if (item.kind != ITEM_REFERENCE)
    return (Node){0};
  return holder.is_own ? llvm_node_at(&holder.op->refs[item.detail])
                       : llvm_node_named(checker, (Name)item.value);
}

Node llvm_node_in(Checker *checker, Node holder, Field field) {
  return holder.term ? llvm_node_of(checker, holder, node_field(holder.term, field)) : (Node){0};
}

bool llvm_item_misfits(Checker *checker, Node holder, Item item, uint64_t kinds) {
  if (!item_is_node(item))
    return item.kind != ITEM_UNKNOWN;
  const Term *node = llvm_node_of(checker, holder, item).term;
  return node && !(kinds >> node_kind(node) & 1);
}

const char *llvm_item_description(Checker *checker, Node holder, Item item) {
  const Term *node = llvm_node_of(checker, holder, item).term;
  if (node && node_kind(node) != NODE_TUPLE)
    return check_format(checker, "a !%s", LLVM_NODE_INFO[node_kind(node)].name);
  if (node)
    return "a tuple";
  return item.kind == ITEM_NONE ? "'null'" : item.kind == ITEM_STRING ? "a string" : "a value";
}

// What check_alias has noted belongs to one segment model, and so does what rests on it.
uint64_t llvm_lookup_key(const Op *op, uint64_t rule) {
  return hash_combine(op_model(op)->id, rule);
}

// The first token of the value, or an empty span.
static Span find_field(const Op *op, Field field) {
  Buffer text = {0};
  op_text(op, op->span, &text);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Token token = {0};
  Span found = {0};
  for (unsigned depth = 0; token.kind != LEX_END && !span_size(found);) {
    llvm_lex(&lexer, &token);
    depth += (token.kind == '(') - (token.kind == ')');
    Span key = {token.span.start, token.span.end - 1};
    if (token.kind != LEX_KEY || depth != 1 ||
        !str_equal(str_slice(buffer_str(&text), key), field_name(field)))
      continue;
    llvm_lex(&lexer, &token);
    found = (Span){op->span.start + token.span.start, op->span.start + token.span.end};
  }
  buffer_free(&text);
  return found;
}

Span llvm_item_span(Node node, Item item) {
  if (item.kind == ITEM_REFERENCE || item.kind == ITEM_LOCAL || item.kind == ITEM_GLOBAL)
    return node.op->refs[item.detail].span;
  bool is_defined = node.op->code == LL_METADATA && node.term == llvm_subject(node.op);
  Span span = is_defined && item.label ? find_field(node.op, item.label) : (Span){0};
  return span_size(span) ? span : node.op->name;
}

Node llvm_named_metadata(Checker *checker, const Op *op, const char *name, bool *is_missing) {
  Name key = llvm_name(SPACE_METADATA, str_of(name));
  *is_missing = !check_alias(checker, key) && !llvm_is_in_log(op);
  return llvm_node_named(checker, key);
}
