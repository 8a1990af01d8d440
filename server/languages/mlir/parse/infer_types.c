// From what a syntax has read to a whole operation: values in their groups, each with its type.

#include "base/limits.h"
#include "languages/mlir/parse/draft.h"
#include "languages/mlir/registry/expression.h"

// Operands or results.
typedef struct {
  const ValueInfo *groups;
  uint32_t group_count;
  const char *noun;
  bool has_segments;
  Str sizes_name, old_sizes_name;
} Side;

static Side operand_side(const OpInfo *info) {
  return (Side){info->operands,
                info->operand_count,
                "operand",
                info->traits & TRAIT_OPERAND_SEGMENTS,
                STR("operandSegmentSizes"),
                STR("operand_segment_sizes")};
}

static Side result_side(const OpInfo *info) {
  return (Side){info->results,
                info->result_count,
                "result",
                info->traits & TRAIT_RESULT_SEGMENTS,
                STR("resultSegmentSizes"),
                STR("result_segment_sizes")};
}

static const char *plural(int64_t count) {
  return count == 1 ? "" : "s";
}

static bool is_sizes_entry(const Side *side, const Term *entry) {
  return side->has_segments && entry &&
         (str_equal(entry->text, side->sizes_name) || str_equal(entry->text, side->old_sizes_name));
}

// Removes the entry, since the groups say the same.
static const Term *take_sizes_entry(OpDraft *draft, const Side *side) {
  for (uint32_t i = 0; i < draft->entries.count; i++) {
    const Term *entry = draft->entries.items[i];
    if (is_sizes_entry(side, entry)) {
      draft->entries.items[i] = vec_pop(&draft->entries);
      return entry;
    }
  }
  return NULL;
}

static bool split_by_segments(Parser *p, const Side *side, uint32_t total, int64_t *sizes) {
  const Term *entry = take_sizes_entry(p->op, side);
  const Term *array = term_child(entry, 0);
  if (entry && (!mlir_is_known(array) || array->kind == MLIR_DENSE))
    return false;
  bool fits = entry ? array->number_count == side->group_count &&
                          (array->kind == MLIR_DENSE_ARRAY || !side->group_count)
                    : !total;
  int64_t sum = 0;
  for (uint32_t i = 0; fits && i < side->group_count; i++) {
    sizes[i] = entry ? array->numbers[i] : 0;
    fits = sizes[i] >= 0 && sizes[i] <= total;
    sum += fits ? sizes[i] : 0;
  }
  if (!fits || sum != total)
    report_at(p, DIAG_ARITY, p->op->name,
              "`%s` must be an array of %u sizes that add up to the %u %s%s", side->sizes_name.data,
              side->group_count, total, side->noun, plural(total));
  return fits && sum == total;
}

static bool split_evenly(Parser *p, const Side *side, uint32_t total, int64_t *sizes) {
  uint32_t fixed = 0;
  uint32_t optional = 0;
  EACH (group, side->groups, side->group_count) {
    fixed += group->arity == ARITY_ONE;
    optional += group->arity == ARITY_OPTIONAL;
  }
  uint32_t variable = side->group_count - fixed;
  bool too_many = variable == optional && total > side->group_count;
  if (total < fixed || too_many) {
    uint32_t bound = too_many ? side->group_count : fixed;
    report_at(p, DIAG_ARITY, p->op->name, "`%s` must have %s%u %s%s, but has %u",
              p->op->info->name.data,
              !variable  ? ""
              : too_many ? "at most "
                         : "at least ",
              bound, side->noun, plural(bound), total);
    return false;
  }
  for (uint32_t i = 0; i < side->group_count; i++)
    sizes[i] = side->groups[i].arity == ARITY_ONE ? 1 : variable ? (total - fixed) / variable : 0;
  return variable < 2 || (total - fixed) % variable == 0;
}

static bool check_sizes(Parser *p, const Side *side, const int64_t *sizes) {
  for (uint32_t i = 0; i < side->group_count; i++) {
    Arity arity = side->groups[i].arity;
    if ((arity == ARITY_ONE && sizes[i] != 1) || (arity == ARITY_OPTIONAL && sizes[i] > 1)) {
      report_at(p, DIAG_ARITY, p->op->name, "`%s` must have %sone %s as `%.*s`, but has %u",
                p->op->info->name.data, arity == ARITY_ONE ? "" : "at most ", side->noun,
                STR_ARG(side->groups[i].name), (unsigned)sizes[i]);
      return false;
    }
  }
  return true;
}

