// The `ml_program` dialect.
#include "languages/mlir/dialects/common/readers.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"

static void read_visibility(Parser *p, const FormatElement *directive) {
  (void)directive;
  if (!at_one_of(p, "public private nested"))
    fail_expected(p, "`public`, `private` or `nested`");
  op_visibility(p);
}

// `$type, $value`, written as `(value) : type` or `: type`.
static void read_initial_value(Parser *p, const FormatElement *directive) {
  if (take_token(p, '(')) {
    format_set_attribute(p, &directive->children[1], parse_attribute(p));
    expect_token(p, ')');
  }
  format_set_attribute(p, &directive->children[0], read_colon_type(p));
}

// `$consumed, type($produced)`, written as `ordering(%a, %b -> type)`, with `()` for no values.
static void read_ordering(Parser *p, const FormatElement *directive) {
  expect_word(p, "ordering");
  expect_token(p, '(');
  if (take_token(p, '('))
    expect_token(p, ')');
  else
    op_operands(p, format_group(p, &directive->children[0]));
  expect_token(p, TOKEN_ARROW);
  format_set_type(p, &directive->children[1], parse_type(p));
  expect_token(p, ')');
}

static void check_global_load(OpCheck *check) {
  check_result_against(check, target_of_kind(check, "global", "ml_program.global"), "type");
}

static const OpHooks OPS[] = {
    {"ml_program.func ml_program.subgraph", .read = op_function},
    {"ml_program.global_load ml_program.global_load_const", .check = check_global_load},
    {0},
};

static const Directive DIRECTIVES[] = {
    {"SymbolVisibility", 1, read_visibility},
    {"TokenOrdering", 2, read_ordering},
    {"TypedInitialValue", 2, read_initial_value},
    {0},
};

const DialectHooks ML_PROGRAM_HOOKS = {"ml_program", OPS, DIRECTIVES};
