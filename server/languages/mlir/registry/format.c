#include "languages/mlir/registry/format.h"

#include "base/vec.h"
#include "languages/mlir/terms/parser.h"

#include <ctype.h>

// Macros that use each other could multiply without end.
enum { MOST_DEPTH = 32, MOST_EXPANSIONS = 64 };

typedef VEC(FormatElement) Elements;

typedef struct {
  Arena *arena;
  Str rest;
  const OpInfo *op;
  Buffer *error;
  const Map *macros;
  const FormatElement *directive; // whose macro this is, or NULL
  unsigned depth;
  unsigned *expansions;
} Compiler;

static bool read_element(Compiler *compiler, FormatElement *element);
static const FormatElement *compile(Compiler *compiler);

static bool fail(Compiler *compiler, const char *expected) {
  Str at = compiler->rest;
  buffer_format(compiler->error, "expected %s ", expected);
  if (at.size)
    buffer_format(compiler->error, "at \"%.*s\"", at.size > 30 ? 30 : (int)at.size, at.data);
  else
    buffer_add_string(compiler->error, "at the end");
  return false;
}

// The next character that is not white space, or 0 at the end.
static char peek(Compiler *compiler) {
  while (compiler->rest.size && isspace((unsigned char)compiler->rest.data[0]))
    compiler->rest = str_from(compiler->rest, 1);
  return compiler->rest.size ? compiler->rest.data[0] : '\0';
}

static bool accept(Compiler *compiler, char c) {
  if (peek(compiler) != c)
    return false;
  compiler->rest = str_from(compiler->rest, 1);
  return true;
}

static bool expect(Compiler *compiler, char c) {
  return accept(compiler, c) || fail(compiler, (char[]){'`', c, '`', '\0'});
}

static Str read_word(Compiler *compiler) {
  peek(compiler);
  Str word = {compiler->rest.data, 0};
  while (word.size < compiler->rest.size &&
         (isalnum((unsigned char)word.data[word.size]) || word.data[word.size] == '_' ||
          word.data[word.size] == '-'))
    word.size++;
  compiler->rest = str_from(compiler->rest, word.size);
  return word;
}

static bool read_quoted(Compiler *compiler, char quote, Str *text) {
  Str rest = compiler->rest;
  for (size_t i = 0; i < rest.size; i++) {
    if (rest.data[i] == quote) {
      *text = (Str){rest.data, i};
      compiler->rest = str_from(rest, i + 1);
      return true;
    }
    i += quote == '"' && rest.data[i] == '\\';
  }
  return fail(compiler, "a closing quote");
}

static void adopt(Compiler *compiler, FormatElement *parent, Elements *children) {
  parent->child_count = children->count;
  if (children->count)
    parent->children =
        arena_copy(compiler->arena, children->items, children->count * sizeof(FormatElement));
  vec_free(children);
}

static bool is_white_space(const FormatElement *element) {
  return element->kind == FORMAT_LITERAL &&
         (!str_trim(element->text).size || str_is(element->text, "\\n"));
}

static bool read_sequence(Compiler *compiler, FormatElement *sequence) {
  Elements children = {0};
  bool good = true;
  while (good && peek(compiler) && peek(compiler) != ')' && peek(compiler) != '|') {
    FormatElement child = {0};
    good = read_element(compiler, &child);
    if (!is_white_space(&child))
      vec_push(&children, child);
  }
  *sequence = (FormatElement){.kind = FORMAT_SEQUENCE};
  adopt(compiler, sequence, &children);
  return good;
}

// `(item separator item…)`
static bool read_list(Compiler *compiler, bool (*read)(Compiler *, FormatElement *), char separator,
                      FormatElement *parent) {
  Elements children = {0};
  bool good = expect(compiler, '(');
  if (good && peek(compiler) != ')') {
    do {
      FormatElement child = {0};
      good = read(compiler, &child);
      vec_push(&children, child);
    } while (good && accept(compiler, separator));
  }
  adopt(compiler, parent, &children);
  return good && expect(compiler, ')');
}

static bool read_arguments(Compiler *compiler, FormatElement *parent, uint32_t count) {
  return read_list(compiler, read_element, ',', parent) &&
         (parent->child_count == count || fail(compiler, "another number of arguments before"));
}

