// The `bufferization` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static void read_alloc_tensor(Parser *p) {
  op_operands_in(p, op_group(p, "dynamic_sizes"), '(', ')');
  Operands copy = take_word(p, "copy") ? read_operand_in_parentheses(p, "copy") : (Operands){0};
  if (take_word(p, "size_hint")) {
    expect_token(p, '=');
    read_operand(p, "size_hint");
  }
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, copy, type);
  op_set_result(p, 0, type);
}

static void check_tensor_allocation(OpCheck *check) {
  if (!operands_named(check, "copy").count)
    expect_dynamic_sizes(check, "dynamic_sizes");
  expect_type(check, check->op->name, "the type of the copied tensor", type_named(check, "copy"),
              result_type(check, 0));
}

static const OpHooks OPS[] = {
    {"bufferization.alloc_tensor", .read = read_alloc_tensor, .check = check_tensor_allocation},
    {0},
};

const DialectHooks BUFFERIZATION_HOOKS = {"bufferization", OPS, NULL};
