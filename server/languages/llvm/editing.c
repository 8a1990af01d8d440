// What completion, rename and quick fixes need to know.

#include "analysis/lookup.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/parser.h"

// The kind of the one token that `stem` makes behind `sigil`, or LEX_INVALID.
static unsigned token_kind(char sigil, Str stem) {
  Buffer text = {0};
  buffer_add_char(&text, sigil);
  buffer_add(&text, stem);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Token token;
  llvm_lex(&lexer, &token);
  unsigned kind = token.span.end == text.size ? token.kind : LEX_INVALID;
  buffer_free(&text);
  return kind;
}

// Such a name tells LLVM what the global or the metadata is, so it can be neither given nor taken
// away.
static bool is_reserved(Str stem) {
  return str_starts_with(stem, "llvm.") || str_starts_with(stem, "\"llvm.");
}

static bool is_number(Str stem) {
  EACH (c, stem.data, stem.size)
    if (!is_digit(*c))
      return false;
  return true;
}

// Numbers must rise through the text, so only metadata and attribute groups can be given one.
Name llvm_name_for(const Def *def, Str spelling, Str stem) {
  char sigil = def->kind == NAME_VALUE || def->kind == NAME_BLOCK ? '%' : spelling.data[0];
  if (!stem.size || str_is(stem, "\"\"") || str_find(stem, STR("\\00")) != STR_NOT_FOUND)
    return 0;
  unsigned kind = token_kind(sigil, stem);
  if (sigil != '%' && sigil != '$' && (is_reserved(stem) || is_reserved(str_from(spelling, 1))))
    return 0;
  if (sigil == '!')
    return kind == token_kind(sigil, str_from(spelling, 1)) ? llvm_name(SPACE_METADATA, stem) : 0;
  if (sigil == '#')
    return kind == LEX_GROUP && is_number(stem) ? llvm_name(SPACE_GROUP, stem) : 0;
  if (is_digit(stem.data[0]))
    return 0;
  if (kind == LEX_LOCAL)
    return llvm_name(def->kind == NAME_ALIAS ? SPACE_TYPE : SPACE_LOCAL, stem);
  if (kind == LEX_COMDAT)
    return llvm_name(SPACE_COMDAT, stem);
  return kind == LEX_GLOBAL ? llvm_name(SPACE_GLOBAL, stem) : 0;
}

// A `comdat` without a name ties a global to the comdat that is spelled like it.
const Def *llvm_namesake(const Def *def) {
  if (def->kind != NAME_SYMBOL)
    return NULL;
  Buffer written = {0};
  op_text(def->op, def->span, &written);
  bool is_comdat = *written.data == '$';
  Name name = llvm_name(is_comdat ? SPACE_GLOBAL : SPACE_COMDAT, str_from(buffer_str(&written), 1));
  buffer_free(&written);
  const Binding *binding = lookup_name(op_region(def->op), NAME_SYMBOL, name);
  const Def *other = binding ? binding->defs : NULL;
  return other && llvm_implied_comdat((is_comdat ? other : def)->op) ? other : NULL;
}

#define INTEGER_OPERANDS "${1:i32} ${2:%left}, ${3:%right}"
#define FLOAT_OPERANDS "${1:float} ${2:%left}, ${3:%right}"
#define CAST_OPERANDS "${1:type} ${2:%value} to ${3:type}"

static const struct {
  const char *name, *operands;
} SNIPPETS[] = {
#define SNIPPET(name, spelling, reader, modifiers, flags, operands) {spelling, operands},
    LLVM_INSTRUCTIONS(SNIPPET)
#undef SNIPPET
};

static void suggest_instructions(Suggestions *suggestions) {
  EACH (snippet, SNIPPETS, COUNT_OF(SNIPPETS)) {
    const char *text = *snippet->operands ? arena_format(suggestions->arena, "%s %s", snippet->name,
                                                         snippet->operands)
                                          : NULL;
    vec_push(&suggestions->found, (Suggestion){SUGGEST_OPERATION, snippet->name, NULL, text});
  }
}

static void suggest_words(Suggestions *suggestions, SuggestionKind kind, const char *words) {
  while (*words) {
    Str word = {words, strcspn(words, " ")};
    vec_push(&suggestions->found,
             (Suggestion){.kind = kind, .label = arena_string(suggestions->arena, word)});
    words += word.size + (words[word.size] == ' ');
  }
}

// `classes` has a bit for each WordClass.
static void suggest_classes(Suggestions *suggestions, SuggestionKind kind, unsigned classes) {
  size_t count;
  const Keyword *keywords = llvm_keywords(&count);
  EACH (keyword, keywords, count)
    if (classes & 1U << keyword->word_class)
      vec_push(
          &suggestions->found,
          (Suggestion){.kind = kind, .label = arena_string(suggestions->arena, keyword->text)});
}

