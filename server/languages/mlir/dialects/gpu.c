// The `gpu` dialect.
#include "analysis/names.h"
#include "ir/walk.h"
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

// `async [%a, %b]`, of which either may be left out. Returns whether there is a token.
static bool read_dependencies(Parser *p, Group group) {
  Span word = token_span(p);
  bool is_async = take_word(p, "async");
  if (is_async && !op_named_results(p))
    fail_at(p, word, "the token of an `async` operation needs a name");
  if (at(p, '['))
    op_operands_in(p, group, '[', ']');
  return is_async;
}

static const Term *token_types(Parser *p, bool is_async) {
  const Term *token = mlir_leaf(p->pool, MLIR_DIALECT_TYPE, STR("gpu.async.token"));
  return term_list(p->pool, &token, is_async);
}

static void read_async_dependencies(Parser *p, const FormatElement *directive) {
  bool is_async = read_dependencies(p, format_group(p, &directive->children[1]));
  format_set_types(p, &directive->children[0], token_types(p, is_async));
}

// `workgroup(%a : type) private(%b : type)`, which are further arguments of the body.
static void read_attributions(Parser *p) {
  uint32_t shared = take_word(p, "workgroup") ? read_typed_arguments(p) : 0;
  op_set_attribute(p, "workgroup_attributions", i64_attribute(p, shared));
  if (take_word(p, "private"))
    read_typed_arguments(p);
}

static void read_function(Parser *p) {
  op_visibility(p);
  op_symbol_name(p);
  op_set_attribute(p, "function_type", op_signature(p, NULL));
  read_attributions(p);
  take_flag(p, "kernel", "gpu.kernel");
  op_attr_dict_with_keyword(p);
  op_region_body(p, 0);
}

// `(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)`. The group of the first size is `first`.
static void read_launch_level(Parser *p, const char *first) {
  enum { AXES = 3 };
  const Term *index = mlir_index_type(p->pool);
  Group group = op_group(p, first);
  uint32_t start = token_span(p).start;
  expect_amount(p, start, read_arguments(p, index), AXES, "name");
  expect_word(p, "in");
  for (int axis = 0; axis < AXES; axis++) {
    expect_token(p, axis ? ',' : '(');
    op_argument(p, index);
    expect_token(p, '=');
    op_operand(p, group + axis);
  }
  expect_token(p, ')');
}

static void read_launch(Parser *p) {
  op_set_results(p, 0, token_types(p, read_dependencies(p, op_group(p, "asyncDependencies"))));
  if (take_word(p, "clusters"))
    read_launch_level(p, "clusterSizeX");
  expect_word(p, "blocks");
  read_launch_level(p, "gridSizeX");
  expect_word(p, "threads");
  read_launch_level(p, "blockSizeX");
  if (take_word(p, "dynamic_shared_memory_size"))
    read_operand(p, "dynamicSharedMemorySize");
  read_attribute_clause(p, "module", "module");
  read_attribute_clause(p, "function", "function");
  take_flag(p, "cooperative", "cooperative");
  read_attributions(p);
  op_region_body(p, 0);
  op_attr_dict(p);
}

static void read_warp(Parser *p) {
  read_operand_in_parentheses(p, "laneid");
  expect_token(p, '[');
  op_set_attribute(p, "warp_size", i64_attribute(p, parse_integer(p)));
  expect_token(p, ']');
  if (take_word(p, "args"))
    read_typed_operands_in_parentheses(p, op_group(p, "args"));
  read_region_with_results(p);
}

static void read_reduction_kind(Parser *p, const FormatElement *directive) {
  if (at(p, TOKEN_WORD))
    format_read_case(p, &directive->children[0]);
}

static void read_offloading_handler(Parser *p, const FormatElement *directive) {
  if (!take_token(p, '<'))
    return;
  format_set_attribute(p, &directive->children[0], parse_attribute(p));
  expect_token(p, '>');
}

// `type($grid), ref($cluster), type($x), type($y), type($z)`, written as `: type` or not at all.
static void read_launch_size_type(Parser *p, const FormatElement *directive) {
  const Term *type = take_token(p, ':') ? parse_type(p) : mlir_index_type(p->pool);
  format_set_type(p, &directive->children[0], type);
  if (op_group_size(p, op_group(p, "clusterSizeX")))
    EACH (size, directive->children + 2, directive->child_count - 2)
      format_set_type(p, size, type);
}

static void read_kernel_operands(Parser *p, const FormatElement *directive) {
  if (take_word(p, "args"))
    for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))
      read_typed_operand(p, format_group(p, &directive->children[0]));
}

