#include "languages/mlir/checks/checks.h"

#include "languages/mlir/checks/rules.h"

#include <uv.h>

static const OpRule *const RULE_TABLES[] = {
    CALL_RULES,   CONTROL_RULES, ARITHMETIC_RULES, MEMORY_RULES, SHAPE_RULES,
    VECTOR_RULES, AFFINE_RULES,  LINALG_RULES,     LLVM_RULES,   PATTERN_RULES,
};

static uv_once_t once = UV_ONCE_INIT;
static Map rules_by_key;

static void index_rule(const OpRule *rule) {
  for (const char *names = rule->names; *names;) {
    Str name = {names, strcspn(names, " ")};
    map_insert(&rules_by_key, hash_str(name) | 1)->constant = rule;
    names += name.size + (names[name.size] == ' ');
  }
}

static void index_rules(void) {
  EACH (table, RULE_TABLES, COUNT_OF(RULE_TABLES))
    for (const OpRule *rule = *table; rule->names; rule++)
      index_rule(rule);
}

static void check_own_rules(OpCheck *check) {
  uv_once(&once, index_rules);
  const OpRule *rule = map_get(&rules_by_key, check->info->key | 1);
  if (rule)
    rule->check(check);
  else if (str_is(check->info->dialect->name, "linalg"))
    check_structured_op(check);
}

void mlir_check(Checker *checker, const Op *op) {
  if (op->flags & OP_LABEL)
    check_entry_label(checker, op);
  else
    check_header_operands(checker, op);
  if (!op->info || check_has_error(checker))
    return;
  OpCheck check = {.checker = checker, .op = op, .info = op->info};
  check_placement(&check);
  check_block_counts(&check);
  if (!mlir_is_exact(op))
    return;
  check_regions(&check);
  check_attributes(&check);
  check_types(&check);
  if (check.failed)
    return;
  uint32_t traits = check.info->traits;
  if (traits & TRAIT_FUNCTION)
    check_function(&check);
  if (traits & TRAIT_RETURN)
    check_return(&check);
  if (traits & TRAIT_YIELD)
    check_yield(&check);
  if (check.info->dialect->built_in)
    check_own_rules(&check);
}
