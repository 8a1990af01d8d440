#include "languages/mlir/ide/attribute_completion.h"

#include "analysis/analysis.h"
#include "ir/place.h"
#include "languages/mlir/terms/lexer.h"

#include <ctype.h>

enum { LONGEST_CONTEXT = 4096 };

// The operation that is being written, and its text between the name, or its last region, and the
// word. Unfinished text does not parse, so this is read from tokens alone.
typedef struct {
  const OpInfo *op; // may be NULL
  bool generic, after_region;
  Str text;
} Written;

static const OpInfo *op_named(const Registry *registry, Suggestions *suggestions, Str name) {
  if (memchr(name.data, '.', name.size))
    return registry_op(registry, name);
  const Region *region = suggestions->region;
  const OpInfo *parent = region->flags & REGION_ROOT ? NULL : region->parent->info;
  Str dialect = parent ? parent->default_dialect : STR("builtin");
  const char *whole =
      arena_format(suggestions->arena, "%.*s.%.*s", STR_ARG(dialect), STR_ARG(name));
  return registry_op(registry, str_of(whole));
}

static Written written_in_line(const Registry *registry, Suggestions *suggestions, Str statement) {
  bool generic = str_starts_with(statement, "\"");
  Str name = {statement.data + generic, 0};
  while (generic + name.size < statement.size && mlir_is_word_part(name.data[name.size]))
    name.size++;
  Str rest = str_from(statement, generic + name.size);
  return (Written){.op = op_named(registry, suggestions, name),
                   .generic = generic,
                   .text = str_from(rest, generic && rest.size)};
}

static Written written_so_far(Analysis *analysis, Suggestions *suggestions, Str statement) {
  const Op *op = suggestions->op;
  uint32_t end = suggestions->word_start;
  bool starts_above = op && op->info && op_region(op) == suggestions->region &&
                      op_place(op, op->name).end + suggestions->before.size < end;
  if (!starts_above)
    return written_in_line(analysis_environment(analysis), suggestions, statement);
  Written written = {.op = op->info, .generic = op_byte(op, op->name.start) == '"'};
  uint32_t start = op_place(op, op->name).end;
  EACH (region, op->regions, op->region_count) {
    Span place = region_place(region);
    if (span_size(place) && place.end >= start && place.end < end) {
      start = place.end;
      written.after_region = true;
    }
  }
  Buffer text = {0};
  if (end - start <= LONGEST_CONTEXT)
    text_copy(analysis_text(analysis), (Span){start, end}, &text);
  written.text = str_of(arena_string(suggestions->arena, buffer_str(&text)));
  buffer_free(&text);
  return written;
}

// Where the end of some text is.
typedef struct {
  bool in_dictionary; // directly in one of the operation itself
  Str key;            // whose value comes next; empty where a key does
  bool is_free;       // nothing of that key or value has been written
  Str mnemonic;       // of the attribute whose cases come next, as in `#arith.fastmath<nnan,`
  Str keyword;        // the last word outside brackets
  VEC(Str) keys;      // so far
} Place;

// A brace opens a region instead, unless the operation has none or that cannot stand there.
static bool opens_dictionary(const Written *written, unsigned previous, Str previous_text) {
  return !written->op || !written->op->region_count || written->generic || written->after_region ||
         previous == TOKEN_END || previous == '<' || previous == '}' || previous == '=' ||
         str_is(previous_text, "attributes");
}

static bool is_opening(unsigned kind) {
  return kind == '(' || kind == '[' || kind == '{' || kind == '<';
}

static bool is_closing(unsigned kind) {
  return kind == ')' || kind == ']' || kind == '}' || kind == '>';
}

static void follow_entry(Place *place, unsigned kind, Str token) {
  if (kind == TOKEN_WORD && place->is_free && !place->key.size)
    vec_push(&place->keys, token);
  if (kind == ',')
    place->key = STR("");
  else if (kind == '=' && place->keys.count)
    place->key = vec_last(&place->keys);
  place->is_free = kind == ',' || kind == '=';
}