static void suggest_operand_words(Suggestions *suggestions, bool in_body) {
  suggest_words(suggestions, SUGGEST_TYPE, "i1 i8 i16 i32 i64 i128");
  suggest_classes(suggestions, SUGGEST_TYPE, 1U << WORD_TYPE);
  suggest_words(suggestions, SUGGEST_KEYWORD, "true false null poison undef zeroinitializer");
  unsigned classes = 1U << WORD_ATTRIBUTE | 1U << WORD_CONVENTION;
  classes |= in_body ? 1U << WORD_MODIFIER : 1U << WORD_LINKAGE | 1U << WORD_QUALIFIER;
  suggest_classes(suggestions, SUGGEST_KEYWORD, classes);
  if (!in_body)
    suggest_words(suggestions, SUGGEST_KEYWORD, "global constant alias type opaque comdat");
}

// What the last tokens of a line rule out behind them.
static unsigned unfit_behind(Str before) {
  enum { VALUES = 1U << NAME_VALUE, BLOCKS = 1U << NAME_BLOCK, TYPES = 1U << NAME_ALIAS };
  Buffer text = {0};
  buffer_add(&text, before);
  Lexer lexer = {buffer_str(&text).data, 0, (uint32_t)text.size};
  Token token;
  Token last = {0};
  bool takes_blocks = false;
  int brackets = 0;
  for (llvm_lex(&lexer, &token); token.kind != LEX_END; llvm_lex(&lexer, &token)) {
    Str word = str_slice(before, token.span);
    takes_blocks |= str_is(word, "phi") || str_is(word, "blockaddress");
    brackets += token.kind == '[' || token.kind == '(';
    brackets -= token.kind == ']' || token.kind == ')';
    last = token;
  }
  buffer_free(&text);
  if (takes_blocks && brackets > 0 && last.kind == ',')
    return VALUES | TYPES;
  if (last.word_class == WORD_OPCODE)
    return VALUES | BLOCKS;
  return BLOCKS | (last.word_class == WORD_TYPE || last.kind == LEX_INTEGER_TYPE ? TYPES : 0);
}

// The name of a function, a parameter or a group of attributes. A named type starts its parameter
// instead.
static bool is_new_name(Str before, Str word) {
  if (str_is(before, "attributes"))
    return true;
  if (!str_starts_with(before, "define") && !str_starts_with(before, "declare"))
    return false;
  if (!memchr(before.data, '@', before.size))
    return str_starts_with(word, "@");
  return str_starts_with(word, "%") && !strchr("(,{<x", before.data[before.size - 1]);
}

void llvm_suggest(Analysis *analysis, Suggestions *suggestions) {
  (void)analysis;
  if (llvm_suggest_builtins(suggestions))
    return;
  Str before = str_trim(suggestions->before);
  bool in_body = !(suggestions->region->flags & REGION_ROOT);
  if (is_new_name(before, suggestions->word)) {
    suggestions->is_new_name = true;
  } else if (!before.size && !in_body) {
    suggest_classes(suggestions, SUGGEST_KEYWORD, 1U << WORD_ENTITY);
  } else if (in_body && (!before.size || str_ends_with(before, "="))) {
    suggest_instructions(suggestions);
    suggest_classes(suggestions, SUGGEST_KEYWORD, 1U << WORD_TAIL);
  } else if (str_ends_with(before, " label") || str_ends_with(before, "[label") ||
             str_ends_with(before, ",label")) {
    suggestions->only = NAME_BLOCK;
  } else if (str_ends_with(before, "icmp")) {
    suggest_words(suggestions, SUGGEST_KEYWORD, LLVM_INTEGER_PREDICATES);
  } else if (str_ends_with(before, "fcmp")) {
    suggest_words(suggestions, SUGGEST_KEYWORD, LLVM_FLOAT_PREDICATES);
  } else {
    suggest_operand_words(suggestions, in_body);
    suggestions->unfit =
        in_body && str_starts_with(suggestions->word, "%") ? unfit_behind(before) : 0;
  }
}

// The entry goes behind the last token that comes before the attachments.
bool llvm_add_phi_entry(const Op *phi, const char *block, const char *value, Arena *arena,
                        Edit *edit) {
  if (phi->flags & OP_BROKEN)
    return false;
  Buffer text = {0};
  op_text(phi, phi->span, &text);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  uint32_t end = 0;
  Token token;
  for (llvm_lex(&lexer, &token); token.kind != LEX_END && token.kind != LEX_METADATA_NAME;
       llvm_lex(&lexer, &token))
    end = token.kind == ',' ? end : token.span.end;
  buffer_free(&text);
  end += phi->span.start;
  edit->span = op_place(phi, (Span){end, end});
  edit->text = arena_format(arena, "%s [ %s, %s ]", op_ref_with(phi, REF_PREDECESSOR) ? "," : "",
                            value ? value : "poison", block);
  return true;
}
