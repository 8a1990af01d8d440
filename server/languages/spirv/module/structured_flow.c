// Structured control flow, which shaders must have.
//
// The structural graph has the branches, and an edge from each header to its merge block and its
// continue target. One walk down its dominator tree tells each block the innermost construct that
// it lies in. After that, a branch is judged by looking only at its two ends.

#include "analysis/flow.h"
#include "ir/walk.h"
#include "languages/spirv/module/module.h"
#include "verify/module_checker.h"

typedef enum { IN_NO_CONSTRUCT, SELECTION, SWITCH, CASE, LOOP, CONTINUE } ConstructKind;

typedef struct Construct {
  ConstructKind kind;
  uint32_t header; // of the selection, switch or loop that it is or belongs to
  // The nearest around it, itself included. A switch is not seen through a loop.
  const struct Construct *loop, *breakable_switch;
  uint32_t falls_to; // of a case
} Construct;

typedef struct {
  const Op *label, *merge_op, *terminator;
  uint32_t merge, continue_target; // that it names as a header
  uint32_t merge_of, case_of;      // the header that names it
  uint32_t latch;                  // of a loop header: where its back edge comes from
  uint32_t order;                  // in reverse postorder
  uint32_t fallen_into;            // from how many cases
  bool is_continue_target, is_chosen;
  Construct *around;      // that it lies in; for a header, that around its own
  Construct own, entered; // that it is the header of; the case or continue construct that it starts
} Block;

typedef struct {
  const SpirvCheck *base;
  const Region *body;
  const Flow *flow;
  uint32_t count;
  Block *blocks;
  Graph structural;
  DomTree dominators;
  Indices order;
  Construct outside;
  bool failed; // one wrong merge upsets all that follows from it, so one error is shown
} Structure;

static const char *label_of(const Structure *structure, uint32_t block) {
  const Op *label = structure->blocks[block].label;
  return check_text(structure->base->checker, label, label->defs->span);
}

PRINTF_LIKE(4)
static void fail(Structure *structure, const Op *op, Span span, const char *format, ...) {
  if (structure->failed)
    return;
  structure->failed = true;
  SpirvCheck check = spirv_check_of(structure->base, op);
  va_list arguments;
  va_start(arguments, format);
  spirv_report(&check, DIAG_UNSTRUCTURED_FLOW, span, "%s",
               arena_vformat(&check_terms(check.checker)->arena, format, arguments));
  va_end(arguments);
}

static uint32_t block_named(const Structure *structure, const Ref *ref) {
  return flow_block_named(structure->flow, ref->name);
}

static bool is_loop_header(const Block *block) {
  return block->continue_target != NO_BLOCK;
}

// False if a block lacks a part, or a part has an error.
static bool read_block(Structure *structure, uint32_t index) {
  const Def *name = block_name(structure->body, index);
  const Op *terminator = block_last(structure->body, index);
  if (!name || !terminator || !(terminator->flags & OP_TERMINATOR) ||
      !spirv_is_understood(terminator) || op_has_error(terminator))
    return false;
  Block *block = &structure->blocks[index];
  *block = (Block){.label = name->op,
                   .terminator = terminator,
                   .merge = NO_BLOCK,
                   .continue_target = NO_BLOCK,
                   .merge_of = NO_BLOCK,
                   .case_of = NO_BLOCK,
                   .latch = NO_BLOCK};
  const Op *before = op_previous_significant(terminator);
  if (!before || !spirv_is_understood(before))
    return false;
  if (before->code != SpvOpLoopMerge && before->code != SpvOpSelectionMerge)
    return true;
  block->merge_op = before;
  block->merge = block_named(structure, &before->refs[0]);
  if (before->code == SpvOpLoopMerge)
    block->continue_target = block_named(structure, &before->refs[1]);
  return !op_has_error(before) && block->merge != NO_BLOCK &&
         (before->code != SpvOpLoopMerge || is_loop_header(block));
}

static bool read_blocks(Structure *structure) {
  // A merge instruction in the wrong place has its own error.
  for (const Op *op = region_first(structure->body); op; op = op_next(op))
    if ((op->code == SpvOpLoopMerge || op->code == SpvOpSelectionMerge) && op_has_error(op))
      return false;
  for (uint32_t i = 0; i < structure->count; i++)
    if (!read_block(structure, i))
      return false;
  return true;
}

