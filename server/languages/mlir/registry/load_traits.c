// Reads an operation's traits, and spells out those about types as rules and conditions.
#include "base/vec.h"
#include "languages/mlir/registry/loader.h"

// In the order of the TRAIT_* bits.
static const char FLAG_TRAITS[] =
    "terminator isolated symbol symbol_table graph_region single_block no_terminator "
    "no_region_arguments pure constant function call return yield operand_segments "
    "result_segments same_variadic_operands same_variadic_results infers_results elementwise "
    "broadcasts custom_syntax uses_symbols slot load store custom_terms";

static const struct {
  const char *name;
  bool with_results;
  ExprKind same; // EXPR_TYPE for the whole type
} TYPE_TRAITS[] = {
    {"same_type", true, EXPR_TYPE},
    {"same_operand_type", false, EXPR_TYPE},
    {"same_element", true, EXPR_SAME_ELEMENT},
    {"same_operand_element", false, EXPR_SAME_ELEMENT},
    {"same_shape", true, EXPR_SAME_SHAPE},
    {"same_operand_shape", false, EXPR_SAME_SHAPE},
    {"same_rank", true, EXPR_SAME_RANK},
};

typedef struct {
  Loader *loader;
  OpInfo *op;
  VEC(TypeRule) rules;
  VEC(const Expr *) conditions;
} Relations;

typedef VEC(Part) Parts;

static bool is_single(const OpInfo *op, Part part) {
  const ValueInfo *value = op_info_value(op, part);
  return value ? value->arity == ARITY_ONE : !op->attributes[part.index].optional;
}

// Ties all parts to one that is always there, or else to each other.
static void tie(Relations *relations, const Parts *parts, bool loose) {
  const Part *hub = NULL;
  VEC_EACH (part, parts)
    if (!hub && is_single(relations->op, *part))
      hub = part;
  VEC_EACH (from, parts)
    VEC_EACH (to, parts)
      if (from != to && (!hub || from == hub || to == hub))
        vec_push(&relations->rules, (TypeRule){.from = *from, .to = *to, .loose = loose});
}

static void add_condition(Relations *relations, const Parts *parts, ExprKind kind) {
  Expr *condition = ARENA_NEW(&relations->loader->pool->arena, Expr, parts->count + 1);
  *condition = (Expr){.kind = kind, .arguments = condition + 1, .argument_count = parts->count};
  for (uint32_t i = 0; i < parts->count; i++)
    condition[i + 1] = (Expr){.kind = EXPR_PART, .part = parts->items[i]};
  vec_push(&relations->conditions, condition);
}

static void add_type_trait(Relations *relations, bool with_results, ExprKind same) {
  Parts parts = {0};
  for (uint32_t i = 0; i < relations->op->operand_count; i++)
    vec_push(&parts, (Part){PART_OPERAND, i});
  for (uint32_t i = 0; with_results && i < relations->op->result_count; i++)
    vec_push(&parts, (Part){PART_RESULT, i});
  if (same == EXPR_TYPE)
    tie(relations, &parts, with_results);
  else
    add_condition(relations, &parts, same);
  vec_free(&parts);
}

static void load_trait(Relations *relations, Str name) {
  int bit = word_position(FLAG_TRAITS, name);
  if (bit >= 0) {
    relations->op->traits |= 1U << bit;
    return;
  }
  if (str_is(name, "implicit_terminator")) {
    relations->op->implicit_terminator = true;
    return;
  }
  EACH (trait, TYPE_TRAITS, COUNT_OF(TYPE_TRAITS)) {
    if (str_is(name, trait->name)) {
      add_type_trait(relations, trait->with_results, trait->same);
      return;
    }
  }
  loader_fail(relations->loader, "unknown trait \"%.*s\"", STR_ARG(name));
}

static bool find_typed_part(Relations *relations, Str name, Part *part) {
  if (op_info_part(relations->op, name, part) && part->kind <= PART_ATTRIBUTE)
    return true;
  loader_fail(relations->loader, "there is no operand, result or attribute \"%s\"",
              name.data ? name.data : "");
  return false;
}

static void load_same_types(Relations *relations, const cJSON *names) {
  if (!cJSON_IsArray(names) || cJSON_GetArraySize(names) > OP_MOST_PARTS) {
    loader_fail(relations->loader, "\"same_types\" must hold arrays of up to %d names",
                OP_MOST_PARTS);
    return;
  }
  Parts parts = {0};
  const cJSON *name;
  cJSON_ArrayForEach(name, names) {
    Part part;
    if (find_typed_part(relations, loader_string(relations->loader, name), &part))
      vec_push(&parts, part);
  }
  tie(relations, &parts, false);
  vec_free(&parts);
}

static const Expr *load_expression(Relations *relations, Str text, ExprSort sort) {
  Buffer error = {0};
  const Expr *expr = expr_parse(relations->loader->pool, text, sort, relations->op, &error);
  if (!expr)
    loader_fail(relations->loader, "in \"%s\", %s", text.data, error.data);
  buffer_free(&error);
  return expr;
}

static void load_rule(Relations *relations, const cJSON *json) {
  Loader *loader = relations->loader;
  TypeRule rule = {0};
  if (!loader_object(loader, json, "a rule", "from to transform") ||
      !find_typed_part(relations, loader_text(loader, json, "from"), &rule.from) ||
      !find_typed_part(relations, loader_text(loader, json, "to"), &rule.to))
    return;
  Str transform = loader_text(loader, json, "transform");
  if (transform.data)
    rule.transform = load_expression(relations, transform, SORT_TRANSFORM);
  vec_push(&relations->rules, rule);
}

void load_traits(Loader *loader, const cJSON *json, OpInfo *op) {
  Relations relations = {.loader = loader, .op = op};
  const cJSON *item;
  const cJSON *list = loader_member(loader, json, "same_types", cJSON_Array);
  cJSON_ArrayForEach(item, list) {
    load_same_types(&relations, item);
  }
  list = loader_member(loader, json, "rules", cJSON_Array);
  cJSON_ArrayForEach(item, list) {
    load_rule(&relations, item);
  }
  list = loader_member(loader, json, "traits", cJSON_Array);
  cJSON_ArrayForEach(item, list) {
    load_trait(&relations, loader_string(loader, item));
  }
  list = loader_member(loader, json, "conditions", cJSON_Array);
  cJSON_ArrayForEach(item, list) {
    vec_push(&relations.conditions,
             load_expression(&relations, loader_string(loader, item), SORT_OP_CONDITION));
  }
  if ((op->traits & (TRAIT_LOAD | TRAIT_STORE) && op->address < 0) ||
      (op->traits & TRAIT_STORE && op->stored < 0))
    loader_fail(loader, "a load needs \"address\", and a store \"address\" and \"stored\"");

  Arena *arena = &loader->pool->arena;
  if ((op->rule_count = relations.rules.count))
    op->rules = arena_copy(arena, relations.rules.items, op->rule_count * sizeof(TypeRule));
  if ((op->condition_count = relations.conditions.count))
    op->conditions =
        arena_copy(arena, relations.conditions.items, op->condition_count * sizeof(Expr *));
  vec_free(&relations.rules);
  vec_free(&relations.conditions);
}
