#include "languages/mlir/registry/bind.h"
#include "languages/mlir/registry/built_in.h"
#include "languages/mlir/registry/user_dialects.h"

// Both are sorted by name, and so is the result.
static void merge_ops(Dialect *merged, const DialectInfo *lower, const DialectInfo *upper,
                      Arena *arena) {
  OpInfo *ops = ARENA_NEW(arena, OpInfo, lower->op_count + upper->op_count);
  uint32_t count = 0;
  uint32_t kept = 0;
  EACH (op, upper->ops, upper->op_count) {
    for (; kept < lower->op_count && strcmp(lower->ops[kept].name.data, op->name.data) <= 0; kept++)
      if (lower->ops[kept].key != op->key)
        ops[count++] = lower->ops[kept];
    ops[count++] = *op;
  }
  while (kept < lower->op_count)
    ops[count++] = lower->ops[kept++];
  EACH (op, ops, count) {
    op->dialect = &merged->info;
    map_insert(&merged->ops, op->key | 1)->constant = op;
  }
  merged->info.ops = ops;
  merged->info.op_count = count;
}

// Adds those of `lower` that `*mnemonics` lacks.
static void merge_mnemonics(const MnemonicInfo **mnemonics, uint32_t *count,
                            const MnemonicInfo *lower, uint32_t lower_count, Arena *arena) {
  MnemonicInfo *merged = ARENA_NEW(arena, MnemonicInfo, *count + lower_count);
  uint32_t merged_count = 0;
  Map names = {0};
  EACH (mnemonic, *mnemonics, *count) {
    map_insert(&names, hash_str(mnemonic->name) | 1);
    merged[merged_count++] = *mnemonic;
  }
  EACH (mnemonic, lower, lower_count)
    if (!map_find(&names, hash_str(mnemonic->name) | 1))
      merged[merged_count++] = *mnemonic;
  map_free(&names);
  *mnemonics = merged;
  *count = merged_count;
}

static Dialect *lay_over(const DialectInfo *lower, const DialectInfo *upper, Arena *arena) {
  Dialect *merged = ARENA_NEW(arena, Dialect, 1);
  DialectInfo *info = &merged->info;
  *info = *upper;
  info->open = lower->open || upper->open;
  info->built_in = lower->built_in && !upper->open;
  merge_ops(merged, lower, upper, arena);
  merge_mnemonics(&info->types, &info->type_count, lower->types, lower->type_count, arena);
  merge_mnemonics(&info->attributes, &info->attribute_count, lower->attributes,
                  lower->attribute_count, arena);
  return merged;
}

void registry_merge(Registry *registry, Dialect *dialect) {
  const DialectInfo *upper = &dialect->info;
  const Dialect *built_in = built_in_dialect(upper->name);
  bool replaceable = built_in && built_in->info.replaceable;
  bind_user_dialect(dialect, replaceable ? NULL : built_in, &registry->arena);
  VEC_EACH (earlier, &registry->dialects) {
    if (str_equal((*earlier)->info.name, upper->name)) {
      map_free(&(*earlier)->ops);
      *earlier = lay_over(&(*earlier)->info, upper, &registry->arena);
      return;
    }
  }
  if (!built_in)
    vec_push(&registry->new_names, upper->name);
  bool stands_alone = !built_in || (replaceable && !upper->open);
  const DialectInfo *lower = stands_alone ? &(DialectInfo){0} : &built_in->info;
  vec_push(&registry->dialects, lay_over(lower, upper, &registry->arena));
}

void registry_free_merged(Registry *registry) {
  VEC_EACH (dialect, &registry->dialects)
    map_free(&(*dialect)->ops);
  vec_free(&registry->dialects);
  vec_free(&registry->new_names);
  arena_free(&registry->arena);
}