static bool read_type_arguments(Compiler *compiler, FormatElement *parent, uint32_t count) {
  if (!read_arguments(compiler, parent, count))
    return false;
  EACH (child, parent->children, parent->child_count) {
    bool group = child->kind == FORMAT_VARIABLE && child->part.kind <= PART_RESULT;
    if (!group && child->kind != FORMAT_OPERANDS && child->kind != FORMAT_RESULTS)
      return fail(compiler, "a type directive of operands or results before");
    parent->anchor |= child->anchor;
  }
  return true;
}

static bool read_optional(Compiler *compiler, FormatElement *element) {
  Elements branches = {0};
  bool good;
  do {
    FormatElement branch = {0};
    good = expect(compiler, '(') && read_sequence(compiler, &branch) && expect(compiler, ')');
    vec_push(&branches, branch);
  } while (good && branches.count == 1 && accept(compiler, ':'));
  element->kind = FORMAT_OPTIONAL;
  bool empty = !branches.items->child_count;
  adopt(compiler, element, &branches);
  return good && expect(compiler, '?') &&
         (!empty || fail(compiler, "a group that is not empty before"));
}

static bool read_oilist(Compiler *compiler, FormatElement *element) {
  if (!read_list(compiler, read_sequence, '|', element))
    return false;
  EACH (clause, element->children, element->child_count)
    if (!clause->child_count || clause->children->kind != FORMAT_LITERAL)
      return fail(compiler, "clauses that start with a literal before");
  return true;
}

// A common macro that does not fit the arguments was meant for another directive of that name.
static bool expand(Compiler *compiler, FormatElement *directive) {
  const char *own = map_get(compiler->macros, hash_str(directive->text) | 1);
  const char *text = own ? own : common_directive(directive->text);
  if (!text)
    return true;
  if (++*compiler->expansions > MOST_EXPANSIONS)
    return fail(compiler, "fewer directives before");
  Buffer error = {0};
  Compiler inner = *compiler;
  inner.rest = str_of(text);
  inner.error = &error;
  inner.directive = directive;
  directive->expansion = compile(&inner);
  if (own && !directive->expansion)
    buffer_format(compiler->error, "in the directive %.*s, %s", STR_ARG(directive->text),
                  error.data);
  buffer_free(&error);
  return !own || directive->expansion;
}

static bool read_repeat(Compiler *compiler, FormatElement *element) {
  return read_list(compiler, read_sequence, '|', element) &&
         (element->child_count == 1 || fail(compiler, "one thing to repeat before"));
}

// `$*` stands for all arguments of a macro.
static bool read_typed_groups(Compiler *compiler, FormatElement *element) {
  peek(compiler);
  if (compiler->directive && str_starts_with(compiler->rest, "($*)")) {
    compiler->rest = str_from(compiler->rest, strlen("($*)"));
    element->children = compiler->directive->children;
    element->child_count = compiler->directive->child_count;
  } else if (!read_list(compiler, read_element, ',', element)) {
    return false;
  }
  EACH (child, element->children, element->child_count)
    if (child->kind != FORMAT_TYPE)
      return fail(compiler, "only `type(…)` arguments before");
  bool fits = element->kind == FORMAT_TIED ? element->child_count == 1 : element->child_count;
  return fits || fail(compiler, "another number of arguments before");
}

static bool read_custom(Compiler *compiler, FormatElement *element) {
  if (!expect(compiler, '<'))
    return false;
  element->text = read_word(compiler);
  return expect(compiler, '>') && read_list(compiler, read_element, ',', element) &&
         expand(compiler, element);
}

static const struct {
  const char *word;
  FormatKind kind;
} DIRECTIVES[] = {
    {"attr-dict", FORMAT_ATTR_DICT},
    {"attr-dict-with-keyword", FORMAT_ATTR_DICT_WITH_KEYWORD},
    {"prop-dict", FORMAT_PROP_DICT},
    {"operands", FORMAT_OPERANDS},
    {"results", FORMAT_RESULTS},
    {"regions", FORMAT_REGIONS},
    {"successors", FORMAT_SUCCESSORS},
    {"type", FORMAT_TYPE},
    {"functional-type", FORMAT_FUNCTIONAL_TYPE},
    {"oilist", FORMAT_OILIST},
    {"custom", FORMAT_CUSTOM},
    {"ref", FORMAT_REF},
    {"repeat", FORMAT_REPEAT},
    {"same-type", FORMAT_SAME_TYPE},
    {"same-types", FORMAT_SAME_TYPES},
    {"tied", FORMAT_TIED},
};

