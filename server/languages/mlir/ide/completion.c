// Completion from the registry: operations with their syntax, types and enumeration cases.
#include "analysis/analysis.h"
#include "languages/mlir/ide/attribute_completion.h"
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/registry/expression.h"
#include "languages/mlir/registry/registry.h"
#include "languages/mlir/terms/terms.h"

#include <ctype.h>

typedef struct {
  const OpInfo *op;
  Buffer text;
  unsigned stops;
  bool glued; // the next token follows with no blank
} Snippet;

static const char *const BUILTIN_TYPES[] = {
    "i1",  "i8",  "i16",  "i32",    "i64",    "index",  "f16",     "bf16",
    "f32", "f64", "none", "tensor", "memref", "vector", "complex", "tuple",
};

static void add_escaped(Buffer *out, Str text) {
  EACH (c, text.data, text.size) {
    if (*c == '$' || *c == '}' || *c == '\\')
      buffer_add_char(out, '\\');
    buffer_add_char(out, *c);
  }
}

static void start_token(Snippet *snippet) {
  if (!snippet->glued)
    buffer_add_char(&snippet->text, ' ');
  snippet->glued = false;
}

static void add_stop(Snippet *snippet, const char *sigil, Str name) {
  start_token(snippet);
  buffer_format(&snippet->text, "${%u:%s", ++snippet->stops, sigil);
  add_escaped(&snippet->text, name);
  buffer_add_char(&snippet->text, '}');
}

static void add_literal(Snippet *snippet, Str text) {
  bool single = text.size == 1;
  snippet->glued |= single && strchr(",)]>[(<", text.data[0]);
  start_token(snippet);
  add_escaped(&snippet->text, text);
  snippet->glued = single && strchr("([<", text.data[0]);
}

static bool takes_symbol(const AttrInfo *attribute) {
  static const Term SYMBOL = {.kind = MLIR_SYMBOL};
  static const Term UNIT = {.kind = MLIR_UNIT};
  return attribute->syntax == ATTR_SYNTAX_SYMBOL_NAME ||
         (attribute->syntax == ATTR_SYNTAX_ANY && expr_rejects(attribute->constraint, &UNIT) &&
          !expr_rejects(attribute->constraint, &SYMBOL));
}

static void add_variable(Snippet *snippet, const FormatElement *element) {
  const AttrInfo *attribute =
      element->part.kind == PART_ATTRIBUTE ? &snippet->op->attributes[element->part.index] : NULL;
  if (element->part.kind == PART_REGION) {
    start_token(snippet);
    buffer_format(&snippet->text, "{\n\t$%u\n}", ++snippet->stops);
  } else if (attribute) {
    add_stop(snippet, takes_symbol(attribute) ? "@" : "", element->text);
  } else {
    add_stop(snippet, element->part.kind == PART_SUCCESSOR ? "^" : "%", element->text);
  }
}

static void add_directive(Snippet *snippet, const FormatElement *element) {
  bool is_list = str_ends_with(element->text, "DynamicIndexList");
  if (is_list)
    add_literal(snippet, STR("["));
  add_stop(snippet, "", element->child_count ? element->children->text : element->text);
  if (is_list)
    add_literal(snippet, STR("]"));
}

// Whatever is optional is left out.
static void add_element(Snippet *snippet, const FormatElement *element) {
  switch (element->kind) {
  case FORMAT_LITERAL:
    add_literal(snippet, element->text);
    break;
  case FORMAT_VARIABLE:
    add_variable(snippet, element);
    break;
  case FORMAT_OPERANDS:
    add_stop(snippet, "%", STR("operands"));
    break;
  case FORMAT_TYPE:
    add_stop(snippet, "", STR("type"));
    break;
  case FORMAT_FUNCTIONAL_TYPE:
    add_stop(snippet, "", STR("(inputs) -> results"));
    break;
  case FORMAT_CUSTOM:
    add_directive(snippet, element);
    break;
  case FORMAT_SEQUENCE:
    EACH (child, element->children, element->child_count)
      add_element(snippet, child);
    break;
  default:
    break;
  }
}

