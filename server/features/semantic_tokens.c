#include "features/semantic_tokens.h"

#include "features/subject.h"
#include "ir/place.h"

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

void find_semantic_tokens(Analysis *analysis, Span span, SemanticTokens *out) {
  SegmentModels models = {0};
  analysis_models_in(analysis, span, &models);
  VEC_EACH (model, &models)
    add_model(*model, span, out);
  vec_free(&models);
  vec_sort(out, compare_tokens);
  uint32_t kept = 0;
  VEC_EACH (token, out)
    if (!kept || out->items[kept - 1].span.end <= token->span.start)
      out->items[kept++] = *token;
  out->count = kept;
}
