// What hovers and the segment tree show.

#include "analysis/lookup.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/llvm.h"
#include "languages/llvm/parser.h"

// `*** IR Dump After GVNPass on main ***`
Span llvm_snapshot_title(Str header) {
  static const char *const LEADS[] = {"IR Dump After ", "IR Dump "};
  size_t start = 0;
  for (size_t i = 0; i < COUNT_OF(LEADS) && !start; i++) {
    size_t found = str_find(header, str_of(LEADS[i]));
    start = found == STR_NOT_FOUND ? 0 : found + strlen(LEADS[i]);
  }
  size_t size = str_find(str_from(header, start), STR(" ***"));
  return (Span){(uint32_t)start, (uint32_t)(size == STR_NOT_FOUND ? header.size : start + size)};
}

// The text of a metadata definition, to look up its fields.
typedef struct {
  const Op *op;
  Buffer text;
} Node;

static void open_node(Node *node, const Op *op) {
  node->op = op;
  buffer_truncate(&node->text, 0);
  buffer_extend(&node->text, 0);
  if (op)
    op_text(op, op->span, &node->text);
}

// The first token of the field's value, which is empty if there is no such field.
static Str node_field(const Node *node, const char *key) {
  Str text = buffer_str(&node->text);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Token token;
  bool found;
  do {
    llvm_lex(&lexer, &token);
    found = token.kind == LEX_KEY && str_is(str_slice(text, token.span), key);
  } while (!found && token.kind != LEX_END);
  llvm_lex(&lexer, &token);
  return str_slice(text, token.span);
}

// Moves on to the node that a field names, if it does.
static bool follow_field(Node *node, const char *key) {
  Str value = node_field(node, key);
  if (!str_starts_with(value, "!"))
    return false;
  const Binding *binding =
      lookup_name(op_region(node->op), NAME_ALIAS, llvm_name(SPACE_METADATA, str_from(value, 1)));
  if (!binding || !binding->defs)
    return false;
  open_node(node, binding->defs->op);
  return true;
}

static const char *string_field(const Node *node, const char *key, Arena *arena) {
  Str value = node_field(node, key);
  if (value.size <= 2 || value.data[0] != '"')
    return NULL;
  Buffer plain = {0};
  llvm_unquote(value, &plain);
  const char *string = arena_string(arena, buffer_str(&plain));
  buffer_free(&plain);
  return string;
}

// The node that says where `op` came from.
static const Op *location_node(const Op *op, Span *span) {
  EACH (ref, op->refs, op->ref_count) {
    if (ref->role == ROLE_LOCATION) {
      *span = ref->span;
      return ref_definition(ref) ? ref_definition(ref)->op : NULL;
    }
  }
  return op->code == LL_METADATA ? op : NULL;
}

bool llvm_source_location(Analysis *analysis, const Op *op, Arena *arena,
                          SourceLocation *location) {
  enum { MOST_SCOPES = 64 }; // they may form a cycle
  (void)analysis;
  Node node = {0};
  *location = (SourceLocation){0};
  open_node(&node, location_node(op, &location->span));
  follow_field(&node, "var:");
  location->line = (uint32_t)llvm_number(node_field(&node, "line:"));
  location->column = (uint32_t)llvm_number(node_field(&node, "column:"));
  for (int i = 0; i < MOST_SCOPES && !follow_field(&node, "file:"); i++)
    if (!follow_field(&node, "scope:"))
      break;
  location->file = string_field(&node, "filename:", arena);
  location->directory = string_field(&node, "directory:", arena);
  buffer_free(&node.text);
  return location->file != NULL;
}

static void add_row(Details *details, const char *label, Buffer *code) {
  vec_push(&details->rows, (DetailRow){label, arena_string(details->arena, buffer_str(code))});
  buffer_free(code);
}

// The name in the source program, from the first debug record that describes the value.
static void describe_variable(Analysis *analysis, const Def *def, Details *details) {
  if (!def->binding)
    return;
  VEC_EACH (use, analysis_uses(analysis, def->binding)) {
    const Ref *next = use->ref + 1;
    if (!(use->ref->flags & REF_MARKER) || next == use->op->refs + use->op->ref_count)
      continue;
    // In a call of `llvm.dbg.value`, the literal for the whole argument comes between.
    next += next->kind == NAME_LITERAL && next + 1 < use->op->refs + use->op->ref_count;
    const Def *variable = next->kind == NAME_ALIAS ? ref_definition(next) : NULL;
    Node node = {0};
    open_node(&node, variable ? variable->op : NULL);
    const char *name = string_field(&node, "name:", details->arena);
    buffer_free(&node.text);
    if (name) {
      vec_push(&details->rows, (DetailRow){"Variable", name});
      return;
    }
  }
}

void llvm_describe_def(Analysis *analysis, const Def *def, Details *details) {
  const Op *op = def->op;
  Buffer code = {0};
  if (op->code == LL_TYPE && term_is(def->type, LT_STRUCT)) {
    llvm_print_members(&LLVM_LANGUAGE, def->type, &code);
    add_row(details, "Members", &code);
  } else if ((op->code == LL_ALLOCA || op->code == LL_GLOBAL) && llvm_subject(op)) {
    term_print(&LLVM_LANGUAGE, llvm_subject(op), &code);
    add_row(details, "Points to", &code);
  }
  if (def->kind == NAME_VALUE)
    describe_variable(analysis, def, details);
}
