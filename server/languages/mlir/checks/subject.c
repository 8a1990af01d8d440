#include "languages/mlir/checks/subject.h"

#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

bool report(OpCheck *subject, const DiagnosticKind *kind, Span span, const char *format, ...) {
  if (subject->failed)
    return false;
  subject->failed = true;
  Arena arena = {0};
  va_list arguments;
  va_start(arguments, format);
  check_report(subject->checker, kind, span, "%s", arena_vformat(&arena, format, arguments));
  va_end(arguments);
  arena_free(&arena);
  return true;
}

const char *show(OpCheck *subject, const Term *term) {
  return check_show(subject->checker, term);
}

const Term *resolved(OpCheck *subject, const Term *term) {
  return term && term->flags & TERM_UNRESOLVED ? check_resolve(subject->checker, term) : term;
}

const Term *type_of(OpCheck *subject, const Ref *operand) {
  const Term *stated = resolved(subject, operand->type);
  return stated ? stated : check_defined_type(subject->checker, operand);
}

MlirOperands operands_named(const OpCheck *subject, const char *group) {
  int index = op_info_find(subject->info, PART_OPERAND, str_of(group));
  return index < 0 ? (MlirOperands){0} : mlir_operand_group(subject->op, index);
}

const Term *operand_type(OpCheck *subject, uint32_t index) {
  MlirOperands operands = mlir_operands(subject->op);
  return index < operands.count ? type_of(subject, &operands.items[index]) : NULL;
}

const Term *type_named(OpCheck *subject, const char *group) {
  MlirOperands operands = operands_named(subject, group);
  return operands.count ? type_of(subject, operands.items) : NULL;
}

const Term *result_type(OpCheck *subject, uint32_t index) {
  MlirTypes results = mlir_results(subject->op);
  return index < results.count ? resolved(subject, results.items[index]) : NULL;
}

const Term *attribute_named(OpCheck *subject, const char *name) {
  return resolved(subject, mlir_attribute(subject->op, name));
}

const Term *attribute_of_kind(OpCheck *subject, const char *name, unsigned kind) {
  const Term *attribute = attribute_named(subject, name);
  return term_is(attribute, kind) ? attribute : NULL;
}

static bool is_key_at(Str text, size_t start, Str name) {
  if (!start || !str_equal((Str){text.data + start, name.size}, name))
    return false;
  Str before = str_trim((Str){text.data, start});
  Str after = str_trim(str_from(text, start + name.size));
  return (str_ends_with(before, "{") || str_ends_with(before, ",")) && after.size &&
         !isalnum((unsigned char)after.data[0]) && after.data[0] != '_';
}

