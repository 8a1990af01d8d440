// Brings a value to the uses that its definition does not dominate, through new phis or block
// arguments. They stand at the iterated dominance frontier of its block (Cytron et al., 1991), as
// far as a use needs them. On the paths that lack the value they take an undefined one.
#include "features/fixer.h"

#include "analysis/flow.h"
#include "ir/place.h"
#include "ir/walk.h"

// Each block of the frontier takes a walk through the graph, and each edge one up the tree.
enum { MOST_JOINS = 64, MOST_EDGES = 1024 };

typedef struct {
  uint32_t block;
  NewValue phi; // its name is NULL while nothing needs it
} Join;

typedef struct {
  Fixer *fixer;
  const Def *def;
  const Region *region;
  const Flow *flow;
  const char *value, *type;
  const char *placeholder; // NULL while nothing needs it
  Join joins[MOST_JOINS];
  uint32_t join_count;
  Map join_by_block;   // by block + 1
  VEC(Join *) pending; // needed, in the order of their names
  uint32_t edge_count;
  Edits edits;
  bool failed;
} Threading;

static void find_joins(Threading *threading) {
  Indices frontier = {0};
  for (uint32_t next = 0; next <= threading->join_count && !threading->failed; next++) {
    uint32_t block = next == 0 ? op_block(threading->def->op) : threading->joins[next - 1].block;
    frontier.count = 0;
    dominance_frontier(&threading->flow->successors, &threading->flow->dominators, block,
                       &frontier);
    VEC_EACH (found, &frontier) {
      if (map_find(&threading->join_by_block, *found + 1))
        continue;
      threading->failed = threading->join_count == MOST_JOINS;
      if (threading->failed)
        break;
      Join *join = &threading->joins[threading->join_count++];
      join->block = *found;
      map_insert(&threading->join_by_block, *found + 1)->pointer = join;
    }
  }
  vec_free(&frontier);
}

static const char *placeholder(Threading *threading) {
  if (!threading->placeholder)
    threading->placeholder =
        fixer_placeholder(threading->fixer, threading->def, threading->type,
                          place_at_end(threading->region, 0), &threading->edits);
  threading->failed |= !threading->placeholder;
  return threading->placeholder;
}

static const char *name_of(Threading *threading, Join *join) {
  if (!join->phi.name) {
    join->phi = fixer_new_value(threading->fixer, threading->def, "phi", threading->type);
    threading->failed |= !join->phi.name;
    vec_push(&threading->pending, join);
  }
  return join->phi.name;
}

// What stands for the value at the start or end of a block. NULL if no path brings it there.
static const char *reaching_value(Threading *threading, uint32_t block, bool at_end) {
  const DomTree *tree = &threading->flow->dominators;
  for (; block != NO_BLOCK; block = tree->parent[block]) {
    if (at_end && block == op_block(threading->def->op))
      return threading->value;
    Join *join = map_get(&threading->join_by_block, block + 1);
    if (join)
      return name_of(threading, join);
    at_end = true;
  }
  return NULL;
}

static const char *value_from(Threading *threading, uint32_t predecessor) {
  threading->failed |= ++threading->edge_count > MOST_EDGES;
  if (threading->failed)
    return NULL;
  const char *value = reaching_value(threading, predecessor, true);
  return value ? value : placeholder(threading);
}

static void add_phi(Threading *threading, const Join *join) {
  Fixer *fixer = threading->fixer;
  VEC(PhiEntry) entries = {0};
  uint32_t previous = NO_BLOCK;
  GRAPH_EACH (from, &threading->flow->predecessors, join->block) {
    const Def *name = block_name(threading->region, *from);
    threading->failed |= !name;
    if (name && (*from != previous || fixer->language->phi_entry_per_edge))
      vec_push(&entries, (PhiEntry){value_from(threading, *from), fixer_def_text(fixer, name)});
    previous = *from;
  }
  const Op *first = block_first(threading->region, join->block);
  if (first->flags & OP_LABEL)
    first = op_next(first);
  const char *phi = first && !threading->failed
                        ? fixer->rewriter->write_phi(&join->phi, entries.items, entries.count)
                        : NULL;
  if (phi)
    vec_push(&threading->edits, edit_inserting_before(fixer->text, first, phi, fixer->arena));
  threading->failed |= !phi;
  vec_free(&entries);
}

static void pass_from(Threading *threading, const Join *join, uint32_t predecessor) {
  const Op *branch = block_last(threading->region, predecessor);
  NewValue passed = join->phi;
  passed.name = value_from(threading, predecessor);
  EACH (edge, branch->refs, branch->ref_count)
    if (!threading->failed && edge->flags & REF_EDGE &&
        flow_block_named(threading->flow, edge->name) == join->block)
      threading->failed =
          !threading->fixer->rewriter->pass_argument(&passed, branch, edge, &threading->edits);
}

static void add_argument(Threading *threading, const Join *join) {
  const Op *label = block_first(threading->region, join->block);
  threading->failed |=
      !threading->fixer->rewriter->add_block_argument(&join->phi, label, &threading->edits);
  uint32_t previous = NO_BLOCK;
  GRAPH_EACH (from, &threading->flow->predecessors, join->block) {
    if (*from != previous)
      pass_from(threading, join, *from);
    previous = *from;
  }
}

static void redirect(Threading *threading, const Use *use) {
  Fixer *fixer = threading->fixer;
  const Op *user =
      op_ancestor_in(place_before_use(fixer->analysis, use->op, use->ref), threading->region);
  const char *value = user ? reaching_value(threading, op_block(user), false) : NULL;
  if (value)
    vec_push(&threading->edits, fixer_replacing_ref(fixer, use->op, use->ref, value));
  else if (use->ref == fixer->cursor.located.ref)
    threading->failed = true;
}

void propose_threading(Fixer *fixer, const Def *def, const Uses *uses) {
  const Rewriter *rewriter = fixer->rewriter;
  const Ref *ref = fixer->cursor.located.ref;
  Threading threading = {.fixer = fixer,
                         .def = def,
                         .region = op_region(def->op),
                         .flow = analysis_flow(fixer->analysis, op_region(def->op)),
                         .value = fixer_ref_text(fixer, fixer->cursor.located.op, ref),
                         .type = fixer_type_text(fixer, def->op, def_type(def, ref->result))};
  if (!threading.type || threading.flow->incomplete || def->flags & DEF_ON_FIRST_EDGE ||
      !(rewriter->write_phi || rewriter->add_block_argument))
    return;
  find_joins(&threading);
  for (uint32_t i = 0; i < uses->count && i < MOST_EDGES && !threading.failed; i++)
    if (uses->items[i].ref->result == ref->result)
      redirect(&threading, &uses->items[i]);
  for (uint32_t i = 0; i < threading.pending.count && !threading.failed; i++)
    (rewriter->write_phi ? add_phi : add_argument)(&threading, threading.pending.items[i]);

  if (threading.failed) {
    vec_free(&threading.edits);
  } else {
    drop_use_lists(fixer, threading.region, (const Op *[]){def->op}, 1, &threading.edits);
    const char *way = rewriter->write_phi ? "phis" : "block arguments";
    const char *title = arena_format(fixer->arena, "Pass %s here through %s", threading.value, way);
    if (threading.placeholder)
      title = arena_format(fixer->arena, "%s, with %s on the other paths", title,
                           threading.placeholder);
    fixer_propose_all(fixer, threading.edits, title);
  }
  vec_free(&threading.pending);
  map_free(&threading.join_by_block);
}
