// Completion and signature help for what LLVM itself defines: intrinsics and debug nodes.

#include "base/words.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/intrinsics.h"
#include "languages/llvm/lexer.h"
#include "languages/llvm/node_schema.h"

// A parenthesis that is open at the cursor.
typedef struct {
  Str owner;       // the token before it
  Str key;         // of the field whose value is being written
  Str last_key;    // of any field
  uint32_t start;  // its offset
  uint32_t commas; // outside other brackets
} OpenList;

// `text` is followed by a NUL. The owner is empty if no bracket is open.
static OpenList innermost_list(Str text) {
  VEC(OpenList) open = {0};
  vec_push(&open, (OpenList){0});
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Str previous = STR("");
  Token token;
  for (llvm_lex(&lexer, &token); token.kind != LEX_END; llvm_lex(&lexer, &token)) {
    unsigned kind = token.kind;
    if (kind == '(' || kind == '[' || kind == '{' || kind == '<') {
      vec_push(&open,
               (OpenList){.owner = kind == '(' ? previous : STR(""), .start = token.span.start});
    } else if ((kind == ')' || kind == ']' || kind == '}' || kind == '>') && open.count > 1) {
      open.count--;
    } else if (kind == ',') {
      vec_last(&open).commas++;
      vec_last(&open).key = STR("");
    } else if (kind == LEX_KEY) {
      Str key = str_slice(text, (Span){token.span.start, token.span.end - 1});
      vec_last(&open).key = vec_last(&open).last_key = key;
    }
    previous = str_slice(text, token.span);
  }
  OpenList innermost = vec_last(&open);
  vec_free(&open);
  return innermost;
}

static const NodeInfo *node_named(Str written) {
  for (unsigned kind = NODE_TUPLE + 1; str_starts_with(written, "!") && kind < NODE_KIND_COUNT;
       kind++)
    if (str_is(str_from(written, 1), LLVM_NODE_INFO[kind].name))
      return &LLVM_NODE_INFO[kind];
  return NULL;
}

static const FieldInfo *field_named(const NodeInfo *node, Str key) {
  EACH (field, node->fields, node->field_count)
    if (str_equal(field_name(field->field), key))
      return field;
  return NULL;
}

static const char *value_description(const FieldInfo *field) {
  if (field->form >= VALUE_TAG)
    return vocabulary_of(field->form).description;
  switch (field->form) {
  case VALUE_NODE:
    return field->expected == EXPECT_ANY ? "a node"
                                         : LLVM_EXPECTATIONS[field->expected].description;
  case VALUE_STRING:
  case VALUE_CHECKSUM:
    return "a string";
  case VALUE_BOOLEAN:
    return "true or false";
  case VALUE_OPERANDS:
    return "nodes in braces";
  case VALUE_U64_OR_NODE:
  case VALUE_I64_OR_NODE:
    return "a number or a node";
  default:
    return "a number";
  }
}

static void suggest_word(Suggestions *suggestions, const char *label, const char *detail,
                         const char *snippet) {
  vec_push(
      &suggestions->found,
      (Suggestion){.kind = SUGGEST_KEYWORD, .label = label, .detail = detail, .snippet = snippet});
}

static void suggest_vocabulary(Suggestions *suggestions, ValueForm form) {
  Vocabulary vocabulary = vocabulary_of(form);
  EACH (word, vocabulary.words, vocabulary.count)
    if (str_starts_with(str_of(word->name), vocabulary.prefix))
      suggest_word(suggestions, word->name, NULL, NULL);
}

static void suggest_values(Suggestions *suggestions, const FieldInfo *field) {
  if (field->form >= VALUE_TAG) {
    suggest_vocabulary(suggestions, field->form);
  } else if (field->form == VALUE_BOOLEAN) {
    suggest_word(suggestions, "true", NULL, NULL);
    suggest_word(suggestions, "false", NULL, NULL);
  } else if (field->form == VALUE_NODE && !(field->flags & FIELD_IS_NOT_NULL)) {
    suggest_word(suggestions, "null", NULL, NULL);
  }
}

static bool has_key(Str list, Str key) {
  Lexer lexer = {list.data, 0, (uint32_t)list.size};
  Token token;
  for (llvm_lex(&lexer, &token); token.kind != LEX_END; llvm_lex(&lexer, &token))
    if (token.kind == LEX_KEY &&
        str_equal(str_slice(list, (Span){token.span.start, token.span.end - 1}), key))
      return true;
  return false;
}

// `list` is what is written of the node so far.
static void suggest_fields(Suggestions *suggestions, const NodeInfo *node, Str list) {
  Arena *arena = suggestions->arena;
  EACH (field, node->fields, node->field_count) {
    Str name = field_name(field->field);
    if (has_key(list, name))
      continue;
    bool is_required = field->flags & FIELD_IS_REQUIRED;
    suggest_word(
        suggestions, arena_string(arena, name),
        arena_format(arena, "%s%s", value_description(field), is_required ? " (required)" : ""),
        arena_format(arena, "%.*s: $0", STR_ARG(name)));
  }
}

// With a place for each field that it must have.
static void suggest_nodes(Suggestions *suggestions) {
  for (unsigned kind = NODE_TUPLE + 1; kind < NODE_KIND_COUNT; kind++) {
    const NodeInfo *node = &LLVM_NODE_INFO[kind];
    Buffer snippet = {0};
    buffer_format(&snippet, "!%s(", node->name);
    unsigned places = 0;
    EACH (field, node->fields, node->field_count) {
      if (field->flags & FIELD_IS_REQUIRED) {
        buffer_format(&snippet, "%s%.*s: $%u", places ? ", " : "",
                      STR_ARG(field_name(field->field)), places + 1);
        places++;
      }
    }
    suggest_word(suggestions, arena_format(suggestions->arena, "!%s", node->name), NULL,
                 arena_format(suggestions->arena, "%s$0)", snippet.data));
    buffer_free(&snippet);
  }
}

