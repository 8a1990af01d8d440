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

static Group group_of(OpCheck *subject, Part part) {
  Group group = {.part = part};
  if (part.kind == PART_OPERAND) {
    MlirOperands operands = mlir_operand_group(subject->op, part.index);
    group.operands = operands.items;
    group.count = operands.count;
  } else if (part.kind == PART_RESULT) {
    MlirTypes results = mlir_result_group(subject->op, part.index);
    group.results = results.items;
    group.count = results.count;
  } else {
    Str name = subject->info->attributes[part.index].name;
    group.attribute = term_child(mlir_entry(mlir_attributes(subject->op), name), 0);
    group.count = group.attribute != NULL;
  }
  return group;
}

static const Term *member_type(OpCheck *subject, const Group *group, uint32_t index) {
  if (group->operands)
    return type_of(subject, &group->operands[index]);
  if (group->results)
    return resolved(subject, group->results[index]);
  return mlir_attribute_type(resolved(subject, group->attribute));
}

static Span member_span(const OpCheck *subject, const Group *group, uint32_t index) {
  if (group->operands)
    return group->operands[index].span;
  if (group->results)
    return mlir_result_span(subject->op, group->results + index - mlir_results(subject->op).items);
  return attribute_span(subject, op_info_part_name(subject->info, group->part));
}

// Such as "the operand `lhs`".
static const char *part_title(OpCheck *subject, Part part) {
  static const char *const KINDS[] = {"operand", "result", "attribute"};
  Str name = op_info_part_name(subject->info, part);
  Arena *arena = &check_terms(subject->checker)->arena;
  if (!name.size || str_is(name, KINDS[part.kind]))
    return arena_format(arena, "the %s", KINDS[part.kind]);
  return arena_format(arena, "the %s `%s`", KINDS[part.kind], name.data);
}

