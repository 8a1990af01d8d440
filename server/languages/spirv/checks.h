// What the checks of SPIR-V share. Types are equal if their ids are, so nothing is resolved deeper
// than a rule needs.
#pragma once

#include "languages/spirv/spirv.h"
#include "verify/checker.h"

// A zeroed one is not known, and no rule complains about it.
typedef struct {
  const Term *id; // an alias
  const Op *op;   // that declares it
} SpirvType;

// An id operand with what it names. `def` is NULL if it is absent, undefined or broken.
typedef struct {
  const Ref *ref;
  const Def *def;
  SpirvType type; // of a value; the type itself for a type id
} SpirvId;

// What a rule about the whole module has found: see module/module.h.
typedef struct {
  const Op *op;
  const DiagnosticKind *kind;
  Span span;
  const char *message;
  const Def *related;     // may be NULL
  SpirvVersions versions; // in which it is an error
  uint64_t cause;         // unless it is 0, only the first finding that has it is shown
} SpirvFinding;

typedef struct {
  VEC(SpirvFinding) list;
  Arena messages;
} SpirvFindings;

// The instruction that is being checked.
typedef struct {
  Checker *checker;
  // These two are NULL for the rules that read only what verify/checker.h allows.
  const struct SpirvModule *module;
  SpirvFindings *findings;
  const Op *op;
  const char *name;
  SpirvId result;    // its result type
  uint32_t id_count; // of its other id operands
} SpirvCheck;

// A scalar or a vector. For any other type `scalar` is that type.
typedef struct {
  SpirvType scalar;
  int64_t count;
  bool is_vector; // which may have one component
} SpirvShape;

static inline uint32_t type_opcode(SpirvType type) {
  return type.op ? type.op->code : SpvOpNop;
}

// The rules know the types of core SPIR-V. Those of extensions relax many of them.
static inline bool type_is_core(SpirvType type) {
  return type.op && type.op->code < SpvOpTypeForwardPointer;
}

static inline bool type_is_not(SpirvType type, uint32_t opcode) {
  return type_is_core(type) && type.op->code != opcode;
}

static inline bool types_differ(SpirvType a, SpirvType b) {
  return a.op && b.op && a.op != b.op;
}

static inline uint32_t type_part_count(SpirvType type) {
  return type.op ? type.op->defs->type->child_count : 0;
}

static inline bool type_is_pointer(SpirvType type) {
  return type_opcode(type) == SpvOpTypePointer || type_opcode(type) == SpvOpTypeUntypedPointerKHR;
}

static inline bool type_is_number(SpirvType type) {
  return type_opcode(type) == SpvOpTypeInt || type_opcode(type) == SpvOpTypeFloat;
}

// In bits, of an integer or a float; else 0.
static inline int64_t type_width(SpirvType type) {
  return type_is_number(type) ? spirv_literal(type.op, 0) : 0;
}

static inline bool type_is_signed(SpirvType type) {
  return type_opcode(type) == SpvOpTypeInt && spirv_literal(type.op, 1) != 0;
}

// -1 unless it is a pointer.
static inline int64_t type_storage(SpirvType type) {
  return type_is_pointer(type) ? spirv_literal(type.op, 0) : -1;
}

static inline const char *storage_name(int64_t storage) {
  return spirv_enumerant_name(SPIRV_KIND_StorageClass, storage);
}

// Of the instruction that defines it, or OpNop.
static inline uint32_t id_opcode(SpirvId id) {
  return id.def ? id.def->op->code : SpvOpNop;
}

static inline bool id_is_constant(SpirvId id) {
  return id.def && spirv_class(id.def->op) == SPIRV_CLASS_CONSTANT;
}

// The same check, turned to another instruction, which must be understood.
SpirvCheck spirv_check_of(const SpirvCheck *check, const Op *op);

SpirvType spirv_type(const SpirvCheck *check, const Term *id);
// The type among the id operands of a type's declaration, such as the pointee at 0.
SpirvType spirv_type_part(const SpirvCheck *check, SpirvType type, uint32_t index);
// Unknown unless `type` is a typed pointer.
SpirvType spirv_pointee(const SpirvCheck *check, SpirvType type);
SpirvShape spirv_shape(const SpirvCheck *check, SpirvType type);
// How many elements a composite has, or -1 if that is not known.
int64_t spirv_element_count(const SpirvCheck *check, SpirvType type);
// Of a composite. The index matters only for a struct.
SpirvType spirv_element_type(const SpirvCheck *check, SpirvType type, uint32_t index);
// The value of an integer OpConstant or of an OpConstantNull, or -1 if it is anything else or
// negative.
int64_t spirv_constant_index(const Def *def);

// The id operand at `index`, not counting the result type.
SpirvId spirv_id(const SpirvCheck *check, uint32_t index);
// In quotes.
const char *spirv_id_text(const SpirvCheck *check, SpirvId id);
// Such as `'%v4float' (vec4 of %float)`.
const char *spirv_show(const SpirvCheck *check, SpirvType type);
const char *spirv_opcode_of(const Def *def);

bool spirv_has_error(const SpirvCheck *check);
// Reports unless the instruction has an error already.
void spirv_report(const SpirvCheck *check, const DiagnosticKind *kind, Span span,
                  const char *format, ...) PRINTF_LIKE(4);
// Only for rules about the module. Returns the finding, or NULL if there was an error already.
SpirvFinding *spirv_report_in(const SpirvCheck *check, SpirvVersions versions,
                              const DiagnosticKind *kind, Span span, const char *format, ...)
    PRINTF_LIKE(5);
// Reports that the type of `id` is not `wanted`, which is a phrase such as "a pointer".
void spirv_reject_type(const SpirvCheck *check, SpirvId id, const char *wanted);
// Reports if the type of `id` is not `wanted`. `reason` is a phrase such as "the result type".
void spirv_require_type(const SpirvCheck *check, const DiagnosticKind *kind, SpirvId id,
                        SpirvType wanted, const char *reason);
// Reports that `id` is not the result of what `wanted` says.
void spirv_reject_id(const SpirvCheck *check, SpirvId id, const char *wanted);
// Reports unless `id` is a scalar whose type has this opcode.
void spirv_require_scalar(const SpirvCheck *check, SpirvId id, uint32_t opcode);
// Reports unless `id` is a constant or a specialization constant.
void spirv_require_constant(const SpirvCheck *check, SpirvId id);
// Reports unless the operands are the elements of the result type, one by one.
void spirv_require_elements(const SpirvCheck *check);

// Each has the rules of some opcodes, and passes over the others.
void spirv_check_structure(const SpirvCheck *check);
void spirv_check_declaration(const SpirvCheck *check);
void spirv_check_annotation(const SpirvCheck *check);
void spirv_check_memory(const SpirvCheck *check);
void spirv_check_composite(const SpirvCheck *check);
void spirv_check_image(const SpirvCheck *check);
void spirv_check_arithmetic(const SpirvCheck *check);
void spirv_check_operand_types(const SpirvCheck *check);
