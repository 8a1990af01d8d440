#include "base/vec.h"
#include "languages/mlir/registry/dialect_file.h"
#include "languages/mlir/registry/expression.h"
#include "languages/mlir/terms/parser.h"
#include "languages/mlir/terms/terms.h"
#include "support/expect.h"

static void test_every_built_in_dialect_loads(void) {
  uint32_t op_count = 0;
  for (uint32_t i = 0; i < registry_dialect_count(NULL); i++) {
    const DialectInfo *dialect = registry_dialect(NULL, registry_dialect_name(NULL, i));
    EXPECT(dialect->built_in);
    EACH (op, dialect->ops, dialect->op_count) {
      EXPECT_MESSAGE(registry_op(NULL, op->name) == op, "%s is found", op->name.data);
      EXPECT_MESSAGE(!op->documentation.summary && !op->documentation.description,
                     "%s has no prose", op->name.data);
    }
    op_count += dialect->op_count;
  }
  EXPECT(op_count > 2600);
  EXPECT(!registry_op(NULL, STR("arith.nothing")));
  EXPECT(!registry_op(NULL, STR("arith")));
  const OpInfo *nearest =
      dialect_nearest_op(registry_dialect(NULL, STR("arith")), STR("arith.cnstant"));
  EXPECT(nearest && str_is(nearest->name, "arith.constant"));
}

static void test_format_and_rules(TermPool *pool) {
  const OpInfo *compare = registry_op(NULL, STR("arith.cmpi"));
  const FormatElement *elements = compare->format->children;
  EXPECT(compare->format->child_count == 8);
  EXPECT(elements[0].kind == FORMAT_VARIABLE && elements[0].part.kind == PART_ATTRIBUTE);
  EXPECT(elements[7].kind == FORMAT_TYPE && elements[7].children->part.kind == PART_OPERAND);
  EXPECT(enum_case_named(compare->attributes->enumeration, STR("slt"))->value == 2);
  const Term *vector = mlir_type_from_text(pool, STR("vector<4xi32>"));
  EXPECT(term_equal(registry_transform(pool, compare->rules->transform, vector),
                    mlir_type_from_text(pool, STR("vector<4xi1>"))));
  const Term *alias = term_alias(pool, 1, STR("!a"));
  EXPECT(registry_made(registry_transform(pool, compare->rules->transform, alias)));
}

static void test_constraints(TermPool *pool) {
  static const struct {
    const char *constraint, *allowed, *rejected, *words;
  } CASES[] = {
      {"signless | index", "index", "si8", "a signless integer or index"},
      {"vector & rank(1) & of(f16 | f32)", "vector<2xf32>", "vector<2xi1>",
       "a vector of rank 1 of (f16 or f32)"},
      {"vector & count(2, 8..)", "vector<3x3xi1>", "vector<4xi1>",
       "a vector of length 2 or 8 or more"},
      {"!llvm.ptr & space(3)", "!llvm.ptr<3>", "!llvm.ptr", "!llvm.ptr in address space 3"},
      {"float", "!other.float", "!llvm.ptr", "a float"},
      {"float", "!llvm.ppc_fp128", "!async.token", "a float"},
      {"llvm_float", "f80", "f8E5M2", "an LLVM float"},
      {"op_handle", "!other.handle", "!transform.any_value", "a handle to operations"},
      {"quantized & width(8)", "!quant.uniform<u8:f32, 2.0>", "!quant.uniform<i16:f32, 2.0>",
       "a quantized type of width 8"},
      {"tensor & sizes(1..)", "tensor<?x1xi8>", "tensor<?x0xi8>",
       "a tensor with sizes of 1 or more"},
      {"not(float)", "!other.float", "bf16", "not a float"},
  };
  EACH (one, CASES, COUNT_OF(CASES)) {
    Buffer text = {0};
    const Expr *expr = expr_parse(pool, str_of(one->constraint), SORT_CONSTRAINT, NULL, &text);
    EXPECT(!expr_rejects(expr, mlir_type_from_text(pool, str_of(one->allowed))));
    EXPECT(expr_rejects(expr, mlir_type_from_text(pool, str_of(one->rejected))));
    EXPECT(!expr_rejects(expr, NULL));
    expr_describe(expr, &text);
    EXPECT_MESSAGE(str_is(buffer_str(&text), one->words), "%s", text.data);
    buffer_free(&text);
  }
}

static void expect_problem(const char *text, const char *words) {
  DialectFile file = {0};
  Buffer problem = {0};
  EXPECT(!dialect_file_read(&file, str_of(text), &problem) && !file.count);
  EXPECT_MESSAGE(str_find(buffer_str(&problem), str_of(words)) != STR_NOT_FOUND, "%s: %s", text,
                 buffer_str(&problem).data);
  buffer_free(&problem);
}

#define OPERATIONS(json) "{\"version\":1,\"dialects\":[{\"name\":\"d\",\"operations\":[" json "]}]}"
#define OPERATION(json) OPERATIONS("{\"name\":\"o\"," json "}")

static void test_malformed_files(void) {
  expect_problem("", "line 1: not valid JSON");
  expect_problem("{\n\"version\":1}\nx", "not valid JSON");
  expect_problem("[]", "no \"version\"");
  expect_problem("{\"version\":3}", "version 3");
  expect_problem(OPERATIONS("1"), "d: an operation needs a \"name\"");
  expect_problem(OPERATIONS("{\"name\":\"o\"},{\"name\":\"o\"}"), "d.o: it is described twice");
  expect_problem(OPERATION("\"operand\":[]"), "d.o: unknown key \"operand\"");
  expect_problem(OPERATION("\"operands\":{}"), "\"operands\" must be an array");
  expect_problem(OPERATION("\"operands\":[{\"constraint\":\"of(\"}]"), "expected a condition");
  expect_problem(OPERATION("\"results\":[{\"type\":\"i\"}]"), "\"i\" is not a type");
  expect_problem(OPERATION("\"attributes\":[{\"name\":\"a\",\"syntax\":\"enum\"}]"), "\"enum\"");
  expect_problem(OPERATION("\"traits\":[\"fast\"]"), "unknown trait \"fast\"");
  expect_problem(OPERATION("\"same_types\":[[\"a\"]]"), "no operand, result or attribute \"a\"");
  expect_problem(OPERATION("\"format\":\"$a\""), "a name that the operation declares");
  expect_problem(OPERATION("\"format\":\"(`a`\""), "expected `)` at the end");
}

int main(void) {
  TermPool pool = {0};
  test_every_built_in_dialect_loads();
  test_format_and_rules(&pool);
  test_constraints(&pool);
  test_malformed_files();
  term_pool_free(&pool);
  return test_result();
}
