// The types of operands and results against their constraints and against each other.
#include "languages/mlir/checks/rules.h"
#include "languages/mlir/registry/expression.h"

// The values of one operand, result or attribute.
typedef struct {
  Part part;
  uint32_t count;
  const Ref *operands;
  const Term *const *results;
  const Term *attribute;
} Group;

static Group group_of(OpCheck *check, Part part) {
  Group group = {.part = part};
  if (part.kind == PART_OPERAND) {
    MlirOperands operands = mlir_operand_group(check->op, part.index);
    group.operands = operands.items;
    group.count = operands.count;
  } else if (part.kind == PART_RESULT) {
    MlirTypes results = mlir_result_group(check->op, part.index);
    group.results = results.items;
    group.count = results.count;
  } else {
    Str name = check->info->attributes[part.index].name;
    group.attribute = term_child(mlir_entry(mlir_attributes(check->op), name), 0);
    group.count = group.attribute != NULL;
  }
  return group;
}

static const Term *member_type(OpCheck *check, const Group *group, uint32_t index) {
  if (group->operands)
    return type_of(check, &group->operands[index]);
  if (group->results)
    return resolved(check, group->results[index]);
  return mlir_attribute_type(resolved(check, group->attribute));
}

static Span member_span(const OpCheck *check, const Group *group, uint32_t index) {
  if (group->operands)
    return group->operands[index].span;
  if (group->results)
    return mlir_result_span(check->op, group->results + index - mlir_results(check->op).items);
  return attribute_span(check, op_info_part_name(check->info, group->part));
}

// Such as "the operand `lhs`".
static const char *part_title(OpCheck *check, Part part) {
  static const char *const KINDS[] = {"operand", "result", "attribute"};
  Str name = op_info_part_name(check->info, part);
  Arena *arena = &check_terms(check->checker)->arena;
  if (!name.size || str_is(name, KINDS[part.kind]))
    return arena_format(arena, "the %s", KINDS[part.kind]);
  return arena_format(arena, "the %s `%s`", KINDS[part.kind], name.data);
}

static void check_constraint(OpCheck *check, Part part) {
  const Expr *constraint = op_info_value(check->info, part)->constraint;
  Group group = constraint ? group_of(check, part) : (Group){0};
  for (uint32_t i = 0; i < group.count && !check->failed; i++) {
    const Term *type = member_type(check, &group, i);
    if (!expr_rejects(constraint, type))
      continue;
    Buffer wanted = {0};
    constraint_describe(constraint, op_info_value(check->info, part)->summary, &wanted);
    op_check_report(check, DIAG_TYPE_CONSTRAINT, member_span(check, &group, i),
                    "%s of %s must be %s, but is %s", part_title(check, part),
                    check->info->name.data, wanted.data, op_check_show(check, type));
    buffer_free(&wanted);
  }
}

// Whether just one of them has a shape. A dialect's type may have one or not.
static bool shapedness_differs(const Term *a, const Term *b) {
  return mlir_is_known(a) && mlir_is_known(b) && a->kind != MLIR_DIALECT_TYPE &&
         b->kind != MLIR_DIALECT_TYPE && mlir_is_shaped(a) != mlir_is_shaped(b);
}

static bool elements_differ(const Term *a, const Term *b) {
  return !term_is(a, MLIR_DIALECT_TYPE) && !term_is(b, MLIR_DIALECT_TYPE) &&
         term_differs(mlir_element_or_self(a), mlir_element_or_self(b));
}

static bool breaks_rule(const TypeRule *rule, const Term *type, const Term *wanted) {
  if (!term_differs(type, wanted))
    return false;
  if (!rule->loose)
    return true;
  if (term_is(type, MLIR_DIALECT_TYPE) != term_is(wanted, MLIR_DIALECT_TYPE))
    return !mlir_is_shaped(type) && !mlir_is_shaped(wanted);
  return shapedness_differs(type, wanted) || elements_differ(type, wanted) ||
         shapes_conflict(type, wanted);
}

static const Term *wanted_by(OpCheck *check, const TypeRule *rule, const Group *from,
                             uint32_t index) {
  const Term *source = member_type(check, from, index);
  return rule->transform ? registry_transform(check_terms(check->checker), rule->transform, source)
                         : source;
}

static bool is_variadic(const OpInfo *info, Part part) {
  const ValueInfo *value = op_info_value(info, part);
  return value && value->arity >= ARITY_VARIADIC;
}

static void check_rule(OpCheck *check, const TypeRule *rule) {
  Group from = group_of(check, rule->from);
  if (!from.count)
    return;
  Group to = group_of(check, rule->to);
  const Term *first = wanted_by(check, rule, &from, 0);
  bool listed = term_is(first, TERM_LIST);
  bool pairwise = is_variadic(check->info, rule->from) && is_variadic(check->info, rule->to);
  if (listed && first->child_count != to.count) {
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "%s asks for %u value%s as %s, but there %s %u", part_title(check, rule->from),
                    COUNTED(first->child_count), part_title(check, rule->to),
                    to.count == 1 ? "is" : "are", to.count);
    return;
  }
  for (uint32_t i = 0; i < to.count && (!pairwise || i < from.count); i++) {
    const Term *wanted = listed     ? first->children[i]
                         : pairwise ? wanted_by(check, rule, &from, i)
                                    : first;
    const Term *type = member_type(check, &to, i);
    if (!breaks_rule(rule, type, wanted))
      continue;
    op_check_report(check, DIAG_TYPE_CONSTRAINT, member_span(check, &to, i),
                    "%s of %s must have type %s to match %s, but has %s",
                    part_title(check, rule->to), check->info->name.data,
                    op_check_show(check, wanted), part_title(check, rule->from),
                    op_check_show(check, type));
    return;
  }
}

