// The `func` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static void check_declaration(OpCheck *check) {
  const Op *op = check->op;
  const Def *symbol = op_def_of_kind(op, NAME_SYMBOL);
  const Op *next = op_next_significant(op);
  bool lacks_brace = next && next->flags & OP_HIDDEN;
  if (symbol && !(symbol->flags & (DEF_PRIVATE | DEF_NESTED)) && !lacks_brace &&
      (!op->region_count || region_is_empty(op->regions)))
    op_check_report(check, DIAG_OPERATION_RULE, symbol->span,
                    "a function with no body cannot be public; make it `private`");
}

static void check_function_constant(OpCheck *check) {
  check_result_against(check, target_of_kind(check, "value", "func.func"), "function_type");
}

static const OpHooks OPS[] = {
    {"func.func", .read = op_function, .check = check_declaration,
     .snippet = "@${1:name}(${2}) {\n\t$3\n\treturn\n}"},
    {"func.call", .check = check_call},
    {"func.constant", .check = check_function_constant},
    {0},
};

const DialectHooks FUNC_HOOKS = {"func", OPS, NULL};
