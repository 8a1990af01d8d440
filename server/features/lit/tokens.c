#include "features/lit/tokens.h"

#include "features/subject.h"
#include "lit/words.h"

typedef struct {
  const LitTest *test;
  SemanticTokens tokens;
  bool expects_operation; // at the start of a pattern, and after its first `=`
  bool has_passed_results;
} Painter;

static void paint(Painter *painter, Span span, SemanticKind kind, uint8_t modifiers) {
  if (span.start < span.end)
    vec_push(&painter->tokens, (SemanticToken){span, kind, modifiers});
}

static bool is_word_part(char c) {
  return is_variable_part(c) || c == '.' || c == '$';
}

static bool is_type_name(Str word) {
  static const char *const NAMES[] = {"index",  "tensor", "memref", "vector", "complex",
                                      "tuple",  "bf16",   "ptr",    "void",   "float",
                                      "double", "half",   "label",  "bfloat", NULL};
  Str width = word;
  bool is_sized = take_text(&width, "i") || take_text(&width, "f") || take_text(&width, "ui") ||
                  take_text(&width, "si");
  return (is_sized && width.size > 0 && isdigit((unsigned char)*width.data)) ||
         is_listed(word, NAMES);
}

// Returns false for a word that keeps the comment's colour.
static bool kind_of_word(const Painter *painter, Str word, SemanticKind *kind) {
  if (isdigit((unsigned char)*word.data))
    *kind = SEMANTIC_NUMBER;
  else if (is_type_name(word))
    *kind = SEMANTIC_ALIAS;
  else if (islower((unsigned char)*word.data) &&
           (painter->expects_operation || contains(word, ".")))
    *kind = SEMANTIC_OPERATION;
  else
    return false;
  return true;
}

static bool kind_of_sigil(char sigil, SemanticKind *kind) {
  static const char SIGILS[] = "%@^#!";
  static const SemanticKind KINDS[] = {SEMANTIC_VALUE, SEMANTIC_FUNCTION, SEMANTIC_BLOCK,
                                       SEMANTIC_ALIAS, SEMANTIC_ALIAS};
  const char *found = sigil ? strchr(SIGILS, sigil) : NULL;
  if (found)
    *kind = KINDS[found - SIGILS];
  return found;
}

// A pattern is a scrap of any tool's output, so it is coloured word by word.
static void paint_literal(Painter *painter, Span span) {
  for (Str rest = lit_text(painter->test, span); rest.size > 0;) {
    Str token = rest;
    SemanticKind kind = SEMANTIC_STRING;
    bool is_painted = true;
    if (is_word_part(*rest.data)) {
      is_painted = kind_of_word(painter, take_while(&rest, is_word_part), &kind);
      painter->expects_operation = false;
      painter->has_passed_results = true;
    } else if (kind_of_sigil(*rest.data, &kind)) {
      rest = str_from(rest, 1);
      take_while(&rest, is_ir_name_part);
    } else if (*rest.data == '"' && contains(str_from(rest, 1), "\"")) {
      rest = str_from(rest, 1);
      take_until(&rest, '"');
    } else {
      if (*rest.data != ' ')
        painter->expects_operation = *rest.data == '=' && !painter->has_passed_results;
      rest = str_from(rest, 1);
      is_painted = false;
    }
    token.size -= rest.size;
    if (is_painted)
      paint(painter, lit_span(painter->test, token), kind, 0);
  }
}

