// SPIR-V assembly in the model.
//
// Every id is DEF_GLOBAL. Types, strings, imported sets and decoration groups are aliases, labels
// are blocks, functions are symbols, and all else is a value whose type is the alias of a type id.
// Op.code is the opcode, and Op.info the SpirvInstruction, which for OpExtInst is the extended one
// if that is known. Op.refs are the id operands in order, the result type included.
#pragma once

#include "ir/language.h"
#include "languages/spirv/grammar.h"

extern const Language SPIRV_LANGUAGE;

enum {
  // Op.facts: `numbers` are the integers and enumerants among the operands, and `text` is a
  // constant, a string without its quotes, or the name of an extended instruction.
  TERM_SPIRV_LITERALS = TERM_FIRST_OF_LANGUAGE,
  // What a type id stands for: `text` is that id, `numbers` are the opcode and then the literals,
  // and the children are the id operands.
  TERM_SPIRV_TYPE,
  // A child of a type that need not be a type: `text` is the id and numbers[0] its name.
  TERM_SPIRV_ID,
  // What any other alias stands for.
  TERM_SPIRV_TEXT,
};

// Ref.role
enum { SPIRV_ROLE_OPERAND, SPIRV_ROLE_RESULT_TYPE };

// The parts of a module, in the order that they must have.
typedef enum {
  SECTION_CAPABILITIES,
  SECTION_EXTENSIONS,
  SECTION_IMPORTS,
  SECTION_MEMORY_MODEL,
  SECTION_ENTRY_POINTS,
  SECTION_EXECUTION_MODES,
  SECTION_SOURCES,
  SECTION_NAMES,
  SECTION_PROCESSES,
  SECTION_ANNOTATIONS,
  SECTION_DECLARATIONS,
  SECTION_FUNCTIONS,
  SECTION_BODY,    // inside a function only
  SECTION_UNKNOWN, // it may stand anywhere, for all that is known
} SpirvSection;

static inline int64_t spirv_literal(const Op *op, uint32_t index) {
  return op->facts && index < op->facts->number_count ? op->facts->numbers[index] : -1;
}

static inline uint32_t spirv_literal_count(const Op *op) {
  return op->facts ? op->facts->number_count : 0;
}

static inline Str spirv_literal_text(const Op *op) {
  return op->facts ? op->facts->text : STR("");
}

static inline SpirvClass spirv_class(const Op *op) {
  return op->info ? ((const SpirvInstruction *)op->info)->class : SPIRV_CLASS_UNSORTED;
}

// Whether its operands were all read by the grammar.
static inline bool spirv_is_understood(const Op *op) {
  return op->info && !(op->flags & (OP_BROKEN | OP_UNKNOWN));
}

// traits.c: what the grammar does not say about an instruction.

typedef struct {
  NameKind kind;
  uint16_t flags; // REF_*
} SpirvIdUse;

// For the id operand at `index`, not counting the result type.
SpirvIdUse spirv_id_use(const SpirvInstruction *instruction, const SpirvOperand *operand,
                        uint32_t index);
NameKind spirv_result_kind(const SpirvInstruction *instruction);
uint16_t spirv_op_flags(const SpirvInstruction *instruction);
bool spirv_is_variable(uint32_t opcode);
SpirvSection spirv_section(const Op *op);

// The hooks of the descriptor.

void spirv_lower(Builder *builder, const Statement *statement);
void spirv_check(Checker *checker, const Op *op);
void spirv_check_flow(Checker *checker, const Op *op);
void spirv_check_module(Checker *checker, const Region *root);
void spirv_repair_requirement(Analysis *analysis, Repairs *repairs);
void spirv_print_term(const Language *language, const Term *term, Buffer *out);
void spirv_describe_def(Analysis *analysis, const Def *def, Details *details);
void spirv_describe_op(Analysis *analysis, const Op *op, Details *details);
const char *spirv_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                             Arena *arena);
bool spirv_source_location(Analysis *analysis, const Op *op, Arena *arena,
                           SourceLocation *location);
bool spirv_implied_location(const Op *op, Arena *arena, SourceLocation *location);
bool spirv_carry_location(const Op *op, Arena *arena, SourceLocation *carried);
void spirv_suggest(Analysis *analysis, Suggestions *suggestions);

// print.c

// Spells out a type, such as `Input pointer to vec4 of f32`. Ids are looked up in `root`, or
// printed as they are if that is NULL.
void spirv_print_type(const Term *type, const Region *root, Buffer *out);
// False, with nothing printed, unless `def` is a constant whose value is written in the module.
bool spirv_print_constant(const Def *def, Buffer *out);
// Such as `%result = OpLoad <Result Type> <Pointer> [MemoryAccess]`.
const char *spirv_signature(const SpirvInstruction *instruction, Arena *arena);