static Place find_place(const Written *written, Arena *arena) {
  Place place = {0};
  Lexer lexer;
  lexer_start(&lexer, arena_string(arena, written->text),
              &(Statement){.span = {0, (uint32_t)written->text.size}});
  uint32_t depth = 0;
  uint32_t dictionary_depth = 0; // 0 outside one
  unsigned previous = TOKEN_END;
  for (; lexer.token.kind != TOKEN_END; previous = lexer.token.kind, lexer_next(&lexer)) {
    unsigned kind = lexer.token.kind;
    Str token = lexer_text(&lexer, lexer.token.span);
    Str previous_text = lexer_text(&lexer, lexer.previous);
    if (kind == '<' && previous == TOKEN_HASH)
      place.mnemonic = str_from(previous_text, 1);
    else if (kind != TOKEN_WORD && kind != ',' && kind != '|')
      place.mnemonic = STR("");
    if (!depth && kind == TOKEN_WORD)
      place.keyword = token;
    if (dictionary_depth && depth == dictionary_depth)
      follow_entry(&place, kind, token);
    bool is_outermost = !depth || (depth == 1 && previous == '<');
    if (kind == '{' && is_outermost && opens_dictionary(written, previous, previous_text)) {
      dictionary_depth = depth + 1;
      place.key = STR("");
      place.is_free = true;
    }
    if (is_opening(kind))
      depth++;
    else if (is_closing(kind) && depth)
      depth--;
    if (depth < dictionary_depth)
      dictionary_depth = 0;
  }
  place.in_dictionary = dictionary_depth && depth == dictionary_depth;
  return place;
}

static void add_cases(Suggestions *suggestions, const AttrInfo *attribute) {
  EACH (item, attribute->enumeration->cases, attribute->enumeration->case_count)
    vec_push(&suggestions->found,
             (Suggestion){SUGGEST_KEYWORD, item->name.data, attribute->name.data, NULL});
}

static Str dialect_of(Str mnemonic) {
  size_t dot = str_find(mnemonic, STR("."));
  return (Str){mnemonic.data, dot == STR_NOT_FOUND ? 0 : dot};
}

// A dialect's enumerations are known through the operations that take them.
static const AttrInfo *enumerated_with(const Registry *registry, Str mnemonic) {
  const DialectInfo *dialect = registry_dialect(registry, dialect_of(mnemonic));
  if (!dialect)
    return NULL;
  EACH (op, dialect->ops, dialect->op_count)
    EACH (attribute, op->attributes, op->attribute_count)
      if (attribute->enumeration && str_equal(attribute->mnemonic, mnemonic))
        return attribute;
  return NULL;
}

static bool format_takes(const FormatElement *element, uint32_t attribute) {
  if (element->kind == FORMAT_VARIABLE)
    return element->part.kind == PART_ATTRIBUTE && element->part.index == attribute;
  EACH (child, element->children, element->child_count)
    if (format_takes(child, attribute))
      return true;
  return false;
}

static bool is_written(const Place *place, Str key) {
  VEC_EACH (written, &place->keys)
    if (str_equal(*written, key))
      return true;
  return false;
}

static void add_keys(Suggestions *suggestions, const Written *written, const Place *place) {
  const OpInfo *op = written->op;
  for (uint32_t i = 0; i < op->attribute_count; i++) {
    const AttrInfo *attribute = &op->attributes[i];
    const char *name = attribute->name.data;
    if (is_written(place, attribute->name) ||
        (!written->generic && op->format && format_takes(op->format, i)))
      continue;
    bool has_value = attribute->syntax != ATTR_SYNTAX_UNIT && !strchr(name, '$');
    vec_push(&suggestions->found,
             (Suggestion){SUGGEST_KEYWORD, name,
                          attribute->optional ? "optional attribute" : "attribute",
                          has_value ? arena_format(suggestions->arena, "%s = ", name) : NULL});
  }
}

// In a dictionary, a case is a number or an attribute of its dialect. NULL if that is not known.
static const char *spell_case(Analysis *analysis, Arena *arena, const AttrInfo *attribute,
                              const EnumCase *item) {
  Str dialect = dialect_of(attribute->mnemonic);
  if (str_is(attribute->prefix, "<") && dialect.size)
    return arena_format(arena, "#%s<%s>", attribute->mnemonic.data, item->name.data);
  if (dialect.size)
    return arena_format(arena, "#%.*s<%s %.*s%s%.*s>", STR_ARG(dialect),
                        attribute->mnemonic.data + dialect.size + 1, STR_ARG(attribute->prefix),
                        item->name.data, STR_ARG(attribute->suffix));
  if (attribute->syntax != ATTR_SYNTAX_ENUM || !attribute->type)
    return NULL;
  Buffer number = {0};
  buffer_format(&number, "%lld : ", (long long)item->value);
  term_print(analysis_language(analysis), attribute->type, &number);
  const char *spelling = arena_string(arena, buffer_str(&number));
  buffer_free(&number);
  return spelling;
}

