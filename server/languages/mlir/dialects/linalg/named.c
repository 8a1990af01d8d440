// The named operations, whose maps and bodies follow from their names.
#include "base/words.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/linalg/rules.h"

void linalg_check_destinations(OpCheck *check, MlirOperands outputs) {
  Types results = types_of_results(check, check->op);
  uint32_t tensors = 0;
  EACH (output, outputs.items, outputs.count) {
    const Term *type = type_of(check, output);
    if (!mlir_is_tensor(type) && !mlir_is_memref(type))
      return;
    if (mlir_is_tensor(type) && tensors++ < results.count)
      expect_type(check, mlir_result_span(check->op, tensors - 1), "like its output, the result",
                  results.items[tensors - 1], type);
  }
  if (tensors != results.count)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "there must be %u result%s, one for each tensor in `outs`, but there %s %u",
                    COUNTED(tensors), results.count == 1 ? "is" : "are", results.count);
}

// `input_count` may be -1 for any. Returns whether the counts are right.
static bool check_operand_counts(OpCheck *check, int input_count) {
  uint32_t inputs = operands_named(check, "inputs").count;
  MlirOperands outputs = operands_named(check, "outputs");
  if (outputs.count != 1)
    op_check_report(check, DIAG_ARITY, check->op->name, "%s needs 1 operand in `outs`, but has %u",
                    check->info->name.data, outputs.count);
  if (input_count >= 0 && inputs != (uint32_t)input_count)
    op_check_report(check, DIAG_ARITY, check->op->name,
                    "%s needs %u operand%s in `ins`, but has %u", check->info->name.data,
                    COUNTED(input_count), inputs);
  return !check->failed;
}

// Element `axis` of the `strides` or the `dilations`, or NULL if it is not known.
static const Term *window_step(OpCheck *check, const char *name, uint32_t axis) {
  int64_t step = 1;
  if (mlir_has_attribute(check->op, name)) {
    const Term *steps = attribute_of_kind(check, name, MLIR_DENSE);
    uint32_t index = steps && steps->number_count > 1 ? axis : 0;
    if (!steps || index >= steps->number_count)
      return NULL;
    step = steps->numbers[index];
  }
  return mlir_numbers(check_terms(check->checker), MLIR_AFFINE_CONSTANT, &step, 1);
}

static const Term *loop_index(TermPool *pool, char letter) {
  return mlir_numbers(pool, MLIR_AFFINE_DIMENSION, &(int64_t){letter - 'a'}, 1);
}

static const Term *binary(TermPool *pool, char operation, const Term *left, const Term *right) {
  return term_make(pool, &(Term){.kind = MLIR_AFFINE_BINARY,
                                 .numbers = &(int64_t){operation},
                                 .number_count = 1,
                                 .children = (const Term *[]){left, right},
                                 .child_count = 2});
}

static const Term *window_index(OpCheck *check, char letter, uint32_t axis) {
  TermPool *pool = check_terms(check->checker);
  const char *loops = letter == 'D' ? "dx" : letter == 'H' ? "hy" : "wz";
  const Term *start =
      binary(pool, '*', loop_index(pool, loops[0]), window_step(check, "strides", axis));
  const Term *inside =
      binary(pool, '*', loop_index(pool, loops[1]), window_step(check, "dilations", axis));
  return binary(pool, '+', start, inside);
}

static const Term *map_of_letters(OpCheck *check, Str letters) {
  TermPool *pool = check_terms(check->checker);
  Types indices = types_new(check, letters.size);
  uint32_t axis = 0;
  EACH (letter, letters.data, letters.size) {
    if (*letter >= 'a')
      indices.items[indices.count++] = loop_index(pool, *letter);
    else if (*letter != '-')
      indices.items[indices.count++] = window_index(check, *letter, axis++);
  }
  return mlir_node(pool, MLIR_AFFINE_MAP, indices.items, indices.count);
}

static void check_against_maps(OpCheck *check, const Term *maps) {
  if (mlir_has_attribute(check->op, "indexing_maps"))
    maps = attribute_of_kind(check, "indexing_maps", MLIR_ARRAY);
  if (maps)
    expect_indexed(check, mlir_operands(check->op), maps, -1, false);
  linalg_check_destinations(check, operands_named(check, "outputs"));
}

static const Term *element_of(OpCheck *check, const Ref *operand) {
  const Term *type = type_of(check, operand);
  return term_is(type, MLIR_VECTOR) || term_is(type, MLIR_DIALECT_TYPE)
             ? NULL
             : mlir_element_or_self(type);
}