static void build_structural_graph(Structure *structure) {
  VEC(GraphEdge) edges = {0};
  for (uint32_t i = 0; i < structure->count; i++) {
    const Block *block = &structure->blocks[i];
    if (block->merge != NO_BLOCK)
      vec_push(&edges, (GraphEdge){i, block->merge});
    if (is_loop_header(block))
      vec_push(&edges, (GraphEdge){i, block->continue_target});
    GRAPH_EACH (target, &structure->flow->successors, i)
      vec_push(&edges, (GraphEdge){i, *target});
  }
  structure->structural = graph_from_edges(structure->count, edges.items, edges.count);
  vec_free(&edges);
  Graph reversed = graph_reverse(&structure->structural);
  structure->dominators = dom_tree_build(&structure->structural, &reversed, 0);
  graph_free(&reversed);
  graph_reverse_postorder(&structure->structural, 0, &structure->order);
  for (uint32_t i = 0; i < structure->order.count; i++)
    structure->blocks[structure->order.items[i]].order = i;
}

static void check_loop_control(Structure *structure, const Op *op) {
  int64_t control = spirv_literal(op, 0);
  int64_t unrolling =
      control & (SpvLoopControlUnroll | SpvLoopControlPeelCount | SpvLoopControlPartialCount);
  if (control & SpvLoopControlDontUnroll && unrolling) {
    SpirvCheck check = spirv_check_of(structure->base, op);
    spirv_report(&check, DIAG_OPERATION_RULE, spirv_literal_span(op, 0),
                 "DontUnroll cannot stand together with %s",
                 spirv_enumerant_name(SPIRV_KIND_LoopControl, unrolling & -unrolling));
  }
}

// Tells the blocks which headers name them.
static void claim_blocks(Structure *structure) {
  for (uint32_t i = 0; i < structure->count; i++) {
    const Block *header = &structure->blocks[i];
    if (!header->merge_op)
      continue;
    Block *merge = &structure->blocks[header->merge];
    if (merge->merge_of != NO_BLOCK)
      fail(structure, header->merge_op, header->merge_op->refs[0].span,
           "'%s' is the merge block of '%s' already: each header needs its own",
           label_of(structure, header->merge), label_of(structure, merge->merge_of));
    merge->merge_of = i;
    if (is_loop_header(header)) {
      structure->blocks[header->continue_target].is_continue_target = true;
      check_loop_control(structure, header->merge_op);
    }
    if (header->terminator->code != SpvOpSwitch)
      continue;
    GRAPH_EACH (target, &structure->flow->successors, i)
      if (*target != header->merge)
        structure->blocks[*target].case_of = i;
  }
}

static void require_dominated(Structure *structure, uint32_t header, const Op *op, const Ref *ref,
                              const char *role) {
  uint32_t named = block_named(structure, ref);
  if (!dom_tree_dominates(&structure->dominators, header, named))
    fail(structure, op, ref->span, "the %s '%s' can be reached without passing its header '%s'",
         role, label_of(structure, named), label_of(structure, header));
}

static void check_header(Structure *structure, uint32_t index) {
  const Block *header = &structure->blocks[index];
  if (!header->merge_op)
    return;
  require_dominated(structure, index, header->merge_op, &header->merge_op->refs[0], "merge block");
  if (is_loop_header(header))
    require_dominated(structure, index, header->merge_op, &header->merge_op->refs[1],
                      "continue target");
  const Op *branch = header->terminator;
  for (uint32_t i = 1; branch->code == SpvOpSwitch && i < branch->ref_count; i++)
    require_dominated(structure, index, branch, &branch->refs[i], "case");
}

static Construct nested_in(const Construct *outer, ConstructKind kind, uint32_t header) {
  return (Construct){kind, header, outer->loop, outer->breakable_switch, NO_BLOCK};
}

static void open_construct(Block *header, uint32_t index) {
  ConstructKind kind = header->terminator->code == SpvOpSwitch ? SWITCH : SELECTION;
  if (is_loop_header(header))
    kind = header->continue_target == index ? CONTINUE : LOOP;
  header->own = nested_in(header->around, kind, index);
  if (is_loop_header(header)) {
    header->own.loop = &header->own;
    header->own.breakable_switch = NULL;
  } else if (kind == SWITCH) {
    header->own.breakable_switch = &header->own;
  }
}

