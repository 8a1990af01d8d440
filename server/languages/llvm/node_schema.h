// The specialised metadata nodes, `!DIFile(...)` and the like, and their fields.
#pragma once

#include "base/str.h"

#define LLVM_NODES(X)                                                                              \
  X(GENERIC, "GenericDINode")                                                                      \
  X(ARG_LIST, "DIArgList")                                                                         \
  X(ASSIGN_ID, "DIAssignID")                                                                       \
  X(BASIC_TYPE, "DIBasicType")                                                                     \
  X(COMMON_BLOCK, "DICommonBlock")                                                                 \
  X(COMPILE_UNIT, "DICompileUnit")                                                                 \
  X(COMPOSITE_TYPE, "DICompositeType")                                                             \
  X(DERIVED_TYPE, "DIDerivedType")                                                                 \
  X(ENUMERATOR, "DIEnumerator")                                                                    \
  X(EXPRESSION, "DIExpression")                                                                    \
  X(FILE, "DIFile")                                                                                \
  X(FIXED_POINT_TYPE, "DIFixedPointType")                                                          \
  X(GENERIC_SUBRANGE, "DIGenericSubrange")                                                         \
  X(GLOBAL_VARIABLE, "DIGlobalVariable")                                                           \
  X(GLOBAL_VARIABLE_EXPRESSION, "DIGlobalVariableExpression")                                      \
  X(IMPORTED_ENTITY, "DIImportedEntity")                                                           \
  X(LABEL, "DILabel")                                                                              \
  X(LEXICAL_BLOCK, "DILexicalBlock")                                                               \
  X(LEXICAL_BLOCK_FILE, "DILexicalBlockFile")                                                      \
  X(LOCAL_VARIABLE, "DILocalVariable")                                                             \
  X(LOCATION, "DILocation")                                                                        \
  X(MACRO, "DIMacro")                                                                              \
  X(MACRO_FILE, "DIMacroFile")                                                                     \
  X(MODULE, "DIModule")                                                                            \
  X(NAMESPACE, "DINamespace")                                                                      \
  X(OBJC_PROPERTY, "DIObjCProperty")                                                               \
  X(STRING_TYPE, "DIStringType")                                                                   \
  X(SUBPROGRAM, "DISubprogram")                                                                    \
  X(SUBRANGE, "DISubrange")                                                                        \
  X(SUBRANGE_TYPE, "DISubrangeType")                                                               \
  X(SUBROUTINE_TYPE, "DISubroutineType")                                                           \
  X(TEMPLATE_TYPE_PARAMETER, "DITemplateTypeParameter")                                            \
  X(TEMPLATE_VALUE_PARAMETER, "DITemplateValueParameter")

typedef enum {
  NODE_TUPLE, // `!{...}`
#define NODE_ID(id, spelling) NODE_##id,
  LLVM_NODES(NODE_ID)
#undef NODE_ID
      NODE_KIND_COUNT
} NodeKind;

// clang-format off
#define LLVM_FIELDS(X) \
  X(align) X(allocated) X(annotations) X(apinotes) X(arg) X(associated) X(atomGroup) X(atomRank) \
  X(attributes) X(baseType) X(bias) X(bitStride) X(cc) X(checksum) X(checksumkind) X(column) \
  X(configMacros) X(containingType) X(coroSuspendIdx) X(count) X(dataLocation) X(dataSize) \
  X(debugInfoForProfiling) X(declaration) X(defaulted) X(denominator) X(directory) \
  X(discriminator) X(dwarfAddressSpace) X(dwoId) X(elements) X(emissionKind) X(encoding) \
  X(entity) X(enumKind) X(enums) X(exportSymbols) X(expr) X(extraData) X(factor) X(file) \
  X(filename) X(flags) X(getter) X(globals) X(header) X(identifier) X(imports) X(includePath) \
  X(inlinedAt) X(isArtificial) X(isDecl) X(isDefinition) X(isImplicitCode) X(isLocal) \
  X(isOptimized) X(isUnsigned) X(keyInstructions) X(kind) X(language) X(line) X(linkageName) \
  X(lowerBound) X(macros) X(name) X(nameTableKind) X(nodes) X(num_extra_inhabitants) \
  X(numerator) X(offset) X(operands) X(producer) X(ptrAuthAuthenticatesNullValues) \
  X(ptrAuthExtraDiscriminator) X(ptrAuthIsAddressDiscriminated) X(ptrAuthIsaPointer) \
  X(ptrAuthKey) X(rangesBaseAddress) X(rank) X(retainedNodes) X(retainedTypes) X(runtimeLang) \
  X(runtimeVersion) X(scope) X(scopeLine) X(sdk) X(setter) X(size) X(source) \
  X(sourceLanguageName) X(sourceLanguageVersion) X(specification) X(spFlags) \
  X(splitDebugFilename) X(splitDebugInlining) X(stride) X(stringLength) \
  X(stringLengthExpression) X(stringLocationExpression) X(sysroot) X(tag) X(targetFuncName) \
  X(templateParams) X(thisAdjustment) X(thrownTypes) X(type) X(types) X(unit) X(upperBound) \
  X(value) X(var) X(virtualIndex) X(virtuality) X(vtableHolder)
