// Deletes an unused value, and an unreachable block with its entries in phis.
#include "features/fixer.h"

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "features/predecessor_comments.h"
#include "features/renumber.h"
#include "ir/place.h"
#include "ir/walk.h"

typedef struct {
  Fixer *fixer;
  const Region *region;
  VEC(const Op *) changed; // deleted, or left with fewer operands
  Reordering reordering;
  Edits edits;
} Deletion;

static void drop_definitions(Deletion *deletion, const Op *op) {
  vec_push(&deletion->changed, op);
  // A terminator numbers the block after it, which stays or goes by itself.
  EACH (def, op->defs, op->def_count)
    if (def->kind != NAME_BLOCK || op->flags & OP_LABEL)
      map_insert(&deletion->reordering.dropped, (uintptr_t)def);
}

// Removes the debug records, names and decorations of what `def` defines.
static void remove_marks(Deletion *deletion, const Def *def) {
  const Uses *uses = def->binding ? analysis_uses(deletion->fixer->analysis, def->binding) : NULL;
  for (uint32_t i = 0; uses && i < uses->count; i++)
    if (uses->items[i].ref->flags & REF_MARKER)
      vec_push(&deletion->edits, edit_removing_mark(deletion->fixer->text, &uses->items[i]));
}

static void propose_deletion(Deletion *deletion, const char *title) {
  Fixer *fixer = deletion->fixer;
  drop_use_lists(fixer, deletion->region, deletion->changed.items, deletion->changed.count,
                 &deletion->edits);
  follow_numbers(fixer->analysis, deletion->region, &deletion->reordering, fixer->arena,
                 &deletion->edits);
  fixer_propose_all(fixer, deletion->edits, title);
  deletion->edits = (Edits){0};
}

static void deletion_free(Deletion *deletion) {
  vec_free(&deletion->changed);
  vec_free(&deletion->edits);
  map_free(&deletion->reordering.dropped);
}

void fix_unused_value(Fixer *fixer) {
  const Op *op = fixer->cursor.located.op;
  // What its regions do is not known.
  if (op->region_count > 0 || op->def_count == 0)
    return;
  Deletion deletion = {.fixer = fixer, .region = op_region(op)};
  vec_push(&deletion.edits, edit_removing(fixer->text, statement_place(fixer->text, op)));
  drop_definitions(&deletion, op);
  EACH (def, op->defs, op->def_count)
    remove_marks(&deletion, def);
  propose_deletion(&deletion, arena_format(fixer->arena, "Delete the unused %s",
                                           fixer_def_text(fixer, op->defs)));
  deletion_free(&deletion);
}

// A block cannot go while another branches to it, so those go too. They are unreachable as well.
static void find_dead_blocks(const Flow *flow, uint32_t block, Indices *dead, Map *is_dead) {
  vec_push(dead, block);
  map_insert(is_dead, block + 1);
  for (uint32_t i = 0; i < dead->count; i++) {
    GRAPH_EACH (from, &flow->predecessors, dead->items[i]) {
      if (!map_find(is_dead, *from + 1)) {
        vec_push(dead, *from);
        map_insert(is_dead, *from + 1);
      }
    }
  }
}

// Where a block has braces, its label has opened one, and the line after its end closes it.
static uint32_t past_closing_brace(const Text *text, const Op *label, uint32_t end) {
  if (op_byte(label, label->span.end - 1) != '{')
    return end;
  uint32_t at = end;
  while (text_byte(text, at) && strchr(" \t\r\n", text_byte(text, at)))
    at++;
  return text_byte(text, at) == '}' ? at + 1 : end;
}

static void remove_block(Deletion *deletion, uint32_t block) {
  const Text *text = deletion->fixer->text;
  const Op *first = block_first(deletion->region, block);
  const Op *last = block_last(deletion->region, block);
  Span place = {statement_place(text, first).start,
                past_closing_brace(text, first, statement_place(text, last).end)};
  Edit edit = edit_removing(text, place);
  uint32_t line = text_line_of(text, place.start);
  if (line > 0 && span_size(text_line(text, line - 1)) == 0 && edit.span.end > place.end)
    edit.span.start = text_line(text, line - 1).start;
  vec_push(&deletion->edits, edit);

  for (const Op *op = first; op && op_block(op) == block; op = op_next(op)) {
    drop_definitions(deletion, op);
    EACH (def, op->defs, op->def_count)
      if (def->flags & DEF_GLOBAL || op_region(op)->flags & REGION_NUMBERED)
        remove_marks(deletion, def);
  }
  const Def *name = block_name(deletion->region, block);
  if (name)
    map_insert(&deletion->reordering.dropped, (uintptr_t)name);
}

// One of the values or blocks of a phi, with what parts it from a neighbour that stays. Values and
// blocks may alternate, or stand in two lists.
static void remove_entry(Deletion *deletion, const Op *phi, const Incoming *entry,
                         const Incoming *neighbour) {
  const Ref *refs[] = {entry->ref, phi_entry_block(phi, entry->ref)};
  const Ref *others[] = {neighbour->ref, phi_entry_block(phi, neighbour->ref)};
  bool alternate = (refs[0]->span.start < others[1]->span.start) == (entry < neighbour) &&
                   (refs[1]->span.start < others[0]->span.start) == (entry < neighbour);
  for (int i = 0; i < 2; i++) {
    // From the start of an entry's value to that of the next, or between the ends of two blocks.
    if (alternate && i != (neighbour < entry))
      continue;
    Span span = entry < neighbour ? (Span){refs[i]->span.start, others[i]->span.start}
                                  : (Span){others[i]->span.end, refs[i]->span.end};
    vec_push(&deletion->edits, (Edit){op_place(phi, span), ""});
  }
}

