// The `smt` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/spelled.h"
#include "languages/mlir/dialects/dialects.h"

static void read_comparison(Parser *p) {
  Operands operands = op_operands(p, 0);
  op_attr_dict(p);
  op_set_type(p, operands, read_colon_type(p));
}

// It may have any number of digits.
static void read_integer_constant(Parser *p) {
  take_token(p, '-');
  expect_token(p, TOKEN_INTEGER);
  op_set_attribute(p, "value", NULL);
  op_attr_dict(p);
}

// [`!smt.bv<width>`, how many times]
static const Term *repeated_bits(TermPool *pool, const Term *const *parts) {
  Str digits = parameter_text(parts[0], "smt.bv");
  uint64_t width = 0;
  if (!digits.size || !is_digit(digits.data[0]) || !integer_magnitude(digits, &width) ||
      __builtin_mul_overflow(width, parts[1]->numbers[0], &width))
    return NULL;
  return spelled_type(pool, "!smt.bv<%llu>", (unsigned long long)width);
}

static void read_repeat(Parser *p) {
  const Term *times = i64_attribute(p, parse_integer(p));
  expect_word(p, "times");
  Operands input = op_operand(p, 0);
  op_attr_dict(p);
  const Term *type = read_colon_type(p);
  op_set_type(p, input, type);
  op_imply_result(p, derive_with(p, repeated_bits, (const Term *[]){type, times}, 2));
}

static const OpHooks OPS[] = {
    {"smt.bv.repeat", .read = read_repeat},
    {"smt.distinct smt.eq", .read = read_comparison},
    {"smt.int.constant", .read = read_integer_constant},
    {0},
};

const DialectHooks SMT_HOOKS = {"smt", OPS, NULL};
