// The `shape` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/dialects.h"

static void read_assuming(Parser *p) {
  read_operand(p, "witness");
  read_region_with_results(p);
}

static void read_constant_shape(Parser *p) {
  op_attr_dict(p);
  parse_attribute(p);
  op_set_attribute(p, "shape", NULL);
  op_set_result(p, 0, read_colon_type(p));
}

static void read_function_library(Parser *p) {
  op_symbol_name(p);
  op_attr_dict_with_keyword(p);
  op_region_body(p, 0);
  expect_word(p, "mapping");
  op_declared_attribute(p, "mapping");
}

static void read_reduce(Parser *p) {
  expect_token(p, '(');
  Operands shape = read_operand(p, "shape");
  Operands initial = take_token(p, ',') ? op_operands(p, op_group(p, "initVals")) : (Operands){0};
  expect_token(p, ')');
  op_set_type(p, shape, read_colon_type(p));
  const Term *types = read_arrow_types(p);
  op_set_types(p, initial, types);
  op_set_results(p, ALL_GROUPS, types);
  op_region_body(p, 0);
  op_attr_dict(p);
}

static const OpHooks OPS[] = {
    {"shape.func", .read = op_function},
    {"shape.assuming", .read = read_assuming},
    {"shape.const_shape", .read = read_constant_shape},
    {"shape.function_library", .read = read_function_library},
    {"shape.reduce", .read = read_reduce},
    {0},
};

const DialectHooks SHAPE_HOOKS = {"shape", OPS, NULL};
