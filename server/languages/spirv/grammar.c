#include "languages/spirv/grammar.h"

#include "base/vec.h"

enum { MASK_BITS = 32, LONGEST_OPCODE = 96, NEAREST_DISTANCE = 2 };

static const char *const SET_NAMES[] = {"SPIR-V", "GLSL.std.450", "OpenCL.std"};

// Instructions and enumerants both start with their name, and are sorted by its length first.
static int compare_names(const void *left, const void *right) {
  const Str *a = left;
  const Str *b = right;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return memcmp(a->data, b->data, a->size);
}

const SpirvInstruction *spirv_instruction(SpirvSetId set, Str name) {
  return bsearch(&name, SPIRV_SETS[set].instructions, SPIRV_SETS[set].count,
                 sizeof(SpirvInstruction), compare_names);
}

// The two sets have no name in common.
const SpirvInstruction *spirv_extended_instruction(Str name) {
  const SpirvInstruction *found = spirv_instruction(SPIRV_GLSL, name);
  return found ? found : spirv_instruction(SPIRV_OPENCL, name);
}

const SpirvInstruction *spirv_instruction_without_prefix(Str name) {
  char opcode[LONGEST_OPCODE] = "Op";
  if (name.size + 2 > sizeof opcode)
    return NULL;
  memcpy(opcode + 2, name.data, name.size);
  return spirv_instruction(SPIRV_CORE, (Str){opcode, name.size + 2});
}

const SpirvEnumerant *spirv_enumerant(const SpirvKind *kind, Str name) {
  return bsearch(&name, kind->enumerants, kind->enumerant_count, sizeof(SpirvEnumerant),
                 compare_names);
}

const SpirvEnumerant *spirv_enumerant_of(const SpirvKind *kind, int64_t value) {
  EACH (enumerant, kind->enumerants, kind->enumerant_count)
    if (enumerant->value == value)
      return enumerant;
  return NULL;
}

const SpirvInstruction *spirv_instruction_of(uint32_t opcode) {
  EACH (instruction, SPIRV_SETS[SPIRV_CORE].instructions, SPIRV_SETS[SPIRV_CORE].count)
    if (instruction->opcode == opcode)
      return instruction;
  return NULL;
}

const char *spirv_enumerant_name(const SpirvKind *kind, int64_t value) {
  const SpirvEnumerant *enumerant = spirv_enumerant_of(kind, value);
  return enumerant ? enumerant->name.data : "?";
}

SpirvSetId spirv_imported_set(Str name) {
  if (str_is(name, SET_NAMES[SPIRV_GLSL]))
    return SPIRV_GLSL;
  return str_is(name, SET_NAMES[SPIRV_OPENCL]) ? SPIRV_OPENCL : SPIRV_CORE;
}

const char *spirv_set_name(SpirvSetId set) {
  return SET_NAMES[set];
}

typedef struct {
  const char *name;
  unsigned distance;
} Nearest;

static void consider(Nearest *nearest, Str candidate, Str name) {
  unsigned distance = str_distance(candidate, name, NEAREST_DISTANCE);
  if (distance < nearest->distance && distance * 2 < name.size)
    *nearest = (Nearest){candidate.data, distance};
}

const char *spirv_nearest_instruction(SpirvSetId set, Str name) {
  Nearest nearest = {NULL, NEAREST_DISTANCE + 1};
  EACH (instruction, SPIRV_SETS[set].instructions, SPIRV_SETS[set].count)
    consider(&nearest, instruction->name, name);
  return nearest.name;
}

const char *spirv_nearest_enumerant(const SpirvKind *kind, Str name) {
  Nearest nearest = {NULL, NEAREST_DISTANCE + 1};
  EACH (enumerant, kind->enumerants, kind->enumerant_count)
    consider(&nearest, enumerant->name, name);
  return nearest.name;
}

void spirv_expect(SpirvPattern *pattern, SpirvOperands operands) {
  for (uint32_t i = operands.count; i-- > 0 && pattern->count < SPIRV_PATTERN_SIZE;)
    pattern->stack[pattern->count++] = &operands.items[i];
}

void spirv_expect_nested(SpirvPattern *pattern, const SpirvInstruction *instruction) {
  SpirvOperands operands = instruction->operands;
  if (operands.count && operands.items->kind->category == SPIRV_RESULT_TYPE)
    operands = (SpirvOperands){operands.items + 1, operands.count - 1};
  spirv_expect(pattern, operands);
}

// The parameters of a mask follow in the order of its bits, however those are written.
static bool take_mask(SpirvPattern *pattern, const SpirvKind *kind, Str word, uint32_t *value,
                      Span *part) {
  const SpirvEnumerant *by_bit[MASK_BITS] = {0};
  *value = 0;
  for (uint32_t start = 0; start <= word.size; start = part->end + 1) {
    const char *bar = memchr(word.data + start, '|', word.size - start);
    *part = (Span){start, bar ? (uint32_t)(bar - word.data) : (uint32_t)word.size};
    const SpirvEnumerant *enumerant = spirv_enumerant(kind, str_slice(word, *part));
    if (!enumerant)
      return false;
    *value |= enumerant->value;
    if (enumerant->value)
      by_bit[__builtin_ctz(enumerant->value)] = enumerant;
  }
  for (unsigned bit = MASK_BITS; bit-- > 0;)
    if (by_bit[bit])
      spirv_expect(pattern, by_bit[bit]->parameters);
  return true;
}

bool spirv_take_enumerants(SpirvPattern *pattern, const SpirvKind *kind, Str word, uint32_t *value,
                           Span *unknown) {
  if (kind->category == SPIRV_MASK)
    return take_mask(pattern, kind, word, value, unknown);
  const SpirvEnumerant *enumerant = spirv_enumerant(kind, word);
  *unknown = (Span){0, (uint32_t)word.size};
  if (enumerant) {
    *value = enumerant->value;
    spirv_expect(pattern, enumerant->parameters);
  }
  return enumerant;
}

const SpirvOperand *spirv_take_operand(SpirvPattern *pattern) {
  if (!pattern->count)
    return NULL;
  const SpirvOperand *operand = pattern->stack[pattern->count - 1];
  pattern->count -= operand->quantifier != SPIRV_REPEATED;
  if (operand->kind->category != SPIRV_PAIR)
    return operand;
  spirv_expect(pattern, operand->kind->parts);
  return pattern->stack[--pattern->count];
}

const SpirvOperand *spirv_required_operand(const SpirvPattern *pattern) {
  for (uint32_t i = pattern->count; i-- > 0;)
    if (pattern->stack[i]->quantifier == SPIRV_ONCE)
      return pattern->stack[i];
  return NULL;
}
