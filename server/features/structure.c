#include "features/structure.h"

#include "analysis/cancellation.h"
#include "analysis/trees.h"
#include "features/blocks.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "syntax/segment.h"

typedef struct {
  const Analysis *analysis;
  const Text *text;
  Folds *out;
} Folder;

static bool add_lines(Folder *folder, uint32_t first, uint32_t last, uint32_t depth) {
  if (first < last)
    vec_push(folder->out, (Fold){.lines = {first, last}, .depth = depth});
  return first < last;
}

static void fold_span(Folder *folder, Span span, uint32_t depth) {
  if (span_size(span))
    add_lines(folder, text_line_of(folder->text, span.start),
              text_line_of(folder->text, span.end - 1), depth);
}

static void fold_contents(Folder *folder, const Region *region, uint32_t depth);

// The line that closes a region stays visible, since it may open the next.
static uint32_t first_line_after(const Folder *folder, const Op *op, const Region *region) {
  if (region->flags & REGION_UNCLOSED)
    return text_line_of(folder->text, region_place(region).end) + 1;
  bool is_last = region + 1 == op->regions + op->region_count;
  uint32_t end = is_last || !span_size(region_place(region + 1)) ? op_place(op, op->span).end
                                                                 : region_place(region + 1).start;
  return text_line_of(folder->text, end);
}

static void fold_op(Folder *folder, const Op *op, uint32_t depth) {
  if (!op->region_count)
    fold_span(folder, op_place(op, op->span), depth);
  EACH (region, op->regions, op->region_count) {
    Span inner = region_place(region);
    if (!span_size(inner))
      continue;
    uint32_t first = text_line_of(folder->text, inner.start ? inner.start - 1 : 0);
    uint32_t after = first_line_after(folder, op, region);
    if (after > first && add_lines(folder, first, after - 1, depth))
      fold_contents(folder, region, depth + 1);
  }
}

// It recurses LIMIT_REGION_DEPTH deep at most.
static void fold_contents(Folder *folder, const Region *region, uint32_t depth) {
  bool has_blocks = region->block_count > 1;
  for (const Op *op = region_first(region); op && !analysis_is_cancelled(folder->analysis);
       op = op_next(op)) {
    if (op->flags & OP_LABEL && has_blocks)
      fold_span(folder, block_place(region, op_block(op)).span, depth);
    if (!(op->flags & OP_LABEL) || op->region_count)
      fold_op(folder, op, depth + has_blocks);
  }
}

static int compare_by_depth(const void *left, const void *right) {
  const Fold *a = left;
  const Fold *b = right;
  return a->depth == b->depth ? compare_by_span(a, b) : a->depth < b->depth ? -1 : 1;
}

void find_folds(Analysis *analysis, uint32_t limit, Folds *out) {
  Folder folder = {analysis, analysis_text(analysis), out};
  for (uint32_t i = 0; i < analysis_root_count(analysis); i++) {
    const Region *root = analysis_root(analysis, i);
    const Op *header = root->parent;
    if (span_size(header->span))
      fold_span(&folder, (Span){op_place(header, header->span).start, region_place(root).end}, 0);
    fold_contents(&folder, root, 1);
  }
  folds_settle(out, limit);
}

void folds_settle(Folds *folds, uint32_t limit) {
  if (folds->count > limit) {
    vec_sort(folds, compare_by_depth);
    folds->count = limit;
  }
  vec_sort(folds, compare_by_span);
}

static void widen(Enclosures *list, uint32_t offset, Span span) {
  Span inner = list->count ? vec_last(list) : (Span){offset, offset};
  if (span.start <= inner.start && inner.end <= span.end && span_size(span) > span_size(inner))
    vec_push(list, span);
}