// The construct that the branches of a block start from.
static Construct *inner_construct(Block *block) {
  return block->merge_op ? &block->own : block->around;
}

static void place_block(Structure *structure, uint32_t index) {
  Block *block = &structure->blocks[index];
  uint32_t dominator = structure->dominators.parent[index];
  Block *above = dominator == NO_BLOCK ? NULL : &structure->blocks[dominator];
  if (dominator == NO_BLOCK) {
    block->around = &structure->outside;
  } else if (above->merge == index) {
    block->around = above->around;
  } else if (above->continue_target == index) {
    block->entered = nested_in(&above->own, CONTINUE, dominator);
    block->entered.loop = &block->entered;
    block->around = &block->entered;
  } else if (block->case_of == dominator) {
    block->entered = nested_in(&above->own, CASE, dominator);
    block->around = &block->entered;
  } else {
    block->around = inner_construct(above);
  }
  if (block->merge_op)
    open_construct(block, index);
}

// A break or a continue.
static bool is_exit(const Structure *structure, const Construct *from, uint32_t to) {
  if (from->kind != IN_NO_CONSTRUCT && structure->blocks[from->header].merge == to)
    return true;
  if (from->breakable_switch && structure->blocks[from->breakable_switch->header].merge == to)
    return true;
  const Block *loop = from->loop ? &structure->blocks[from->loop->header] : NULL;
  return loop && (loop->merge == to || (from->loop->kind == LOOP && loop->continue_target == to));
}

static void check_back_edge(Structure *structure, uint32_t from, uint32_t to, const Ref *ref) {
  Block *source = &structure->blocks[from];
  Block *header = &structure->blocks[to];
  const Construct *inside = inner_construct(source);
  // The last block of a continue construct may be the merge block of one in it, or a header.
  bool leaves_continue = (inside->kind == CONTINUE && inside->header == to) ||
                         (source->around->kind == CONTINUE && source->around->header == to);
  if (!is_loop_header(header))
    fail(structure, source->terminator, ref->span,
         "this branch goes back to '%s', which needs an OpLoopMerge for that",
         label_of(structure, to));
  else if (header->latch != NO_BLOCK && header->latch != from)
    fail(structure, source->terminator, ref->span,
         "the loop '%s' has its one back edge already, from '%s': branch to its continue target",
         label_of(structure, to), label_of(structure, header->latch));
  else if (!leaves_continue)
    fail(structure, source->terminator, ref->span,
         "the back edge of '%s' must come from the end of its continue construct, which starts at "
         "'%s'",
         label_of(structure, to), label_of(structure, header->continue_target));
  header->latch = from;
}

static void check_fall_through(Structure *structure, uint32_t from, uint32_t to, const Ref *ref) {
  Construct *source = inner_construct(&structure->blocks[from]);
  if (source->falls_to == to)
    return;
  structure->blocks[to].fallen_into++;
  if (source->falls_to != NO_BLOCK)
    fail(structure, structure->blocks[from].terminator, ref->span,
         "this case falls through to '%s' already", label_of(structure, source->falls_to));
  else if (structure->blocks[to].fallen_into > 1)
    fail(structure, structure->blocks[from].terminator, ref->span,
         "another case falls through to '%s' already", label_of(structure, to));
  source->falls_to = to;
}

static const char *const CONSTRUCT_NAMES[] = {[IN_NO_CONSTRUCT] = "function",
                                              [SELECTION] = "selection",
                                              [SWITCH] = "switch",
                                              [CASE] = "switch",
                                              [LOOP] = "loop",
                                              [CONTINUE] = "continue construct of"};

