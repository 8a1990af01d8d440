// A printer gives each value one spelling, so the text is enough to tell them apart.
#include "lit/check_writer.h"

#include "base/hash.h"
#include "lit/words.h"

// FileCheck can use a variable on the line that defines it only if it is among this many groups.
enum { MOST_BACK_REFERENCES = 9 };

typedef struct {
  Str spelling;
  const char *name;
  uint32_t check, group; // where it is defined
  uint32_t depth;        // of the region that it belongs to
} Variable;

typedef struct {
  const LitTest *test;
  Arena *arena;
  WrittenChecks *out;
  Map types; // LLVM's named ones, which are spelled like values

  VEC(Variable) variables; // in the order of their definitions, while their regions last
  Map variable_by_spelling;
  Map names;      // how often each has been asked for
  uint32_t depth; // of the regions that are open

  Buffer pattern;
  uint32_t groups; // in the pattern so far
} Writer;

static uint64_t key_of(Str text) {
  return hash_str(text) | 1;
}

static void add_regex(Writer *writer, const char *regex) {
  buffer_format(&writer->pattern, "{{%s}}", regex);
  writer->groups++;
}

// A bracket or brace must not make a pair with the one that follows it.
static void guard_opening(Writer *writer, char next) {
  Buffer *pattern = &writer->pattern;
  if (pattern->size == 0 || pattern->data[pattern->size - 1] != next)
    return;
  buffer_truncate(pattern, pattern->size - 1);
  if (next == '[' && str_ends_with(buffer_str(pattern), "{")) {
    buffer_truncate(pattern, pattern->size - 1);
    add_regex(writer, "\\{");
  }
  add_regex(writer, next == '[' ? "\\[" : "\\{");
}

static bool ends_with_keyword(Str pattern) {
  static const char *const KEYWORDS[] = {"RUN", "DEFINE", "XFAIL", "REQUIRES", "UNSUPPORTED"};
  EACH (keyword, KEYWORDS, COUNT_OF(KEYWORDS))
    if (str_ends_with(pattern, *keyword))
      return true;
  return false;
}

static void add_literal(Writer *writer, Str text) {
  EACH (c, text.data, text.size) {
    if (*c == '[' || *c == '{')
      guard_opening(writer, *c);
    if (*c == ':' && ends_with_keyword(buffer_str(&writer->pattern)))
      add_regex(writer, ":"); // or lit would take it for its own
    else
      buffer_add_char(&writer->pattern, *c);
  }
}

static void end_check(Writer *writer, CheckKind kind) {
  if (str_trim(buffer_str(&writer->pattern)).size > 0)
    vec_push(writer->out,
             (WrittenCheck){kind, arena_string(writer->arena, buffer_str(&writer->pattern))});
  buffer_truncate(&writer->pattern, 0);
  writer->groups = 0;
}

// `stem` in capitals. A number follows if `separator` is given, or if the name is taken.
static const char *new_name(Writer *writer, const char *lead, Str stem, const char *separator) {
  char *name = arena_format(writer->arena, "%s%.*s", lead, STR_ARG(stem));
  for (char *c = name; *c; c++)
    *c = is_variable_part(*c) ? (char)toupper((unsigned char)*c) : '_';
  uint64_t key = key_of(str_of(name));
  if (!separator && !map_find(&writer->names, key)) {
    map_insert(&writer->names, key)->number = 1;
    return name;
  }
  for (;;) {
    unsigned number = (unsigned)map_insert(&writer->names, key)->number++;
    const char *numbered =
        arena_format(writer->arena, "%s%s%u", name, separator ? separator : "_", number);
    if (!map_find(&writer->names, key_of(str_of(numbered)))) {
      map_insert(&writer->names, key_of(str_of(numbered)))->number = 1;
      return numbered;
    }
  }
}

// Adds a use, if there is a variable for the spelling.
static bool use_variable(Writer *writer, Str spelling) {
  const MapSlot *slot = map_find(&writer->variable_by_spelling, key_of(spelling));
  if (!slot)
    return false;
  const Variable *variable = &writer->variables.items[slot->number];
  guard_opening(writer, '[');
  if (variable->check == writer->out->count && variable->group > MOST_BACK_REFERENCES)
    add_regex(writer, "[^ ,]+");
  else
    buffer_format(&writer->pattern, "[[%s]]", variable->name);
  return true;
}

static void define_variable(Writer *writer, Str spelling, const char *name, const char *regex,
                            uint32_t depth) {
  guard_opening(writer, '[');
  buffer_format(&writer->pattern, "[[%s:%s]]", name, regex);
  map_insert(&writer->variable_by_spelling, key_of(spelling))->number = writer->variables.count;
  vec_push(&writer->variables,
           (Variable){spelling, name, writer->out->count, ++writer->groups, depth});
}

static Str take_string(Str *rest) {
  size_t end = 1;
  while (end < rest->size && rest->data[end] != '"')
    end += rest->data[end] == '\\' ? 2 : 1;
  Str string = {rest->data, end < rest->size ? end + 1 : rest->size};
  *rest = str_from(*rest, string.size);
  return string;
}