static void widen_to_region(Enclosures *list, uint32_t offset, Point point) {
  if (point.region->block_count > 1)
    widen(list, offset, block_place(point.region, point.block).span);
  const Op *last = region_last(point.region);
  if (last)
    widen(list, offset,
          (Span){block_place(point.region, 0).span.start, op_place(last, last->span).end});
  const Op *owner = point.region->parent;
  Span around = op_place(owner, owner->span);
  if (point.region->flags & REGION_ROOT)
    around.end = region_place(point.region).end;
  widen(list, offset, around);
}

// The tokens of one operation, while a selection grows through them.
typedef struct {
  const Op *op;
  const char *text;
  const Leaves *leaves;
  Enclosures *out;
  uint32_t offset; // in the document
} Selector;

static void widen_to_leaves(const Selector *selector, uint32_t first, uint32_t last) {
  const Leaf *leaves = selector->leaves->items;
  Span span = {leaves[first].span.start, leaves[last].span.end};
  if (first <= last && span.start >= selector->op->span.start && span.end <= selector->op->span.end)
    widen(selector->out, selector->offset, op_place(selector->op, span));
}

static bool is_comma(const Selector *selector, uint32_t leaf) {
  return selector->text[selector->leaves->items[leaf].span.start] == ',';
}

// The item of a list between its commas, then the list, then the list with its brackets.
static void widen_to_list(const Selector *selector, uint32_t opener, uint32_t inner) {
  const Leaf *leaves = selector->leaves->items;
  uint32_t closer = leaves[opener].partner;
  uint32_t first = opener + 1;
  uint32_t end = first;
  for (; end < closer && (end <= inner || !is_comma(selector, end)); end++) {
    if (is_comma(selector, end))
      first = end + 1;
    else if (leaves[end].partner != NO_LEAF)
      end = leaves[end].partner;
  }
  widen_to_leaves(selector, first, end - 1);
  widen_to_leaves(selector, opener + 1, closer - 1);
  widen_to_leaves(selector, opener, closer);
}

// `at` is the offset in the segment's text.
static void widen_to_tokens(const Selector *selector, uint32_t at) {
  const Leaf *leaves = selector->leaves->items;
  uint32_t own = 0;
  while (own + 1 < selector->leaves->count && leaves[own + 1].span.start <= at)
    own++;
  widen_to_leaves(selector, own, own);
  for (uint32_t i = own + 1; i-- > 0 && leaves[i].span.start >= selector->op->span.start;)
    if (leaves[i].partner != NO_LEAF && leaves[i].partner > i && leaves[i].partner >= own)
      widen_to_list(selector, i, own);
}

static void widen_within_op(Analysis *analysis, const Op *op, uint32_t offset, Enclosures *out) {
  const Segment *segment = op_model(op)->segment;
  const Strip *strip = segment_tree_strip_at(segment->segment_tree, offset);
  const TokenTree *tree = analysis_token_tree(analysis, op_model(op));
  if (!tree)
    return;
  // At the very end of an operation, the next segment starts.
  uint32_t at = strip->segment == segment ? segment_offset(strip, offset) : op->span.end;
  Leaves leaves = {0};
  token_tree_leaves(tree, &leaves);
  if (leaves.count > 0)
    widen_to_tokens(&(Selector){op, tree->text.data, &leaves, out, offset}, at);
  vec_free(&leaves);
}

void find_enclosures(Analysis *analysis, uint32_t offset, Enclosures *out) {
  Located located = analysis_locate(analysis, offset);
  const Op *op = located.op;
  if (located.def)
    widen(out, offset, def_place(located.def));
  else if (op)
    widen(out, offset, op_place(op, located.ref ? located.ref->span : op->name));
  if (op) {
    widen_within_op(analysis, op, offset, out);
    widen(out, offset, op_place(op, op->span));
  }
  Point point = {located.region, located.before ? op_block(located.before) : 0, NULL};
  for (; point.region; point = point_outer(point))
    widen_to_region(out, offset, point);
  widen(out, offset, (Span){0, text_size(analysis_text(analysis))});
  if (!out->count)
    vec_push(out, (Span){offset, offset});
}