static void suggest_intrinsic(Suggestions *suggestions, const Intrinsic *intrinsic) {
  Buffer signature = {0};
  intrinsic_print(intrinsic, &signature);
  vec_push(&suggestions->found,
           (Suggestion){.kind = SUGGEST_OPERATION,
                        .label = arena_format(suggestions->arena, "@%s", intrinsic_name(intrinsic)),
                        .detail = arena_string(suggestions->arena, buffer_str(&signature))});
  buffer_free(&signature);
}

// `llvm.x86.` for one of that target's intrinsics; else empty.
static Str target_prefix(const char *name) {
  static const char TARGETS[] = "aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 "
                                "riscv s390 spv ve wasm x86 xcore";
  const char *stem = name + strlen("llvm.");
  size_t size = strcspn(stem, ".");
  return (Str){name, is_among((Str){stem, size}, TARGETS) ? strlen("llvm.") + size + 1 : 0};
}

// The thousands that belong to targets stay folded into one entry each, until its name is typed.
static void suggest_intrinsics(Suggestions *suggestions) {
  enum { MOST_INTRINSICS = 600 };
  Str typed = str_from(suggestions->word, 1);
  uint32_t count;
  const Intrinsic *intrinsic = intrinsics_starting_with(typed, &count);
  for (const Intrinsic *end = intrinsic + count;
       intrinsic < end && suggestions->found.count < MOST_INTRINSICS;) {
    Str target = target_prefix(intrinsic_name(intrinsic));
    if (target.size <= typed.size) {
      suggest_intrinsic(suggestions, intrinsic++);
      continue;
    }
    intrinsics_starting_with(target, &count);
    suggest_word(suggestions, arena_format(suggestions->arena, "@%.*s", STR_ARG(target)),
                 arena_format(suggestions->arena, "%u intrinsics of a target", count), NULL);
    intrinsic += count;
  }
}

bool llvm_suggest_builtins(Suggestions *suggestions) {
  if (str_starts_with(suggestions->word, "@ll")) {
    suggest_intrinsics(suggestions);
    return true;
  }
  if (str_starts_with(suggestions->word, "!")) {
    suggest_nodes(suggestions);
    return true;
  }
  Str before = str_of(arena_string(suggestions->arena, suggestions->before));
  OpenList list = innermost_list(before);
  const NodeInfo *node = node_named(list.owner);
  if (!node || node == &LLVM_NODE_INFO[NODE_ARG_LIST])
    return false;
  if (node == &LLVM_NODE_INFO[NODE_EXPRESSION])
    suggest_vocabulary(suggestions, VALUE_OPERATION);
  else if (!list.key.size)
    suggest_fields(suggestions, node, str_from(before, list.start));
  else if (field_named(node, list.key))
    suggest_values(suggestions, field_named(node, list.key));
  return true;
}

static void describe_node(const NodeInfo *node, const OpenList *list, KnownSignature *signature) {
  signature->name = arena_format(signature->arena, "!%s", node->name);
  EACH (field, node->fields, node->field_count)
    vec_push(&signature->parameters,
             arena_format(signature->arena, "%.*s%s", STR_ARG(field_name(field->field)),
                          field->flags & FIELD_IS_REQUIRED ? "" : "?"));
  // Between fields, the one that LLVM would print next.
  const FieldInfo *last = field_named(node, list->last_key);
  if (last)
    signature->active = (uint32_t)(last - node->fields) + !list->key.size;
  else
    signature->active = list->last_key.size ? node->field_count : 0;
  if (signature->active < node->field_count) {
    const FieldInfo *field = &node->fields[signature->active];
    signature->meaning = arena_format(signature->arena, "`%.*s`: %s",
                                      STR_ARG(field_name(field->field)), value_description(field));
  }
}

static void describe_intrinsic(const Intrinsic *intrinsic, const OpenList *list,
                               KnownSignature *signature) {
  signature->name = arena_format(signature->arena, "@%s", intrinsic_name(intrinsic));
  for (uint32_t i = 0; i < intrinsic_signature(intrinsic)->parameter_count; i++) {
    Buffer parameter = {0};
    pattern_print(intrinsic_parameter(intrinsic, i), &parameter);
    vec_push(&signature->parameters, arena_string(signature->arena, buffer_str(&parameter)));
    buffer_free(&parameter);
  }
  if (intrinsic_signature(intrinsic)->variadic)
    vec_push(&signature->parameters, "...");
  signature->active = list->commas;
  Details details = {.arena = signature->arena};
  llvm_intrinsic_meaning(intrinsic_name(intrinsic), &details);
  signature->meaning = details.meaning;
}

bool llvm_known_signature(Str before, KnownSignature *signature) {
  OpenList list = innermost_list(str_of(arena_string(signature->arena, before)));
  const NodeInfo *node = node_named(list.owner);
  const Intrinsic *intrinsic =
      str_starts_with(list.owner, "@llvm.") ? intrinsic_named(str_from(list.owner, 1)) : NULL;
  if (node && node->field_count)
    describe_node(node, &list, signature);
  else if (intrinsic)
    describe_intrinsic(intrinsic, &list, signature);
  return signature->name != NULL;
}
