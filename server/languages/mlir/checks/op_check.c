#include "languages/mlir/checks/op_check.h"

#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

bool op_check_report(OpCheck *check, const DiagnosticKind *kind, Span span, const char *format,
                     ...) {
  if (check->failed)
    return false;
  check->failed = true;
  Arena arena = {0};
  va_list arguments;
  va_start(arguments, format);
  check_report(check->checker, kind, span, "%s", arena_vformat(&arena, format, arguments));
  va_end(arguments);
  arena_free(&arena);
  return true;
}

const char *op_check_show(OpCheck *check, const Term *term) {
  return check_show(check->checker, term);
}

const Term *resolved(OpCheck *check, const Term *term) {
  return term && term->flags & TERM_UNRESOLVED ? check_resolve(check->checker, term) : term;
}

const Term *type_of(OpCheck *check, const Ref *operand) {
  const Term *stated = resolved(check, operand->type);
  return stated ? stated : check_defined_type(check->checker, operand);
}

bool declares(const OpCheck *check, const char *name) {
  Part part;
  return op_info_part(check->info, str_of(name), &part);
}

MlirOperands operands_named(OpCheck *check, const char *group) {
  int index = op_info_find(check->info, PART_OPERAND, str_of(group));
  if (index >= 0)
    return mlir_operand_group(check->op, index);
  check->undeclared = group;
  return (MlirOperands){0};
}

const Term *operand_type(OpCheck *check, uint32_t index) {
  MlirOperands operands = mlir_operands(check->op);
  return index < operands.count ? type_of(check, &operands.items[index]) : NULL;
}

const Term *type_named(OpCheck *check, const char *group) {
  MlirOperands operands = operands_named(check, group);
  return operands.count ? type_of(check, operands.items) : NULL;
}

const Term *result_type(OpCheck *check, uint32_t index) {
  MlirTypes results = mlir_results(check->op);
  return index < results.count ? resolved(check, results.items[index]) : NULL;
}

const Term *attribute_named(OpCheck *check, const char *name) {
  const Term *entry = mlir_entry(mlir_attributes(check->op), str_of(name));
  if (!entry && op_info_find(check->info, PART_ATTRIBUTE, str_of(name)) < 0)
    check->undeclared = name;
  return resolved(check, term_child(entry, 0));
}

const Term *attribute_of_kind(OpCheck *check, const char *name, unsigned kind) {
  const Term *attribute = attribute_named(check, name);
  return term_is(attribute, kind) ? attribute : NULL;
}

Str case_named(OpCheck *check, const char *name) {
  const Term *value = attribute_named(check, name);
  if (term_is(value, MLIR_DIALECT_ATTRIBUTE))
    value = term_child(value, 0);
  if (term_is(value, MLIR_KEYWORD) || term_is(value, MLIR_TEXT))
    return value->text;
  int index = op_info_find(check->info, PART_ATTRIBUTE, str_of(name));
  const EnumInfo *enumeration = index < 0 ? NULL : check->info->attributes[index].enumeration;
  int64_t number;
  if (enumeration && mlir_integer_value(value, &number))
    EACH (item, enumeration->cases, enumeration->case_count)
      if (item->value == number)
        return item->name;
  return STR("");
}

static bool is_key_at(Str text, size_t start, Str name) {
  if (!start || !str_equal((Str){text.data + start, name.size}, name))
    return false;
  Str before = str_trim((Str){text.data, start});
  Str after = str_trim(str_from(text, start + name.size));
  return (str_ends_with(before, "{") || str_ends_with(before, ",")) && after.size &&
         !isalnum((unsigned char)after.data[0]) && after.data[0] != '_';
}

Span attribute_span(const OpCheck *check, Str name) {
  const Op *op = check->op;
  Span head = {op->name.end, op->span.end};
  if (op->region_count && op->regions->span.start > head.start)
    head.end = op->regions->span.start;
  Buffer text = {0};
  op_text(op, head, &text);
  Span span = op->name;
  for (uint32_t i = 0; i + name.size <= text.size && span.start == op->name.start; i++)
    if (is_key_at(buffer_str(&text), i, name))
      span = (Span){head.start + i, head.start + i + (uint32_t)name.size};
  buffer_free(&text);
  return span;
}

const Op *symbol_target(OpCheck *check, const char *attribute, Span *span) {
  const Ref *ref = mlir_symbol_reference(check->op, mlir_attribute(check->op, attribute));
  const Def *def = ref ? ref_target(ref) : NULL;
  if (!def || !def->op->info || def->op->flags & OP_BROKEN)
    return NULL;
  *span = ref->span;
  return def->op;
}

Types types_new(OpCheck *check, uint32_t capacity) {
  return (Types){ARENA_NEW(&check_terms(check->checker)->arena, const Term *, capacity), 0};
}

Types types_of(OpCheck *check, MlirOperands operands) {
  Types types = types_new(check, operands.count);
  EACH (operand, operands.items, operands.count)
    types.items[types.count++] = type_of(check, operand);
  return types;
}

Types types_of_results(OpCheck *check, const Op *op) {
  MlirTypes results = mlir_results(op);
  Types types = types_new(check, results.count);
  EACH (result, results.items, results.count)
    types.items[types.count++] = resolved(check, *result);
  return types;
}

Types types_of_list(const Term *list) {
  return (Types){(const Term **)list->children, list->child_count};
}

