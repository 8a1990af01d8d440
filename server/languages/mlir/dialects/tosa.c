// The `tosa` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

// An entry of a dictionary, where the case of an enumeration may stand bare.
static void read_entry(Parser *p) {
  Str key = read_key(p);
  const char *name = arena_string(p->scratch, key);
  const AttrInfo *declared = declared_attribute(p, key);
  if (!take_token(p, '='))
    op_set_unit(p, name);
  else if (declared && declared->enumeration && (at(p, TOKEN_WORD) || at(p, TOKEN_STRING)))
    op_set_attribute(p, name, read_bare_case(p, declared));
  else
    op_set_attribute(p, name, parse_attribute(p));
}

static void read_with_bare_cases(Parser *p) {
  Operands operands = op_operands(p, ALL_GROUPS);
  for (bool more = at_dictionary(p) && open_braces(p); more; more = list_next(p, '}'))
    read_entry(p);
  read_operation_type(p, operands);
  expect_required_attributes(p);
}

// `%c (%a = %x) : tensor<i1> (types) -> types`, or `%c : tensor<i1> -> types`. The branches declare
// their own arguments.
static void read_conditional(Parser *p) {
  Operands condition = read_operand(p, "condition");
  bool has_inputs = at(p, '(');
  uint32_t first = 0;
  Operands inputs =
      has_inputs ? op_assignments(p, op_group(p, "input_list"), &first) : (Operands){0};
  op_drop_arguments(p, first);
  // Earlier releases did not state the type of the condition.
  if (has_inputs || !at(p, TOKEN_ARROW))
    op_set_type(p, condition, read_colon_type(p));
  const Term *type = has_inputs ? parse_function_type(p) : NULL;
  op_set_types(p, inputs, mlir_inputs(type));
  op_set_results(p, ALL_GROUPS, has_inputs ? mlir_outputs(type) : read_arrow_types(p));
  read_branches(p);
}

// `$shape, $element, $value`, written as `: type` or as `= value : type`.
static void read_variable(Parser *p, const FormatElement *directive) {
  const FormatElement *arguments = directive->children;
  const Term *type = NULL;
  if (take_token(p, '=')) {
    const Term *value = parse_attribute(p);
    format_set_attribute(p, &arguments[2], value);
    type = type_of_attribute(p, value);
  } else {
    type = read_colon_type(p);
  }
  format_set_attribute(p, &arguments[0], NULL);
  format_set_attribute(p, &arguments[1], element_or_self(p, type));
}

static void check_constant(OpCheck *check) {
  const Term *values = mlir_attribute_type(attribute_named(check, "values"));
  const Term *type = result_type(check, 0);
  if (!term_is(mlir_element(type), MLIR_DIALECT_TYPE))
    expect_type(check, check->op->name, "the element type of the values", mlir_element(values),
                mlir_element(type));
}

static void check_concat(OpCheck *check) {
  check_concatenation(check, "axis");
}

static void check_transpose(OpCheck *check) {
  const Term *order = attribute_of_kind(check, "perms", MLIR_DENSE_ARRAY);
  if (order)
    expect_transposed(check, operand_type(check, 0), result_type(check, 0), order);
}

static void check_reduction(OpCheck *check) {
  const Term *input = operand_type(check, 0);
  const Term *result = result_type(check, 0);
  int axis = expect_dimension(check, "axis", input);
  if (axis < 0 || mlir_rank(result) < 0)
    return;
  bool fits = mlir_rank(result) == mlir_rank(input);
  for (int i = 0; fits && i < mlir_rank(input); i++)
    fits = !sizes_conflict(result->numbers[i], i == axis ? 1 : input->numbers[i]);
  if (!fits)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, mlir_result_span(check->op, 0),
                    "the result must be like %s with size 1 in dimension %d, but is %s",
                    op_check_show(check, input), axis, op_check_show(check, result));
}

