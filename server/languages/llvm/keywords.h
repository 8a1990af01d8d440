// The words of LLVM IR that can stand in many places. Those with one place are spelt out there.
#pragma once

#include "base/str.h"

// The words that may follow an opcode.
enum {
  MODIFIER_WRAP = 1 << 0,
  MODIFIER_NUW = 1 << 1,
  MODIFIER_EXACT = 1 << 2,
  MODIFIER_DISJOINT = 1 << 3,
  MODIFIER_NNEG = 1 << 4,
  MODIFIER_SAMESIGN = 1 << 5,
  MODIFIER_BOUNDS = 1 << 6,
  MODIFIER_FAST = 1 << 7,

  MODIFIERS_WRAP = MODIFIER_WRAP | MODIFIER_NUW,
  MODIFIERS_ADDRESS = MODIFIER_BOUNDS | MODIFIER_NUW,
};

// clang-format off
// Name, spelling, the function that reads the operands, modifiers, flags, and a snippet of operands.
#define LLVM_INSTRUCTIONS(X) \
  X(RET,            "ret",            return,          0,                 OP_TERMINATOR, "${1:void}") \
  X(BR,             "br",             branch,          0,                 OP_TERMINATOR, "label %${1:target}") \
  X(SWITCH,         "switch",         switch,          0,                 OP_TERMINATOR, "${1:i32} ${2:%value}, label %${3:default} [ $4 ]") \
  X(INDIRECTBR,     "indirectbr",     indirect_branch, 0,                 OP_TERMINATOR, "ptr ${1:%address}, [ label %${2:target} ]") \
  X(INVOKE,         "invoke",         invoke,          0,                 OP_TERMINATOR, "${1:void} @${2:callee}($3) to label %${4:normal} unwind label %${5:pad}") \
  X(CALLBR,         "callbr",         call_branch,     0,                 OP_TERMINATOR, "${1:void} asm \"$2\", \"$3\"($4) to label %${5:next} [ label %${6:target} ]") \
  X(RESUME,         "resume",         resume,          0,                 OP_TERMINATOR, "${1:type} ${2:%exception}") \
  X(CATCHSWITCH,    "catchswitch",    catch_switch,    0,                 OP_TERMINATOR, "within ${1:none} [ label %${2:handler} ] unwind ${3:to caller}") \
  X(CATCHRET,       "catchret",       catch_return,    0,                 OP_TERMINATOR, "from ${1:%pad} to label %${2:target}") \
  X(CLEANUPRET,     "cleanupret",     cleanup_return,  0,                 OP_TERMINATOR, "from ${1:%pad} unwind ${2:to caller}") \
  X(UNREACHABLE,    "unreachable",    nothing,         0,                 OP_TERMINATOR, "") \
  X(FNEG,           "fneg",           negation,        MODIFIER_FAST,     OP_PURE,       "${1:float} ${2:%value}") \
  X(ADD,            "add",            integer_binary,  MODIFIERS_WRAP,    OP_PURE,       INTEGER_OPERANDS) \
  X(SUB,            "sub",            integer_binary,  MODIFIERS_WRAP,    OP_PURE,       INTEGER_OPERANDS) \
  X(MUL,            "mul",            integer_binary,  MODIFIERS_WRAP,    OP_PURE,       INTEGER_OPERANDS) \
  X(SHL,            "shl",            integer_binary,  MODIFIERS_WRAP,    OP_PURE,       INTEGER_OPERANDS) \
  X(UDIV,           "udiv",           integer_binary,  MODIFIER_EXACT,    OP_PURE,       INTEGER_OPERANDS) \
  X(SDIV,           "sdiv",           integer_binary,  MODIFIER_EXACT,    OP_PURE,       INTEGER_OPERANDS) \
  X(LSHR,           "lshr",           integer_binary,  MODIFIER_EXACT,    OP_PURE,       INTEGER_OPERANDS) \
  X(ASHR,           "ashr",           integer_binary,  MODIFIER_EXACT,    OP_PURE,       INTEGER_OPERANDS) \
  X(UREM,           "urem",           integer_binary,  0,                 OP_PURE,       INTEGER_OPERANDS) \
  X(SREM,           "srem",           integer_binary,  0,                 OP_PURE,       INTEGER_OPERANDS) \
  X(AND,            "and",            integer_binary,  0,                 OP_PURE,       INTEGER_OPERANDS) \
  X(OR,             "or",             integer_binary,  MODIFIER_DISJOINT, OP_PURE,       INTEGER_OPERANDS) \
  X(XOR,            "xor",            integer_binary,  0,                 OP_PURE,       INTEGER_OPERANDS) \
  X(FADD,           "fadd",           float_binary,    MODIFIER_FAST,     OP_PURE,       FLOAT_OPERANDS) \
  X(FSUB,           "fsub",           float_binary,    MODIFIER_FAST,     OP_PURE,       FLOAT_OPERANDS) \
  X(FMUL,           "fmul",           float_binary,    MODIFIER_FAST,     OP_PURE,       FLOAT_OPERANDS) \
  X(FDIV,           "fdiv",           float_binary,    MODIFIER_FAST,     OP_PURE,       FLOAT_OPERANDS) \
  X(FREM,           "frem",           float_binary,    MODIFIER_FAST,     OP_PURE,       FLOAT_OPERANDS) \
  X(ICMP,           "icmp",           comparison,      MODIFIER_SAMESIGN, OP_PURE,       "${1:eq} ${2:i32} ${3:%left}, ${4:%right}") \
  X(FCMP,           "fcmp",           comparison,      MODIFIER_FAST,     OP_PURE,       "${1:oeq} ${2:float} ${3:%left}, ${4:%right}") \
  X(TRUNC,          "trunc",          cast,            MODIFIERS_WRAP,    OP_PURE,       CAST_OPERANDS) \
  X(ZEXT,           "zext",           cast,            MODIFIER_NNEG,     OP_PURE,       CAST_OPERANDS) \
  X(SEXT,           "sext",           cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(FPTRUNC,        "fptrunc",        cast,            MODIFIER_FAST,     OP_PURE,       CAST_OPERANDS) \
  X(FPEXT,          "fpext",          cast,            MODIFIER_FAST,     OP_PURE,       CAST_OPERANDS) \
  X(FPTOUI,         "fptoui",         cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(FPTOSI,         "fptosi",         cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(UITOFP,         "uitofp",         cast,            MODIFIER_NNEG,     OP_PURE,       CAST_OPERANDS) \
  X(SITOFP,         "sitofp",         cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(PTRTOINT,       "ptrtoint",       cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(PTRTOADDR,      "ptrtoaddr",      cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(INTTOPTR,       "inttoptr",       cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(BITCAST,        "bitcast",        cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(ADDRSPACECAST,  "addrspacecast",  cast,            0,                 OP_PURE,       CAST_OPERANDS) \
  X(GETELEMENTPTR,  "getelementptr",  element_address, MODIFIERS_ADDRESS, OP_PURE,       "${1:i8}, ptr ${2:%base}, i64 ${3:0}") \
  X(SELECT,         "select",         select,          MODIFIER_FAST,     OP_PURE,       "i1 ${1:%condition}, ${2:i32} ${3:%yes}, $2 ${4:%no}") \
  X(EXTRACTELEMENT, "extractelement", extract_element, 0,                 OP_PURE,       "${1:<4 x i32>} ${2:%vector}, i32 ${3:0}") \
  X(INSERTELEMENT,  "insertelement",  insert_element,  0,                 OP_PURE,       "<${1:4} x ${2:i32}> ${3:%vector}, $2 ${4:%element}, i32 ${5:0}") \
  X(SHUFFLEVECTOR,  "shufflevector",  shuffle,         0,                 OP_PURE,       "${1:<4 x i32>} ${2:%left}, $1 ${3:%right}, <${4:4} x i32> ${5:zeroinitializer}") \
  X(EXTRACTVALUE,   "extractvalue",   extract_value,   0,                 OP_PURE,       "${1:type} ${2:%aggregate}, ${3:0}") \
  X(INSERTVALUE,    "insertvalue",    insert_value,    0,                 OP_PURE,       "${1:type} ${2:%aggregate}, ${3:i32} ${4:%member}, ${5:0}") \
  X(FREEZE,         "freeze",         freeze,          0,                 OP_PURE,       "${1:i32} ${2:%value}") \
  X(PHI,            "phi",            phi,             MODIFIER_FAST,     OP_PURE | OP_PHI, "${1:i32} [ ${2:%value}, %${3:block} ]") \
  X(ALLOCA,         "alloca",         alloca,          0,                 OP_PURE,       "${1:i32}") \
  X(LOAD,           "load",           load,            0,                 0,             "${1:i32}, ptr ${2:%address}") \
  X(STORE,          "store",          store,           0,                 0,             "${1:i32} ${2:%value}, ptr ${3:%address}") \
  X(FENCE,          "fence",          fence,           0,                 0,             "${1:seq_cst}") \
  X(CMPXCHG,        "cmpxchg",        compare_exchange, 0,                0,             "ptr ${1:%address}, ${2:i32} ${3:%expected}, $2 ${4:%new} ${5:seq_cst} ${6:seq_cst}") \
  X(ATOMICRMW,      "atomicrmw",      atomic_update,   0,                 0,             "${1:add} ptr ${2:%address}, ${3:i32} ${4:%value} ${5:seq_cst}") \
  X(CALL,           "call",           call,            MODIFIER_FAST,     0,             "${1:void} @${2:callee}($3)") \
  X(VA_ARG,         "va_arg",         variable_argument, 0,               0,             "ptr ${1:%list}, ${2:i32}") \
  X(LANDINGPAD,     "landingpad",     landing_pad,     0,                 0,             "${1:type} ${2:cleanup}") \
  X(CATCHPAD,       "catchpad",       funclet_pad,     0,                 0,             "within ${1:%switch} [$2]") \
  X(CLEANUPPAD,     "cleanuppad",     funclet_pad,     0,                 0,             "within ${1:none} [$2]")
// clang-format on

#define LLVM_INTEGER_PREDICATES "eq ne slt ult sgt ugt sle ule sge uge"
#define LLVM_FLOAT_PREDICATES "oeq one olt ogt ole oge ord uno ueq une ult ugt ule uge true false"

// Op.code
typedef enum {
  LL_NONE,
#define LLVM_OPCODE(name, ...) LL_##name,
  LLVM_INSTRUCTIONS(LLVM_OPCODE)
#undef LLVM_OPCODE
      LL_LABEL,
  LL_DEBUG_RECORD,
  LL_FUNCTION,
  LL_GLOBAL,
  LL_TYPE,
  LL_METADATA,
  LL_DIRECTIVE, // anything else of the top level
} Opcode;

typedef enum {
  WORD_PLAIN,
  WORD_OPCODE,     // the value is the Opcode
  WORD_MODIFIER,   // MODIFIER_*
  WORD_TYPE,       // the kind of term
  WORD_ATTRIBUTE,  // Attribute
  WORD_LINKAGE,    // Linkage
  WORD_QUALIFIER,  // Qualifier
  WORD_CONVENTION, // the number of a calling convention
  WORD_TAIL,       // a kind of tail call
  WORD_ENTITY,     // starts something of the top level
  WORD_NODE,       // NodeKind
} WordClass;

// Only the first three are for declarations.
typedef enum {
  LINKAGE_UNSTATED,
  LINKAGE_EXTERNAL,
  LINKAGE_EXTERN_WEAK,
  LINKAGE_LOCAL,
  LINKAGE_APPENDING,
  LINKAGE_AVAILABLE,
  LINKAGE_COMMON,
  LINKAGE_REPLACEABLE, // by a definition that does something else
  LINKAGE_ODR,
} Linkage;

// In the order in which they are written.
typedef enum {
  QUALIFIER_NONE,
  QUALIFIER_DSO_LOCAL,
  QUALIFIER_PREEMPTABLE,
  QUALIFIER_DEFAULT,
  QUALIFIER_HIDDEN,
  QUALIFIER_PROTECTED,
  QUALIFIER_IMPORT,
  QUALIFIER_EXPORT,
  QUALIFIER_UNNAMED_ADDRESS,
} Qualifier;

// The numbers of calling conventions, as in `cc 18`.
enum {
  CONVENTION_C = 0,
  CONVENTION_TAIL = 18,
  CONVENTION_SWIFT_TAIL = 20,
  CONVENTION_X86_INTERRUPT = 83,
  CONVENTION_RISCV_VLS = 114,
};

// What a calling convention asks of its functions.
enum {
  CONVENTION_IS_FIXED = 1 << 0, // they are not variadic
  CONVENTION_IS_ENTRY = 1 << 1, // no call can reach them
  CONVENTION_RETURNS_VOID = 1 << 2,
  CONVENTION_HAS_NO_SRET = 1 << 3,
  CONVENTION_HAS_NO_STACK = 1 << 4, // to pass arguments on
};

unsigned llvm_convention_rules(unsigned convention);

// In a list of words, one blank separates them. Returns an empty word at the end.
static inline Str llvm_next_word(const char **words) {
  Str word = {*words, 0};
  while (word.data[word.size] > ' ')
    word.size++;
  *words += word.size + (word.data[word.size] == ' ');
  return word;
}

// The place of `word` in such a list, from 1, or 0.
static inline unsigned llvm_word_among(Str word, const char *words) {
  for (unsigned place = 1; *words; place++)
    if (str_equal(word, llvm_next_word(&words)))
      return place;
  return 0;
}

typedef struct {
  Str text;
  uint8_t word_class;
  uint8_t value;
} Keyword;

// To be called before llvm_keyword, on any thread.
void llvm_keywords_prepare(void);
// Never NULL: any other word is WORD_PLAIN.
const Keyword *llvm_keyword(Str word);
// All of them, for completion.
const Keyword *llvm_keywords(size_t *count);
