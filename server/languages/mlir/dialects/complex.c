// The `complex` dialect.
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static void check_constant(OpCheck *check) {
  const Term *parts = attribute_of_kind(check, "value", MLIR_ARRAY);
  if (!parts)
    return;
  if (parts->child_count != 2)
    REJECT(check, "a complex constant has 2 parts, but this has %u", parts->child_count);
  EACH (part, parts->children, parts->child_count)
    expect_type(check, check->op->name, "the type of each part", mlir_attribute_type(*part),
                mlir_element(result_type(check, 0)));
}

static const OpHooks OPS[] = {
    {"complex.constant", .check = check_constant},
    {0},
};

const DialectHooks COMPLEX_HOOKS = {"complex", OPS, NULL};