static bool breaks_condition(ExprKind kind, const Term *a, const Term *b) {
  if (kind == EXPR_SAME_ELEMENT)
    return elements_differ(a, b);
  if (kind == EXPR_SAME_SHAPE)
    return shapedness_differs(a, b) || shapes_conflict(a, b);
  return mlir_rank(a) >= 0 && mlir_rank(b) >= 0 && mlir_rank(a) != mlir_rank(b);
}

static void check_condition(OpCheck *check, const Expr *condition) {
  const Term *first = NULL;
  EACH (argument, condition->arguments, condition->argument_count) {
    Group group = group_of(check, argument->part);
    for (uint32_t i = 0; i < group.count && !check->failed; i++) {
      const Term *type = member_type(check, &group, i);
      first = first ? first : type;
      if (!breaks_condition(condition->kind, first, type))
        continue;
      Buffer what = {0};
      expr_describe(condition, &what);
      op_check_report(check, DIAG_TYPE_CONSTRAINT, member_span(check, &group, i),
                      "%s of %s must have the same %s as %s, but is %s",
                      part_title(check, argument->part), check->info->name.data, what.data,
                      op_check_show(check, first), op_check_show(check, type));
      buffer_free(&what);
    }
  }
}

static bool is_container(const Term *type) {
  return term_is(type, MLIR_VECTOR) || mlir_is_tensor(type);
}

// Operands may be scalars; the others and all results have one shape.
static void check_elementwise(OpCheck *check) {
  MlirOperands operands = mlir_operands(check->op);
  const Term *result = result_type(check, 0);
  bool all_scalars = operands.count;
  EACH (operand, operands.items, operands.count) {
    const Term *type = type_of(check, operand);
    all_scalars &= mlir_is_known(type) && !is_container(type) && type->kind != MLIR_DIALECT_TYPE;
    if (!is_container(type) || !mlir_is_known(result) || result->kind == MLIR_DIALECT_TYPE)
      continue;
    if (!is_container(result) || mlir_is_tensor(type) != mlir_is_tensor(result) ||
        shapes_conflict(type, result))
      op_check_report(check, DIAG_TYPE_CONSTRAINT, operand->span,
                      "%s works element by element, so %s cannot give %s", check->info->name.data,
                      op_check_show(check, type), op_check_show(check, result));
  }
  if (all_scalars && is_container(result))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, mlir_result_span(check->op, 0),
                    "%s works element by element, so scalars cannot give %s",
                    check->info->name.data, op_check_show(check, result));
}

// Sizes line up from the right, and a size of 1 stretches.
static void check_broadcast(OpCheck *check) {
  const Term *result = result_type(check, 0);
  MlirOperands operands = mlir_operands(check->op);
  EACH (operand, operands.items, mlir_rank(result) < 0 ? 0 : operands.count) {
    const Term *type = type_of(check, operand);
    int skipped = mlir_rank(result) - mlir_rank(type);
    bool fits = skipped >= 0;
    for (int i = 0; fits && i < mlir_rank(type); i++)
      fits =
          type->numbers[i] == 1 || !sizes_conflict(type->numbers[i], result->numbers[skipped + i]);
    if (!fits)
      op_check_report(check, DIAG_TYPE_CONSTRAINT, operand->span, "%s cannot be broadcast to %s",
                      op_check_show(check, type), op_check_show(check, result));
  }
}

static void check_all(OpCheck *check) {
  const OpInfo *info = check->info;
  for (uint32_t i = 0; i < info->operand_count; i++)
    check_constraint(check, (Part){PART_OPERAND, i});
  for (uint32_t i = 0; i < info->result_count; i++)
    check_constraint(check, (Part){PART_RESULT, i});
  EACH (rule, info->rules, info->rule_count)
    check_rule(check, rule);
  EACH (condition, info->conditions, info->condition_count)
    check_condition(check, *condition);
  if (info->traits & TRAIT_ELEMENTWISE)
    check_elementwise(check);
  if (info->traits & TRAIT_BROADCASTS)
    check_broadcast(check);
}

// All that the checks of this file read.
static uint64_t signature_key(OpCheck *check) {
  const Op *op = check->op;
  uint64_t key = hash_combine((uintptr_t)check->info, term_hash(mlir_attributes(op)));
  EACH (ref, op->refs, op->ref_count) {
    const Term *type = ref->kind == NAME_VALUE ? type_of(check, ref) : NULL;
    key = hash_combine(key, term_hash(type) + (ref->kind << 8 | ref->role));
  }
  EACH (size, op->facts->numbers, op->facts->number_count)
    key = hash_combine(key, (uint64_t)*size);
  MlirTypes results = mlir_results(op);
  EACH (type, results.items, results.count)
    key = hash_combine(key, term_hash(resolved(check, *type)));
  return key;
}

void check_types(OpCheck *check) {
  const Term *attributes = mlir_attributes(check->op);
  if (!attributes || attributes->flags & TERM_UNRESOLVED) {
    check_all(check);
    return;
  }
  uint64_t key = signature_key(check);
  if (check_is_known_valid(check->checker, key))
    return;
  check_all(check);
  if (!check->failed)
    check_note_valid(check->checker, key);
}