Types types_of_arguments(OpCheck *check, const Region *region) {
  uint32_t count;
  const Def *arguments = block_arguments(region, 0, &count);
  Types types = types_new(check, count);
  EACH (argument, arguments, count)
    types.items[types.count++] = resolved(check, argument->type);
  return types;
}

bool expect_operands(OpCheck *check, const DiagnosticKind *kind, MlirOperands operands,
                     Types wanted, const char *wanting) {
  if (operands.count != wanted.count)
    return op_check_report(check, kind, check->op->name, "%s %u value%s, but %u %s given", wanting,
                           COUNTED(wanted.count), operands.count,
                           operands.count == 1 ? "is" : "are");
  for (uint32_t i = 0; i < wanted.count; i++) {
    const Ref *operand = &operands.items[i];
    const Term *type = type_of(check, operand);
    if (term_differs(type, wanted.items[i]))
      return op_check_report(check, kind, operand->span, "%s %s here, but %s has type %s", wanting,
                             op_check_show(check, wanted.items[i]),
                             check_text(check->checker, check->op, operand->span),
                             op_check_show(check, type));
  }
  return false;
}

void expect_arguments(OpCheck *check, uint32_t region, Types wanted) {
  const Op *op = check->op;
  if (region >= op->region_count || region_is_empty(&op->regions[region]) ||
      op->regions[region].flags & REGION_HEADLESS)
    return;
  const Op *first = block_first(&op->regions[region], 0);
  if (!first || first->flags & OP_BROKEN)
    return;
  uint32_t count;
  const Def *arguments = block_arguments(&op->regions[region], 0, &count);
  if (count != wanted.count) {
    op_check_report(check, DIAG_ENTRY_ARGUMENTS, op->name,
                    "the entry block of %s must have %u argument%s, but has %u",
                    check->info->name.data, COUNTED(wanted.count), count);
    return;
  }
  for (uint32_t i = 0; i < count; i++) {
    const Term *type = resolved(check, arguments[i].type);
    if (term_differs(type, wanted.items[i]) &&
        op_check_report(check, DIAG_ENTRY_ARGUMENTS, op->name,
                        "argument %u of the entry block must have type %s, but has %s", i + 1,
                        op_check_show(check, wanted.items[i]), op_check_show(check, type)))
      check_relate(check->checker, arguments[i].op, arguments[i].span, "the argument");
  }
}

void expect_count(OpCheck *check, const char *group, int64_t wanted, const char *reason) {
  uint32_t count = operands_named(check, group).count;
  if (wanted >= 0 && count != wanted)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "`%s` needs %u operand%s, one for each %s, but has %u", group, COUNTED(wanted),
                    reason, count);
}

void expect_type(OpCheck *check, Span span, const char *what, const Term *type,
                 const Term *wanted) {
  if (term_differs(type, wanted))
    op_check_report(check, DIAG_TYPE_CONSTRAINT, span, "%s must be %s, but is %s", what,
                    op_check_show(check, wanted), op_check_show(check, type));
}

int expect_dimension(OpCheck *check, const char *attribute, const Term *type) {
  int64_t dimension;
  if (mlir_rank(type) < 1 || !mlir_integer_value(attribute_named(check, attribute), &dimension))
    return -1;
  if (dimension >= 0 && dimension < mlir_rank(type))
    return (int)dimension;
  op_check_report(check, DIAG_OPERATION_RULE, attribute_span(check, str_of(attribute)),
                  "%s has no dimension %lld", op_check_show(check, type), (long long)dimension);
  return -1;
}

bool sizes_conflict(int64_t a, int64_t b) {
  return a != b && a != MLIR_DYNAMIC && b != MLIR_DYNAMIC;
}

bool shapes_conflict(const Term *a, const Term *b) {
  if (mlir_rank(a) < 0 || mlir_rank(b) < 0)
    return false;
  if (a->number_count != b->number_count)
    return true;
  for (uint32_t i = 0; i < a->number_count; i++)
    if (sizes_conflict(a->numbers[i], b->numbers[i]))
      return true;
  return false;
}

int dynamic_size_count(const Term *type) {
  if (mlir_rank(type) < 0)
    return -1;
  int count = 0;
  EACH (size, type->numbers, type->number_count)
    count += *size == MLIR_DYNAMIC;
  return count;
}

int64_t size_sum(int64_t a, int64_t b) {
  int64_t sum;
  return a == MLIR_DYNAMIC || b == MLIR_DYNAMIC || __builtin_add_overflow(a, b, &sum) ? MLIR_DYNAMIC
                                                                                      : sum;
}

int64_t size_product(int64_t a, int64_t b) {
  if (!a || !b)
    return 0;
  int64_t product;
  return a == MLIR_DYNAMIC || b == MLIR_DYNAMIC || __builtin_mul_overflow(a, b, &product)
             ? MLIR_DYNAMIC
             : product;
}

int64_t *numbers_new(OpCheck *check, uint32_t count) {
  return ARENA_NEW(&check_terms(check->checker)->arena, int64_t, count + 1);
}

bool are_dimensions(const int64_t *numbers, uint32_t count, uint32_t rank) {
  bool *seen = xcalloc(rank + 1, sizeof *seen);
  uint32_t good = 0;
  for (; good < count && numbers[good] >= 0 && numbers[good] < rank && !seen[numbers[good]]; good++)
    seen[numbers[good]] = true;
  free(seen);
  return good == count;
}

bool is_permutation(const int64_t *numbers, uint32_t count) {
  return are_dimensions(numbers, count, count);
}