// clang-format on

typedef enum {
  FIELD_NONE,
#define FIELD_ID(name) FIELD_##name,
  LLVM_FIELDS(FIELD_ID)
#undef FIELD_ID
} Field;

// How the value of a field is written.
typedef enum {
  VALUE_NODE, // or `null`
  VALUE_STRING,
  VALUE_CHECKSUM, // a string
  VALUE_BOOLEAN,
  VALUE_OPERANDS, // `{!0, !1}`
  VALUE_INTEGER,  // of any size
  VALUE_U8,
  VALUE_U16,
  VALUE_U32,
  VALUE_U64,
  VALUE_I32,
  VALUE_U64_OR_NODE,
  VALUE_I64_OR_NODE,
  // A word of the form's Vocabulary, or a number.
  VALUE_TAG,
  VALUE_ENCODING,
  VALUE_LANGUAGE,
  VALUE_LANGUAGE_NAME,
  VALUE_VIRTUALITY,
  VALUE_CONVENTION,
  VALUE_MACRO_KIND,
  VALUE_ENUM_KIND,
  VALUE_EMISSION,
  VALUE_NAME_TABLE,
  VALUE_FIXED_POINT,
  VALUE_CHECKSUM_KIND,
  VALUE_OPERATION, // of a `!DIExpression`
  // Several of them, joined by `|`.
  VALUE_FLAGS,
  VALUE_SUBPROGRAM_FLAGS,
} ValueForm;

// The nodes that may stand in a place. The values index LLVM_EXPECTATIONS.
typedef enum {
  EXPECT_ANY,
  EXPECT_FILE,
  EXPECT_SCOPE,
  EXPECT_LOCAL_SCOPE,
  EXPECT_TYPE,
  EXPECT_VARIABLE_TYPE,
  EXPECT_SUBROUTINE_TYPE,
  EXPECT_LOCATION,
  EXPECT_UNIT,
  EXPECT_SUBPROGRAM,
  EXPECT_EXPRESSION,
  EXPECT_LOCAL_VARIABLE,
  EXPECT_LABEL,
  EXPECT_ASSIGN_ID,
  EXPECT_GLOBAL_VARIABLE,
  EXPECT_GLOBAL,
  EXPECT_STATIC_MEMBER,
  EXPECT_DISCRIMINATOR,
  EXPECT_ENTITY,
  EXPECT_BOUND,
  EXPECT_ENUMERATION,
  EXPECT_RETAINED_TYPE,
  EXPECT_IMPORT,
  EXPECT_MACRO,
  EXPECT_TEMPLATE_PARAMETER,
  EXPECT_RETAINED_NODE,
  // Tuples.
  EXPECT_ELEMENTS,
  EXPECT_SIGNATURE,
  EXPECT_THROWN_TYPES,
  EXPECT_ENUMERATIONS,
  EXPECT_RETAINED_TYPES,
  EXPECT_GLOBALS,
  EXPECT_IMPORTS,
  EXPECT_MACROS,
  EXPECT_TEMPLATE_PARAMETERS,
  EXPECT_RETAINED_NODES,
} Expected;

typedef struct {
  uint64_t kinds; // a bit for each NodeKind
  const char *description;
  Expected items; // of a tuple
} Expectation;

extern const Expectation LLVM_EXPECTATIONS[];

enum {
  FIELD_IS_REQUIRED = 1 << 0,
  FIELD_IS_NOT_NULL = 1 << 1,
  // A node's facts have the fields that hold metadata, and of the others those that a rule reads.
  FIELD_IS_KEPT = 1 << 2,      // a string as its hash
  FIELD_IS_KEPT_SIGN = 1 << 3, // only as -1, 0 or 1; for a string, whether it has any text
};

typedef struct {
  uint8_t field;    // Field
  uint8_t form;     // ValueForm
  uint8_t expected; // Expected
  uint8_t flags;    // FIELD_IS_*
} FieldInfo;

typedef struct {
  const char *name;        // without the `!`
  const FieldInfo *fields; // in the order that LLVM prints them
  uint32_t field_count;
} NodeInfo;

extern const NodeInfo LLVM_NODE_INFO[NODE_KIND_COUNT];

// Without the colon.
Str field_name(Field field);

typedef struct {
  char name[76];
  uint32_t value;
} DebugConstant;

// `DW_TAG_member`, `DIFlagPrototyped` and the like, in the order of their names.
extern const DebugConstant LLVM_DEBUG_CONSTANTS[];
extern const uint32_t LLVM_DEBUG_CONSTANT_COUNT;

// The words that a field may hold.
typedef struct {
  const DebugConstant *words; // in the order of their names; those with `prefix` are meant
  uint32_t count;
  const char *prefix;
  const char *description;
  uint64_t largest; // of the numbers that may stand for a word; 0 if none may
} Vocabulary;

// For the forms from VALUE_TAG on.
Vocabulary vocabulary_of(ValueForm form);
// NULL if it has no such word.
const DebugConstant *vocabulary_find(const Vocabulary *vocabulary, Str word);