// The custom form makes a body that casts the inputs to the output's elements and computes in
// those. An `index` can only be cast to an integer.
static void check_computable(OpCheck *check) {
  if (check->op->code != MLIR_FORM_CUSTOM)
    return;
  MlirOperands operands = mlir_operands(check->op);
  const Ref *output = &operands.items[operands.count - 1];
  const Ref *culprit = NULL;
  if (term_is(element_of(check, output), MLIR_INDEX))
    culprit = output;
  else if (term_is(element_of(check, output), MLIR_FLOAT) &&
           term_is(element_of(check, operands.items), MLIR_INDEX))
    culprit = operands.items;
  if (culprit)
    op_check_report(check, DIAG_TYPE_CONSTRAINT, culprit->span,
                    "%s cannot compute with elements of type index", check->info->name.data);
}

void linalg_check_product(OpCheck *check) {
  enum { MOST_OPERANDS = 5 };
  const Term *maps[MOST_OPERANDS];
  uint32_t count = 0;
  for (const char *words = check->info->hooks.pattern; *words;)
    maps[count++] = map_of_letters(check, next_word(&words));
  if (!check_operand_counts(check, (int)count - 1))
    return;
  check_against_maps(check, mlir_node(check_terms(check->checker), MLIR_ARRAY, maps, count));
  check_computable(check);
}

// What an element should be, if it surely is not.
static const char *misfit(char letter, const Term *element) {
  bool is_number = mlir_bit_width(element) >= 0 || term_is(element, MLIR_INDEX);
  if (!is_number || letter == '?')
    return NULL;
  if (letter == 'f' && element->kind != MLIR_FLOAT)
    return "floats";
  if (letter == 'i' && element->kind != MLIR_INTEGER)
    return "integers";
  if (letter == 'b' && !mlir_is_signless(element, 1))
    return "i1";
  if (letter == 'a' && mlir_is_signless(element, 1))
    return "numbers of more than one bit";
  return element->kind == MLIR_INDEX ? "integers or floats" : NULL;
}

static void check_pointwise_elements(OpCheck *check, const char *letters) {
  MlirOperands operands = mlir_operands(check->op);
  const Term *output = element_of(check, &operands.items[operands.count - 1]);
  for (uint32_t i = 0; letters[i]; i++) {
    const Ref *input = &operands.items[i];
    const Term *element = element_of(check, input);
    const char *wanted = misfit(letters[i], element);
    if (wanted)
      op_check_report(check, DIAG_TYPE_CONSTRAINT, input->span, "%s takes %s here, not %s",
                      check->info->name.data, wanted, op_check_show(check, element));
    else if (letters[i] != '?' && letters[i] != 'b')
      expect_type(check, input->span, "like the output's, the element type", element, output);
  }
}

// Each operand is indexed by all loops, of which there is one for each dimension of the output.
static const Term *identity_maps(OpCheck *check) {
  MlirOperands operands = mlir_operands(check->op);
  int rank = mlir_rank(type_named(check, "outputs"));
  if (rank < 0)
    return NULL;
  TermPool *pool = check_terms(check->checker);
  Types indices = types_new(check, rank);
  for (int64_t loop = 0; loop < rank; loop++)
    indices.items[indices.count++] = mlir_numbers(pool, MLIR_AFFINE_DIMENSION, &loop, 1);
  Types maps = types_new(check, operands.count);
  EACH (operand, operands.items, operands.count) {
    bool is_broadcast = mlir_rank(type_of(check, operand)) <= 0;
    maps.items[maps.count++] =
        mlir_node(pool, MLIR_AFFINE_MAP, indices.items, is_broadcast ? 0 : indices.count);
  }
  return mlir_node(pool, MLIR_ARRAY, maps.items, maps.count);
}

void linalg_check_pointwise(OpCheck *check) {
  const char *letters = check->info->hooks.pattern;
  if (!check_operand_counts(check, (int)strlen(letters)))
    return;
  check_against_maps(check, identity_maps(check));
  // The generic form has a body of its own.
  if (check->op->code == MLIR_FORM_CUSTOM)
    check_pointwise_elements(check, letters);
}

void linalg_check_mapped(OpCheck *check) {
  if (check_operand_counts(check, -1))
    check_against_maps(check, identity_maps(check));
}

void linalg_check_fill(OpCheck *check) {
  if (!check_operand_counts(check, 1))
    return;
  linalg_check_destinations(check, operands_named(check, "outputs"));
  const Ref *operands = mlir_operands(check->op).items;
  expect_type(check, operands[0].span, "like the output's elements, the value",
              type_of(check, &operands[0]), element_of(check, &operands[1]));
}