// Returns false if no entry would be left.
static bool remove_entries(Deletion *deletion, const Op *phi, const Map *is_dead) {
  const Def *def = op_def_of_kind(phi, NAME_VALUE);
  IncomingList entries = {0};
  if (def)
    analysis_incoming(deletion->fixer->analysis, def, &entries);
  bool one_stays = false;
  VEC_EACH (entry, &entries) {
    if (entry->block == NO_BLOCK || !map_find(is_dead, entry->block + 1))
      one_stays = true;
    else if (one_stays)
      remove_entry(deletion, phi, entry, entry - 1);
    else if (entry + 1 != entry_end)
      remove_entry(deletion, phi, entry, entry + 1);
  }
  vec_free(&entries);
  vec_push(&deletion->changed, phi);
  return one_stays;
}

static bool remove_edges_from(Deletion *deletion, const Flow *flow, const Indices *dead,
                              const Map *is_dead) {
  Map visited = {0};
  bool removed = true;
  VEC_EACH (block, dead) {
    GRAPH_EACH (to, &flow->successors, *block) {
      if (map_find(is_dead, *to + 1) || map_find(&visited, *to + 1))
        continue;
      map_insert(&visited, *to + 1);
      for (const Op *op = block_first(deletion->region, *to); op && op_block(op) == *to;
           op = op_next(op))
        if (op->flags & OP_PHI)
          removed &= remove_entries(deletion, op, is_dead);
    }
  }
  map_free(&visited);
  return removed;
}

static bool is_dropped(const Deletion *deletion, const Def *def) {
  return map_find(&deletion->reordering.dropped, (uintptr_t)def);
}

static bool is_comma_at(const Text *text, uint32_t offset) {
  return text_byte(text, offset) == ',' && text_byte(text, offset + 1) == ' ';
}

// Takes the blocks out of the lists of predecessors that follow labels.
static void remove_from_predecessors(Deletion *deletion, const Indices *dead) {
  Analysis *analysis = deletion->fixer->analysis;
  const Text *text = deletion->fixer->text;
  BlockAddresses mentions = {0};
  find_predecessor_comments(analysis, deletion->region, &deletion->reordering.dropped, &mentions);
  VEC_EACH (block, dead) {
    const Def *name = block_name(deletion->region, *block);
    const Uses *uses = name && name->binding ? analysis_uses(analysis, name->binding) : NULL;
    for (uint32_t i = 0; uses && i < uses->count; i++)
      if (uses->items[i].op->flags & OP_LABEL)
        vec_push(&mentions,
                 (BlockAddress){op_place(uses->items[i].op, uses->items[i].ref->span), name});
  }
  vec_sort(&mentions, compare_by_span);
  for (uint32_t i = 0; i < mentions.count; i++) {
    // Neighbours go together, with one of the commas beside them. A list cannot be left empty.
    Span span = mentions.items[i].span;
    while (i + 1 < mentions.count && mentions.items[i + 1].span.start == span.end + 2)
      span.end = mentions.items[++i].span.end;
    if (is_comma_at(text, span.end))
      vec_push(&deletion->edits, (Edit){{span.start, span.end + 2}, ""});
    else if (is_comma_at(text, span.start - 2))
      vec_push(&deletion->edits, (Edit){{span.start - 2, span.end}, ""});
  }
  vec_free(&mentions);
}

static bool has_address_taken(const Deletion *deletion) {
  BlockAddresses addresses = {0};
  find_block_addresses(deletion->fixer->analysis, deletion->region, &addresses);
  bool taken = false;
  VEC_EACH (address, &addresses)
    taken |= is_dropped(deletion, address->block);
  vec_free(&addresses);
  return taken;
}

void fix_unreachable_block(Fixer *fixer) {
  // Each of their values is looked for in the whole function.
  enum { MOST_BLOCKS = 100 };
  const Op *first = fixer->cursor.located.op;
  Deletion deletion = {.fixer = fixer, .region = op_region(first)};
  const Flow *flow = analysis_flow(fixer->analysis, deletion.region);
  Indices dead = {0};
  Map is_dead = {0}; // by block + 1
  find_dead_blocks(flow, op_block(first), &dead, &is_dead);
  if (dead.count <= MOST_BLOCKS && !map_find(&is_dead, 1)) {
    VEC_EACH (block, &dead)
      remove_block(&deletion, *block);
    remove_from_predecessors(&deletion, &dead);
    if (remove_edges_from(&deletion, flow, &dead, &is_dead) && !has_address_taken(&deletion))
      propose_deletion(&deletion, dead.count == 1
                                      ? "Delete this unreachable block"
                                      : "Delete this unreachable block and those that lead to it");
  }
  deletion_free(&deletion);
  vec_free(&dead);
  map_free(&is_dead);
}
