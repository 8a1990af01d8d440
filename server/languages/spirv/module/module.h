// The rules that need to know the whole module: its capabilities, decorations and entry points.
//
// They apply only to a text with an OpMemoryModel, since any other is an excerpt. The module is
// checked in parts that are remembered: the preamble, which is all before the first function, and
// each function. A function's rules read only that function and the preamble.
#pragma once

#include "languages/spirv/checks.h"

enum { NO_MEMBER = -1 };

typedef struct SpirvDecoration {
  const Op *op; // that states it, perhaps on a group
  uint32_t kind;
  int64_t member, value; // `value` is its first number, or -1
  struct SpirvDecoration *next;
} SpirvDecoration;

// What a type is or holds, short of what its pointers lead to.
enum {
  HOLDS_BOOL = 1 << 0,
  HOLDS_COOPERATIVE = 1 << 1, // a cooperative matrix
  HOLDS_RUNTIME_ARRAY = 1 << 2,
  HOLDS_BLOCK = 1 << 3,
  HOLDS_SMALL_NUMBER = 1 << 4, // of 8 or 16 bits, which the module may only load and store
};

typedef struct {
  unsigned holds;
  int64_t largest_scalar; // in bytes
  uint64_t logical;       // the same for types that OpCopyLogical converts between
} SpirvTypeFacts;

// A set of execution models: see spirv_model_bit.
typedef uint32_t SpirvModels;

typedef struct {
  SpirvModels models;    // that OpEntryPoint gives the function
  VEC(const Op *) modes; // its OpExecutionMode and OpExecutionModeId
} SpirvEntryFunction;

typedef struct SpirvModule {
  Arena arena;
  Map capabilities, extensions;
  const Op *memory_model;
  bool overrides_local_size; // with the built-in WorkgroupSize
  VEC(const Op *) entry_points;
  SpirvModels models;   // of all entry points
  Map entry_functions;  // by name
  Map decorations;      // by the name of the target, each a list
  Map decoration_index; // by target, member and kind
  Map types;            // by name
} SpirvModule;

// What the rules about entry points need to know of a function.
typedef struct {
  const Op *op;
  const Ref *ref;
} SpirvUse;

typedef struct {
  const Op *op;
  Span span;
  const char *what;   // such as "OpKill"
  SpirvModels models; // that allow it; 0 for all
  SpirvModels forbidden;
  SpirvVersions versions; // in which the limit holds
  bool needs_derivatives, needs_interlock;
} SpirvLimit;

typedef struct {
  const Op *op;
  SpirvFindings findings;
  VEC(SpirvUse) calls, globals; // the first use of each function and global variable
  VEC(SpirvLimit) limits;
  SpirvUse reconvergence; // a block or branch that MaximallyReconvergesKHR forbids
} SpirvFunction;

typedef VEC(const SpirvFunction *) SpirvFunctions;

// The N of a header comment `; Version: 1.N`, or -1.
int spirv_stated_version(Analysis *analysis, const Region *root);

// facts.c

// Reads the instructions from `first` up to `end`, which may be NULL. False if one is not
// understood or stands in the wrong place, so that a fact may be missing.
bool spirv_read_module(SpirvModule *module, Checker *checker, const Op *first, const Op *end);
void spirv_module_free(SpirvModule *module);

// Also if it is implied by another.
bool spirv_declares(const SpirvModule *module, uint32_t capability);
bool spirv_uses_extension(const SpirvModule *module, const char *name);
// Whether pointers have no addresses, other than those into a PhysicalStorageBuffer.
bool spirv_is_logical(const SpirvModule *module);
const SpirvDecoration *spirv_decorations(const SpirvModule *module, Name target);
// The first of its kind, or NULL.
const SpirvDecoration *spirv_decoration(const SpirvModule *module, Name target, int64_t member,
                                        uint32_t kind);
bool spirv_is_decorated(const SpirvModule *module, const Op *target, uint32_t kind);
bool spirv_is_block(const SpirvModule *module, SpirvType type);
// Whether a member of the struct is a BuiltIn.
bool spirv_has_built_in_member(const SpirvModule *module, SpirvType type);
SpirvTypeFacts spirv_type_facts(const SpirvModule *module, SpirvType type);
// NULL if no entry point names the function.
const SpirvEntryFunction *spirv_entry_function(const SpirvModule *module, Name function);
const Op *spirv_find_mode(const SpirvEntryFunction *function, uint32_t mode);
// What a variable holds, also if its pointer is untyped.
SpirvType spirv_variable_data(const SpirvCheck *check, const Op *variable);

// operands.c: the operands of an understood instruction, with what the grammar calls them.

