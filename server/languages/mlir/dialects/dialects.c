#include "languages/mlir/dialects/dialects.h"

#include "languages/mlir/dialects/common/readers.h"

const DialectHooks *const DIALECT_HOOKS[] = {
    &ACC_HOOKS,     &AFFINE_HOOKS,     &AMDGPU_HOOKS,        &ARITH_HOOKS,
    &ARM_SME_HOOKS, &ASYNC_HOOKS,      &BUFFERIZATION_HOOKS, &CF_HOOKS,
    &COMPLEX_HOOKS, &EMITC_HOOKS,      &FUNC_HOOKS,          &GPU_HOOKS,
    &INDEX_HOOKS,   &IRDL_HOOKS,       &LINALG_HOOKS,        &LLVM_HOOKS,
    &MEMREF_HOOKS,  &ML_PROGRAM_HOOKS, &NVVM_HOOKS,          &OMP_HOOKS,
    &PDL_HOOKS,     &PDL_INTERP_HOOKS, &ROCDL_HOOKS,         &SCF_HOOKS,
    &SHAPE_HOOKS,   &SHARD_HOOKS,      &SMT_HOOKS,           &SPARSE_TENSOR_HOOKS,
    &SPIRV_HOOKS,   &TENSOR_HOOKS,     &TOSA_HOOKS,          &TRANSFORM_HOOKS,
    &VECTOR_HOOKS,  &WASMSSA_HOOKS,    &XEGPU_HOOKS,         NULL};

// `2x?x4`, or `[]` for none.
static void read_dimension_list(Parser *p, const FormatElement *directive) {
  bool is_empty = take_token(p, '[') && expect_token(p, ']');
  format_set_attribute(p, &directive->children[0],
                       is_empty ? mlir_dense_array(p->pool, 64, NULL, 0) : read_dimensions(p));
}

const Directive COMMON_DIRECTIVES[] = {
    {"DynamicIndexList", 2, read_dynamic_index_list},
    {"DimensionList", 1, read_dimension_list},
    {0},
};