// All of a block but the names of variables has the colour of a regular expression.
static void paint_check(Painter *painter, const Check *check) {
  const LitTest *test = painter->test;
  if (check->kind == CHECK_COMMENT)
    return;
  paint(painter, check->directive, SEMANTIC_MACRO, 0);
  painter->expects_operation = check->kind != CHECK_SAME;
  painter->has_passed_results = check->kind == CHECK_SAME;
  uint32_t at = check->pattern.start;
  uint32_t next = check->mentions.start;
  for (uint32_t i = check->blocks.start; i < check->blocks.end; i++) {
    Span block = test->blocks.items[i].span;
    paint_literal(painter, (Span){at, block.start});
    for (at = block.start; next < check->mentions.end && test->mentions.items[next].block == i;) {
      const VariableMention *mention = &test->mentions.items[next++];
      paint(painter, (Span){at, mention->name.start}, SEMANTIC_REGEXP, 0);
      paint(painter, mention->name, SEMANTIC_ARGUMENT, mention->defines ? SEMANTIC_DEFINITION : 0);
      at = mention->name.end;
    }
    paint(painter, (Span){at, block.end}, SEMANTIC_REGEXP, 0);
    at = block.end;
  }
  paint_literal(painter, (Span){at, check->pattern.end});
}

static bool is_substitution_part(char c) {
  return is_variable_part(c) || (c && strchr("{}:", c));
}

static void paint_keyword(Painter *painter, Span keyword) {
  const LitTest *test = painter->test;
  paint(painter, keyword, SEMANTIC_MACRO, 0);
  uint32_t line = text_line_of(test->text, keyword.start);
  for (Str rest = lit_text(test, (Span){keyword.end, text_line(test->text, line).end});
       rest.size > 0;) {
    Str token = rest;
    bool is_substitution = take_text(&rest, "%");
    Str word = take_while(&rest, is_substitution ? is_substitution_part : is_prefix_part);
    token.size -= rest.size;
    if (is_substitution)
      paint(painter, lit_span(test, token), SEMANTIC_ARGUMENT, 0);
    else if (word.size == 0)
      rest = str_from(rest, 1);
    else if (lit_prefix_named(test, word))
      paint(painter, lit_span(test, word), SEMANTIC_MACRO, 0);
  }
}

static bool overlaps(Span a, Span b) {
  return a.start < b.end && b.start < a.end;
}

static void paint_comments(Painter *painter, Span span) {
  const LitTest *test = painter->test;
  Span lines = {text_line(test->text, text_line_of(test->text, span.start)).start,
                text_line(test->text, text_line_of(test->text, span.end)).end};
  VEC_EACH (keyword, &test->keywords)
    if (overlaps(*keyword, lines))
      paint_keyword(painter, *keyword);
  VEC_EACH (check, &test->checks)
    if (overlaps(check->directive, lines))
      paint_check(painter, check);
  vec_sort(&painter->tokens, compare_by_span);
}

// Adds what is left of `token` after the last one of `out`.
static void add_rest(SemanticTokens *out, SemanticToken token, uint32_t end) {
  uint32_t used = out->count ? vec_last(out).span.end : 0;
  token.span.start = token.span.start > used ? token.span.start : used;
  token.span.end = token.span.end < end ? token.span.end : end;
  if (token.span.start < token.span.end)
    vec_push(out, token);
}

static void lay_over(const SemanticTokens *under, const SemanticTokens *over, SemanticTokens *out) {
  uint32_t next = 0;
  VEC_EACH (token, under) {
    for (; next < over->count && over->items[next].span.start < token->span.end; next++) {
      add_rest(out, *token, over->items[next].span.start);
      add_rest(out, over->items[next], UINT32_MAX);
    }
    add_rest(out, *token, UINT32_MAX);
  }
  for (; next < over->count; next++)
    add_rest(out, over->items[next], UINT32_MAX);
}

void find_test_tokens(Document *document, Span span, SemanticTokens *out) {
  SemanticTokens code = {0};
  for (uint32_t i = 0; i < document->test->inputs.count; i++) {
    Span input = document->test->inputs.items[i].span;
    if (!overlaps(input, span))
      continue;
    SemanticTokens own = {0};
    find_semantic_tokens(test_document_of_input(document, i)->analysis, span_within(span, input),
                         &own);
    VEC_EACH (token, &own)
      vec_push(&code, *token);
    vec_free(&own);
  }
  Painter painter = {.test = document->test->lit};
  paint_comments(&painter, span);
  lay_over(&code, &painter.tokens, out);
  vec_free(&painter.tokens);
  vec_free(&code);
}