typedef struct {
  const Op *op;
  SpirvPattern pattern;
  uint32_t ids, numbers, tokens; // how many have been read, the result type included
  // The last one read. `id` is its index for spirv_id.
  const SpirvKind *kind;
  int64_t number;
  uint32_t id;
} SpirvOperandReader;

void spirv_read_operands(SpirvOperandReader *reader, const Op *op);
bool spirv_next_operand(SpirvOperandReader *reader);
Span spirv_operand_span(const SpirvOperandReader *reader);
// Where the number at `index` of Op.facts is written.
Span spirv_literal_span(const Op *op, uint32_t index);

// requirements.c

void spirv_check_requirements(const SpirvCheck *check);
// Reports that `what` needs one of the capabilities, unless the module has one.
void spirv_require_any(const SpirvCheck *check, Span span, const char *what,
                       const uint32_t *capabilities, size_t count);
#define SPIRV_REQUIRE(check, span, what, ...)                                                      \
  spirv_require_any(check, span, what, (const uint32_t[]){__VA_ARGS__},                            \
                    COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

// execution_models.c

// 0 for a model that is not known here.
SpirvModels spirv_model_bit(int64_t model);
// Such as "Fragment or GLCompute".
const char *spirv_model_names(const SpirvCheck *check, SpirvModels models);
void spirv_note_limits(const SpirvCheck *check, SpirvFunction *function);
void spirv_note_storage_limit(const SpirvCheck *check, const Ref *ref, SpirvFunction *function);

enum {
  IN_VERTEX = 1 << 0,
  IN_TESSELLATION_CONTROL = 1 << 1,
  IN_TESSELLATION_EVALUATION = 1 << 2,
  IN_GEOMETRY = 1 << 3,
  IN_FRAGMENT = 1 << 4,
  IN_COMPUTE = 1 << 5,
  IN_KERNEL = 1 << 6,
  IN_TASK_NV = 1 << 7,
  IN_MESH_NV = 1 << 8,
  IN_RAY_GENERATION = 1 << 9,
  IN_INTERSECTION = 1 << 10,
  IN_ANY_HIT = 1 << 11,
  IN_CLOSEST_HIT = 1 << 12,
  IN_MISS = 1 << 13,
  IN_CALLABLE = 1 << 14,
  IN_TASK = 1 << 15,
  IN_MESH = 1 << 16,

  IN_TESSELLATION = IN_TESSELLATION_CONTROL | IN_TESSELLATION_EVALUATION,
  IN_ANY_MESH = IN_MESH | IN_MESH_NV,
  IN_ANY_TASK = IN_TASK | IN_TASK_NV,
  IN_RAY_CASTER = IN_RAY_GENERATION | IN_CLOSEST_HIT | IN_MISS,
  IN_ANY_RAY = IN_RAY_CASTER | IN_INTERSECTION | IN_ANY_HIT | IN_CALLABLE,
};

// Each has the rules of some opcodes, and passes over the others.
void spirv_check_type_declaration(const SpirvCheck *check);
void spirv_check_decoration(const SpirvCheck *check);
void spirv_check_decorated_result(const SpirvCheck *check);
void spirv_check_entry_point(const SpirvCheck *check);
void spirv_check_execution_mode(const SpirvCheck *check);
void spirv_check_variable(const SpirvCheck *check);
void spirv_check_pointer_use(const SpirvCheck *check);
void spirv_check_memory_access(const SpirvCheck *check);
void spirv_check_synchronization(const SpirvCheck *check);
void spirv_check_image_use(const SpirvCheck *check);
void spirv_check_image_processing(const SpirvCheck *check);
void spirv_check_numbers(const SpirvCheck *check);
void spirv_check_cooperative(const SpirvCheck *check);

// images.c

// Zeroed if the type is no image and no sampled image.
typedef struct {
  const Op *op;
  SpirvType texel;
  int64_t dim, sampled;
  bool arrayed, multisampled;
} SpirvImage;

SpirvImage spirv_image(const SpirvCheck *check, SpirvType type);
void spirv_check_image_type(const SpirvCheck *check);

// pointers.c: for a logical pointer that is treated as a value.
void spirv_check_variable_pointer(const SpirvCheck *check, Span span, int64_t storage);
// decorations.c: for the flags of FPFastMathMode.
void spirv_check_fast_math(const SpirvCheck *check, int64_t flags, Span span);
// structured_flow.c. `check` is at the OpFunction.
void spirv_check_structured_flow(const SpirvCheck *check, SpirvFunction *function);
// call_graph.c. `base` is at no instruction.
void spirv_check_call_graph(const SpirvCheck *base, const SpirvFunctions *functions);
