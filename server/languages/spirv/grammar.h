// Khronos's grammar of SPIR-V: instructions, the kinds of their operands, and enumerants. The data
// is in tables.c.
#pragma once

#include "base/str.h"
#include "languages/spirv/opcodes.h"

typedef struct SpirvKind SpirvKind;

typedef enum { SPIRV_ONCE, SPIRV_OPTIONAL, SPIRV_REPEATED } SpirvQuantifier;

typedef struct {
  const char *name;
  const SpirvKind *kind;
  SpirvQuantifier quantifier;
  bool loose; // as an id, it may name a type or a function
} SpirvOperand;

typedef struct {
  const SpirvOperand *items;
  uint32_t count;
} SpirvOperands;

// A set of versions, in which bit N stands for SPIR-V 1.N.
typedef uint8_t SpirvVersions;

enum { SPIRV_VERSION_COUNT = 7, SPIRV_ALL_VERSIONS = (1 << SPIRV_VERSION_COUNT) - 1 };

#define SPIRV_BEFORE(minor) ((1 << (minor)) - 1)
#define SPIRV_SINCE(minor) (SPIRV_ALL_VERSIONS & ~SPIRV_BEFORE(minor))

// What a module must have to use an instruction or an enumerant: one of the capabilities, and one
// of the versions or extensions. A capability needs none of those that it lists, but implies them.
typedef struct {
  const uint32_t *capabilities;
  const char *const *extensions;
  uint8_t capability_count, extension_count;
  SpirvVersions versions;
} SpirvNeeds;

typedef struct {
  Str name;
  SpirvOperands parameters;
  const SpirvNeeds *needs; // NULL if nothing
  uint32_t value;
} SpirvEnumerant;

typedef enum {
  SPIRV_RESULT_TYPE,
  SPIRV_ID,
  SPIRV_INTEGER,
  SPIRV_NUMBER, // whose form depends on a type
  SPIRV_STRING,
  SPIRV_EXTENDED_NAME, // of an instruction in an imported set
  SPIRV_OPCODE_NAME,   // without its `Op`
  SPIRV_ENUM,
  SPIRV_MASK,
  SPIRV_PAIR,
} SpirvCategory;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one short, constant table
struct SpirvKind {
  const char *name;
  SpirvCategory category;
  const SpirvEnumerant *enumerants;
  uint32_t enumerant_count;
  SpirvOperands parts; // of a pair
};

typedef enum {
  SPIRV_CLASS_TYPE,
  SPIRV_CLASS_CONSTANT,
  SPIRV_CLASS_ANNOTATION,
  SPIRV_CLASS_PURE,
  SPIRV_CLASS_UNSORTED, // nothing is known of it but its operands
  SPIRV_CLASS_OTHER,
} SpirvClass;

typedef enum { SPIRV_CORE, SPIRV_GLSL, SPIRV_OPENCL, SPIRV_SET_COUNT } SpirvSetId;

typedef struct {
  Str name;
  SpirvOperands operands;  // without the result id
  const SpirvNeeds *needs; // NULL if nothing
  uint16_t opcode;
  uint8_t class; // SpirvClass
  uint8_t set;   // SpirvSetId
  bool has_result;
} SpirvInstruction;

typedef struct {
  const SpirvInstruction *instructions;
  uint32_t count;
} SpirvSet;

extern const SpirvSet SPIRV_SETS[SPIRV_SET_COUNT];

// These return NULL for a name that the grammar lacks.
const SpirvInstruction *spirv_instruction(SpirvSetId set, Str name);
const SpirvInstruction *spirv_extended_instruction(Str name);
const SpirvInstruction *spirv_instruction_without_prefix(Str name);
const SpirvEnumerant *spirv_enumerant(const SpirvKind *kind, Str name);

const SpirvEnumerant *spirv_enumerant_of(const SpirvKind *kind, int64_t value);
const SpirvInstruction *spirv_instruction_of(uint32_t opcode);

const char *spirv_enumerant_name(const SpirvKind *kind, int64_t value);
// The set that OpExtInstImport means by `name`; SPIRV_CORE for one that has no table.
SpirvSetId spirv_imported_set(Str name);
const char *spirv_set_name(SpirvSetId set);

// The name that a misspelled one most likely means, or NULL.
const char *spirv_nearest_instruction(SpirvSetId set, Str name);
const char *spirv_nearest_enumerant(const SpirvKind *kind, Str name);

// The operands that an instruction still expects. Enumerants add their parameters on the way.
enum { SPIRV_PATTERN_SIZE = 96 };

typedef struct {
  const SpirvOperand *stack[SPIRV_PATTERN_SIZE];
  uint32_t count;
} SpirvPattern;

// Puts operands before all others.
void spirv_expect(SpirvPattern *pattern, SpirvOperands operands);
// The same for the operation of an OpSpecConstantOp, whose result type is not written again.
void spirv_expect_nested(SpirvPattern *pattern, const SpirvInstruction *instruction);
// Reads an enumerant or a mask such as `Volatile|Aligned`, and expects its parameters. On failure,
// `unknown` is the part of `word` that is no enumerant.
bool spirv_take_enumerants(SpirvPattern *pattern, const SpirvKind *kind, Str word, uint32_t *value,
                           Span *unknown);
// Moves past the next operand, or the first half of a pair. NULL if there is none.
const SpirvOperand *spirv_take_operand(SpirvPattern *pattern);
// The next operand if it may not be left out, else NULL.
const SpirvOperand *spirv_required_operand(const SpirvPattern *pattern);