static void suggest_op(Suggestions *suggestions, const OpInfo *op, Str label, bool generic) {
  Suggestion found = {
      .kind = SUGGEST_OPERATION, .label = label.data, .detail = op->documentation.summary};
  if (op->format && !generic) {
    Snippet snippet = {.op = op};
    add_escaped(&snippet.text, label);
    add_element(&snippet, op->format);
    found.snippet = arena_string(suggestions->arena, buffer_str(&snippet.text));
    buffer_free(&snippet.text);
  } else if (op->hooks.snippet && !generic) {
    found.snippet = arena_format(suggestions->arena, "%s %s", label.data, op->hooks.snippet);
  }
  vec_push(&suggestions->found, found);
}

static Str up_to_dot(Str name) {
  size_t dot = str_find(name, STR("."));
  return dot == STR_NOT_FOUND ? name : (Str){name.data, dot};
}

// A dialect is loaded only once the word starts like it, or is long enough to be sought in all.
static const DialectInfo *dialect_for_word(const Registry *registry, uint32_t index, Str word) {
  enum { SHORTEST_SOUGHT = 3 };
  Str name = registry_dialect_name(registry, index);
  Str typed = up_to_dot(word);
  bool whole = typed.size < word.size;
  bool starts_alike = str_common_prefix(name, typed) == typed.size;
  if (whole ? !str_equal(name, typed) : !starts_alike && typed.size < SHORTEST_SOUGHT)
    return NULL;
  return registry_dialect(registry, name);
}

static const DialectInfo *default_dialect(const Registry *registry, const Region *region) {
  const OpInfo *parent = region->flags & REGION_ROOT ? NULL : region->parent->info;
  return registry_dialect(registry, parent ? parent->default_dialect : STR("builtin"));
}

static void suggest_operations(const Registry *registry, Suggestions *suggestions, bool generic) {
  const DialectInfo *own = generic ? NULL : default_dialect(registry, suggestions->region);
  EACH (op, own ? own->ops : NULL, own ? own->op_count : 0)
    suggest_op(suggestions, op, str_from(op->name, own->name.size + 1), false);
  for (uint32_t i = 0; i < registry_dialect_count(registry); i++) {
    if (!suggestions->word.size) {
      const char *label =
          arena_format(suggestions->arena, "%.*s.", STR_ARG(registry_dialect_name(registry, i)));
      vec_push(&suggestions->found, (Suggestion){SUGGEST_KEYWORD, label, "dialect", NULL});
      continue;
    }
    const DialectInfo *dialect = dialect_for_word(registry, i, suggestions->word);
    EACH (op, dialect ? dialect->ops : NULL, dialect ? dialect->op_count : 0)
      suggest_op(suggestions, op, op->name, generic);
  }
}

// `sigil` is `!` for types and `#` for attributes. It may be typed already and no part of the word.
static void suggest_mnemonics(const Registry *registry, Suggestions *suggestions, char sigil) {
  bool in_word = suggestions->word.size && suggestions->word.data[0] == sigil;
  Str word = str_from(suggestions->word, in_word);
  for (uint32_t i = 0; i < registry_dialect_count(registry); i++) {
    const DialectInfo *dialect = dialect_for_word(registry, i, word);
    if (!dialect)
      continue;
    const MnemonicInfo *mnemonics = sigil == '!' ? dialect->types : dialect->attributes;
    EACH (mnemonic, mnemonics, sigil == '!' ? dialect->type_count : dialect->attribute_count) {
      const char *label = arena_format(suggestions->arena, "%.*s%s.%s", in_word, &sigil,
                                       dialect->name.data, mnemonic->name.data);
      vec_push(&suggestions->found,
               (Suggestion){SUGGEST_TYPE, label, mnemonic->documentation.summary, NULL});
    }
  }
}

