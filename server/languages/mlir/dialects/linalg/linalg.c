// The `linalg` dialect.
#include "ir/walk.h"
#include "languages/mlir/dialects/common/rules.h"
#include "languages/mlir/dialects/dialects.h"
#include "languages/mlir/dialects/linalg/readers.h"
#include "languages/mlir/dialects/linalg/rules.h"

static const Term *element_in_body(const Term *type) {
  return mlir_is_tensor(type) || mlir_is_memref(type) ? mlir_element(type)
         : term_is(type, MLIR_DIALECT_TYPE)           ? NULL
                                                      : type;
}

static void check_body(OpCheck *check) {
  Types arguments = types_of(check, mlir_operands(check->op));
  EACH (type, arguments.items, arguments.count)
    *type = element_in_body(*type);
  expect_arguments(check, 0, arguments);
}

static void check_generic(OpCheck *check) {
  const Term *maps = attribute_of_kind(check, "indexing_maps", MLIR_ARRAY);
  int64_t loop_count = check_iterators(check);
  if (maps)
    expect_indexed(check, mlir_operands(check->op), maps, loop_count, false);
  linalg_check_destinations(check, operands_named(check, "outputs"));
  check_body(check);
}

static void check_transpose(OpCheck *check) {
  const Term *order = attribute_of_kind(check, "permutation", MLIR_DENSE_ARRAY);
  expect_same_element(check, operand_type(check, 0), operand_type(check, 1));
  if (order)
    expect_transposed(check, operand_type(check, 0), operand_type(check, 1), order);
}

// `larger` has the listed dimensions beyond those of `smaller`, which `what` names.
static void check_added_dimensions(OpCheck *check, const char *what, const Term *smaller,
                                   const Term *larger) {
  const Term *added = attribute_of_kind(check, "dimensions", MLIR_DENSE_ARRAY);
  if (!added || mlir_rank(smaller) < 0 || mlir_rank(larger) < 0)
    return;
  if (smaller->number_count + added->number_count != larger->number_count ||
      !are_dimensions(added->numbers, added->number_count, larger->number_count)) {
    REJECT(check, "`dimensions` must list what %s has beyond %s", op_check_show(check, larger),
           op_check_show(check, smaller));
    return;
  }
  expect_shape(check, what, smaller, sizes_without(check, larger, added), smaller->number_count);
}

static void check_broadcast(OpCheck *check) {
  expect_same_element(check, operand_type(check, 0), operand_type(check, 1));
  check_added_dimensions(check, "the input", operand_type(check, 0), operand_type(check, 1));
}

static void expect_one_shape(OpCheck *check, MlirOperands operands) {
  EACH (operand, operands.items, operands.count) {
    const Term *first = type_of(check, operands.items);
    const Term *type = type_of(check, operand);
    if (shapes_conflict(first, type))
      op_check_report(check, DIAG_TYPE_CONSTRAINT, operand->span, "%s must have the shape of %s",
                      op_check_show(check, type), op_check_show(check, first));
  }
}

// A payload such as `{ arith.addf }` stands for the body.
static bool has_written_body(const OpCheck *check) {
  uint32_t count = 0;
  if (check->op->region_count)
    block_arguments(check->op->regions, 0, &count);
  return count || check->op->code == MLIR_FORM_GENERIC;
}

static void check_reduce(OpCheck *check) {
  expect_one_shape(check, operands_named(check, "inputs"));
  expect_one_shape(check, operands_named(check, "inits"));
  check_added_dimensions(check, "the output", type_named(check, "inits"),
                         type_named(check, "inputs"));
  if (has_written_body(check))
    check_body(check);
}

// Earlier releases gave the body no argument for the output, so only the inputs' are compared.
static void check_map(OpCheck *check) {
  expect_one_shape(check, mlir_operands(check->op));
  if (!check->op->region_count)
    return;
  MlirOperands inputs = operands_named(check, "inputs");
  Types arguments = types_of_arguments(check, check->op->regions);
  for (uint32_t i = 0; i < inputs.count && i < arguments.count; i++)
    expect_type(check, inputs.items[i].span, "like the body's argument, the element type",
                element_in_body(type_of(check, &inputs.items[i])), arguments.items[i]);
}

static void check_linalg_yield(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  const OpInfo *info = parent && mlir_is_exact(parent) ? parent->info : NULL;
  if (!info || info->dialect != check->info->dialect || info->operand_count != 2)
    return;
  MlirOperands outputs = mlir_operand_group(parent, 1);
  Types wanted = types_new(check, outputs.count);
  EACH (output, outputs.items, outputs.count)
    wanted.items[wanted.count++] = element_in_body(resolved(check, output->type));
  if (expect_operands(check, DIAG_RETURN_MISMATCH, mlir_operands(check->op), wanted,
                      "the outputs take"))
    check_relate(check->checker, parent, parent->name, "the operation around it");
}

