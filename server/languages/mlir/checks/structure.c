// Where an operation may stand, and what its regions and successors must look like.
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

// The top level is the body of a module that need not be written. NULL if it is not known.
static const OpInfo *parent_info(const OpCheck *check) {
  const Region *region = op_region(check->op);
  if (region->flags & (REGION_IN_LOG | REGION_HEADLESS | REGION_UNCLOSED))
    return NULL;
  if (region->flags & REGION_ROOT)
    return registry_op(NULL, STR("builtin.module"));
  // A parser in C++ may put other operations in between.
  const OpInfo *info = region->parent->info;
  bool is_guessed = info && info->origin != ORIGIN_MLIR && !mlir_is_exact(region->parent) &&
                    info->region_count != 1;
  return region->parent->flags & OP_BROKEN || is_guessed ? NULL : info;
}

static void check_parent(OpCheck *check, const OpInfo *parent) {
  const OpInfo *info = check->info;
  Buffer names = {0};
  EACH (name, info->parents, info->parent_count)
    if (str_equal(*name, parent->name))
      return;
  for (uint32_t i = 0; i < info->parent_count; i++)
    buffer_format(&names, "%s%s",
                  !i                            ? ""
                  : i + 1 == info->parent_count ? " or "
                                                : ", ",
                  info->parents[i].data);
  op_check_report(check, DIAG_PLACEMENT, check->op->name, "%s must stand directly in %s, not in %s",
                  info->name.data, names.data, parent->name.data);
  buffer_free(&names);
}

void check_placement(OpCheck *check) {
  const OpInfo *info = check->info;
  if (!info->parent_count && !(info->traits & (TRAIT_TERMINATOR | TRAIT_SYMBOL)))
    return;
  const OpInfo *parent = parent_info(check);
  if (!parent)
    return;
  if (info->parent_count)
    check_parent(check, parent);
  if (info->traits & TRAIT_TERMINATOR && parent->terminator.size &&
      !str_equal(parent->terminator, info->name))
    op_check_report(check, DIAG_PLACEMENT, check->op->name,
                    "a block of %s must end with %s, not %s", parent->name.data,
                    parent->terminator.data, info->name.data);
  if (info->traits & TRAIT_SYMBOL && !(parent->traits & TRAIT_SYMBOL_TABLE) &&
      op_def_of_kind(check->op, NAME_SYMBOL))
    op_check_report(check, DIAG_PLACEMENT, check->op->name,
                    "%s defines a symbol, but %s around it is no symbol table", info->name.data,
                    parent->name.data);
}

// A variadic region comes last.
static const RegionInfo *region_info(const OpInfo *info, uint32_t index) {
  if (index < info->region_count)
    return &info->regions[index];
  const RegionInfo *last = info->region_count ? &info->regions[info->region_count - 1] : NULL;
  return last && last->variadic ? last : NULL;
}

void check_block_counts(OpCheck *check) {
  const Op *op = check->op;
  for (uint32_t i = 0; i < op->region_count; i++) {
    const RegionInfo *declared = mlir_is_exact(op) ? region_info(check->info, i) : NULL;
    uint32_t most = check->info->traits & TRAIT_SINGLE_BLOCK ? 1
                    : declared                               ? declared->most_blocks
                                                             : 0;
    const Region *region = &op->regions[i];
    if (!most || region->block_count <= most || region->flags & REGION_UNCLOSED)
      continue;
    const Def *extra = block_name(region, most);
    if (REJECT(check, "a region of %s may have only %u block%s, but has %u", check->info->name.data,
               COUNTED(most), region->block_count) &&
        extra)
      check_relate(check->checker, extra->op, extra->span, "one block too many");
  }
}

static void check_part_count(OpCheck *check, const char *what, uint32_t count, uint32_t declared,
                             bool variadic) {
  if (variadic ? count + 1 < declared : count != declared)
    op_check_report(check, DIAG_ARITY, check->op->name, "%s needs %s%u %s%s, but has %u",
                    check->info->name.data, variadic ? "at least " : "", declared - variadic, what,
                    declared - variadic == 1 ? "" : "s", count);
}

static void check_generic_counts(OpCheck *check) {
  const OpInfo *info = check->info;
  check_part_count(check, "region", check->op->region_count, info->region_count,
                   info->region_count && info->regions[info->region_count - 1].variadic);
  uint32_t successors = 0;
  EACH (ref, check->op->refs, check->op->ref_count)
    successors += ref->kind == NAME_BLOCK;
  check_part_count(check, "successor", successors, info->successor_count,
                   info->successor_count && info->successors[info->successor_count - 1].variadic);
}

// Custom syntax may give an empty region its block.
static bool may_gain_block(const OpCheck *check) {
  return check->op->code == MLIR_FORM_CUSTOM &&
         (check->info->traits & TRAIT_SINGLE_BLOCK || op_info_has_cpp_syntax(check->info));
}

// A terminator that the syntax adds has no operands.
static bool needs_written_terminator(const OpCheck *check) {
  const OpInfo *terminator =
      registry_op(analysis_environment(check_analysis(check->checker)), check->info->terminator);
  if (!terminator || check->info->hooks.quirks & QUIRK_IMPLIED_TERMINATOR)
    return false;
  if (terminator->traits & TRAIT_YIELD || terminator->hooks.quirks & QUIRK_GIVES_RESULTS)
    return mlir_results(check->op).count;
  return (terminator->operand_count && terminator->operands->arity == ARITY_ONE) ||
         check->info->hooks.quirks & QUIRK_WRITTEN_TERMINATOR;
}

static void check_implicit_terminator(OpCheck *check, const Region *region) {
  const Op *last = region_is_empty(region) ? NULL : block_last(region, 0);
  if (last && region->block_count == 1 &&
      !(region->flags & (REGION_TERMINATED | REGION_UNCLOSED)) &&
      !(last->flags & (OP_TERMINATOR | OP_UNKNOWN | OP_BROKEN)) &&
      needs_written_terminator(check) &&
      op_check_report(check, DIAG_MISSING_TERMINATOR, check->op->name,
                      "a block of this %s must end with a %s", check->info->name.data,
                      check->info->terminator.data))
    check_relate(check->checker, last, last->name, "the block ends here");
}

// Naming the arguments of a region makes its entry block, if the region is written at all.
static void check_entry_block(OpCheck *check, const Region *region) {
  if (region->flags & REGION_TERMINATED && !(region->flags & REGION_DAMAGED) &&
      region_is_empty(region) && region->span.start &&
      op_byte(check->op, region->span.start - 1) == '{')
    op_check_report(check, DIAG_MISSING_TERMINATOR, check->op->name,
                    "the body of %s is empty, but must end with a terminator",
                    check->info->name.data);
}

void check_regions(OpCheck *check) {
  const Op *op = check->op;
  if (op->code == MLIR_FORM_GENERIC)
    check_generic_counts(check);
  for (uint32_t i = 0; i < op->region_count; i++) {
    const RegionInfo *declared = region_info(check->info, i);
    const Region *region = &op->regions[i];
    uint32_t argument_count = 0;
    block_arguments(region, 0, &argument_count);
    if (declared && declared->least_blocks && region_is_empty(region) && !may_gain_block(check))
      REJECT(check, "the region `%.*s` of %s must not be empty", STR_ARG(declared->name),
             check->info->name.data);
    if (check->info->traits & TRAIT_NO_REGION_ARGUMENTS && argument_count)
      expect_arguments(check, i, (Types){0});
    if (argument_count)
      check_entry_block(check, region);
    if (check->info->implicit_terminator)
      check_implicit_terminator(check, region);
  }
}
