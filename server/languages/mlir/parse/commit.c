// From a draft to the model: see operation.h.

#include "languages/mlir/parse/context.h"
#include "languages/mlir/parse/draft.h"

static uint32_t traits_of(const OpDraft *draft) {
  return draft->info ? draft->info->traits : 0;
}

static bool is_exact(const OpDraft *draft) {
  return draft->info && draft->form >= MLIR_FORM_GENERIC && !draft->broken;
}

static void commit_results(Parser *p) {
  const OpDraft *draft = p->op;
  const Term *types = draft->all_results;
  uint32_t next = 0;
  VEC_EACH (result, &draft->results) {
    const Term *type = term_child(types, next);
    if (result->count > 1)
      type = types && next + result->count <= types->child_count
                 ? term_list(p->pool, types->children + next, result->count)
                 : NULL;
    Def *def = build_def(p->builder, NAME_VALUE, result->name, result->span, type);
    def->count = result->count;
    bool is_stated = draft->results_written && !draft->implies_results;
    def->flags = is_stated || term_equal(type, p->last_type) ? DEF_TYPE_WRITTEN : 0;
    def->flags |= draft->regions.count && in_log(p) ? DEF_REPEATABLE : 0;
    next += result->count;
  }
}

static void commit_symbol(Parser *p) {
  const DraftName *symbol = &p->op->symbol;
  const Term *type = op_attribute(p, "function_type");
  type = type ? type : op_attribute(p, "global_type");
  type = type ? type : op_attribute(p, "type");
  const Term *visibility = op_attribute(p, "sym_visibility");
  Def *def = build_def(p->builder, NAME_SYMBOL, symbol->name, symbol->span, type);
  def->flags = symbol->flags | top_level_flags(p);
  if (visibility && str_is(visibility->text, "private"))
    def->flags |= DEF_PRIVATE;
  else if (visibility && str_is(visibility->text, "nested"))
    def->flags |= DEF_NESTED;
}

// An affine map may give indices that need no operand.
static bool has_mapped_indices(const Parser *p) {
  const Term *entry = draft_entry(p, STR("map"));
  const Term *map = term_child(entry, 0);
  return entry && (!term_is(map, MLIR_AFFINE_MAP) || map->child_count);
}

// With indices, only a part of the variable is read or written.
static bool accesses_whole(const Parser *p) {
  const OpDraft *draft = p->op;
  uint32_t expected = draft->info->traits & TRAIT_STORE ? 2 : 1;
  return draft->info->traits & (TRAIT_LOAD | TRAIT_STORE) && draft->operands.count == expected &&
         !has_mapped_indices(p);
}

static unsigned operand_flags(const Parser *p, const DraftOperand *operand) {
  const OpDraft *draft = p->op;
  unsigned flags = operand->flags | (operand->successor ? REF_ARGUMENT : 0);
  if (!is_exact(draft))
    return flags;
  const OpInfo *info = draft->info;
  bool whole = accesses_whole(p);
  if (whole && (int)operand->group == (int)info->address)
    flags |= REF_ADDRESS;
  if (whole && (int)operand->group == (int)info->stored)
    flags |= REF_STORED;
  if (info->traits & TRAIT_CALL && !operand->successor &&
      info->operands[operand->group].arity == ARITY_VARIADIC)
    flags |= REF_CALL_ARGUMENT;
  return flags;
}

static void commit_operands(Parser *p) {
  OpDraft *draft = p->op;
  if (draft->successors.count)
    sort_operands(draft, true);
  uint32_t next = 0;
  for (uint32_t successor = 0; successor <= draft->successors.count; successor++) {
    if (successor) {
      const DraftName *block = &draft->successors.items[successor - 1];
      Ref *edge = build_ref(p->builder, NAME_BLOCK, block->name, block->span, NULL);
      edge->flags = REF_EDGE | block->flags;
      edge->role = MLIR_NO_GROUP;
    }
    for (; next < draft->operands.count && draft->operands.items[next].successor == successor;
         next++) {
      const DraftOperand *operand = &draft->operands.items[next];
      Ref *ref = build_ref(p->builder, NAME_VALUE, operand->name, operand->span, operand->type);
      ref->result = operand->result;
      ref->flags = operand_flags(p, operand);
      ref->role = operand->group;
    }
  }
}