Span attribute_span(const OpCheck *subject, Str name) {
  const Op *op = subject->op;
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

bool op_is(const Op *op, const char *name) {
  return op && op->info && str_is(((const OpInfo *)op->info)->name, name);
}

const Op *symbol_target(OpCheck *subject, const char *attribute, Span *span) {
  const Ref *ref = mlir_symbol_reference(subject->op, mlir_attribute(subject->op, attribute));
  const Def *def = ref ? ref_target(ref) : NULL;
  if (!def || !def->op->info || def->op->flags & OP_BROKEN)
    return NULL;
  *span = ref->span;
  return def->op;
}

Types types_new(OpCheck *subject, uint32_t capacity) {
  return (Types){ARENA_NEW(&check_terms(subject->checker)->arena, const Term *, capacity), 0};
}

Types types_of(OpCheck *subject, MlirOperands operands) {
  Types types = types_new(subject, operands.count);
  EACH (operand, operands.items, operands.count)
    types.items[types.count++] = type_of(subject, operand);
  return types;
}

Types types_of_results(OpCheck *subject, const Op *op) {
  MlirTypes results = mlir_results(op);
  Types types = types_new(subject, results.count);
  EACH (result, results.items, results.count)
    types.items[types.count++] = resolved(subject, *result);
  return types;
}

Types types_of_list(const Term *list) {
  return (Types){(const Term **)list->children, list->child_count};
}

Types types_of_arguments(OpCheck *subject, const Region *region) {
  uint32_t count;
  const Def *arguments = block_arguments(region, 0, &count);
  Types types = types_new(subject, count);
  EACH (argument, arguments, count)
    types.items[types.count++] = resolved(subject, argument->type);
  return types;
}

bool expect_operands(OpCheck *subject, const DiagnosticKind *kind, MlirOperands operands,
                     Types wanted, const char *wanting) {
  if (operands.count != wanted.count)
    return report(subject, kind, subject->op->name, "%s %u value%s, but %u %s given", wanting,
                  COUNTED(wanted.count), operands.count, operands.count == 1 ? "is" : "are");
  for (uint32_t i = 0; i < wanted.count; i++) {
    const Ref *operand = &operands.items[i];
    const Term *type = type_of(subject, operand);
    if (term_differs(type, wanted.items[i]))
      return report(subject, kind, operand->span, "%s %s here, but %s has type %s", wanting,
                    show(subject, wanted.items[i]),
                    check_text(subject->checker, subject->op, operand->span), show(subject, type));
  }
  return false;
}

void expect_arguments(OpCheck *subject, uint32_t region, Types wanted) {
  const Op *op = subject->op;
  if (region >= op->region_count || region_is_empty(&op->regions[region]) ||
      op->regions[region].flags & REGION_HEADLESS)
    return;
  const Op *first = block_first(&op->regions[region], 0);
  if (!first || first->flags & OP_BROKEN)
    return;
  uint32_t count;
  const Def *arguments = block_arguments(&op->regions[region], 0, &count);
  if (count != wanted.count) {
    report(subject, DIAG_ENTRY_ARGUMENTS, op->name,
           "the entry block of %s must have %u argument%s, but has %u", subject->info->name.data,
           COUNTED(wanted.count), count);
    return;
  }
  for (uint32_t i = 0; i < count; i++) {
    const Term *type = resolved(subject, arguments[i].type);
    if (term_differs(type, wanted.items[i]) &&
        report(subject, DIAG_ENTRY_ARGUMENTS, op->name,
               "argument %u of the entry block must have type %s, but has %s", i + 1,
               show(subject, wanted.items[i]), show(subject, type)))
      check_relate(subject->checker, arguments[i].op, arguments[i].span, "the argument");
  }
}

void expect_count(OpCheck *subject, const char *group, int64_t wanted, const char *reason) {
  uint32_t count = operands_named(subject, group).count;
  if (wanted >= 0 && count != wanted)
    report(subject, DIAG_ARITY, subject->op->name,
           "`%s` needs %u operand%s, one for each %s, but has %u", group, COUNTED(wanted), reason,
           count);
}

void expect_type(OpCheck *subject, Span span, const char *what, const Term *type,
                 const Term *wanted) {
  if (term_differs(type, wanted))
    report(subject, DIAG_TYPE_CONSTRAINT, span, "%s must be %s, but is %s", what,
           show(subject, wanted), show(subject, type));
}

int expect_dimension(OpCheck *subject, const char *attribute, const Term *type) {
  int64_t dimension;
  if (mlir_rank(type) < 1 || !mlir_integer_value(attribute_named(subject, attribute), &dimension))
    return -1;
  if (dimension >= 0 && dimension < mlir_rank(type))
    return (int)dimension;
  report(subject, DIAG_OPERATION_RULE, attribute_span(subject, str_of(attribute)),
         "%s has no dimension %lld", show(subject, type), (long long)dimension);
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

bool is_permutation(const int64_t *numbers, uint32_t count) {
  bool *seen = xcalloc(count + 1, sizeof *seen);
  uint32_t good = 0;
  for (; good < count && numbers[good] >= 0 && numbers[good] < count && !seen[numbers[good]];
       good++)
    seen[numbers[good]] = true;
  free(seen);
  return good == count;
}