static Str take_name(Str *rest) {
  return str_starts_with(*rest, "\"") ? take_string(rest) : take_while(rest, is_ir_name_part);
}

// A string, a name with its sigil, a word, or else one character.
static Str take_token(Str *rest) {
  Str token = *rest;
  bool has_sigil = *rest->data && strchr("%^#!@", *rest->data);
  *rest = str_from(*rest, has_sigil);
  if (take_name(rest).size == 0 && !has_sigil)
    *rest = str_from(*rest, 1);
  token.size -= rest->size;
  return token;
}

static bool is_number(Str text) {
  EACH (c, text.data, text.size)
    if (!isdigit((unsigned char)*c))
      return false;
  return text.size > 0;
}

// LLVM IR

static void collect_types(Writer *writer, Str output) {
  while (output.size > 0) {
    Str line = take_until(&output, '\n');
    if (str_starts_with(line, "%"))
      map_insert(&writer->types, key_of(take_token(&line)));
  }
}

static const char *llvm_name(Writer *writer, Str stem, const char *if_numbered) {
  if (take_text(&stem, "\"") && stem.size > 0)
    stem.size--;
  bool needs_lead = stem.size == 0 || isdigit((unsigned char)*stem.data);
  const char *lead = needs_lead ? if_numbered : take_text(&stem, ".") ? "DOT" : "";
  return new_name(writer, lead, stem, NULL);
}

// A label's variable leaves out the `%`, so that it also fits where the block starts.
static void add_llvm_label(Writer *writer, Str stem) {
  if (!use_variable(writer, stem))
    define_variable(writer, stem, llvm_name(writer, stem, "BB"), ".*", 0);
}

static const char *metadata_lead(Str attachment) {
  if (str_is(attachment, "!dbg"))
    return "DBG";
  return str_is(attachment, "!llvm.loop") ? "LOOP" : "META";
}

static void add_llvm_token(Writer *writer, Str token, Str previous, const Map *blocks) {
  char sigil = *token.data;
  Str stem = str_from(token, 1);
  if (sigil == '%' && stem.size > 0 && map_find(blocks, key_of(stem))) {
    add_literal(writer, STR("%"));
    add_llvm_label(writer, stem);
  } else if (sigil == '%' && !map_find(&writer->types, key_of(token))) {
    if (!use_variable(writer, token))
      define_variable(writer, token, llvm_name(writer, stem, "TMP"), "%.*", 0);
  } else if (sigil == '!' && is_number(stem)) {
    if (!use_variable(writer, token))
      define_variable(writer, token, new_name(writer, metadata_lead(previous), stem, NULL),
                      "![0-9]+", 0);
  } else if (sigil == '#' && is_number(stem)) {
    add_literal(writer, STR("#"));
    if (!use_variable(writer, token))
      define_variable(writer, token, new_name(writer, "ATTR", stem, NULL), "[0-9]+", 0);
  } else {
    add_literal(writer, token);
  }
}

static Str without_comment(Str line) {
  Str code = {line.data, 0};
  for (Str rest = line; rest.size > 0 && *rest.data != ';';)
    if (!str_is(take_token(&rest), " "))
      code.size = line.size - rest.size;
  return code;
}

static void add_llvm_text(Writer *writer, Str rest, const Map *blocks) {
  for (Str previous = STR(""); rest.size > 0;) {
    Str token = take_token(&rest);
    add_llvm_token(writer, token, previous, blocks);
    previous = str_is(token, " ") ? previous : token;
  }
}

// The name of the block that a line starts; empty if it starts none.
static Str block_started_by(Str line) {
  Str name = take_name(&line);
  return str_starts_with(line, ":") ? name : STR("");
}

static void write_llvm(Writer *writer, Str head, Str body) {
  Map blocks = {0};
  for (Str rest = body; rest.size > 0;)
    map_insert(&blocks, key_of(block_started_by(take_until(&rest, '\n'))));
  add_literal(writer, head);
  end_check(writer, CHECK_LABEL);
  for (CheckKind kind = CHECK_SAME; body.size > 0;) {
    Str line = without_comment(take_until(&body, '\n'));
    Str block = kind == CHECK_SAME ? STR("") : block_started_by(line);
    if (block.size > 0)
      add_llvm_label(writer, block);
    add_llvm_text(writer, str_from(line, block.size), &blocks);
    end_check(writer, kind);
    kind = line.size > 0 ? CHECK_NEXT : CHECK_PLAIN;
  }
  map_free(&blocks);
}

// MLIR

// What a line's results are named after: `ADDI` for `%0 = arith.addi`. Empty without results.
static Str operation_of(Str line) {
  if (!str_starts_with(str_trim(line), "%"))
    return STR("");
  take_until(&line, '=');
  line = str_trim(line);
  take_text(&line, "\"");
  Str name = take_while(&line, is_ir_name_part);
  while (contains(name, "."))
    take_until(&name, '.');
  return name.size > 0 && isalpha((unsigned char)*name.data) ? name : STR("VAL");
}