static void mark_symbol(Parser *p, const Term *symbol, unsigned cleared, unsigned set) {
  Name root = mlir_symbol_name(symbol->text);
  for (uint32_t i = 0; i + symbol->child_count < p->mentions.count; i++) {
    ParsedMention *path = &p->mentions.items[i];
    if (path->kind != NAME_SYMBOL || path->name != root || path->flags & REF_NESTED)
      continue;
    for (uint32_t part = 0; part <= symbol->child_count; part++)
      path[part].flags &= ~cleared;
    path[symbol->child_count].flags |= set;
    return;
  }
}

static void mark_used_symbols(Parser *p) {
  const OpInfo *info = p->op->info;
  unsigned callee = info->traits & TRAIT_CALL ? REF_CALLEE : 0;
  EACH (attribute, info->attributes, info->attribute_count) {
    const Term *value = term_child(draft_entry(p, attribute->name), 0);
    if (!term_is(value, MLIR_SYMBOL))
      continue;
    mark_symbol(p, value, info->traits & TRAIT_USES_SYMBOLS ? REF_OPTIONAL : 0, callee);
    callee = 0;
  }
}

void commit_mentions(Parser *p) {
  VEC_EACH (mention, &p->mentions) {
    Ref *ref = build_ref(p->builder, mention->kind, mention->name, mention->span, NULL);
    ref->flags = mention->flags;
    ref->role = MLIR_NO_GROUP;
  }
  p->mentions.count = 0;
}

static bool guesses_arguments(const OpDraft *draft) {
  VEC_EACH (argument, &draft->arguments)
    if (argument->flags & DEF_TENTATIVE)
      return true;
  return false;
}

static uint32_t region_flags(const OpDraft *draft) {
  uint32_t traits = traits_of(draft);
  bool heuristic = draft->form == MLIR_FORM_HEURISTIC;
  uint32_t flags =
      (heuristic ? REGION_SHADOWS : 0) | (heuristic && draft->broken ? REGION_HEADLESS : 0);
  if (!draft->info || (!draft->info->region_count && draft->form == MLIR_FORM_HEURISTIC))
    return flags | REGION_GRAPH | REGION_MAYBE_SYMBOL_TABLE;
  flags |= traits & TRAIT_GRAPH_REGION ? REGION_GRAPH : 0;
  flags |= traits & TRAIT_SYMBOL_TABLE ? REGION_SYMBOL_TABLE : 0;
  flags |= traits & TRAIT_FUNCTION ? REGION_FUNCTION : 0;
  // A guess yields to a value outside, which must then be in reach.
  flags |= traits & TRAIT_ISOLATED && !guesses_arguments(draft) ? REGION_ISOLATED : 0;
  bool implied = draft->info->implicit_terminator ||
                 (heuristic && op_info_has_cpp_syntax(draft->info) && !(traits & TRAIT_FUNCTION));
  bool needs_terminator = draft->form == MLIR_FORM_GENERIC || !implied;
  return flags | (needs_terminator && !(traits & TRAIT_NO_TERMINATOR) ? REGION_TERMINATED : 0);
}

static void commit_arguments(Parser *p, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    const DraftName *argument = &p->op->arguments.items[i];
    build_parameter(p->builder, argument->name, argument->span, argument->type)->flags =
        argument->flags;
  }
}

static void commit_region(Parser *p, const DraftRegion *region, uint32_t flags, Context context) {
  build_region(p->builder, region->inner, flags, context);
  if (region != p->op->regions.items)
    commit_arguments(p, 0, p->op->shared_arguments);
  commit_arguments(p, region->first_argument, region->argument_end);
}

static bool regions_are_grouped(const OpDraft *draft) {
  bool grouped = draft->form == MLIR_FORM_CUSTOM;
  VEC_EACH (region, &draft->regions)
    grouped = grouped && region->group < draft->info->region_count;
  return grouped;
}

// C++ may read anything between braces. A function or a default dialect shows that these hold
// operations.
static bool may_hold_other_syntax(const OpDraft *draft) {
  const OpInfo *info = draft->info;
  return info && info->origin != ORIGIN_MLIR && draft->form == MLIR_FORM_HEURISTIC &&
         !(info->traits & TRAIT_FUNCTION) && !info->default_dialect.size;
}

