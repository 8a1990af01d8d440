#include "languages/llvm/type_layout.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/lexer.h"

// Low enough that no sum or count of bits overflows.
#define LARGEST_SIZE ((uint64_t)1 << 60)

// Appends the string of `target datalayout`, if that is what the operation is.
static bool read_directive(const Op *op, Buffer *out) {
  enum { LONGEST_DIRECTIVE = 4096 };
  if (op->code != LL_DIRECTIVE || span_size(op->span) > LONGEST_DIRECTIVE)
    return false;
  Buffer text = {0};
  op_text(op, op->span, &text);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Token tokens[4];
  EACH (token, tokens, COUNT_OF(tokens))
    llvm_lex(&lexer, token);
  bool found = str_is(str_slice(buffer_str(&text), tokens[1].span), "datalayout") &&
               tokens[3].kind == LEX_STRING;
  if (found)
    llvm_unquote(str_slice(buffer_str(&text), tokens[3].span), out);
  buffer_free(&text);
  return found;
}

ModuleLayout llvm_module_layout(const Op *op) {
  // LLVM takes the directive only at the top of a module.
  enum { OPS_SEARCHED = 32 };
  ModuleLayout module = {0};
  Buffer stated = {0};
  const Op *at = region_first(region_root(op_region(op)));
  for (int i = 0; at && i < OPS_SEARCHED && !module.is_stated; i++, at = op_next(at))
    module.is_stated = read_directive(at, &stated);
  module.is_valid = !llvm_read_data_layout(buffer_str(&stated), &module.data).message;
  buffer_free(&stated);
  return module;
}

void llvm_module_layout_free(ModuleLayout *module) {
  llvm_data_layout_free(&module->data);
  map_free(&module->known);
  arena_free(&module->arena);
}

static uint64_t round_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

static uint64_t bytes_for(uint64_t bits) {
  return round_up(bits, 8) / 8;
}

static const LayoutEntry *pointer_entry(const DataLayout *data, int64_t address_space) {
  const LayoutEntry *found = NULL;
  VEC_EACH (entry, &data->pointers)
    found = entry->address_space == address_space ? entry : found;
  return found ? found : pointer_entry(data, 0);
}

// That of the narrowest entry that is wide enough, or else of the widest.
static uint64_t integer_alignment(const DataLayout *data, uint64_t bits) {
  LayoutEntry fitting = {.size = UINT32_MAX};
  LayoutEntry widest = {0};
  VEC_EACH (entry, &data->integers) {
    if (entry->size >= bits && entry->size <= fitting.size)
      fitting = *entry;
    if (entry->size >= widest.size)
      widest = *entry;
  }
  return (fitting.abi ? fitting.abi : widest.abi) / 8;
}

// Without an entry, the size rounded up to a power of two.
static uint64_t listed_alignment(const LayoutEntries *entries, uint64_t bits) {
  uint64_t alignment = 1;
  while (alignment < bytes_for(bits))
    alignment *= 2;
  VEC_EACH (entry, entries)
    alignment = entry->size == bits ? entry->abi / 8 : alignment;
  return alignment;
}

uint64_t llvm_member_offset(ModuleLayout *module, const Term *type, uint32_t member, uint64_t end) {
  if (llvm_size(type) & STRUCT_PACKED)
    return end;
  return round_up(end, llvm_type_layout(module, type->children[member])->alignment);
}

// Each of these leaves the alignment 0 if there is no layout.

static TypeLayout struct_layout(ModuleLayout *module, const Term *type) {
  if (llvm_size(type) & STRUCT_OPAQUE)
    return (TypeLayout){0};
  uint64_t end = 0;
  TypeLayout layout = {.alignment = 1};
  for (uint32_t i = 0; i < type->child_count; i++) {
    const TypeLayout *member = llvm_type_layout(module, type->children[i]);
    if (!member || end > LARGEST_SIZE || (i > 0 && member->scalable != layout.scalable))
      return (TypeLayout){0};
    end = llvm_member_offset(module, type, i, end) + member->size;
    layout.scalable = member->scalable;
    layout.alignment = member->alignment > layout.alignment ? member->alignment : layout.alignment;
  }
  if (end > LARGEST_SIZE)
    return (TypeLayout){0};
  bool is_packed = llvm_size(type) & STRUCT_PACKED;
  layout.alignment = is_packed ? 1 : layout.alignment;
  layout.bits = round_up(end, layout.alignment) * 8;
  if (!is_packed && module->data.aggregate.abi / 8 > layout.alignment)
    layout.alignment = module->data.aggregate.abi / 8;
  return layout;
}

static TypeLayout sequence_layout(ModuleLayout *module, const Term *type) {
  const TypeLayout *element = llvm_type_layout(module, type->children[0]);
  uint64_t length = (uint64_t)llvm_size(type);
  if (!element || (element->size && length > LARGEST_SIZE / element->size))
    return (TypeLayout){0};
  if (type->kind == LT_ARRAY)
    return (TypeLayout){.bits = length * element->size * 8,
                        .alignment = element->alignment,
                        .scalable = element->scalable};
  uint64_t bits = length * element->bits;
  return (TypeLayout){.bits = bits,
                      .alignment = listed_alignment(&module->data.vectors, bits),
                      .scalable = type->kind == LT_SCALABLE_VECTOR};
}

static TypeLayout unpadded_layout(ModuleLayout *module, const Term *type) {
  static const uint8_t FLOAT_BITS[] = {
      [LT_HALF] = 16,     [LT_BFLOAT] = 16, [LT_FLOAT] = 32,     [LT_DOUBLE] = 64,
      [LT_X86_FP80] = 80, [LT_FP128] = 128, [LT_PPC_FP128] = 128};
  const DataLayout *data = &module->data;
  if (llvm_is_float(type))
    return (TypeLayout){.bits = FLOAT_BITS[type->kind],
                        .alignment = listed_alignment(&data->floats, FLOAT_BITS[type->kind])};
  switch (type->kind) {
  case LT_INTEGER:
    return (TypeLayout){.bits = (uint64_t)llvm_size(type),
                        .alignment = integer_alignment(data, (uint64_t)llvm_size(type))};
  case LT_POINTER: {
    const LayoutEntry *entry = pointer_entry(data, llvm_size(type));
    return (TypeLayout){.bits = entry->size, .alignment = entry->abi / 8};
  }
  case LT_ARRAY:
  case LT_VECTOR:
  case LT_SCALABLE_VECTOR:
    return sequence_layout(module, type);
  case LT_STRUCT:
    return struct_layout(module, type);
  default:
    return (TypeLayout){0};
  }
}

// Members are shared, so without `known` a short text could take exponential time.
const TypeLayout *llvm_type_layout(ModuleLayout *module, const Term *type) {
  if (!type || !module->is_valid)
    return NULL;
  const MapSlot *slot = map_find(&module->known, type->hash | 1);
  if (slot)
    return slot->constant;
  TypeLayout layout = unpadded_layout(module, type);
  if (layout.alignment)
    layout.size = round_up(bytes_for(layout.bits), layout.alignment);
  const TypeLayout *kept =
      layout.alignment ? arena_copy(&module->arena, &layout, sizeof layout) : NULL;
  map_insert(&module->known, type->hash | 1)->constant = kept;
  return kept;
}

uint32_t llvm_index_width(const ModuleLayout *module, const Term *pointer) {
  return pointer_entry(&module->data, llvm_size(pointer))->index_size;
}
