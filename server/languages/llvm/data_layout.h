// The string of `target datalayout`.
#pragma once

#include "base/str.h"
#include "base/vec.h"

// All in bits.
typedef struct {
  uint32_t size, abi, preferred;
  uint32_t address_space, index_size; // of a pointer
} LayoutEntry;

// LLVM's defaults come first. Of two entries for one size or address space, the later one holds.
typedef VEC(LayoutEntry) LayoutEntries;

typedef struct {
  LayoutEntries integers, floats, vectors, pointers;
  LayoutEntry aggregate;
  uint32_t program_space, alloca_space, global_space;
  bool big_endian;
} DataLayout;

typedef struct {
  const char *message; // a literal; NULL if the string is well formed
  Span span;           // in the string
} LayoutError;

// `text` is without its quotes. Reads up to the first error. The caller frees `layout` either way.
LayoutError llvm_read_data_layout(Str text, DataLayout *layout);
void llvm_data_layout_free(DataLayout *layout);
