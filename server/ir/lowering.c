// Regions are lowered one after another, outer ones first. So the operations of a region lie side
// by side, and no depth of nesting makes this recurse.

#include "ir/lowering.h"

#include "ir/draft.h"
#include "syntax/segment.h"

enum { ORPHAN_FLAGS = REGION_OF_UNKNOWN | REGION_HEADLESS };

Builder *builder_new(const Language *language, bool shares_slabs) {
  Builder *builder = xcalloc(1, sizeof *builder);
  builder->language = language;
  builder->shares_slabs = shares_slabs;
  return builder;
}

void builder_free(Builder *builder) {
  if (!builder)
    return;
  segment_syntax_free(&builder->syntax);
  vec_free(&builder->ops);
  vec_free(&builder->starts);
  vec_free(&builder->defs);
  vec_free(&builder->refs);
  vec_free(&builder->regions);
  vec_free(&builder->parameters);
  vec_free(&builder->findings);
  if (builder->slab)
    map_free(&builder->slab->terms.by_hash);
  slab_release(builder->slab);
  free(builder);
}

static Op *build_hidden_op(Builder *builder, Span span, uint16_t flags) {
  Op *op = build_op(builder);
  op->span = span;
  op->name = (Span){span.start, span.start};
  op->flags = OP_HIDDEN | flags;
  return op;
}

// The index of the body that starts where `inner` does, or the number of bodies.
static uint32_t find_body(const Statement *statement, Span inner) {
  uint32_t low = 0;
  uint32_t high = statement->body_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (statement->bodies[middle].inner.start < inner.start)
      low = middle + 1;
    else
      high = middle;
  }
  return low < statement->body_count && statement->bodies[low].inner.start == inner.start
             ? low
             : statement->body_count;
}

static void give_body(RegionDraft *region, const Body *body, BodyContent content) {
  region->inner = body->inner;
  region->content = content;
  region->flags |= body->closed ? 0 : REGION_UNCLOSED;
}

// Every body goes to exactly one region, whatever the language made of the statement.
static void hand_out_bodies(Builder *builder, const Statement *statement, uint32_t first_body,
                            uint32_t first_region) {
  const BodyContent *contents = builder->syntax.contents.items;
  bool *taken =
      statement->body_count ? ARENA_NEW(&builder->scratch, bool, statement->body_count) : NULL;
  for (uint32_t i = first_region; i < builder->regions.count; i++) {
    RegionDraft *region = &builder->regions.items[i];
    uint32_t body = find_body(statement, region->inner);
    if (body >= statement->body_count) {
      region->is_inline =
          region->inner.start > statement->span.start && region->inner.start < region->inner.end;
    } else if (!taken[body]) {
      taken[body] = true;
      give_body(region, &statement->bodies[body], contents[first_body + body]);
    }
  }
  for (uint32_t body = 0; body < statement->body_count; body++) {
    if (taken[body])
      continue;
    Span inner = statement->bodies[body].inner;
    build_hidden_op(builder, (Span){inner.start - 1, inner.start}, OP_TRIVIA | OP_BROKEN);
    build_region(builder, inner, ORPHAN_FLAGS, CONTEXT_UNKNOWN);
    give_body(&vec_last(&builder->regions), &statement->bodies[body], contents[first_body + body]);
  }
}

static void lower_statement(Builder *builder, const StatementNode *node) {
  const SegmentSyntax *syntax = &builder->syntax;
  Statement statement = {node->span,
                         node->body_count ? syntax->bodies.items + node->first_body : NULL,
                         node->body_count};
  uint32_t first_region = builder->regions.count;
  builder->language->lower(builder, &statement);
  hand_out_bodies(builder, &statement, node->first_body, first_region);
}

static void lower_siblings(Builder *builder, uint32_t first) {
  const StatementNode *nodes = builder->syntax.statements.items;
  for (uint32_t i = first; i != NO_STATEMENT; i = nodes[i].next)
    lower_statement(builder, &nodes[i]);
}