static void check_index(OpCheck *check) {
  const Op *parent = op_parent(check->op);
  const Term *iterators = op_is(parent, "linalg.generic")
                              ? resolved(check, mlir_attribute(parent, "iterator_types"))
                              : NULL;
  int64_t loop;
  if (term_is(iterators, MLIR_ARRAY) && mlir_integer_value(attribute_named(check, "dim"), &loop) &&
      loop >= iterators->child_count)
    REJECT(check, "there is no loop %lld: the operation around it has %u loop%s", (long long)loop,
           COUNTED(iterators->child_count));
}

static void check_softmax(OpCheck *check) {
  linalg_check_destinations(check, operands_named(check, "output"));
  expect_dimension(check, "dimension", operand_type(check, 0));
}

static const OpHooks OPS[] = {
    {"linalg.*", .read = linalg_read_named},
    {"linalg.contract", .read = linalg_read_contract, .check = linalg_check_mapped},
    {"linalg.elementwise", .read = linalg_read_elementwise, .check = linalg_check_mapped},
    {"linalg.generic", .read = linalg_read_generic, .check = check_generic},
    {"linalg.map", .read = linalg_read_map, .check = check_map},
    {"linalg.reduce", .read = linalg_read_reduce, .check = check_reduce},
    {"linalg.transpose", .read = linalg_read_transpose, .check = check_transpose},
    {"linalg.broadcast", .read = linalg_read_broadcast, .check = check_broadcast},
    {"linalg.yield", .read = linalg_read_yield, .check = check_linalg_yield},
    {"linalg.index", .check = check_index},
    {"linalg.softmax", .check = check_softmax},
    {"linalg.pack", .read = linalg_read_packing, .check = linalg_check_pack},
    {"linalg.unpack", .read = linalg_read_packing, .check = linalg_check_unpack},
    {"linalg.winograd_filter_transform", .check = linalg_check_winograd_filter},
    {"linalg.winograd_input_transform", .check = linalg_check_winograd_input},
    {"linalg.winograd_output_transform", .check = linalg_check_winograd_output},

    {"linalg.ceil linalg.erf linalg.exp linalg.floor linalg.log linalg.negf linalg.reciprocal "
     "linalg.round linalg.rsqrt linalg.sqrt linalg.tanh",
     .check = linalg_check_pointwise, .pattern = "f"},
    {"linalg.abs linalg.square", .check = linalg_check_pointwise, .pattern = "n"},
    {"linalg.copy", .check = linalg_check_pointwise, .pattern = "?"},
    {"linalg.add linalg.mul linalg.max linalg.min", .check = linalg_check_pointwise,
     .pattern = "nn"},
    {"linalg.sub linalg.div", .check = linalg_check_pointwise, .pattern = "aa"},
    {"linalg.div_unsigned", .check = linalg_check_pointwise, .pattern = "ii"},
    {"linalg.powf", .check = linalg_check_pointwise, .pattern = "ff"},
    {"linalg.select", .check = linalg_check_pointwise, .pattern = "b??"},
    {"linalg.fill", .check = linalg_check_fill},

    {"linalg.matmul", .check = linalg_check_product, .pattern = "ik kj ij",
     .snippet = "ins(${1:%a}, ${2:%b} : ${3:type}, ${4:type}) outs(${5:%c} : ${6:type})"},
    {"linalg.quantized_matmul", .check = linalg_check_product, .pattern = "ik kj - - ij"},
    {"linalg.batch_matmul", .check = linalg_check_product, .pattern = "bik bkj bij"},
    {"linalg.quantized_batch_matmul", .check = linalg_check_product, .pattern = "bik bkj - - bij"},
    {"linalg.batch_reduce_matmul", .check = linalg_check_product, .pattern = "bik bkj ij"},
    {"linalg.matvec", .check = linalg_check_product, .pattern = "ik k i"},
    {"linalg.vecmat", .check = linalg_check_product, .pattern = "k kj j"},
    {"linalg.batch_matvec", .check = linalg_check_product, .pattern = "bik bk bi"},
    {"linalg.batch_vecmat", .check = linalg_check_product, .pattern = "bk bkj bj"},
    {"linalg.dot", .check = linalg_check_product, .pattern = "k k -"},
    {"linalg.mmt4d", .check = linalg_check_product, .pattern = "ikmc jknc ijmn"},
    {"linalg.batch_mmt4d", .check = linalg_check_product, .pattern = "bikmc bjknc bijmn"},
    {"linalg.fill_rng_2d", .check = linalg_check_product, .pattern = "- - - ij"},
    {"linalg.conv_1d", .check = linalg_check_product, .pattern = "W z w"},
    {"linalg.conv_2d", .check = linalg_check_product, .pattern = "HW yz hw"},
    {"linalg.conv_3d", .check = linalg_check_product, .pattern = "DHW xyz dhw"},
    {"linalg.conv_1d_ncw_fcw", .check = linalg_check_product, .pattern = "ncW fcz nfw"},
    {"linalg.conv_1d_nwc_wcf", .check = linalg_check_product, .pattern = "nWc zcf nwf"},
    {"linalg.conv_2d_nchw_fchw", .check = linalg_check_product, .pattern = "ncHW fcyz nfhw"},
    {"linalg.conv_2d_nchw_fchw_q", .check = linalg_check_product, .pattern = "ncHW fcyz - - nfhw"},
    {"linalg.conv_2d_ngchw_fgchw", .check = linalg_check_product, .pattern = "ngcHW fgcyz ngfhw"},
    {"linalg.conv_2d_ngchw_gfchw", .check = linalg_check_product, .pattern = "ngcHW gfcyz ngfhw"},
    {"linalg.conv_2d_ngchw_gfchw_q", .check = linalg_check_product,
     .pattern = "ngcHW gfcyz - - ngfhw"},
    {"linalg.conv_2d_nhwc_fhwc", .check = linalg_check_product, .pattern = "nHWc fyzc nhwf"},
    {"linalg.conv_2d_nhwc_fhwc_q", .check = linalg_check_product, .pattern = "nHWc fyzc - - nhwf"},
    {"linalg.conv_2d_nhwc_hwcf", .check = linalg_check_product, .pattern = "nHWc yzcf nhwf"},
    {"linalg.conv_2d_nhwc_hwcf_q", .check = linalg_check_product, .pattern = "nHWc yzcf - - nhwf"},
    {"linalg.conv_2d_nhwgc_gfhwc", .check = linalg_check_product, .pattern = "nHWgc gfyzc nhwgf"},
    {"linalg.conv_2d_nhwgc_gfhwc_q", .check = linalg_check_product,
     .pattern = "nHWgc gfyzc - - nhwgf"},
    {"linalg.conv_3d_ncdhw_fcdhw", .check = linalg_check_product, .pattern = "ncDHW fcxyz nfdhw"},
    {"linalg.conv_3d_ndhwc_dhwcf", .check = linalg_check_product, .pattern = "nDHWc xyzcf ndhwf"},
    {"linalg.conv_3d_ndhwc_dhwcf_q", .check = linalg_check_product,
     .pattern = "nDHWc xyzcf - - ndhwf"},
    {"linalg.depthwise_conv_1d_ncw_cw", .check = linalg_check_product, .pattern = "ncW cz ncw"},
    {"linalg.depthwise_conv_1d_nwc_wc", .check = linalg_check_product, .pattern = "nWc zc nwc"},
    {"linalg.depthwise_conv_1d_nwc_wcm", .check = linalg_check_product, .pattern = "nWc zcm nwcm"},
    {"linalg.depthwise_conv_2d_nchw_chw", .check = linalg_check_product,
     .pattern = "ncHW cyz nchw"},
    {"linalg.depthwise_conv_2d_nhwc_hwc", .check = linalg_check_product,
     .pattern = "nHWc yzc nhwc"},
    {"linalg.depthwise_conv_2d_nhwc_hwc_q", .check = linalg_check_product,
     .pattern = "nHWc yzc - - nhwc"},
    {"linalg.depthwise_conv_2d_nhwc_hwcm", .check = linalg_check_product,
     .pattern = "nHWc yzcm nhwcm"},
    {"linalg.depthwise_conv_2d_nhwc_hwcm_q", .check = linalg_check_product,
     .pattern = "nHWc yzcm - - nhwcm"},
    {"linalg.depthwise_conv_3d_ncdhw_cdhw", .check = linalg_check_product,
     .pattern = "ncDHW cxyz ncdhw"},
    {"linalg.depthwise_conv_3d_ndhwc_dhwc", .check = linalg_check_product,
     .pattern = "nDHWc xyzc ndhwc"},
    {"linalg.depthwise_conv_3d_ndhwc_dhwcm", .check = linalg_check_product,
     .pattern = "nDHWc xyzcm ndhwcm"},
    {"linalg.pooling_ncw_max linalg.pooling_ncw_sum", .check = linalg_check_product,
     .pattern = "ncW z ncw"},
    {"linalg.pooling_nwc_max linalg.pooling_nwc_max_unsigned linalg.pooling_nwc_min "
     "linalg.pooling_nwc_min_unsigned linalg.pooling_nwc_sum",
     .check = linalg_check_product, .pattern = "nWc z nwc"},
    {"linalg.pooling_nchw_max linalg.pooling_nchw_sum", .check = linalg_check_product,
     .pattern = "ncHW yz nchw"},
    {"linalg.pooling_nhwc_max linalg.pooling_nhwc_max_unsigned linalg.pooling_nhwc_min "
     "linalg.pooling_nhwc_min_unsigned linalg.pooling_nhwc_sum",
     .check = linalg_check_product, .pattern = "nHWc yz nhwc"},
    {"linalg.pooling_ndhwc_max linalg.pooling_ndhwc_min linalg.pooling_ndhwc_sum",
     .check = linalg_check_product, .pattern = "nDHWc xyz ndhwc"},
    {0},
};

const DialectHooks LINALG_HOOKS = {"linalg", OPS, NULL};