// What a binary holds cannot be seen, so only the kernel of a gpu.module must be there.
static void check_kernel_exists(OpCheck *check) {
  const Term *path = mlir_attribute(check->op, "kernel");
  const Ref *kernel = mlir_symbol_reference(check->op, path);
  if (!kernel || path->child_count != 1)
    return;
  const Ref *container = kernel - 1;
  const Def *target = ref_target(container);
  const Ref *needed = target && op_is(target->op, "gpu.module") ? kernel : container;
  if (!needed->binding && !ref_meaning(check->op, needed).excused)
    op_check_report(check, DIAG_UNDEFINED_SYMBOL, needed->span, "use of undefined symbol '%s'",
                    check_text(check->checker, check->op, needed->span));
}

// Kernels are looked up only in a module that is marked as their container.
static void check_launch(OpCheck *check) {
  const Op *module = check->op;
  while (module && !op_is(module, "builtin.module"))
    module = op_parent(module);
  if (!module || !mlir_is_exact(module))
    return;
  if (!mlir_has_attribute(module, "gpu.container_module")) {
    REJECT(check, "the module around gpu.launch_func needs the attribute `gpu.container_module`");
    return;
  }
  if (op_parent(check->op) == module || op_parent(op_parent(check->op)) != module)
    return;
  check_kernel_exists(check);
  Span span;
  const Op *kernel = symbol_target(check, "kernel", &span);
  const Term *inputs = op_is(kernel, "gpu.func") ? mlir_inputs(signature_of(check, kernel)) : NULL;
  if (inputs && expect_operands(check, DIAG_CALL_SIGNATURE, operands_named(check, "kernelOperands"),
                                types_of_list(inputs), "the kernel takes"))
    relate_to(check, kernel, "the kernel");
}

// Whether the lanes of a warp surely do not make up `whole` when each has `part`.
static bool distribution_fails(const Term *whole, const Term *part, int64_t lanes) {
  if (!term_differs(whole, part))
    return false;
  if (whole->kind != MLIR_VECTOR || part->kind != MLIR_VECTOR ||
      whole->number_count != part->number_count ||
      term_differs(mlir_element(whole), mlir_element(part)))
    return true;
  int64_t parts = 1;
  for (uint32_t i = 0; i < whole->number_count; i++) {
    if (part->numbers[i] <= 0 || whole->numbers[i] % part->numbers[i])
      return true;
    parts = size_product(parts, whole->numbers[i] / part->numbers[i]);
  }
  return parts != lanes;
}

static void expect_distributed(OpCheck *check, const Op *warp, Types wholes, Types parts) {
  int64_t lanes;
  if (!mlir_integer_value(resolved(check, mlir_attribute(warp, "warp_size")), &lanes))
    return;
  for (uint32_t i = 0; i < wholes.count && i < parts.count; i++)
    if (distribution_fails(wholes.items[i], parts.items[i], lanes))
      REJECT_TYPES(check, "%s cannot be spread over %lld lanes as %s",
                   op_check_show(check, wholes.items[i]), (long long)lanes,
                   op_check_show(check, parts.items[i]));
}

static void check_warp_yield(OpCheck *check) {
  const Op *warp = exact_parent(check);
  if (!op_is(warp, "gpu.warp_execute_on_lane_0"))
    return;
  Types values = types_of(check, mlir_operands(check->op));
  Types results = types_of_results(check, warp);
  if (values.count != results.count)
    op_check_report(check, DIAG_RETURN_MISMATCH, check->op->name,
                    "the operation around it gives %u value%s, but %u %s given",
                    COUNTED(results.count), values.count, values.count == 1 ? "is" : "are");
  expect_distributed(check, warp, values, results);
}

static void check_warp(OpCheck *check) {
  const Op *op = check->op;
  const Op *last = op->region_count ? block_last(op->regions, 0) : NULL;
  if (last && mlir_results(op).count && !(last->flags & (OP_TERMINATOR | OP_UNKNOWN | OP_BROKEN)))
    op_check_report(check, DIAG_MISSING_TERMINATOR, op->name,
                    "the block must end with a gpu.yield of its values");
  expect_arguments(check, 0,
                   (Types){types_new(check, operands_named(check, "args").count).items,
                           operands_named(check, "args").count});
  if (last)
    expect_distributed(check, op, types_of_arguments(check, op->regions),
                       types_of(check, operands_named(check, "args")));
}

static const OpHooks OPS[] = {
    {"gpu.func", .read = read_function, .quirks = QUIRK_OWN_ARGUMENTS},
    {"gpu.launch", .read = read_launch},
    {"gpu.launch_func", .check = check_launch},
    {"gpu.alloc", .check = check_allocation},
    {"gpu.warp_execute_on_lane_0", .read = read_warp, .check = check_warp},
    {"gpu.yield", .check = check_warp_yield},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"AsyncDependencies", 2, read_async_dependencies},
    {"AllReduceOperation", 1, read_reduction_kind},
    {"OffloadingHandler", 1, read_offloading_handler},
    {"LaunchDimType", 5, read_launch_size_type},
    {"LaunchFuncOperands", 2, read_kernel_operands},
    {0},
};

const DialectHooks GPU_HOOKS = {"gpu", OPS, DIRECTIVES};
