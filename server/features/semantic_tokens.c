#include "features/semantic_tokens.h"

#include "analysis/cancellation.h"
#include "analysis/highlights.h"
#include "base/limits.h"
#include "features/subject.h"
#include "ir/place.h"

// The captures that get a token, with those whose names go on after a dot. Names are left to the
// model, which knows what they mean.
static const struct {
  const char *capture;
  SemanticKind kind;
} LEXICAL_KINDS[] = {
    {"attribute", SEMANTIC_ATTRIBUTE},
    {"boolean", SEMANTIC_CONSTANT},
    {"comment", SEMANTIC_COMMENT},
    {"constant", SEMANTIC_CONSTANT},
    {"function.builtin", SEMANTIC_OPERATION},
    {"keyword", SEMANTIC_KEYWORD},
    {"markup", SEMANTIC_COMMENT},
    {"number", SEMANTIC_NUMBER},
    {"operator", SEMANTIC_OPERATOR},
    {"property", SEMANTIC_PROPERTY},
    {"string", SEMANTIC_STRING},
    {"type", SEMANTIC_ALIAS},
};

enum { NO_KIND = UINT8_MAX };

static SemanticKind kind_of(const Def *def) {
  const Op *op = def->op;
  if (def->kind == NAME_BLOCK)
    return SEMANTIC_BLOCK;
  if (def->kind == NAME_ALIAS)
    return SEMANTIC_ALIAS;
  if (op->flags & (OP_LABEL | OP_PARAMETERS))
    return SEMANTIC_ARGUMENT;
  if (op_is_function(op) && def == op_symbol(op))
    return SEMANTIC_FUNCTION;
  return def->kind == NAME_SYMBOL && op->region_count ? SEMANTIC_MODULE : SEMANTIC_VALUE;
}

static SemanticToken token_for(const Def *def, Span span, uint8_t modifiers) {
  SemanticKind kind = kind_of(def);
  if (kind == SEMANTIC_VALUE &&
      (def->kind == NAME_SYMBOL || op_region(def->op)->flags & REGION_ROOT))
    modifiers |= SEMANTIC_GLOBAL;
  return (SemanticToken){span, kind, modifiers};
}

static void add_token(const SegmentModel *model, SemanticToken token, Span wanted,
                      SemanticTokens *out) {
  if (!span_size(token.span))
    return;
  token.span = model_place(model, token.span);
  if (token.span.start < wanted.end && wanted.start < token.span.end)
    vec_push(out, token);
}

static void add_model(const SegmentModel *model, Span wanted, SemanticTokens *out) {
  EACH (def, model->defs, model->def_count)
    if (!(def->flags & DEF_IMPLICIT))
      add_token(model, token_for(def, def->span, SEMANTIC_DEFINITION), wanted, out);
  EACH (ref, model->refs, model->ref_count)
    if (ref_definition(ref))
      add_token(model, token_for(ref_definition(ref), ref->span, 0), wanted, out);
  EACH (op, model->ops, model->op_count)
    if (!(op->flags & (OP_HIDDEN | OP_BROKEN)))
      add_token(model, (SemanticToken){op->name, SEMANTIC_OPERATION, 0}, wanted, out);
}

// Where tokens coincide, a use wins over a guess at a definition, and any name over an operation's.
static int rank_of(const SemanticToken *token) {
  return token->kind == SEMANTIC_OPERATION ? 2 : token->modifiers & SEMANTIC_DEFINITION;
}

static int compare_tokens(const void *left, const void *right) {
  const SemanticToken *a = left;
  const SemanticToken *b = right;
  if (a->span.start != b->span.start)
    return compare_by_span(a, b);
  return rank_of(a) - rank_of(b);
}

static void find_names(Analysis *analysis, const SegmentModels *models, Span span,
                       SemanticTokens *out) {
  for (uint32_t i = 0; i < models->count && !analysis_is_cancelled(analysis); i++)
    add_model(models->items[i], span, out);
  vec_sort(out, compare_tokens);
  uint32_t kept = 0;
  VEC_EACH (token, out)
    if (!kept || out->items[kept - 1].span.end <= token->span.start)
      out->items[kept++] = *token;
  out->count = kept;
}

void find_name_tokens(Analysis *analysis, Span span, SemanticTokens *out) {
  SegmentModels models = {0};
  analysis_models_in(analysis, span, &models);
  find_names(analysis, &models, span, out);
  vec_free(&models);
}

static uint8_t lexical_kind(Str capture) {
  EACH (row, LEXICAL_KINDS, COUNT_OF(LEXICAL_KINDS))
    if (str_starts_with(capture, row->capture))
      return row->kind;
  return NO_KIND;
}

static void find_lexical(Analysis *analysis, const SegmentModels *models, Span span,
                         SemanticTokens *out) {
  const Query *query = highlights_query(analysis);
  uint8_t *kinds = xmalloc(query_capture_count(query));
  for (uint32_t i = 0; i < query_capture_count(query); i++)
    kinds[i] = lexical_kind(query_capture_name(query, i));
  analysis_prepare_highlights(analysis, models);
  VEC_EACH (model, models) {
    if (analysis_is_cancelled(analysis))
      break;
    const Highlights *highlights = model_highlights(*model);
    EACH (item, highlights->items, highlights->count)
      if (kinds[item->capture] != NO_KIND)
        add_token(*model, (SemanticToken){item->span, kinds[item->capture], 0}, span, out);
  }
  vec_sort(out, compare_by_span);
  free(kinds);
}

// A lexical token that overlaps a name is left out.
static void merge(const SemanticTokens *names, const SemanticTokens *lexical, SemanticTokens *out) {
  uint32_t next = 0;
  VEC_EACH (token, lexical) {
    for (; next < names->count && names->items[next].span.start < token->span.end; next++)
      vec_push(out, names->items[next]);
    if (!out->count || vec_last(out).span.end <= token->span.start)
      vec_push(out, *token);
  }
  for (; next < names->count; next++)
    vec_push(out, names->items[next]);
}

void find_semantic_tokens(Analysis *analysis, Span span, SemanticTokens *out) {
  SegmentModels models = {0};
  SemanticTokens names = {0};
  SemanticTokens lexical = {0};
  analysis_models_in(analysis, span, &models);
  find_names(analysis, &models, span, &names);
  if (span_size(span) <= LIMIT_FULL_TOKENS_BYTES)
    find_lexical(analysis, &models, span, &lexical);
  merge(&names, &lexical, out);
  vec_free(&lexical);
  vec_free(&names);
  vec_free(&models);
}