static void lower_parameters(Builder *builder, uint32_t index) {
  const RegionDraft *region = &builder->regions.items[index];
  uint32_t end =
      index + 1 < builder->regions.count ? region[1].first_parameter : builder->parameters.count;
  if (region->first_parameter == end && !(region->flags & REGION_NUMBERED))
    return;
  build_hidden_op(builder, (Span){region->inner.start, region->inner.start}, OP_PARAMETERS);
  for (uint32_t i = region->first_parameter; i < end; i++)
    vec_push(&builder->defs, builder->parameters.items[i]);
  if (region->flags & REGION_NUMBERED)
    build_implicit_block(builder);
}

static void lower_region(Builder *builder, uint32_t index) {
  RegionDraft region = builder->regions.items[index];
  builder->regions.items[index].first_op = builder->ops.count;
  builder->context = region.context;
  lower_parameters(builder, index);
  if (region.is_inline)
    lower_statement(builder, &(StatementNode){.span = region.inner});
  else
    lower_siblings(builder, region.content.first);
  builder->regions.items[index].op_end = builder->ops.count;
}

static void build_holes(Builder *builder, const Segment *segment, uint32_t flags, Context context) {
  for (uint32_t hole = 0; hole <= segment->strips.count; hole++) {
    if (!segment_has_hole(segment, hole))
      continue;
    uint32_t offset =
        hole < segment->strips.count ? segment->strips.items[hole]->offset : segment_size(segment);
    build_region(builder, (Span){offset, offset}, flags, context);
    vec_last(&builder->regions).content.hole = hole;
  }
}

static Span significant_span(const Builder *builder, const Segment *segment) {
  return (Span){segment->strips.count ? segment->strips.items[0]->lead : 0,
                (uint32_t)build_text(builder).size};
}

static void lower_root(Builder *builder, const Segment *segment) {
  Op *op = build_hidden_op(builder, significant_span(builder, segment), 0);
  if (segment->strips.count && segment->strips.items[0]->shape.kind == PIECE_SNAPSHOT) {
    Span title = builder->language->snapshot_title(str_slice(build_text(builder), op->span));
    op->name = (Span){op->span.start + title.start, op->span.start + title.end};
  }
  bool is_log = segment->segment_tree->is_log;
  uint32_t flags = REGION_ROOT | REGION_GRAPH | REGION_SYMBOL_TABLE | (is_log ? REGION_IN_LOG : 0);
  build_holes(builder, segment, flags, is_log ? CONTEXT_LOG_TOP : CONTEXT_TOP);
}

static void lower_outermost(Builder *builder, const Segment *segment) {
  if (segment->kind == SEGMENT_ROOT) {
    lower_root(builder, segment);
  } else if (segment->kind == SEGMENT_HEADLESS) {
    build_hidden_op(builder, significant_span(builder, segment), OP_BROKEN | OP_UNKNOWN);
    build_holes(builder, segment, ORPHAN_FLAGS, CONTEXT_UNKNOWN);
  } else if (builder->syntax.statements.count) {
    lower_siblings(builder, 0);
  }
}

SegmentModel *lower_segment(Builder *builder, Segment *segment, Context context,
                            const void *environment) {
  segment_syntax_read(&builder->syntax, segment);
  if (!builder->slab)
    builder->slab = slab_new(builder->shares_slabs);
  builder->environment = environment;
  builder->context = context;
  builder->outermost = true;
  lower_outermost(builder, segment);
  builder->outermost = false;
  builder->top_count = builder->ops.count;
  for (uint32_t i = 0; i < builder->regions.count; i++)
    lower_region(builder, i);
  SegmentModel *model = pack_model(builder, segment);
  model->context = context;
  const char *word = builder->language->expected_error_word;
  model->may_expect_error = word && str_find(build_text(builder), str_of(word)) != STR_NOT_FOUND;
  return model;
}
