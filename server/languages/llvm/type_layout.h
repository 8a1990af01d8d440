// Sizes, alignments and offsets of types under a module's data layout.
#pragma once

#include "languages/llvm/data_layout.h"
#include "languages/llvm/types.h"

typedef struct {
  uint64_t bits;      // of the value itself
  uint64_t size;      // in bytes, with the padding up to the next element of an array
  uint64_t alignment; // in bytes, as the ABI asks
  bool scalable;      // the bits and the size are multiplied by vscale
} TypeLayout;

typedef struct {
  DataLayout data;
  bool is_stated; // else these are LLVM's defaults
  bool is_valid;
  Map known; // TypeLayouts in `arena`, by the hash of their type
  Arena arena;
} ModuleLayout;

// That of the module around `op`.
ModuleLayout llvm_module_layout(const Op *op);
void llvm_module_layout_free(ModuleLayout *module);

// NULL if the type has no size, is not known, or is too large. It must be free of aliases.
const TypeLayout *llvm_type_layout(ModuleLayout *module, const Term *type);
// Where a member starts if the one before it ends at `end`. The struct must have a layout.
uint64_t llvm_member_offset(ModuleLayout *module, const Term *type, uint32_t member, uint64_t end);
// The width in bits of the offsets that are added to a pointer.
uint32_t llvm_index_width(const ModuleLayout *module, const Term *pointer);