// Returns whether the branch just goes on inside its construct.
static bool check_branch(Structure *structure, uint32_t from, const Ref *ref) {
  uint32_t to = block_named(structure, ref);
  Block *source = &structure->blocks[from];
  const Block *target = &structure->blocks[to];
  const Construct *inside = inner_construct(source);
  bool starts_case = target->around == &target->entered && target->entered.kind == CASE;
  bool goes_back = target->order <= source->order;
  if (goes_back && dom_tree_dominates(&structure->dominators, to, from)) {
    check_back_edge(structure, from, to, ref);
    return false;
  }
  if (is_exit(structure, inside, to) || (starts_case && target->entered.header == from))
    return false;
  if (starts_case && inside->kind == CASE && inside->header == target->entered.header) {
    check_fall_through(structure, from, to, ref);
  } else if (target->around != inside) {
    fail(structure, source->terminator, ref->span,
         "this branch leaves the %s '%s' for '%s', but only a merge block, a break or a continue "
         "may do that",
         CONSTRUCT_NAMES[inside->kind], label_of(structure, inside->header),
         label_of(structure, to));
  } else if (goes_back) {
    check_back_edge(structure, from, to, ref);
  } else {
    return true;
  }
  return false;
}

static void check_terminator(Structure *structure, uint32_t index) {
  const Block *block = &structure->blocks[index];
  const Op *op = block->terminator;
  uint32_t new_paths = 0;
  EACH (ref, op->refs, op->ref_count) {
    if (!(ref->flags & REF_EDGE))
      continue;
    Block *target = &structure->blocks[block_named(structure, ref)];
    if (check_branch(structure, index, ref) && !target->is_chosen && !target->is_continue_target)
      new_paths++;
    if (op->code != SpvOpBranch)
      target->is_chosen = true;
  }
  if (op->code == SpvOpSwitch && !block->merge_op)
    fail(structure, op, op->name, "in a shader, OpSwitch needs an OpSelectionMerge before it");
  if (op->code == SpvOpBranchConditional && new_paths == 2 &&
      (!block->merge_op || is_loop_header(block)))
    fail(structure, op, op->name,
         "neither target is a break or a continue, so this branch needs an OpSelectionMerge%s",
         block->merge_op ? ", in a block of its own" : " before it");
}

// A case that falls through must be listed just before the one that it falls into. The default
// has no place in the list, unless a case has the same block.
static void check_case_order(Structure *structure, uint32_t header) {
  enum { DEFAULT_AT = 1 };
  const Op *op = structure->blocks[header].terminator;
  uint32_t default_block = block_named(structure, &op->refs[DEFAULT_AT]);
  bool default_is_listed = false;
  for (uint32_t i = DEFAULT_AT + 1; i < op->ref_count; i++)
    if (op->refs[i].name == op->refs[DEFAULT_AT].name)
      default_is_listed = true;
  for (uint32_t i = DEFAULT_AT + 1; i < op->ref_count; i++) {
    const Block *block = &structure->blocks[block_named(structure, &op->refs[i])];
    uint32_t next = i + 1 < op->ref_count ? block_named(structure, &op->refs[i + 1]) : NO_BLOCK;
    if (block->entered.kind != CASE || block->entered.header != header ||
        (next != NO_BLOCK && &structure->blocks[next] == block))
      continue;
    uint32_t falls_to = block->entered.falls_to;
    if (falls_to == default_block && !default_is_listed)
      falls_to = structure->blocks[default_block].entered.falls_to;
    if (falls_to != NO_BLOCK && falls_to != next)
      fail(structure, op, op->refs[i].span,
           "this case falls through to '%s', so it must be listed just before that",
           label_of(structure, falls_to));
  }
}

// Whatever starts at a continue target must come to the back edge.
static void check_continue_construct(Structure *structure, uint32_t index) {
  const Block *block = &structure->blocks[index];
  const Construct *inside = inner_construct(&structure->blocks[index]);
  if (!inside->loop || inside->loop->kind != CONTINUE)
    return;
  const Block *loop = &structure->blocks[inside->loop->header];
  if (loop->latch == index || loop->latch == NO_BLOCK ||
      loop->continue_target == inside->loop->header)
    return;
  bool leaves = graph_degree(&structure->structural, index) == 0;
  GRAPH_EACH (target, &structure->flow->successors, index)
    if (*target == loop->merge)
      leaves = true;
  if (leaves)
    fail(structure, block->terminator, block->terminator->name,
         "this leaves the continue construct of '%s' before its back edge in '%s'",
         label_of(structure, inside->loop->header), label_of(structure, loop->latch));
}