static bool split(Parser *p, const Side *side, uint32_t total, int64_t *sizes) {
  return side->has_segments
             ? split_by_segments(p, side, total, sizes) && check_sizes(p, side, sizes)
             : split_evenly(p, side, total, sizes);
}

static int compare_operands(const void *left, const void *right) {
  const DraftOperand *a = left;
  const DraftOperand *b = right;
  return (a->order > b->order) - (a->order < b->order);
}

void sort_operands(OpDraft *draft, bool by_successor) {
  bool sorted = true;
  for (uint32_t i = 0; i < draft->operands.count; i++) {
    DraftOperand *operand = &draft->operands.items[i];
    operand->order = (uint64_t)(by_successor ? operand->successor : operand->group) << 32 | i;
    sorted &= !i || compare_operands(operand - 1, operand) < 0;
  }
  if (!sorted)
    vec_sort(&draft->operands, compare_operands);
}

// Fills `sizes`, and returns whether they fit the groups.
static bool group_operands(Parser *p, int64_t *sizes) {
  OpDraft *draft = p->op;
  Side side = operand_side(draft->info);
  bool grouped = draft->form == MLIR_FORM_CUSTOM;
  memset(sizes, 0, side.group_count * sizeof *sizes);
  VEC_EACH (operand, &draft->operands) {
    grouped &= operand->group < side.group_count;
    if (grouped)
      sizes[operand->group]++;
  }
  if (grouped) {
    take_sizes_entry(draft, &side);
    return check_sizes(p, &side, sizes);
  }
  if (!split(p, &side, draft->operands.count, sizes))
    return false;
  for (uint32_t group = 0, next = 0; group < side.group_count; group++)
    for (int64_t i = 0; i < sizes[group]; i++)
      draft->operands.items[next++].group = group;
  return true;
}

static void apply_stated_types(Parser *p, Group group, uint32_t count) {
  const DraftTypes *stated = draft_types(p->op->operand_types, group);
  if (!stated->list)
    return;
  if (stated->list->child_count != count && !stated->is_shared) {
    fail_type_count(p, stated->span, count, stated->list->child_count);
    return;
  }
  uint32_t next = 0;
  VEC_EACH (operand, &p->op->operands)
    if (group == ALL_GROUPS || operand->group == group)
      operand->type = stated->list->children[stated->is_shared ? 0 : next++];
}

// The types of all operands and results, by group, while they are being inferred.
typedef struct {
  const Term **types;
  uint32_t count;
} Slots;

typedef struct {
  Slots operands[OP_MOST_PARTS], results[OP_MOST_PARTS];
} Inference;

static Slots *slots_of(Inference *inference, Part part) {
  return part.kind == PART_OPERAND  ? &inference->operands[part.index]
         : part.kind == PART_RESULT ? &inference->results[part.index]
                                    : NULL;
}

static const Term *source_type(Parser *p, Inference *inference, const TypeRule *rule, uint32_t i) {
  const OpInfo *info = p->op->info;
  const Slots *from = slots_of(inference, rule->from);
  if (rule->from.kind == PART_ATTRIBUTE) {
    const Term *value = term_child(draft_entry(p, info->attributes[rule->from.index].name), 0);
    return mlir_is_type(value) ? value : type_of_attribute(p, value);
  }
  bool pairwise = op_info_value(info, rule->to)->arity >= ARITY_VARIADIC && from &&
                  op_info_value(info, rule->from)->arity >= ARITY_VARIADIC;
  uint32_t index = pairwise ? i : 0;
  return from && index < from->count ? from->types[index] : NULL;
}