static void commit_regions(Parser *p, uint32_t end) {
  const OpDraft *draft = p->op;
  bool grouped = regions_are_grouped(draft);
  if (!draft->regions.count && !(grouped && draft->info->region_count))
    return;
  uint32_t flags = region_flags(draft);
  Context context = context_inside(p, may_hold_other_syntax(draft) ? NULL : draft->info);
  if (!grouped) {
    VEC_EACH (region, &draft->regions)
      commit_region(p, region, flags, context);
    return;
  }
  for (uint32_t group = 0; group < draft->info->region_count; group++) {
    bool absent = !draft->info->regions[group].variadic;
    uint32_t place = end;
    VEC_EACH (region, &draft->regions) {
      if (region->group == group)
        commit_region(p, region, flags, context);
      else if (region->group > group && region->inner.start <= place)
        place = region->inner.start - 1;
      absent &= region->group != group;
    }
    if (absent)
      build_region(p->builder, (Span){place, place}, flags, context);
  }
}

// An import is of the version that its project uses, and what is built in may not be.
static uint16_t version_flags(const Parser *p) {
  const OpDraft *draft = p->op;
  if (draft->info && draft->info->origin == ORIGIN_PROJECT)
    return OP_OTHER_VERSION;
  if (draft->info ? draft->info->origin == ORIGIN_USER : !draft->is_new)
    return 0;
  uint32_t stated = registry_mlir_version(build_environment(p->builder));
  if (stated)
    return stated == BUILT_IN_MLIR_VERSION ? 0 : OP_OTHER_VERSION;
  return OP_SHARES_VERSION | (draft->is_new ? OP_OTHER_VERSION : 0);
}

static uint16_t operation_flags(const Parser *p) {
  const OpDraft *draft = p->op;
  uint32_t traits = traits_of(draft);
  unsigned flags = traits & TRAIT_FUNCTION ? OP_FUNCTION : 0;
  if (!draft->info || draft->broken)
    return flags | OP_UNKNOWN | (draft->broken ? OP_BROKEN : 0);
  flags |= traits & TRAIT_TERMINATOR ? OP_TERMINATOR : traits & TRAIT_PURE ? OP_PURE : 0;
  // A tool that lacks the dialect reads the generic form too, and lets it end a block.
  if (draft->info->origin == ORIGIN_PROJECT && draft->form == MLIR_FORM_GENERIC &&
      !(traits & TRAIT_TERMINATOR))
    flags |= OP_UNKNOWN;
  if (is_exact(draft) && accesses_whole(p))
    flags |= traits & TRAIT_STORE ? OP_STORE : OP_LOAD;
  return flags | (is_exact(draft) && traits & TRAIT_SLOT ? OP_SLOT : 0);
}

static const Term *make_facts(Parser *p) {
  const OpDraft *draft = p->op;
  const Term *parts[] = {
      mlir_node(p->pool, MLIR_DICTIONARY, draft->entries.items, draft->entries.count),
      draft->all_results, draft->location};
  bool fell_back = draft->info && draft->fallback_reason;
  return term_make(p->pool, &(Term){.kind = MLIR_OPERATION,
                                    .text = fell_back ? str_of(draft->fallback_reason) : (Str){0},
                                    .numbers = draft->result_sizes,
                                    .number_count = draft->result_group_count,
                                    .children = parts,
                                    .child_count = draft->location ? 3 : 2});
}

void commit_draft(Parser *p, Op *op) {
  const OpDraft *draft = p->op;
  op->name = draft->name;
  op->info = draft->info;
  op->code = draft->form;
  op->flags = operation_flags(p) | version_flags(p);
  op->facts = make_facts(p);
  commit_results(p);
  if (draft->symbol.name)
    commit_symbol(p);
  commit_operands(p);
  if (is_exact(draft) && draft->info->traits & (TRAIT_USES_SYMBOLS | TRAIT_CALL))
    mark_used_symbols(p);
  commit_mentions(p);
  commit_regions(p, op->span.end);
}