static bool is_dead_non_header(const Structure *structure, uint32_t index) {
  return !dom_tree_reaches(&structure->dominators, index) &&
         !is_loop_header(&structure->blocks[index]);
}

// Unreachable code has no constructs, but even there a cycle needs a loop header. Blocks that no
// other leads to are taken away, until only cycles and what follows them are left.
static void check_dead_cycles(Structure *structure) {
  const Graph *successors = &structure->flow->successors;
  uint32_t *entries = xcalloc(structure->count, sizeof *entries);
  Indices free_blocks = {0};
  for (uint32_t i = 0; i < structure->count; i++)
    if (is_dead_non_header(structure, i))
      GRAPH_EACH (target, successors, i)
        entries[*target]++;
  for (uint32_t i = 0; i < structure->count; i++)
    if (is_dead_non_header(structure, i) && entries[i] == 0)
      vec_push(&free_blocks, i);
  while (free_blocks.count > 0) {
    uint32_t taken = vec_pop(&free_blocks);
    GRAPH_EACH (target, successors, taken) {
      entries[*target]--;
      if (entries[*target] == 0 && is_dead_non_header(structure, *target))
        vec_push(&free_blocks, *target);
    }
  }
  for (uint32_t i = 0; i < structure->count; i++) {
    const Op *label = structure->blocks[i].label;
    if (is_dead_non_header(structure, i) && entries[i] > 0)
      fail(structure, label, label->defs->span,
           "this unreachable block lies in or after a cycle that has no OpLoopMerge");
  }
  vec_free(&free_blocks);
  free(entries);
}

static void check_constructs(Structure *structure) {
  VEC_EACH (index, &structure->order)
    check_header(structure, *index);
  if (structure->failed)
    return;
  VEC_EACH (index, &structure->order)
    place_block(structure, *index);
  VEC_EACH (index, &structure->order)
    check_terminator(structure, *index);
  VEC_EACH (index, &structure->order) {
    const Block *block = &structure->blocks[*index];
    if (is_loop_header(block) && block->latch == NO_BLOCK)
      fail(structure, block->merge_op, block->merge_op->refs[1].span,
           "no branch leads from the continue target back to '%s'", label_of(structure, *index));
    if (block->merge_op && block->terminator->code == SpvOpSwitch)
      check_case_order(structure, *index);
    check_continue_construct(structure, *index);
  }
  if (structure->order.count < structure->count)
    check_dead_cycles(structure);
}

static bool has_several_predecessors(const Structure *structure, uint32_t index) {
  const Graph *predecessors = &structure->flow->predecessors;
  GRAPH_EACH (predecessor, predecessors, index)
    if (*predecessor != *graph_targets(predecessors, index))
      return true;
  return false;
}

static SpirvUse find_divergent_join(const Structure *structure) {
  for (uint32_t i = 0; i < structure->count; i++) {
    const Block *block = &structure->blocks[i];
    const Op *branch = block->terminator;
    bool may_join = is_loop_header(block) || block->is_continue_target ||
                    block->merge_of != NO_BLOCK || block->case_of != NO_BLOCK;
    if (!may_join && has_several_predecessors(structure, i))
      return (SpirvUse){block->label, NULL};
    if (branch->code == SpvOpBranchConditional && branch->refs[1].name == branch->refs[2].name)
      return (SpirvUse){branch, &branch->refs[2]};
  }
  return (SpirvUse){0};
}

void spirv_check_structured_flow(const SpirvCheck *check, SpirvFunction *function) {
  const Region *body = check->op->regions;
  if (region_is_empty(body))
    return;
  const Flow *flow = analysis_flow(check_analysis(check->checker), body);
  if (flow->incomplete)
    return;
  Structure structure = {
      .base = check, .body = body, .flow = flow, .count = flow->successors.count};
  structure.blocks = xcalloc(structure.count, sizeof *structure.blocks);
  if (read_blocks(&structure)) {
    claim_blocks(&structure);
    if (!structure.failed && spirv_declares(check->module, SpvCapabilityShader)) {
      build_structural_graph(&structure);
      check_constructs(&structure);
      graph_free(&structure.structural);
      dom_tree_free(&structure.dominators);
      vec_free(&structure.order);
    }
    if (!structure.failed)
      function->reconvergence = find_divergent_join(&structure);
  }
  free(structure.blocks);
}
