// Where an operation may stand, and what its regions and successors must look like.
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/mlir/checks/rules.h"

// The top level is the body of a module that need not be written. NULL if it is not known.
static const OpInfo *parent_info(const OpCheck *subject) {
  const Region *region = op_region(subject->op);
  if (region->flags & (REGION_IN_LOG | REGION_HEADLESS | REGION_UNCLOSED))
    return NULL;
  if (region->flags & REGION_ROOT)
    return registry_op(NULL, STR("builtin.module"));
  return region->parent->flags & OP_BROKEN ? NULL : region->parent->info;
}

static void check_parent(OpCheck *subject, const OpInfo *parent) {
  const OpInfo *info = subject->info;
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
  report(subject, DIAG_PLACEMENT, subject->op->name, "%s must stand directly in %s, not in %s",
         info->name.data, names.data, parent->name.data);
  buffer_free(&names);
}

void check_placement(OpCheck *subject) {
  const OpInfo *info = subject->info;
  if (!info->parent_count && !(info->traits & (TRAIT_TERMINATOR | TRAIT_SYMBOL)))
    return;
  const OpInfo *parent = parent_info(subject);
  if (!parent)
    return;
  if (info->parent_count)
    check_parent(subject, parent);
  if (info->traits & TRAIT_TERMINATOR && parent->terminator.size &&
      !str_equal(parent->terminator, info->name))
    report(subject, DIAG_PLACEMENT, subject->op->name, "a block of %s must end with %s, not %s",
           parent->name.data, parent->terminator.data, info->name.data);
  if (info->traits & TRAIT_SYMBOL && !(parent->traits & TRAIT_SYMBOL_TABLE) &&
      op_def_of_kind(subject->op, NAME_SYMBOL))
    report(subject, DIAG_PLACEMENT, subject->op->name,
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

void check_block_counts(OpCheck *subject) {
  const Op *op = subject->op;
  for (uint32_t i = 0; i < op->region_count; i++) {
    const RegionInfo *declared = mlir_is_exact(op) ? region_info(subject->info, i) : NULL;
    uint32_t most = subject->info->traits & TRAIT_SINGLE_BLOCK ? 1
                    : declared                                 ? declared->most_blocks
                                                               : 0;
    const Region *region = &op->regions[i];
    if (!most || region->block_count <= most || region->flags & REGION_UNCLOSED)
      continue;
    const Def *extra = block_name(region, most);
    if (REJECT(subject, "a region of %s may have only %u block%s, but has %u",
               subject->info->name.data, COUNTED(most), region->block_count) &&
        extra)
      check_relate(subject->checker, extra->op, extra->span, "one block too many");
  }
}

static void check_part_count(OpCheck *subject, const char *what, uint32_t count, uint32_t declared,
                             bool variadic) {
  if (variadic ? count + 1 < declared : count != declared)
    report(subject, DIAG_ARITY, subject->op->name, "%s needs %s%u %s%s, but has %u",
           subject->info->name.data, variadic ? "at least " : "", declared - variadic, what,
           declared - variadic == 1 ? "" : "s", count);
}

static void check_generic_counts(OpCheck *subject) {
  const OpInfo *info = subject->info;
  check_part_count(subject, "region", subject->op->region_count, info->region_count,
                   info->region_count && info->regions[info->region_count - 1].variadic);
  uint32_t successors = 0;
  EACH (ref, subject->op->refs, subject->op->ref_count)
    successors += ref->kind == NAME_BLOCK;
  check_part_count(subject, "successor", successors, info->successor_count,
                   info->successor_count && info->successors[info->successor_count - 1].variadic);
}

// Custom syntax may give an empty region its block.
static bool may_gain_block(const OpCheck *subject) {
  return subject->op->code == MLIR_FORM_CUSTOM &&
         (subject->info->traits & TRAIT_SINGLE_BLOCK || op_info_has_cpp_syntax(subject->info));
}

// A terminator that the syntax adds has no operands.
static bool needs_written_terminator(const OpCheck *subject) {
  const OpInfo *terminator = registry_op(analysis_environment(check_analysis(subject->checker)),
                                         subject->info->terminator);
  if (!terminator)
    return false;
  if (terminator->traits & TRAIT_YIELD || str_is(terminator->name, "scf.reduce"))
    return mlir_results(subject->op).count;
  // MLIR asks a named sequence for its terminator, and so that is where tests announce the error.
  return (terminator->operand_count && terminator->operands->arity == ARITY_ONE) ||
         op_is(subject->op, "transform.named_sequence");
}

static void check_implicit_terminator(OpCheck *subject, const Region *region) {
  const Op *last = region_is_empty(region) ? NULL : block_last(region, 0);
  if (last && region->block_count == 1 &&
      !(region->flags & (REGION_TERMINATED | REGION_UNCLOSED)) &&
      !(last->flags & (OP_TERMINATOR | OP_UNKNOWN | OP_BROKEN)) &&
      !op_is(subject->op, "vector.mask") && needs_written_terminator(subject) &&
      report(subject, DIAG_MISSING_TERMINATOR, subject->op->name,
             "a block of this %s must end with a %s", subject->info->name.data,
             subject->info->terminator.data))
    check_relate(subject->checker, last, last->name, "the block ends here");
}

// Naming the arguments of a region makes its entry block, if the region is written at all.
static void check_entry_block(OpCheck *subject, const Region *region) {
  if (region->flags & REGION_TERMINATED && !(region->flags & REGION_DAMAGED) &&
      region_is_empty(region) && region->span.start &&
      op_byte(subject->op, region->span.start - 1) == '{')
    report(subject, DIAG_MISSING_TERMINATOR, subject->op->name,
           "the body of %s is empty, but must end with a terminator", subject->info->name.data);
}

void check_regions(OpCheck *subject) {
  const Op *op = subject->op;
  if (op->code == MLIR_FORM_GENERIC)
    check_generic_counts(subject);
  for (uint32_t i = 0; i < op->region_count; i++) {
    const RegionInfo *declared = region_info(subject->info, i);
    const Region *region = &op->regions[i];
    uint32_t argument_count = 0;
    block_arguments(region, 0, &argument_count);
    if (declared && declared->least_blocks && region_is_empty(region) && !may_gain_block(subject))
      REJECT(subject, "the region `%.*s` of %s must not be empty", STR_ARG(declared->name),
             subject->info->name.data);
    if (subject->info->traits & TRAIT_NO_REGION_ARGUMENTS && argument_count)
      expect_arguments(subject, i, (Types){0});
    if (argument_count)
      check_entry_block(subject, region);
    if (subject->info->implicit_terminator)
      check_implicit_terminator(subject, region);
  }
}