static bool read_directive_arguments(Compiler *compiler, FormatElement *element) {
  switch (element->kind) {
  case FORMAT_TYPE:
    return read_type_arguments(compiler, element, 1);
  case FORMAT_FUNCTIONAL_TYPE:
    return read_type_arguments(compiler, element, 2);
  case FORMAT_REF:
    return read_arguments(compiler, element, 1);
  case FORMAT_OILIST:
    return read_oilist(compiler, element);
  case FORMAT_REPEAT:
    return read_repeat(compiler, element);
  case FORMAT_SAME_TYPE:
  case FORMAT_SAME_TYPES:
  case FORMAT_TIED:
    return read_typed_groups(compiler, element);
  case FORMAT_CUSTOM:
    return read_custom(compiler, element);
  default:
    return true;
  }
}

static bool read_directive(Compiler *compiler, FormatElement *element) {
  Str at = compiler->rest;
  Str word = read_word(compiler);
  if (str_is(word, "qualified")) {
    if (!read_arguments(compiler, element, 1))
      return false;
    *element = element->children[0];
    element->qualified = true;
    return true;
  }
  EACH (directive, DIRECTIVES, COUNT_OF(DIRECTIVES)) {
    if (str_is(word, directive->word)) {
      element->kind = directive->kind;
      return read_directive_arguments(compiler, element);
    }
  }
  compiler->rest = at;
  return fail(compiler, "a literal, a variable or a directive");
}

// `$0` in a macro. C++ reads whole types, unless it is told otherwise.
static bool read_macro_argument(Compiler *compiler, FormatElement *element) {
  Str at = compiler->rest;
  uint64_t index = 0;
  Str digits = read_word(compiler);
  bool is_number = strspn(digits.data, "0123456789") == digits.size;
  if (!is_number || !integer_magnitude(digits, &index) ||
      index >= compiler->directive->child_count) {
    compiler->rest = at;
    return fail(compiler, "the number of one of the directive's arguments");
  }
  *element = compiler->directive->children[index];
  element->anchor = false;
  element->qualified = true;
  return true;
}

static bool read_variable(Compiler *compiler, FormatElement *element) {
  Str at = compiler->rest;
  element->kind = FORMAT_VARIABLE;
  element->text = read_word(compiler);
  if (op_info_part(compiler->op, element->text, &element->part))
    return true;
  compiler->rest = at;
  return fail(compiler, "a name that the operation declares");
}

static bool read_element(Compiler *compiler, FormatElement *element) {
  if (compiler->depth == MOST_DEPTH)
    return fail(compiler, "less nesting");
  compiler->depth++;
  bool good;
  if (accept(compiler, '`')) {
    element->kind = FORMAT_LITERAL;
    good = read_quoted(compiler, '`', &element->text);
  } else if (accept(compiler, '"')) {
    element->kind = FORMAT_STRING;
    good = read_quoted(compiler, '"', &element->text);
  } else if (accept(compiler, '$')) {
    bool is_argument = compiler->directive && isdigit((unsigned char)peek(compiler));
    good = (is_argument ? read_macro_argument : read_variable)(compiler, element);
  } else {
    good = (peek(compiler) == '(' ? read_optional : read_directive)(compiler, element);
  }
  element->anchor |= accept(compiler, '^');
  compiler->depth--;
  return good;
}

static const FormatElement *compile(Compiler *compiler) {
  FormatElement *format = ARENA_NEW(compiler->arena, FormatElement, 1);
  bool good = read_sequence(compiler, format) && (!peek(compiler) || fail(compiler, "the end"));
  return good ? format : NULL;
}

const FormatElement *format_compile(Arena *arena, Str text, const OpInfo *op, const Map *macros,
                                    Buffer *error) {
  unsigned expansions = 0;
  return compile(&(Compiler){.arena = arena,
                             .rest = text,
                             .op = op,
                             .error = error,
                             .macros = macros,
                             .expansions = &expansions});
}