static void check_constraint(OpCheck *subject, Part part) {
  const Expr *constraint = op_info_value(subject->info, part)->constraint;
  Group group = constraint ? group_of(subject, part) : (Group){0};
  for (uint32_t i = 0; i < group.count && !subject->failed; i++) {
    const Term *type = member_type(subject, &group, i);
    if (!expr_rejects(constraint, type))
      continue;
    Buffer wanted = {0};
    expr_describe(constraint, &wanted);
    report(subject, DIAG_TYPE_CONSTRAINT, member_span(subject, &group, i),
           "%s of %s must be %s, but is %s", part_title(subject, part), subject->info->name.data,
           wanted.data, show(subject, type));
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

static const Term *wanted_by(OpCheck *subject, const TypeRule *rule, const Group *from,
                             uint32_t index) {
  const Term *source = member_type(subject, from, index);
  return rule->transform
             ? registry_transform(check_terms(subject->checker), rule->transform, source)
             : source;
}

static bool is_variadic(const OpInfo *info, Part part) {
  const ValueInfo *value = op_info_value(info, part);
  return value && value->arity >= ARITY_VARIADIC;
}

static void check_rule(OpCheck *subject, const TypeRule *rule) {
  Group from = group_of(subject, rule->from);
  if (!from.count)
    return;
  Group to = group_of(subject, rule->to);
  const Term *first = wanted_by(subject, rule, &from, 0);
  bool listed = term_is(first, TERM_LIST);
  bool pairwise = is_variadic(subject->info, rule->from) && is_variadic(subject->info, rule->to);
  if (listed && first->child_count != to.count) {
    report(subject, DIAG_ARITY, subject->op->name, "%s asks for %u value%s as %s, but there %s %u",
           part_title(subject, rule->from), COUNTED(first->child_count),
           part_title(subject, rule->to), to.count == 1 ? "is" : "are", to.count);
    return;
  }
  for (uint32_t i = 0; i < to.count && (!pairwise || i < from.count); i++) {
    const Term *wanted = listed     ? first->children[i]
                         : pairwise ? wanted_by(subject, rule, &from, i)
                                    : first;
    const Term *type = member_type(subject, &to, i);
    if (!breaks_rule(rule, type, wanted))
      continue;
    report(subject, DIAG_TYPE_CONSTRAINT, member_span(subject, &to, i),
           "%s of %s must have type %s to match %s, but has %s", part_title(subject, rule->to),
           subject->info->name.data, show(subject, wanted), part_title(subject, rule->from),
           show(subject, type));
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

static void check_condition(OpCheck *subject, const Expr *condition) {
  const Term *first = NULL;
  EACH (argument, condition->arguments, condition->argument_count) {
    Group group = group_of(subject, argument->part);
    for (uint32_t i = 0; i < group.count && !subject->failed; i++) {
      const Term *type = member_type(subject, &group, i);
      first = first ? first : type;
      if (!breaks_condition(condition->kind, first, type))
        continue;
      Buffer what = {0};
      expr_describe(condition, &what);
      report(subject, DIAG_TYPE_CONSTRAINT, member_span(subject, &group, i),
             "%s of %s must have the same %s as %s, but is %s", part_title(subject, argument->part),
             subject->info->name.data, what.data, show(subject, first), show(subject, type));
      buffer_free(&what);
    }
  }
}

static bool is_container(const Term *type) {
  return term_is(type, MLIR_VECTOR) || mlir_is_tensor(type);
}

// Operands may be scalars; the others and all results have one shape.
static void check_elementwise(OpCheck *subject) {
  MlirOperands operands = mlir_operands(subject->op);
  const Term *result = result_type(subject, 0);
  bool all_scalars = operands.count;
  EACH (operand, operands.items, operands.count) {
    const Term *type = type_of(subject, operand);
    all_scalars &= mlir_is_known(type) && !is_container(type) && type->kind != MLIR_DIALECT_TYPE;
    if (!is_container(type) || !mlir_is_known(result) || result->kind == MLIR_DIALECT_TYPE)
      continue;
    if (!is_container(result) || mlir_is_tensor(type) != mlir_is_tensor(result) ||
        shapes_conflict(type, result))
      report(subject, DIAG_TYPE_CONSTRAINT, operand->span,
             "%s works element by element, so %s cannot give %s", subject->info->name.data,
             show(subject, type), show(subject, result));
  }
  if (all_scalars && is_container(result))
    report(subject, DIAG_TYPE_CONSTRAINT, mlir_result_span(subject->op, 0),
           "%s works element by element, so scalars cannot give %s", subject->info->name.data,
           show(subject, result));
}

// Sizes line up from the right, and a size of 1 stretches.
static void check_broadcast(OpCheck *subject) {
  const Term *result = result_type(subject, 0);
  MlirOperands operands = mlir_operands(subject->op);
  EACH (operand, operands.items, mlir_rank(result) < 0 ? 0 : operands.count) {
    const Term *type = type_of(subject, operand);
    int skipped = mlir_rank(result) - mlir_rank(type);
    bool fits = skipped >= 0;
    for (int i = 0; fits && i < mlir_rank(type); i++)
      fits =
          type->numbers[i] == 1 || !sizes_conflict(type->numbers[i], result->numbers[skipped + i]);
    if (!fits)
      report(subject, DIAG_TYPE_CONSTRAINT, operand->span, "%s cannot be broadcast to %s",
             show(subject, type), show(subject, result));
  }
}

static void check_all(OpCheck *subject) {
  const OpInfo *info = subject->info;
  for (uint32_t i = 0; i < info->operand_count; i++)
    check_constraint(subject, (Part){PART_OPERAND, i});
  for (uint32_t i = 0; i < info->result_count; i++)
    check_constraint(subject, (Part){PART_RESULT, i});
  EACH (rule, info->rules, info->rule_count)
    check_rule(subject, rule);
  EACH (condition, info->conditions, info->condition_count)
    check_condition(subject, *condition);
  if (info->traits & TRAIT_ELEMENTWISE)
    check_elementwise(subject);
  if (info->traits & TRAIT_BROADCASTS)
    check_broadcast(subject);
}

// All that the checks of this file read.
static uint64_t signature_key(OpCheck *subject) {
  const Op *op = subject->op;
  uint64_t key = hash_combine((uintptr_t)subject->info, term_hash(mlir_attributes(op)));
  EACH (ref, op->refs, op->ref_count) {
    const Term *type = ref->kind == NAME_VALUE ? type_of(subject, ref) : NULL;
    key = hash_combine(key, term_hash(type) + (ref->kind << 8 | ref->role));
  }
  EACH (size, op->facts->numbers, op->facts->number_count)
    key = hash_combine(key, (uint64_t)*size);
  MlirTypes results = mlir_results(op);
  EACH (type, results.items, results.count)
    key = hash_combine(key, term_hash(resolved(subject, *type)));
  return key;
}

void check_types(OpCheck *subject) {
  const Term *attributes = mlir_attributes(subject->op);
  if (!attributes || attributes->flags & TERM_UNRESOLVED) {
    check_all(subject);
    return;
  }
  uint64_t key = signature_key(subject);
  if (check_has_passed(subject->checker, key))
    return;
  check_all(subject);
  if (!subject->failed)
    check_note_passed(subject->checker, key);
}