// Returns how many types it finds.
static uint32_t apply_rule(Parser *p, Inference *inference, const TypeRule *rule) {
  Slots *to = slots_of(inference, rule->to);
  uint32_t found = 0;
  for (uint32_t i = 0; to && i < to->count; i++) {
    const Term *type = to->types[i] ? NULL : source_type(p, inference, rule, i);
    if (type && rule->transform)
      type = registry_transform(p->pool, rule->transform, type);
    if (term_is(type, TERM_LIST))
      type = type->child_count == to->count ? type->children[i] : NULL;
    else if (term_is(type, TERM_DERIVED) && rule->transform &&
             op_info_value(p->op->info, rule->to)->arity >= ARITY_VARIADIC)
      type = NULL;
    if (type)
      to->types[i] = type;
    found += type != NULL;
  }
  return found;
}

// Returns how many types are still unknown.
static uint32_t fill_fixed_types(const ValueInfo *groups, Slots *slots, uint32_t count) {
  uint32_t gaps = 0;
  for (uint32_t group = 0; group < count; group++) {
    EACH (type, slots[group].types, slots[group].count) {
      if (!*type)
        *type = groups[group].type;
      gaps += !*type;
    }
  }
  return gaps;
}

static void lay_out(Slots *slots, const Term **types, const int64_t *sizes, uint32_t count) {
  for (uint32_t group = 0; group < count; types += sizes[group++])
    slots[group] = (Slots){types, (uint32_t)sizes[group]};
}

// The types of the results are on the stack from `base`, and the operands are sorted by group.
static void infer_types(Parser *p, const int64_t *operand_sizes, uint32_t base) {
  OpDraft *draft = p->op;
  const OpInfo *info = draft->info;
  uint32_t operand_base = p->terms.count;
  VEC_EACH (operand, &draft->operands)
    push_term(p, operand->type);
  push_term(p, NULL);
  Inference inference;
  lay_out(inference.results, p->terms.items + base, draft->result_sizes, info->result_count);
  lay_out(inference.operands, p->terms.items + operand_base, operand_sizes, info->operand_count);
  uint32_t gaps = fill_fixed_types(info->operands, inference.operands, info->operand_count) +
                  fill_fixed_types(info->results, inference.results, info->result_count);
  for (uint32_t gaps_before = 0; gaps > 0 && gaps != gaps_before;) {
    gaps_before = gaps;
    for (uint32_t i = 0; gaps > 0 && i < info->rule_count; i++)
      gaps -= apply_rule(p, &inference, &info->rules[i]);
  }
  for (uint32_t i = 0; i < draft->operands.count; i++)
    draft->operands.items[i].type = p->terms.items[operand_base + i];
  p->terms.count = operand_base;
}

static void push_list(Parser *p, const Term *list) {
  EACH (type, list->children, list->child_count)
    push_term(p, *type);
}

// Whether the format itself, or a directive that is read in C, writes the types of the group.
static bool writes_result_types(const FormatElement *element, uint32_t group) {
  if (element->kind == FORMAT_CUSTOM && !element->directive)
    return false;
  if (element->kind == FORMAT_VARIABLE)
    return element->part.kind == PART_RESULT && element->part.index == group;
  EACH (child, element->children, element->child_count)
    if (writes_result_types(child, group))
      return true;
  return element->kind == FORMAT_RESULTS;
}

static bool is_inferred(const OpInfo *info, uint32_t group) {
  if (info->format && !info->hooks.read && !writes_result_types(info->format, group))
    return true;
  EACH (rule, info->rules, info->rule_count)
    if (rule->to.kind == PART_RESULT && rule->to.index == group && rule->transform)
      return true;
  return info->traits & TRAIT_INFERS_RESULTS;
}

// A group that the operation infers has the results that the names leave over.
static void size_result_groups(OpDraft *draft, uint32_t named) {
  const OpInfo *info = draft->info;
  int64_t *open = NULL;
  int64_t left = named;
  for (uint32_t i = 0; i < info->result_count; i++) {
    const Term *stated = draft->result_types[i].is_shared ? NULL : draft->result_types[i].list;
    bool single = info->results[i].arity == ARITY_ONE;
    draft->result_sizes[i] = stated ? stated->child_count : single;
    draft->results_written |= draft->result_types[i].list != NULL;
    left -= draft->result_sizes[i];
    if (!stated && !single && !open && is_inferred(info, i))
      open = &draft->result_sizes[i];
  }
  if (open && left > 0 && left <= LIMIT_RESULT_COUNT)
    *open = left;
}

