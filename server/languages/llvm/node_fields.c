// Reads the specialised metadata nodes, by their schema.

#include "languages/llvm/parser.h"

#include <ctype.h>
#include <inttypes.h>

static Item number_item(int64_t value) {
  return (Item){.kind = ITEM_NUMBER, .value = value};
}

static Item read_unsigned(Parser *p, uint64_t largest) {
  Span span = p->token.span;
  uint64_t value = ll_unsigned(p);
  bool overflows = value == UINT64_MAX && is_digit(p->lexer.text[span.start]) &&
                   !str_ends_with(ll_text(p, span), "18446744073709551615");
  if (value > largest || overflows)
    ll_report(p, DIAG_METADATA, span, ll_format(p, "this can be %" PRIu64 " at most", largest));
  return number_item((int64_t)value);
}

static Item read_signed(Parser *p, int64_t least, int64_t most) {
  Span span = p->token.span;
  if (!ll_accept(p, LEX_INTEGER)) {
    ll_fail(p, "a number");
    return (Item){0};
  }
  Str text = ll_text(p, span);
  bool negative = text.data[0] == '-';
  uint64_t magnitude = llvm_number(str_from(text, negative));
  if (magnitude > (negative ? -(uint64_t)least : (uint64_t)most))
    ll_report(p, DIAG_METADATA, span,
              ll_format(p, "expected a number from %" PRId64 " to %" PRId64, least, most));
  return number_item((int64_t)(negative ? -magnitude : magnitude));
}

// Of any size. Only its sign is kept.
static Item read_integer(Parser *p) {
  if (!ll_accept(p, LEX_INTEGER))
    ll_fail(p, "a number");
  return number_item(p->lexer.text[p->previous.start] == '-' ? -1 : 1);
}

static void report_unknown_word(Parser *p, const Vocabulary *vocabulary) {
  Guess guess = {.word = ll_text(p, p->token.span)};
  EACH (known, vocabulary->words, vocabulary->count)
    if (str_starts_with(str_of(known->name), vocabulary->prefix))
      ll_guess(&guess, str_of(known->name));
  if (guess.nearest.size ||
      (*vocabulary->prefix && str_starts_with(guess.word, vocabulary->prefix)))
    ll_report_unknown(p, p->token.span, "word", &guess);
  else
    ll_fail(p, vocabulary->description);
}

static Item read_word(Parser *p, ValueForm form) {
  Vocabulary vocabulary = vocabulary_of(form);
  if (p->token.kind == LEX_INTEGER && vocabulary.largest)
    return read_unsigned(p, vocabulary.largest);
  if (p->token.kind != LEX_WORD) {
    ll_fail(p, vocabulary.description);
    return (Item){0};
  }
  const DebugConstant *word = vocabulary_find(&vocabulary, ll_text(p, p->token.span));
  if (!word)
    report_unknown_word(p, &vocabulary);
  ll_advance(p);
  return word ? number_item(word->value) : (Item){.kind = ITEM_UNKNOWN};
}

static Item read_flags(Parser *p, ValueForm form) {
  int64_t flags = 0;
  do
    flags |= read_word(p, form).value;
  while (ll_accept(p, '|'));
  return number_item(flags);
}

// The value is its length, or -1 if it has anything but hexadecimal digits.
static Item read_checksum(Parser *p) {
  ll_expect_string(p);
  Str digits = ll_content(p, ll_text(p, p->previous));
  EACH (digit, digits.data, digits.size)
    if (!isxdigit((unsigned char)*digit))
      return number_item(-1);
  return number_item((int64_t)digits.size);
}

static Item read_operand(Parser *p, const FieldInfo *field) {
  if (!ll_accept_word(p, "null"))
    return ll_nested_metadata(p);
  if (field->flags & FIELD_IS_NOT_NULL)
    ll_report(
        p, DIAG_METADATA, p->previous,
        ll_format(p, "expected %s, found 'null'", LLVM_EXPECTATIONS[field->expected].description));
  return (Item){0};
}

