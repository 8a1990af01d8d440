#include "features/scope.h"

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

Cursor cursor_at(Analysis *analysis, uint32_t offset) {
  Cursor cursor = {offset, analysis_locate(analysis, offset), NULL};
  const Text *text = analysis_text(analysis);
  const Op *before = cursor.located.before;
  cursor.statement = cursor.located.op;
  if (!cursor.statement && before && !(before->flags & (OP_LABEL | OP_PARAMETERS | OP_HIDDEN)) &&
      text_line_of(text, op_place(before, before->span).end) == text_line_of(text, offset))
    cursor.statement = before;
  return cursor;
}

typedef struct {
  Analysis *analysis;
  const Cursor *cursor;
  NameSearch *search;
} Walk;

static bool is_full(const Walk *walk) {
  return walk->search->found.count >= walk->search->limit;
}

// Whether it is wanted, and is what its name means at the cursor.
static bool fits(const Walk *walk, const Def *def) {
  return def->binding && def == def->binding->defs &&
         walk->search->accepts(walk->search->context, def) &&
         lookup_name(walk->cursor->located.region, def->kind, def->name) == def->binding;
}

// `user` is an operation that the values must reach, if one is known.
static void add_values(const Walk *walk, const Op *op, const Op *user) {
  for (uint32_t i = op->def_count; i-- > 0 && !is_full(walk);) {
    const Def *def = &op->defs[i];
    bool reaches = !(def->flags & DEF_ON_FIRST_EDGE) || !user || user->flags & OP_PHI ||
                   analysis_dominates(walk->analysis, def, user);
    if (def->kind == NAME_VALUE && reaches && fits(walk, def))
      vec_push(&walk->search->found, def);
  }
}

static const Op *block_end(const Region *region, uint32_t block) {
  const Op *last = block_last(region, block);
  return last ? last : block_first(region, block);
}

// Goes back from `last`, which may be NULL, through its block and then that block's dominators.
static void add_dominating(const Walk *walk, const Region *region, uint32_t block, const Op *last,
                           const Op *user) {
  const DomTree *tree =
      region->block_count > 1 ? &analysis_flow(walk->analysis, region)->dominators : NULL;
  while (!is_full(walk)) {
    for (const Op *op = last; op && op_block(op) == block && !is_full(walk); op = op_previous(op))
      add_values(walk, op, user);
    if (!tree || block == 0)
      break;
    block = dom_tree_reaches(tree, block) ? tree->parent[block] : 0;
    last = block_end(region, block);
  }
}

static void add_unordered(const Walk *walk, const Region *region, const Op *from) {
  const Op *back = from;
  const Op *ahead = from ? op_next(from) : region_first(region);
  while ((back || ahead) && !is_full(walk)) {
    const Op *op = back ? back : ahead;
    if (op != walk->cursor->statement)
      add_values(walk, op, NULL);
    if (back)
      back = op_previous(back);
    else
      ahead = op_next(ahead);
  }
}

// The block of the phi entry that the cursor is in, or NO_BLOCK if that is not written yet.
static uint32_t entry_block(const Walk *walk, const Op *phi) {
  const Ref *value = walk->cursor->located.ref;
  const Ref *block = value && value->flags & REF_INCOMING ? phi_entry_block(phi, value) : NULL;
  return block ? flow_block_named(analysis_flow(walk->analysis, op_region(phi)), block->name)
               : NO_BLOCK;
}

// `at` is the operation at or before the cursor, which does not count itself if it is `unfinished`.
static void add_region_values(const Walk *walk, const Region *region, const Op *at,
                              bool unfinished) {
  bool in_phi = unfinished && at->flags & OP_PHI;
  uint32_t incoming = in_phi ? entry_block(walk, at) : NO_BLOCK;
  bool graph = region->flags & REGION_GRAPH && !(region->flags & REGION_MAYBE_SYMBOL_TABLE) &&
               region->block_count == 1;
  if (incoming != NO_BLOCK)
    add_dominating(walk, region, incoming, block_end(region, incoming), at);
  else if (in_phi || graph || region->flags & REGION_ROOT)
    add_unordered(walk, region, at);
  else if (at)
    add_dominating(walk, region, op_block(at), unfinished ? op_previous(at) : at, at);
}

