// Adds the entries that a phi lacks, and replaces a phi that can carry only one value.
#include "features/fixer.h"

#include "analysis/flow.h"
#include "analysis/phis.h"
#include "features/renumber.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "text/lists.h"

enum { MOST_ADDED_ENTRIES = 256 };

static const char *spelling_of(const Fixer *fixer, const Incoming *incoming) {
  Buffer spelling = {0};
  op_text(incoming->op, incoming->ref->span, &spelling);
  return keep_in_arena(fixer->arena, &spelling);
}

// The value of another entry that is also there at the end of `block`, or NULL.
static const char *borrowed_value(const Fixer *fixer, const IncomingList *entries, uint32_t block) {
  VEC_EACH (entry, entries) {
    const Def *def = ref_target(entry->ref);
    const Op *end = block_last(op_region(entry->op), block);
    if (def && end && analysis_dominates(fixer->analysis, def, end))
      return spelling_of(fixer, entry);
  }
  return NULL;
}

// All entries for one block must agree, so `twin` is one that it has already, or NULL.
static bool add_entry(Fixer *fixer, const IncomingList *entries, uint32_t block,
                      const Incoming *twin, Edits *out) {
  const Op *phi = fixer->cursor.located.op;
  if (!block_name(op_region(phi), block))
    return false;
  const char *name = fixer_def_text(fixer, block_name(op_region(phi), block));
  const char *value = twin ? spelling_of(fixer, twin) : NULL;
  Edit edit;
  bool made = fixer->language->add_phi_entry(phi, name, value, fixer->arena, &edit);
  if (!made && !twin && (value = borrowed_value(fixer, entries, block)))
    made = fixer->language->add_phi_entry(phi, name, value, fixer->arena, &edit);
  if (made)
    vec_push(out, edit);
  return made;
}

void fix_missing_entries(Fixer *fixer) {
  const Op *phi = fixer->cursor.located.op;
  const Def *def = phi->flags & OP_PHI ? op_def_of_kind(phi, NAME_VALUE) : NULL;
  if (!def || !fixer->language->add_phi_entry)
    return;
  const Graph *predecessors = &analysis_flow(fixer->analysis, op_region(phi))->predecessors;
  IncomingList entries = {0};
  analysis_incoming(fixer->analysis, def, &entries);
  struct {
    const Incoming *entry;
    int64_t lacking;
  } *blocks = xcalloc(predecessors->count, sizeof *blocks);
  GRAPH_EACH (from, predecessors, op_block(phi))
    blocks[*from].lacking = fixer->language->phi_entry_per_edge ? blocks[*from].lacking + 1 : 1;
  VEC_EACH (entry, &entries) {
    if (entry->block != NO_BLOCK) {
      blocks[entry->block].entry = entry;
      blocks[entry->block].lacking--;
    }
  }
  Edits edits = {0};
  uint32_t last = 0;
  for (uint32_t block = 0; block < predecessors->count; block++)
    for (; blocks[block].lacking > 0 && edits.count < MOST_ADDED_ENTRIES; blocks[block].lacking--)
      if (add_entry(fixer, &entries, block, blocks[block].entry, &edits))
        last = block;
  const char *title = "Add the missing entries";
  if (edits.count == 1)
    title = arena_format(fixer->arena, "Add an entry for %s",
                         fixer_def_text(fixer, block_name(op_region(phi), last)));
  fixer_propose_all(fixer, edits, title);
  free(blocks);
  vec_free(&entries);
}

// Removes one of `count` items, which are more than one, with a comma.
static Edit removing_item(const Span *items, uint32_t count, uint32_t index) {
  if (index + 1 < count)
    return (Edit){{items[index].start, items[index + 1].start}, ""};
  return (Edit){{items[index - 1].end, items[index].end}, ""};
}

// Removes an argument from the list behind a name of `op`, if that is a list of `count`.
static bool remove_argument(const Text *text, const Op *op, Span name, uint32_t count,
                            uint32_t index, Edits *out) {
  WrittenList list;
  if (!list_read(text, op_place(op, name).end, op_place(op, op->span).end, &list))
    return false;
  if (count > 1)
    list_part_types(text, &list);
  bool fits = list.closed && list.items.count - list.first_type == count &&
              (list.first_type == 0 || list.first_type == count);
  if (fits && count == 1) {
    vec_push(out, (Edit){{op_place(op, name).end, list.span.end}, ""});
  } else if (fits) {
    for (uint32_t first = 0; first < list.items.count; first += count)
      vec_push(out, removing_item(list.items.items + first, count, index));
  }
  vec_free(&list.items);
  return fits;
}

// The same where the arguments follow the block in one list, as in `branch(%block, %a, %b)`.
static bool remove_operand(const Text *text, const Use *branch, uint32_t count, uint32_t index,
                           Edits *out) {
  const Op *op = branch->op;
  if (branch->ref->flags & REF_OPAQUE_EDGE || op->flags & OP_BROKEN ||
      edge_argument_count(op, branch->ref) != count)
    return false;
  const Ref *argument = branch->ref;
  for (uint32_t i = 0; i <= index; i++)
    argument = edge_next_argument(op, argument);
  WrittenList list;
  list_read(text, op_place(op, op->name).end, op_place(op, op->span).end, &list);
  uint32_t item = list.items.count - count + index;
  Span place = op_place(op, argument->span);
  bool fits = span_touches(list.span, op_place(op, branch->ref->span).start) &&
              list.items.count > count && !compare_by_span(&list.items.items[item], &place);
  if (fits)
    vec_push(out, removing_item(list.items.items, list.items.count, item));
  vec_free(&list.items);
  return fits;
}