static Item read_value(Parser *p, const FieldInfo *field) {
  bool at_number = p->token.kind == LEX_INTEGER;
  switch (field->form) {
  case VALUE_NODE:
    return read_operand(p, field);
  case VALUE_STRING:
    ll_expect_string(p);
    if (field->flags & FIELD_IS_KEPT)
      return number_item((int64_t)hash_str(ll_text(p, p->previous)));
    return number_item(span_size(p->previous) > 2);
  case VALUE_CHECKSUM:
    return read_checksum(p);
  case VALUE_BOOLEAN:
    return number_item(ll_expect_one_of(p, "true false", "'true' or 'false'") == 1);
  case VALUE_OPERANDS:
    ll_expect(p, '{');
    return ll_tuple(p, 0);
  case VALUE_INTEGER:
    return read_integer(p);
  case VALUE_U8:
    return read_unsigned(p, UINT8_MAX);
  case VALUE_U16:
    return read_unsigned(p, UINT16_MAX);
  case VALUE_U32:
    return read_unsigned(p, UINT32_MAX);
  case VALUE_U64:
    return read_unsigned(p, UINT64_MAX);
  case VALUE_I32:
    return read_signed(p, INT32_MIN, INT32_MAX);
  case VALUE_U64_OR_NODE:
    return at_number ? read_unsigned(p, UINT64_MAX) : read_operand(p, field);
  case VALUE_I64_OR_NODE:
    return at_number ? read_signed(p, field->field == FIELD_count ? -1 : INT64_MIN, INT64_MAX)
                     : read_operand(p, field);
  case VALUE_FLAGS:
  case VALUE_SUBPROGRAM_FLAGS:
    return read_flags(p, field->form);
  default:
    return read_word(p, field->form);
  }
}

static void read_unknown_field(Parser *p, const NodeInfo *node, Span name) {
  Guess guess = {.word = ll_text(p, name)};
  EACH (field, node->fields, node->field_count) {
    Str known = field_name(field->field);
    ll_guess(&guess, known);
    // Cut short, as `col` is.
    if (!guess.nearest.size && str_common_prefix(guess.word, known) == guess.word.size)
      guess = (Guess){guess.word, known, (unsigned)(known.size - guess.word.size)};
  }
  ll_report_unknown(p, name, "field", &guess);
  if (p->token.kind == LEX_INTEGER || (p->token.kind == LEX_WORD && !ll_at_type(p))) {
    do
      if (!ll_accept(p, LEX_INTEGER) && !ll_accept(p, LEX_WORD))
        ll_fail(p, "a flag");
    while (ll_accept(p, '|'));
  } else if (!ll_accept(p, LEX_STRING)) {
    ll_metadata(p);
  }
}

// Fields mostly come in the order of the schema, so the search starts at `from`. Returns
// `field_count` if there is no such field.
static uint32_t find_field(const NodeInfo *node, Str name, uint32_t from) {
  for (uint32_t tried = 0, at = from; tried < node->field_count; tried++, at++) {
    at = at < node->field_count ? at : 0;
    if (str_equal(field_name(node->fields[at].field), name))
      return at;
  }
  return node->field_count;
}

static void read_field(Parser *p, const FieldInfo *field) {
  Item item = read_value(p, field);
  item.label = field->field;
  if (field->flags & FIELD_IS_KEPT_SIGN)
    item.value = (item.value > 0) - (item.value < 0);
  bool is_kept = item.kind != ITEM_NUMBER || field->flags & (FIELD_IS_KEPT | FIELD_IS_KEPT_SIGN);
  if (is_kept && item.kind != ITEM_NONE)
    vec_push(&p->items, item);
}

// Returns a bit for each Field of the schema that is written.
static uint64_t read_fields(Parser *p, const NodeInfo *node) {
  uint64_t written = 0;
  uint32_t next = 0;
  do {
    if (p->token.kind != LEX_KEY) {
      ll_fail(p, "the name of a field");
      break;
    }
    Span name = ll_advance(p);
    name.end--;
    uint32_t index = find_field(node, ll_text(p, name), next);
    if (index == node->field_count) {
      read_unknown_field(p, node, name);
      continue;
    }
    if (written >> index & 1)
      ll_report(p, DIAG_METADATA, name, "the node has this field already");
    written |= (uint64_t)1 << index;
    next = index + 1;
    read_field(p, &node->fields[index]);
  } while (ll_accept(p, ','));
  return written;
}

