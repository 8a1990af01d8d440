#include "ir/builder.h"

#include "ir/draft.h"

Str build_text(const Builder *builder) {
  return buffer_str(&builder->syntax.text);
}

Context build_context(Builder *builder) {
  builder->contextual |= builder->outermost;
  return builder->context;
}

bool build_at_log_top(Builder *builder) {
  builder->minds_log |= builder->outermost;
  return builder->context == CONTEXT_LOG_TOP;
}

const void *build_environment(const Builder *builder) {
  return builder->environment;
}

TermPool *build_terms(Builder *builder) {
  return &builder->slab->terms;
}

Arena *build_scratch(Builder *builder) {
  return &builder->scratch;
}

void **build_memo(Builder *builder) {
  return &builder->memo;
}

Op *build_op(Builder *builder) {
  vec_push(&builder->starts,
           (OpStarts){builder->defs.count, builder->refs.count, builder->regions.count});
  vec_push(&builder->ops, (Op){0});
  return &vec_last(&builder->ops);
}

Def *build_def(Builder *builder, NameKind kind, Name name, Span span, const Term *type) {
  vec_push(&builder->defs,
           (Def){.name = name, .type = type, .span = span, .count = 1, .kind = kind});
  return &vec_last(&builder->defs);
}

Ref *build_ref(Builder *builder, NameKind kind, Name name, Span span, const Term *type) {
  vec_push(&builder->refs, (Ref){.name = name, .type = type, .span = span, .kind = kind});
  return &vec_last(&builder->refs);
}

Def *build_defs(Builder *builder, uint32_t *count) {
  *count = builder->defs.count - vec_last(&builder->starts).defs;
  return *count ? &builder->defs.items[builder->defs.count - *count] : NULL;
}

Ref *build_refs(Builder *builder, uint32_t *count) {
  *count = builder->refs.count - vec_last(&builder->starts).refs;
  return *count ? &builder->refs.items[builder->refs.count - *count] : NULL;
}

void build_region(Builder *builder, Span inner, uint32_t flags, Context context) {
  vec_push(&builder->regions, (RegionDraft){.inner = inner,
                                            .flags = flags,
                                            .context = context,
                                            .first_parameter = builder->parameters.count,
                                            .content = {NO_STATEMENT, NO_HOLE}});
}

Def *build_parameter(Builder *builder, Name name, Span span, const Term *type) {
  vec_push(&builder->parameters,
           (Def){.name = name, .type = type, .span = span, .count = 1, .kind = NAME_VALUE});
  return &vec_last(&builder->parameters);
}

void build_implicit_block(Builder *builder) {
  uint32_t end = vec_last(&builder->ops).span.end;
  build_def(builder, NAME_BLOCK, 0, (Span){end, end}, NULL)->flags = DEF_IMPLICIT;
}

void build_report(Builder *builder, const DiagnosticKind *kind, Span span, const char *format,
                  ...) {
  va_list arguments;
  va_start(arguments, format);
  char *message = xstrdup(arena_vformat(&builder->scratch, format, arguments));
  va_end(arguments);
  uint32_t op = builder->ops.count ? builder->ops.count - 1 : 0;
  vec_push(&builder->findings, (Finding){.kind = kind, .message = message, .span = span, .op = op});
}

BuildMark build_mark(const Builder *builder) {
  return (BuildMark){builder->ops.count,     builder->defs.count,       builder->refs.count,
                     builder->regions.count, builder->parameters.count, builder->findings.count};
}

void build_rewind(Builder *builder, BuildMark mark) {
  builder->ops.count = builder->starts.count = mark.ops;
  builder->defs.count = mark.defs;
  builder->refs.count = mark.refs;
  builder->regions.count = mark.regions;
  builder->parameters.count = mark.parameters;
  while (builder->findings.count > mark.findings)
    free(vec_pop(&builder->findings).message);
}