static bool remove_from_branch(const Text *text, const Use *use, uint32_t count, uint32_t index,
                               Edits *out) {
  if (!(use->ref->flags & REF_EDGE)) // such as a merge block, which is passed nothing
    return !(use->op->flags & (OP_BROKEN | OP_UNKNOWN));
  return remove_argument(text, use->op, use->ref->span, count, index, out) ||
         remove_operand(text, use, count, index, out);
}

// Removes a block's argument from its label and from all branches, or else from none.
static bool remove_block_argument(const Fixer *fixer, const Def *argument, Edits *out) {
  const Op *label = argument->op;
  const Def *block = op_def_of_kind(label, NAME_BLOCK);
  const Def *first = op_def_of_kind(label, NAME_VALUE);
  uint32_t count = (uint32_t)(label->defs + label->def_count - first);
  uint32_t index = (uint32_t)(argument - first);
  uint32_t before = out->count;
  if (!block || !block->binding)
    return false;
  bool removed = remove_argument(fixer->text, label, block->span, count, index, out);
  const Uses *branches = analysis_uses(fixer->analysis, block->binding);
  VEC_EACH (branch, branches)
    removed = removed && remove_from_branch(fixer->text, branch, count, index, out);
  out->count = removed ? out->count : before;
  return removed;
}

// A statement outside the function only describes the phi.
static bool is_outside(const Def *phi, const Use *use) {
  return !op_ancestor_in(use->op, op_region(phi->op));
}

static bool can_replace(const Fixer *fixer, const Def *phi) {
  bool (*mark_matters)(const Op *) = fixer->rewriter->mark_matters;
  const Uses *uses = analysis_uses(fixer->analysis, phi->binding);
  VEC_EACH (use, uses) {
    if (is_outside(phi, use) ? mark_matters && mark_matters(use->op)
                             : !phi_only_value_is_named_in(phi, op_region(use->op)))
      return false;
  }
  return phi_only_value_is_named_in(phi, op_region(phi->op));
}

// Where the phi's only value is written: in it, or in a phi that it takes. Else `ref` is NULL.
static Incoming find_only_value(const Fixer *fixer, const Def *phi) {
  IncomingList entries = {0};
  Map seen = {0};
  Incoming found = {0};
  analysis_incoming(fixer->analysis, phi, &entries);
  for (uint32_t i = 0; i < entries.count && !found.ref; i++) {
    Incoming entry = entries.items[i];
    const Def *def = entry.ref ? ref_target(entry.ref) : NULL;
    if (entry.ref && strcmp(fixer_ref_text(fixer, entry.op, entry.ref), phi_only_value(phi)) == 0) {
      found = entry;
    } else if (def && def_is_phi(def) && !map_find(&seen, (uintptr_t)def)) {
      map_insert(&seen, (uintptr_t)def);
      analysis_incoming(fixer->analysis, def, &entries);
    }
  }
  vec_free(&entries);
  map_free(&seen);
  return found;
}

// Removes a phi, and returns its value as it is written once the numbers have moved.
static const char *remove_phi(const Fixer *fixer, const Def *phi, Edits *out) {
  Incoming source = find_only_value(fixer, phi);
  const char *value = arena_string(fixer->arena, str_of(phi_only_value(phi)));
  follow_implicit_numbers(fixer->analysis, phi, fixer->arena, out);
  edits_settle(out, fixer->arena);
  if (source.ref && out->count > 0)
    value = edited_text(fixer->text, op_place(source.op, source.ref->span), out, fixer->arena);
  vec_push(out, edit_removing(fixer->text, op_place(phi->op, phi->op->span)));
  const Op *changed[] = {phi->op, source.op};
  drop_use_lists(fixer, op_region(phi->op), changed, source.ref ? 2 : 1, out);
  return value;
}

void fix_trivial_phi(Fixer *fixer) {
  const Def *phi = fixer->cursor.located.def;
  if (!phi || !phi->binding || !phi_only_value(phi) || !can_replace(fixer, phi))
    return;
  const char *shown = arena_string(fixer->arena, str_of(phi_only_value(phi)));
  const char *value = shown;
  Edits edits = {0};
  bool removed = true;
  if (phi->op->flags & OP_PHI)
    value = remove_phi(fixer, phi, &edits);
  else
    removed = remove_block_argument(fixer, phi, &edits);
  const Uses *uses = analysis_uses(fixer->analysis, phi->binding);
  VEC_EACH (use, uses)
    vec_push(&edits, is_outside(phi, use) ? edit_removing_mark(fixer->text, use)
                                          : fixer_replacing_ref(fixer, use->op, use->ref, value));
  fixer_propose_all(fixer, edits,
                    arena_format(fixer->arena, "Replace %s%s with %s",
                                 removed ? "" : "the uses of ", fixer_def_text(fixer, phi), shown));
}