static void require_fields(Parser *p, const NodeInfo *node, uint64_t written, Span name) {
  for (uint32_t i = 0; i < node->field_count; i++)
    if (node->fields[i].flags & FIELD_IS_REQUIRED && !(written >> i & 1))
      ll_report(p, DIAG_METADATA, name,
                ll_format(p, "a '!%s' needs the field '%.*s'", node->name,
                          STR_ARG(field_name(node->fields[i].field))));
}

// What makes LLVM refuse to read a node, or NULL.
static const char *reading_fault(const Term *node) {
  switch (node_kind(node)) {
  case NODE_COMPILE_UNIT:
    if (node_has(node, FIELD_language) == node_has(node, FIELD_sourceLanguageName))
      return "a '!DICompileUnit' needs either 'language' or 'sourceLanguageName'";
    return node_is_distinct(node) ? NULL : "write 'distinct' before a '!DICompileUnit'";
  case NODE_ASSIGN_ID:
    return node_is_distinct(node) ? NULL : "write 'distinct' before a '!DIAssignID'";
  case NODE_SUBPROGRAM:
    if (subprogram_is_definition(node) && !node_is_distinct(node))
      return "write 'distinct' before a '!DISubprogram' that is a definition";
    return NULL;
  case NODE_FILE:
    if (node_has(node, FIELD_checksumkind) != node_has(node, FIELD_checksum))
      return "'checksumkind' and 'checksum' go together";
    return NULL;
  case NODE_ENUMERATOR:
    if (node_number(node, FIELD_isUnsigned, 0) && node_number(node, FIELD_value, 0) < 0)
      return "an enumerator with 'isUnsigned' cannot be negative";
    return NULL;
  case NODE_GLOBAL_VARIABLE:
    return node_number(node, FIELD_name, 1) ? NULL : "a 'name' cannot be empty; leave it out";
  default:
    return NULL;
  }
}

static void read_list(Parser *p, NodeKind kind) {
  do
    vec_push(&p->items, kind == NODE_EXPRESSION ? read_word(p, VALUE_OPERATION) : ll_metadata(p));
  while (ll_accept(p, ','));
}

// Returns NODE_TUPLE if it is not known.
static NodeKind read_kind(Parser *p) {
  Str name = str_from(ll_text(p, p->token.span), 1);
  const Keyword *keyword = llvm_keyword(name);
  if (keyword->word_class != WORD_NODE) {
    Guess guess = {.word = name};
    EACH (node, LLVM_NODE_INFO, NODE_KIND_COUNT)
      ll_guess(&guess, str_of(node->name));
    if (guess.nearest.size || !str_starts_with(name, "DI") || ll_peek(p).kind != '(')
      ll_fail(p, "a kind of metadata node");
    else
      ll_report_unknown(p, p->token.span, "kind of node", &guess);
  }
  ll_advance(p);
  return keyword->word_class == WORD_NODE ? keyword->value : NODE_TUPLE;
}

Item ll_specialised_node(Parser *p, unsigned distinct) {
  Span name = p->token.span;
  NodeKind kind = read_kind(p);
  const NodeInfo *info = &LLVM_NODE_INFO[kind];
  uint32_t base = p->items.count;
  uint64_t written = 0;
  ll_expect(p, '(');
  if (p->token.kind != ')' && (kind == NODE_EXPRESSION || kind == NODE_ARG_LIST))
    read_list(p, kind);
  else if (p->token.kind != ')')
    written = read_fields(p, info);
  ll_close_list(p, ')');
  require_fields(p, info, written, name);
  Item item = ll_pop_node(p, base, kind | distinct);
  const char *fault = item.node ? reading_fault(item.node) : NULL;
  if (fault)
    ll_report(p, DIAG_METADATA, name, fault);
  return kind == NODE_TUPLE ? (Item){.kind = ITEM_UNKNOWN} : item;
}