// Pushes their types, and returns whether they fit the groups.
static bool push_results(Parser *p) {
  OpDraft *draft = p->op;
  Side side = result_side(draft->info);
  const Term *all = draft_types(draft->result_types, ALL_GROUPS)->list;
  if (all) {
    push_list(p, all);
    return split(p, &side, all->child_count, draft->result_sizes);
  }
  take_sizes_entry(draft, &side);
  size_result_groups(draft, op_named_results(p));
  for (uint32_t i = 0; i < side.group_count; i++) {
    const DraftTypes *stated = &draft->result_types[i];
    for (uint32_t n = 0; n < draft->result_sizes[i]; n++)
      push_term(p, term_child(stated->list, stated->is_shared ? 0 : n));
  }
  return check_sizes(p, &side, draft->result_sizes);
}

static void connect_successors(OpDraft *draft) {
  const OpInfo *info = draft->info;
  for (uint32_t i = 0; i < draft->successors.count && i < info->successor_count; i++) {
    const SuccessorInfo *successor = &info->successors[i];
    if (successor->variadic)
      return;
    if (successor->operands < 0 || !draft->successors.items[i].flags)
      continue;
    draft->successors.items[i].flags = 0;
    VEC_EACH (operand, &draft->operands)
      if (operand->group == (Group)successor->operands)
        operand->successor = i + 1;
  }
}

// Another version of the operation may write another of its types in the same place, as Triton's
// `tt.load` did. A type that an operand cannot have is then not held against the operand's value.
static void forget_unfit_types(OpDraft *draft) {
  VEC_EACH (operand, &draft->operands) {
    const Expr *constraint = draft->info->operands[operand->group].constraint;
    uint64_t key = hash_combine((uintptr_t)constraint, term_hash(operand->type));
    uint64_t *accepted = &draft->accepted_types[key % ACCEPTED_TYPE_COUNT];
    if (*accepted != key && expr_rejects(constraint, operand->type))
      operand->type = NULL;
    else
      *accepted = key;
  }
}

// Returns whether it fits the declared groups.
static bool complete_known(Parser *p) {
  OpDraft *draft = p->op;
  int64_t sizes[OP_MOST_PARTS];
  if (!group_operands(p, sizes))
    return false;
  for (uint32_t group = 0; group < draft->info->operand_count; group++)
    apply_stated_types(p, group, (uint32_t)sizes[group]);
  if (draft->info->origin == ORIGIN_PROJECT && draft->form == MLIR_FORM_CUSTOM)
    forget_unfit_types(draft);
  uint32_t base = p->terms.count;
  bool fits = !p->failed && push_results(p);
  if (fits && draft->form == MLIR_FORM_CUSTOM)
    infer_types(p, sizes, base);
  if (fits && !draft->all_results)
    draft->all_results = pop_node(p, TERM_LIST, base);
  p->terms.count = base;
  if (fits) {
    draft->result_group_count = draft->info->result_count;
    connect_successors(draft);
  }
  return fits;
}

static void check_result_names(Parser *p) {
  OpDraft *draft = p->op;
  uint32_t named = op_named_results(p);
  if (!named || !draft->all_results || named == draft->all_results->child_count)
    return;
  uint32_t count = draft->all_results->child_count;
  report_at(
      p, DIAG_ARITY, (Span){draft->results.items[0].span.start, vec_last(&draft->results).span.end},
      "%u result%s named, but the operation has %u", named, named == 1 ? " is" : "s are", count);
  draft->all_results = NULL;
  draft->broken = true;
}

void infer_draft_types(Parser *p) {
  OpDraft *draft = p->op;
  sort_operands(draft, false);
  apply_stated_types(p, ALL_GROUPS, draft->operands.count);
  draft->all_results = draft_types(draft->result_types, ALL_GROUPS)->list;
  draft->results_written = draft->all_results;
  uint32_t reports = p->reports;
  if (!p->failed && draft->info && draft->form != MLIR_FORM_HEURISTIC && !complete_known(p)) {
    op_mark_inexact(p, "its operands or results cannot be split among their groups");
    draft->broken = reports != p->reports;
  }
  if (!p->failed && !draft->broken)
    check_result_names(p);
}
