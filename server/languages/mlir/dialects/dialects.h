// What MLIR has in C++ alone, dialect by dialect: the syntax of whole operations and of custom
// directives, and the rules of verifiers. registry/hooks.h describes the tables.
#pragma once

#include "languages/mlir/registry/registry.h"

extern const DialectHooks ACC_HOOKS, AFFINE_HOOKS, AMDGPU_HOOKS, ARITH_HOOKS, ARM_SME_HOOKS,
    ASYNC_HOOKS, BUFFERIZATION_HOOKS, CF_HOOKS, COMPLEX_HOOKS, EMITC_HOOKS, FUNC_HOOKS, GPU_HOOKS,
    INDEX_HOOKS, IRDL_HOOKS, LINALG_HOOKS, LLVM_HOOKS, MEMREF_HOOKS, ML_PROGRAM_HOOKS, NVVM_HOOKS,
    OMP_HOOKS, PDL_HOOKS, PDL_INTERP_HOOKS, ROCDL_HOOKS, SCF_HOOKS, SHAPE_HOOKS, SHARD_HOOKS,
    SMT_HOOKS, SPARSE_TENSOR_HOOKS, SPIRV_HOOKS, TENSOR_HOOKS, TOSA_HOOKS, TRANSFORM_HOOKS,
    VECTOR_HOOKS, WASMSSA_HOOKS, XEGPU_HOOKS;