static void add_global_values(const Walk *walk, const Region *root) {
  for (const Op *op = region_last(root); op && !is_full(walk); op = op_previous(op))
    if (op->def_count > 0 && op->defs->flags & DEF_GLOBAL)
      add_values(walk, op, NULL);
}

static void search_values(const Walk *walk) {
  const Cursor *cursor = walk->cursor;
  const Region *region = cursor->located.region;
  bool unfinished = cursor->statement && op_region(cursor->statement) == region;
  add_region_values(walk, region, unfinished ? cursor->statement : cursor->located.before,
                    unfinished);
  for (; !(region->flags & REGION_ROOT); region = region_outer(region)) {
    if (region->flags & REGION_ISOLATED) {
      add_global_values(walk, region_root(region));
      return;
    }
    add_region_values(walk, region_outer(region), region->parent, true);
  }
}

typedef struct {
  Span distance; // for compare_by_span
  const Def *def;
} Near;

// `direct` is for a symbol table that the reference names itself.
static void add_bound(const Walk *walk, const Region *region, NameKind kind, bool direct) {
  VEC(Near) near = {0};
  uint32_t offset = walk->cursor->offset;
  EACH (slot, region->bindings.slots, region->bindings.capacity) {
    const Def *def = slot->key ? ((const Binding *)slot->pointer)->defs : NULL;
    if (!def || def->kind != kind ||
        !(direct ? walk->search->accepts(walk->search->context, def) : fits(walk, def)))
      continue;
    uint32_t start = def_place(def).start;
    vec_push(&near, (Near){{start < offset ? offset - start : start - offset, start}, def});
  }
  vec_sort(&near, compare_by_span);
  for (uint32_t i = 0; i < near.count && !is_full(walk); i++)
    vec_push(&walk->search->found, near.items[i].def);
  vec_free(&near);
}

static void search_blocks(const Walk *walk) {
  const Region *region = walk->cursor->located.region;
  const Op *at = walk->cursor->located.before;
  const Op *statement = walk->cursor->statement;
  bool entry_too =
      region->flags & REGION_ENTRY_IS_TARGET || (statement && statement->flags & OP_PHI);
  uint32_t here = at ? op_block(at) : 0;
  // The next block first, then this one, then ever further ones on either side.
  for (uint32_t step = 1; step <= 2 * region->block_count && !is_full(walk); step++) {
    uint32_t block = step % 2 ? here + (step + 1) / 2 : here - (step / 2 - 1);
    const Def *def = block < region->block_count ? block_name(region, block) : NULL;
    // An unfinished branch numbers the text behind it as a block.
    if (def && def->op != statement && (block > 0 || entry_too) && fits(walk, def))
      vec_push(&walk->search->found, def);
  }
}

static void search_symbols(const Walk *walk) {
  const Located *located = &walk->cursor->located;
  if (located->ref && located->ref->flags & REF_NESTED && located->ref > located->op->refs) {
    const Def *table = ref_target(located->ref - 1);
    if (table && table->op->region_count > 0)
      add_bound(walk, table->op->regions, NAME_SYMBOL, true);
    return;
  }
  for (const Region *region = located->region; region; region = region_outer(region))
    if (!(region->flags & REGION_FUNCTION))
      add_bound(walk, region, NAME_SYMBOL, false);
}

void search_names(Analysis *analysis, const Cursor *cursor, NameKind kind, NameSearch *search) {
  Walk walk = {analysis, cursor, search};
  if (is_full(&walk))
    return;
  if (kind == NAME_VALUE)
    search_values(&walk);
  else if (kind == NAME_BLOCK)
    search_blocks(&walk);
  else if (kind == NAME_SYMBOL)
    search_symbols(&walk);
  else if (kind == NAME_ALIAS)
    add_bound(&walk, region_root(cursor->located.region), NAME_ALIAS, false);
}
