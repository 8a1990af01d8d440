// What a hover says about a block's place in the control flow.
#include "features/hover_card.h"
#include "features/markdown.h"
#include "features/subject.h"
#include "ir/place.h"

static void add_name(Card *card, const Region *region, uint32_t block) {
  block_print(card->language, region, block, &card->code);
  card_code(card);
}

static void add_name_and_line(Card *card, const Region *region, uint32_t block) {
  add_name(card, region, block);
  buffer_add_string(card->out, " (");
  card_line_link(card, block_place(region, block).span.start);
  buffer_add_char(card->out, ')');
}

// Frees the list.
static void add_list(Card *card, const char *label, const Region *region, Indices *blocks) {
  card_field(card, label);
  if (!blocks->count)
    buffer_add_string(card->out, "none");
  for (uint32_t i = 0; i < blocks->count && i < CARD_LIST_LIMIT; i++) {
    buffer_add_string(card->out, i ? ", " : "");
    card_block_link(card, region, blocks->items[i]);
  }
  card_list_end(card, blocks->count);
  vec_free(blocks);
}

void card_add_position(Card *card, Point point) {
  Point in_flow = point_in_flow(point);
  add_name(card, in_flow.region, in_flow.block);
  const Op *around = point.region->parent;
  if (in_flow.region != point.region && span_size(around->name)) {
    buffer_add_string(card->out, ", inside ");
    op_text(around, around->name, &card->code);
    card_code(card);
  }
}

void card_add_immediate_dominator(Card *card, Point point) {
  const DomTree *tree = &analysis_flow(card->analysis, point.region)->dominators;
  card_field(card, "Immediate dominator");
  if (tree->parent[point.block] != NO_BLOCK)
    add_name_and_line(card, point.region, tree->parent[point.block]);
  else if (point.block == 0)
    buffer_add_string(card->out, "none, it is the entry");
  else
    buffer_add_string(card->out, "none, it is unreachable from the entry");
}

// Whether all paths from a block that has successors come back to it.
static bool ends_endless_loop(const Flow *flow, const DomTree *post_dominators, uint32_t block) {
  GRAPH_EACH (to, &flow->successors, block)
    if (!dom_tree_dominates(post_dominators, block, *to))
      return false;
  return true;
}

static void add_post_dominator(Card *card, const Region *region, Flow *flow, uint32_t block) {
  const DomTree *tree = flow_post_dominators(flow);
  uint32_t immediate = immediate_in(flow, tree, block);
  card_field(card, "Immediate post-dominator");
  if (immediate != NO_BLOCK)
    add_name_and_line(card, region, immediate);
  else if (!graph_degree(&flow->successors, block))
    buffer_add_string(card->out, "none, it is an exit");
  else if (ends_endless_loop(flow, tree, block))
    buffer_add_string(card->out, "none, it leads to no exit");
  else
    buffer_add_string(card->out, "none, its paths end in different exits or endless loops");
}

static void add_chain(Card *card, const Region *region, const DomTree *tree, uint32_t block) {
  card_field(card, "Dominators up to the entry");
  uint32_t at = tree->parent[block];
  for (uint32_t shown = 1; at != 0 && shown < CARD_LIST_LIMIT; shown++) {
    card_block_link(card, region, at);
    buffer_add_string(card->out, " → ");
    at = tree->parent[at];
  }
  if (at != 0)
    buffer_format(card->out, "%u more → ", tree->level[at]);
  card_block_link(card, region, 0);
}

static void add_loop(Card *card, const Region *region, const Loops *loops, uint32_t block) {
  if (loops->innermost[block] != NO_LOOP) {
    const Loop *loop = &loops->natural.items[loops->innermost[block]];
    card_field(card, "Loop");
    buffer_add_string(card->out, "header ");
    card_block_link(card, region, loop->header);
    buffer_format(card->out, ", depth %u, %u block%s", loop->depth, loop->size,
                  loop->size == 1 ? "" : "s");
  }
  if (loops->irreducible[block] != NO_LOOP) {
    markdown_line(card->out);
    buffer_add_string(card->out, "In an irreducible region: a cycle with several entries");
  }
}

void card_add_block(Card *card, const Region *region, uint32_t block) {
  Flow *flow = analysis_flow(card->analysis, region);
  bool reachable = dom_tree_reaches(&flow->dominators, block);
  buffer_add_string(card->out, "Block ");
  add_name_and_line(card, region, block);

  markdown_paragraph(card->out);
  card_add_immediate_dominator(card, (Point){(Region *)region, block, NULL});
  add_post_dominator(card, region, flow, block);
  if (reachable && block != 0)
    add_chain(card, region, &flow->dominators, block);

  markdown_paragraph(card->out);
  Indices blocks = {0};
  distinct_targets(&flow->predecessors, block, &blocks);
  add_list(card, "Predecessors", region, &blocks);
  distinct_targets(&flow->successors, block, &blocks);
  add_list(card, "Successors", region, &blocks);
  if (reachable) {
    dominance_frontier(&flow->successors, &flow->dominators, block, &blocks);
    add_list(card, "Dominance frontier", region, &blocks);
    add_loop(card, region, flow_loops(flow), block);
  }
  if (flow->incomplete) {
    markdown_paragraph(card->out);
    buffer_add_string(card->out, "Edges may be missing, since not every terminator is understood.");
  }
}