static void add_values(Analysis *analysis, Suggestions *suggestions, const AttrInfo *attribute) {
  bool has_sigil = str_starts_with(suggestions->word, "#");
  EACH (item, attribute->enumeration->cases, attribute->enumeration->case_count) {
    const char *value = spell_case(analysis, suggestions->arena, attribute, item);
    // These would have to be escaped in a snippet, or quoted in the IR.
    if (value && !strpbrk(value, "$}\\"))
      vec_push(&suggestions->found,
               (Suggestion){SUGGEST_KEYWORD, has_sigil ? value : item->name.data, value, value});
  }
}

static bool suggest_at(Analysis *analysis, Suggestions *suggestions, const Written *written,
                       const Place *place) {
  const AttrInfo *enumerated =
      place->mnemonic.size ? enumerated_with(analysis_environment(analysis), place->mnemonic)
                           : NULL;
  if (enumerated) {
    add_cases(suggestions, enumerated);
    return true;
  }
  if (!written->op || !place->in_dictionary || !place->is_free)
    return false;
  if (!place->key.size) {
    add_keys(suggestions, written, place);
    return true;
  }
  int index = op_info_find(written->op, PART_ATTRIBUTE, place->key);
  if (index < 0 || !written->op->attributes[index].enumeration)
    return false;
  add_values(analysis, suggestions, &written->op->attributes[index]);
  return true;
}

bool mlir_suggest_declared(Analysis *analysis, Str statement, Suggestions *suggestions) {
  Written written = written_so_far(analysis, suggestions, statement);
  Place place = find_place(&written, suggestions->arena);
  bool found = suggest_at(analysis, suggestions, &written, &place);
  vec_free(&place.keys);
  return found;
}

static bool is_keyword(const FormatElement *element) {
  return element->kind == FORMAT_LITERAL && mlir_is_word_start(element->text.data[0]);
}

// The enumerated attribute that follows `keyword` in the format, brackets and the like aside.
static const AttrInfo *enumerated_after(const OpInfo *op, const FormatElement *element,
                                        Str keyword) {
  bool follows = false;
  EACH (child, element->children, element->child_count) {
    const AttrInfo *inner = enumerated_after(op, child, keyword);
    if (inner)
      return inner;
    if (follows && child->kind == FORMAT_VARIABLE && child->part.kind == PART_ATTRIBUTE &&
        op->attributes[child->part.index].enumeration)
      return &op->attributes[child->part.index];
    if (child->kind != FORMAT_LITERAL || is_keyword(child))
      follows = is_keyword(child) && str_equal(child->text, keyword);
  }
  return NULL;
}

static void add_clause_keywords(Suggestions *suggestions, const FormatElement *element) {
  bool has_clauses = element->kind == FORMAT_OPTIONAL || element->kind == FORMAT_OILIST;
  EACH (child, element->children, element->child_count) {
    if (has_clauses && child->child_count && is_keyword(child->children))
      vec_push(&suggestions->found,
               (Suggestion){SUGGEST_KEYWORD,
                            arena_string(suggestions->arena, child->children->text), "clause",
                            NULL});
    add_clause_keywords(suggestions, child);
  }
}

void mlir_suggest_keywords(Analysis *analysis, Str statement, Suggestions *suggestions) {
  Written written = written_so_far(analysis, suggestions, statement);
  const OpInfo *op = written.op;
  if (!op || written.generic)
    return;
  Place place = find_place(&written, suggestions->arena);
  vec_free(&place.keys);
  Str text = str_trim(written.text);
  bool inside = str_ends_with(text, "<") || str_ends_with(text, ",") || str_ends_with(text, "(");
  const AttrInfo *named =
      op->format && inside ? enumerated_after(op, op->format, place.keyword) : NULL;
  if (named) {
    add_cases(suggestions, named);
    return;
  }
  // Cases that are written bare need no opening bracket before them.
  EACH (attribute, op->attributes, op->attribute_count)
    if (attribute->enumeration && (!attribute->prefix.size || inside))
      add_cases(suggestions, attribute);
  if (op->format && suggestions->word.size && !inside)
    add_clause_keywords(suggestions, op->format);
}

bool mlir_expects_symbol_name(Analysis *analysis, Str statement, Suggestions *suggestions) {
  Written written = written_in_line(analysis_environment(analysis), suggestions, statement);
  EACH (byte, written.text.data, written.text.size)
    if (!mlir_is_word_part(*byte) && !isspace((unsigned char)*byte))
      return false;
  return written.op && !written.generic && written.op->traits & TRAIT_SYMBOL;
}