// Images have the dimensions batch, height, width and channels. `kernel` is the height and the
// width of the window, and `dilations` may be NULL.
static void check_window(OpCheck *check, const int64_t *kernel, const Term *dilations) {
  const Term *input = operand_type(check, 0);
  const Term *strides = attribute_of_kind(check, "stride", MLIR_DENSE_ARRAY);
  const Term *padding = attribute_of_kind(check, "pad", MLIR_DENSE_ARRAY);
  if (mlir_rank(input) != 4 || !strides || strides->number_count != 2 || !padding ||
      padding->number_count != 4)
    return;
  int64_t sizes[] = {MLIR_DYNAMIC, MLIR_DYNAMIC, MLIR_DYNAMIC, MLIR_DYNAMIC};
  for (size_t axis = 0; axis < 2; axis++) {
    int64_t stride = strides->numbers[axis];
    int64_t padded = size_sum(input->numbers[1 + axis],
                              size_sum(padding->numbers[2 * axis], padding->numbers[2 * axis + 1]));
    int64_t reach =
        size_product(size_sum(kernel[axis], -1), dilations ? dilations->numbers[axis] : 1);
    int64_t room = size_sum(size_sum(padded, -1), size_product(reach, -1));
    if (stride < 1)
      REJECT(check, "a stride must be positive, but is %lld", (long long)stride);
    else if (room != MLIR_DYNAMIC && room % stride == 0)
      sizes[1 + axis] = room / stride + 1;
  }
  expect_shape(check, "the result", result_type(check, 0), sizes, COUNT_OF(sizes));
}

static void check_pooling(OpCheck *check) {
  const Term *kernel = attribute_of_kind(check, "kernel", MLIR_DENSE_ARRAY);
  if (kernel && kernel->number_count == 2)
    check_window(check, kernel->numbers, NULL);
}

// The weights have the dimensions output channels, height, width and input channels.
static void check_convolution(OpCheck *check) {
  const Term *weights = type_named(check, "weight");
  const Term *dilations = attribute_of_kind(check, "dilation", MLIR_DENSE_ARRAY);
  if (mlir_rank(weights) == 4 && dilations && dilations->number_count == 2)
    check_window(check, weights->numbers + 1, dilations);
}

static void check_new_shape(OpCheck *check) {
  check_reshape(check);
  const Def *def = ref_target(operands_named(check, "shape").items);
  const Term *values = def && op_is(def->op, "tosa.const_shape")
                           ? resolved(check, mlir_attribute(def->op, "values"))
                           : NULL;
  if (!term_is(values, MLIR_DENSE) ||
      values->number_count != mlir_element_count(term_child(values, 0)))
    return;
  int64_t *sizes = numbers_new(check, values->number_count);
  for (uint32_t i = 0; i < values->number_count; i++)
    sizes[i] = values->numbers[i] < 0 ? MLIR_DYNAMIC : values->numbers[i];
  expect_shape(check, "as the new shape says, the result", result_type(check, 0), sizes,
               values->number_count);
}

static void check_axis(OpCheck *check) {
  expect_dimension(check, "axis", operand_type(check, 0));
}

static const OpHooks OPS[] = {
    {"tosa.*", .read = read_with_bare_cases},
    {"tosa.cond_if", .read = read_conditional},
    {"tosa.while_loop", .read = read_while_loop},
    {"tosa.const", .check = check_constant},
    {"tosa.reshape", .check = check_new_shape},
    {"tosa.concat", .check = check_concat},
    {"tosa.transpose", .check = check_transpose},
    {"tosa.reduce_all tosa.reduce_any tosa.reduce_max tosa.reduce_min tosa.reduce_product "
     "tosa.reduce_sum",
     .check = check_reduction},
    {"tosa.avg_pool2d tosa.max_pool2d", .check = check_pooling},
    {"tosa.conv2d", .check = check_convolution},
    {"tosa.argmax tosa.reverse", .check = check_axis},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"VariableOpTypeOrInitialValue", 3, read_variable},
    {0},
};

const DialectHooks TOSA_HOOKS = {"tosa", OPS, DIRECTIVES};