// The line from its operation's name on.
static Str after_results(Str line) {
  line = str_trim(line);
  size_t equals = str_starts_with(line, "%") ? str_find(line, STR("=")) : STR_NOT_FOUND;
  return equals == STR_NOT_FOUND ? line : str_trim(str_from(line, equals + 1));
}

static bool may_take_type(Str statement) {
  return str_find(statement, STR(":")) != STR_NOT_FOUND ||
         str_find(statement, STR("->")) != STR_NOT_FOUND || str_starts_with(statement, "!");
}

// The word takes in the sizes before an element type, as in `4x8xf`.
static void suggest_builtin_types(Suggestions *suggestions) {
  Str word = suggestions->word;
  size_t sizes = 0;
  if (word.size && (isdigit((unsigned char)word.data[0]) || word.data[0] == 'x'))
    for (size_t i = 0; i < word.size && strchr("0123456789x", word.data[i]); i++)
      sizes = word.data[i] == 'x' ? i + 1 : sizes;
  EACH (type, BUILTIN_TYPES, COUNT_OF(BUILTIN_TYPES)) {
    const char *label = arena_format(suggestions->arena, "%.*s%s", (int)sizes, word.data, *type);
    vec_push(&suggestions->found, (Suggestion){.kind = SUGGEST_TYPE, .label = label});
  }
}

// The word before the parenthesis that is still open, if there is one.
static Str head_of_list(Str statement) {
  size_t end = statement.size;
  for (int depth = 0; end > 0 && depth >= 0; end--)
    depth += (statement.data[end - 1] == ')') - (statement.data[end - 1] == '(');
  return str_trim((Str){statement.data, end});
}

// Unfinished text does not parse, so these are known by the words that usually come before them.
static bool is_new_name(Str statement, Str word) {
  static const char *const SYMBOL_HEADS[] = {".func", "module", ".global", " private", " public"};
  static const char *const LIST_HEADS[] = {"iter_args", "shared_outs", ".while", ".parallel",
                                           ".forall"};
  bool is_new = false;
  if (str_starts_with(word, "@")) {
    EACH (head, SYMBOL_HEADS, COUNT_OF(SYMBOL_HEADS))
      is_new |= str_ends_with(statement, *head);
    return is_new;
  }
  if (!str_starts_with(word, "%"))
    return false;
  if (str_ends_with(statement, "(") || str_ends_with(statement, ","))
    EACH (head, LIST_HEADS, COUNT_OF(LIST_HEADS))
      is_new |= str_ends_with(head_of_list(statement), *head);
  return is_new || str_starts_with(statement, "^") || str_ends_with(statement, ".for");
}

void mlir_suggest(Analysis *analysis, Suggestions *suggestions) {
  const Registry *registry = analysis_environment(analysis);
  Str statement = after_results(suggestions->before);
  Str word = suggestions->word;
  if (is_new_name(statement, word) ||
      (str_starts_with(word, "@") && mlir_expects_symbol_name(analysis, statement, suggestions))) {
    suggestions->is_new_name = true;
  } else if (str_starts_with(word, "!") || str_ends_with(suggestions->before, "!")) {
    suggest_mnemonics(registry, suggestions, '!');
  } else if (mlir_suggest_declared(analysis, statement, suggestions)) {
    suggestions->only = NAME_ALIAS;
  } else if (str_starts_with(word, "#")) {
    // A bare `#` mostly starts an alias, which hundreds of these would hide.
    if (word.size > 1)
      suggest_mnemonics(registry, suggestions, '#');
  } else if (!statement.size || str_is(statement, "\"")) {
    suggestions->is_quoted = statement.size > 0;
    suggest_operations(registry, suggestions, suggestions->is_quoted);
  } else if (may_take_type(statement)) {
    suggest_builtin_types(suggestions);
    if (!word.size && (str_ends_with(statement, ":") || str_ends_with(statement, "->")))
      suggestions->only = NAME_ALIAS;
  } else {
    mlir_suggest_keywords(analysis, statement, suggestions);
  }
}