// A pattern that spells out its whole line leaves `.*` no choice. One of a header ends early.
static const char *mlir_regex(Str after, bool is_header) {
  if (str_starts_with(after, ":"))
    return "[^:]*";
  return is_header ? "[^ ,)]*" : ".*";
}

// `operation` is empty unless the token stands among results.
static void add_mlir_token(Writer *writer, Str token, Str after, Str operation, bool is_header) {
  bool is_value = *token.data == '%';
  if (token.size < 2 || (!is_value && *token.data != '^')) {
    add_literal(writer, token);
    return;
  }
  add_literal(writer, (Str){token.data, 1});
  if (use_variable(writer, token))
    return;
  Str stem = operation.size > 0 ? operation : is_value ? STR("VAL") : STR("BB");
  const char *name =
      is_header ? new_name(writer, "ARG", STR(""), "") : new_name(writer, "", stem, "_");
  define_variable(writer, token, name, mlir_regex(after, is_header), writer->depth);
}

// An alias is numbered by what else the output holds.
static bool add_mlir_alias(Writer *writer, Str token) {
  static const char *const NUMBERED[] = {"#map", "#set", "#loc", NULL};
  Str stem = token;
  while (stem.size > 0 && isdigit((unsigned char)stem.data[stem.size - 1]))
    stem.size--;
  if (!is_listed(stem, NUMBERED))
    return false;
  add_literal(writer, STR("#"));
  if (!use_variable(writer, token)) {
    const char *regex = arena_format(writer->arena, "%.*s[0-9]*", STR_ARG(str_from(stem, 1)));
    define_variable(writer, token, new_name(writer, "", str_from(stem, 1), "_"), regex, 0);
  }
  return true;
}

static void close_region(Writer *writer) {
  while (writer->variables.count > 0 && vec_last(&writer->variables).depth >= writer->depth)
    map_remove(&writer->variable_by_spelling, key_of(vec_pop(&writer->variables).spelling));
  writer->depth--;
}

// The names of a line that opens a region belong to that region, unless they are results.
static void add_mlir_line(Writer *writer, Str line, bool is_header) {
  if (str_starts_with(str_trim(line), "}") && writer->depth > 1)
    close_region(writer);
  Str operation = is_header ? STR("") : operation_of(line);
  bool opens = str_ends_with(line, "{");
  writer->depth += opens && operation.size == 0;
  for (Str rest = line; rest.size > 0;) {
    Str token = take_token(&rest);
    if (operation.size > 0 && str_is(token, "=")) {
      operation = STR("");
      writer->depth += opens;
    }
    if (is_header && *token.data == '%')
      end_check(writer, CHECK_SAME);
    if (!add_mlir_alias(writer, token))
      add_mlir_token(writer, token, rest, operation, is_header);
  }
}

static Str without_block_comment(Str line) {
  size_t comment = str_starts_with(str_trim(line), "^") ? str_find(line, STR("//")) : STR_NOT_FOUND;
  if (comment != STR_NOT_FOUND)
    line.size = comment;
  while (line.size > 0 && isspace((unsigned char)line.data[line.size - 1]))
    line.size--;
  return line;
}

static void write_mlir(Writer *writer, Str head, Str body, size_t indent) {
  add_literal(writer, head);
  end_check(writer, CHECK_LABEL);
  add_mlir_line(writer, without_block_comment(take_until(&body, '\n')), true);
  end_check(writer, CHECK_SAME);
  while (body.size > 0) {
    Str line = without_block_comment(take_until(&body, '\n'));
    for (size_t i = 0; i < indent; i++)
      take_text(&line, " ");
    add_mlir_line(writer, line, false);
    end_check(writer, CHECK_PLAIN);
  }
}

void write_checks(const LitTest *test, CheckStyle style, Str output, Span function, Span name,
                  Arena *arena, WrittenChecks *out) {
  Writer writer = {.test = test, .arena = arena, .out = out};
  // Another call of FileCheck would take the `A:` of `[[A:.*]]` for its directive.
  VEC_EACH (prefix, &test->prefixes)
    map_insert(&writer.names, key_of(prefix->name))->number = 1;
  // With what follows the name, the label cannot match a longer one.
  uint32_t head_end = name.end + (name.end < function.end);
  if (output.data[head_end - 1] == ' ' && head_end < function.end && output.data[head_end] != '%')
    head_end++;
  Str head = str_slice(output, (Span){function.start, head_end});
  Str body = str_slice(output, (Span){head_end, function.end});
  size_t indent = 0;
  while (indent < function.start && output.data[function.start - indent - 1] == ' ')
    indent++;
  if (style == STYLE_LLVM) {
    collect_types(&writer, output);
    write_llvm(&writer, head, body);
  } else {
    write_mlir(&writer, head, body, indent);
  }
  map_free(&writer.types);
  map_free(&writer.variable_by_spelling);
  map_free(&writer.names);
  vec_free(&writer.variables);
  buffer_free(&writer.pattern);
}
