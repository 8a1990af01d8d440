#include "languages/llvm/node_schema.h"

#include "base/vec.h"

#define KIND(id) ((uint64_t)1 << NODE_##id)
#define DATA_TYPES                                                                                 \
  (KIND(BASIC_TYPE) | KIND(COMPOSITE_TYPE) | KIND(DERIVED_TYPE) | KIND(FIXED_POINT_TYPE) |         \
   KIND(STRING_TYPE) | KIND(SUBRANGE_TYPE))
#define TYPES (DATA_TYPES | KIND(SUBROUTINE_TYPE))
#define LOCAL_SCOPES (KIND(SUBPROGRAM) | KIND(LEXICAL_BLOCK) | KIND(LEXICAL_BLOCK_FILE))
#define SCOPES                                                                                     \
  (TYPES | LOCAL_SCOPES | KIND(FILE) | KIND(COMPILE_UNIT) | KIND(NAMESPACE) | KIND(MODULE) |       \
   KIND(COMMON_BLOCK))
#define COMPUTED (KIND(LOCAL_VARIABLE) | KIND(GLOBAL_VARIABLE) | KIND(EXPRESSION))
#define ENTITIES                                                                                   \
  (~(KIND(TUPLE) | KIND(ARG_LIST) | KIND(ASSIGN_ID) | KIND(EXPRESSION) | KIND(LOCATION) |          \
     KIND(GLOBAL_VARIABLE_EXPRESSION) | KIND(MACRO) | KIND(MACRO_FILE)))

const Expectation LLVM_EXPECTATIONS[] = {
    [EXPECT_ANY] = {UINT64_MAX, "metadata", EXPECT_ANY},
    [EXPECT_FILE] = {KIND(FILE), "a !DIFile", EXPECT_ANY},
    [EXPECT_SCOPE] = {SCOPES, "a scope", EXPECT_ANY},
    [EXPECT_LOCAL_SCOPE] = {LOCAL_SCOPES, "a !DISubprogram or a lexical block", EXPECT_ANY},
    [EXPECT_TYPE] = {TYPES, "a type", EXPECT_ANY},
    [EXPECT_VARIABLE_TYPE] = {DATA_TYPES, "a type other than a !DISubroutineType", EXPECT_ANY},
    [EXPECT_SUBROUTINE_TYPE] = {KIND(SUBROUTINE_TYPE), "a !DISubroutineType", EXPECT_ANY},
    [EXPECT_LOCATION] = {KIND(LOCATION), "a !DILocation", EXPECT_ANY},
    [EXPECT_UNIT] = {KIND(COMPILE_UNIT), "a !DICompileUnit", EXPECT_ANY},
    [EXPECT_SUBPROGRAM] = {KIND(SUBPROGRAM), "a !DISubprogram", EXPECT_ANY},
    [EXPECT_EXPRESSION] = {KIND(EXPRESSION), "a !DIExpression", EXPECT_ANY},
    [EXPECT_LOCAL_VARIABLE] = {KIND(LOCAL_VARIABLE), "a !DILocalVariable", EXPECT_ANY},
    [EXPECT_LABEL] = {KIND(LABEL), "a !DILabel", EXPECT_ANY},
    [EXPECT_ASSIGN_ID] = {KIND(ASSIGN_ID), "a !DIAssignID", EXPECT_ANY},
    [EXPECT_GLOBAL_VARIABLE] = {KIND(GLOBAL_VARIABLE), "a !DIGlobalVariable", EXPECT_ANY},
    [EXPECT_GLOBAL] = {KIND(GLOBAL_VARIABLE_EXPRESSION), "a !DIGlobalVariableExpression",
                       EXPECT_ANY},
    [EXPECT_STATIC_MEMBER] = {KIND(DERIVED_TYPE), "the !DIDerivedType of a static member",
                              EXPECT_ANY},
    [EXPECT_DISCRIMINATOR] = {KIND(DERIVED_TYPE), "the !DIDerivedType of a member", EXPECT_ANY},
    [EXPECT_ENTITY] = {ENTITIES, "a node for something of the program", EXPECT_ANY},
    [EXPECT_BOUND] = {COMPUTED, "a number, a variable or a !DIExpression", EXPECT_ANY},
    [EXPECT_ENUMERATION] = {KIND(COMPOSITE_TYPE), "the !DICompositeType of an enumeration",
                            EXPECT_ANY},
    [EXPECT_RETAINED_TYPE] = {TYPES | KIND(SUBPROGRAM),
                              "a type, or the declaration of a !DISubprogram", EXPECT_ANY},
    [EXPECT_IMPORT] = {KIND(IMPORTED_ENTITY), "a !DIImportedEntity", EXPECT_ANY},
    [EXPECT_MACRO] = {KIND(MACRO) | KIND(MACRO_FILE), "a !DIMacro or a !DIMacroFile", EXPECT_ANY},
    [EXPECT_TEMPLATE_PARAMETER] = {KIND(TEMPLATE_TYPE_PARAMETER) | KIND(TEMPLATE_VALUE_PARAMETER),
                                   "a template parameter", EXPECT_ANY},
    [EXPECT_RETAINED_NODE] = {KIND(LOCAL_VARIABLE) | KIND(LABEL) | KIND(IMPORTED_ENTITY),
                              "a !DILocalVariable, a !DILabel or a !DIImportedEntity", EXPECT_ANY},
    [EXPECT_ELEMENTS] = {KIND(TUPLE), "a list of members", EXPECT_ANY},
    [EXPECT_SIGNATURE] = {KIND(TUPLE), "a list of types", EXPECT_TYPE},
    [EXPECT_THROWN_TYPES] = {KIND(TUPLE), "a list of types", EXPECT_TYPE},
    [EXPECT_ENUMERATIONS] = {KIND(TUPLE), "a list of enumerations", EXPECT_ENUMERATION},
    [EXPECT_RETAINED_TYPES] = {KIND(TUPLE), "a list of types", EXPECT_RETAINED_TYPE},
    [EXPECT_GLOBALS] = {KIND(TUPLE), "a list of globals", EXPECT_GLOBAL},
    [EXPECT_IMPORTS] = {KIND(TUPLE), "a list of imported entities", EXPECT_IMPORT},
    [EXPECT_MACROS] = {KIND(TUPLE), "a list of macros", EXPECT_MACRO},
    [EXPECT_TEMPLATE_PARAMETERS] = {KIND(TUPLE), "a list of template parameters",
                                    EXPECT_TEMPLATE_PARAMETER},
    [EXPECT_RETAINED_NODES] = {KIND(TUPLE), "a list of local variables and labels",
                               EXPECT_RETAINED_NODE},
};

enum {
  REQUIRED = FIELD_IS_REQUIRED,
  NOT_NULL = FIELD_IS_NOT_NULL,
  KEPT = FIELD_IS_KEPT,
  KEPT_SIGN = FIELD_IS_KEPT_SIGN,
};

#define PLAIN(name, form, flags)                                                                   \
  { FIELD_##name, VALUE_##form, EXPECT_ANY, flags }
#define NODE(name, expected, flags)                                                                \
  { FIELD_##name, VALUE_NODE, EXPECT_##expected, flags }
#define COMPUTABLE(name, form)                                                                     \
  { FIELD_##name, VALUE_##form##_OR_NODE, EXPECT_BOUND, KEPT }

// clang-format off
static const FieldInfo GENERIC_FIELDS[] = {
  PLAIN(tag, TAG, REQUIRED | KEPT), PLAIN(header, STRING, 0), PLAIN(operands, OPERANDS, 0),
};
static const FieldInfo BASIC_TYPE_FIELDS[] = {
  PLAIN(tag, TAG, KEPT), PLAIN(name, STRING, 0), COMPUTABLE(size, U64), PLAIN(align, U32, 0),
  PLAIN(dataSize, U32, 0), PLAIN(encoding, ENCODING, KEPT), PLAIN(num_extra_inhabitants, U32, 0),
  PLAIN(flags, FLAGS, KEPT),
};
static const FieldInfo COMMON_BLOCK_FIELDS[] = {
  NODE(scope, SCOPE, REQUIRED), NODE(declaration, GLOBAL_VARIABLE, 0), PLAIN(name, STRING, 0),
  NODE(file, FILE, 0), PLAIN(line, U32, 0),
};
static const FieldInfo COMPILE_UNIT_FIELDS[] = {
  PLAIN(language, LANGUAGE, KEPT), PLAIN(sourceLanguageName, LANGUAGE_NAME, KEPT),
  PLAIN(sourceLanguageVersion, U32, 0), NODE(file, FILE, REQUIRED | NOT_NULL),
  PLAIN(producer, STRING, 0), PLAIN(isOptimized, BOOLEAN, 0), PLAIN(flags, STRING, 0),
  PLAIN(runtimeVersion, U32, 0), PLAIN(splitDebugFilename, STRING, 0),
  PLAIN(emissionKind, EMISSION, 0), NODE(enums, ENUMERATIONS, 0),
  NODE(retainedTypes, RETAINED_TYPES, 0), NODE(globals, GLOBALS, 0), NODE(imports, IMPORTS, 0),
  NODE(macros, MACROS, 0), PLAIN(dwoId, U64, 0), PLAIN(splitDebugInlining, BOOLEAN, 0),
  PLAIN(debugInfoForProfiling, BOOLEAN, 0), PLAIN(nameTableKind, NAME_TABLE, 0),
  PLAIN(rangesBaseAddress, BOOLEAN, 0), PLAIN(sysroot, STRING, 0), PLAIN(sdk, STRING, 0),
};
static const FieldInfo COMPOSITE_TYPE_FIELDS[] = {
  PLAIN(tag, TAG, REQUIRED | KEPT), PLAIN(name, STRING, 0), NODE(scope, SCOPE, 0),
  NODE(file, FILE, 0), PLAIN(line, U32, 0), NODE(baseType, TYPE, 0), COMPUTABLE(size, U64),
  PLAIN(align, U32, 0), PLAIN(offset, U64_OR_NODE, 0), PLAIN(num_extra_inhabitants, U32, 0),
  PLAIN(flags, FLAGS, KEPT), NODE(elements, ELEMENTS, 0), PLAIN(runtimeLang, LANGUAGE, 0),
  NODE(vtableHolder, TYPE, 0), NODE(templateParams, TEMPLATE_PARAMETERS, 0),
  PLAIN(identifier, STRING, KEPT_SIGN), NODE(discriminator, DISCRIMINATOR, 0),
  NODE(dataLocation, ANY, 0), NODE(associated, ANY, 0), NODE(allocated, ANY, 0),
  COMPUTABLE(rank, I64), NODE(annotations, ANY, 0), NODE(specification, ANY, 0),
  PLAIN(enumKind, ENUM_KIND, 0), NODE(bitStride, ANY, 0),
};
static const FieldInfo DERIVED_TYPE_FIELDS[] = {
  PLAIN(tag, TAG, REQUIRED | KEPT), PLAIN(name, STRING, 0), NODE(scope, SCOPE, 0),
  NODE(file, FILE, 0), PLAIN(line, U32, 0), NODE(baseType, TYPE, REQUIRED), COMPUTABLE(size, U64),
  PLAIN(align, U32, 0), PLAIN(offset, U64_OR_NODE, 0), PLAIN(flags, FLAGS, 0),
  NODE(extraData, ANY, 0), PLAIN(dwarfAddressSpace, U32, KEPT), NODE(annotations, ANY, 0),
  PLAIN(ptrAuthKey, U8, 0), PLAIN(ptrAuthIsAddressDiscriminated, BOOLEAN, 0),
  PLAIN(ptrAuthExtraDiscriminator, U16, 0), PLAIN(ptrAuthIsaPointer, BOOLEAN, 0),
  PLAIN(ptrAuthAuthenticatesNullValues, BOOLEAN, 0),
};
static const FieldInfo ENUMERATOR_FIELDS[] = {
  PLAIN(name, STRING, REQUIRED), PLAIN(value, INTEGER, REQUIRED | KEPT_SIGN),
  PLAIN(isUnsigned, BOOLEAN, KEPT),
};
static const FieldInfo FILE_FIELDS[] = {
  PLAIN(filename, STRING, REQUIRED | KEPT_SIGN), PLAIN(directory, STRING, REQUIRED),
  PLAIN(checksumkind, CHECKSUM_KIND, KEPT), PLAIN(checksum, CHECKSUM, KEPT),
  PLAIN(source, STRING, 0),
};
static const FieldInfo FIXED_POINT_TYPE_FIELDS[] = {
  PLAIN(tag, TAG, KEPT), PLAIN(name, STRING, 0), COMPUTABLE(size, U64), PLAIN(align, U32, 0),
  PLAIN(encoding, ENCODING, KEPT), PLAIN(flags, FLAGS, KEPT), PLAIN(kind, FIXED_POINT, 0),
  PLAIN(factor, I32, 0), PLAIN(numerator, INTEGER, 0), PLAIN(denominator, INTEGER, 0),
};
static const FieldInfo GLOBAL_VARIABLE_FIELDS[] = {
  PLAIN(name, STRING, KEPT_SIGN), PLAIN(linkageName, STRING, 0), NODE(scope, SCOPE, 0), NODE(file, FILE, 0),
  PLAIN(line, U32, 0), NODE(type, TYPE, 0), PLAIN(isLocal, BOOLEAN, 0),
  PLAIN(isDefinition, BOOLEAN, KEPT), NODE(declaration, STATIC_MEMBER, 0),
  NODE(templateParams, TEMPLATE_PARAMETERS, 0), PLAIN(align, U32, 0), NODE(annotations, ANY, 0),
};
static const FieldInfo GLOBAL_VARIABLE_EXPRESSION_FIELDS[] = {
  NODE(var, GLOBAL_VARIABLE, REQUIRED), NODE(expr, EXPRESSION, REQUIRED),
};
static const FieldInfo IMPORTED_ENTITY_FIELDS[] = {
  PLAIN(tag, TAG, REQUIRED | KEPT), PLAIN(name, STRING, 0), NODE(scope, SCOPE, REQUIRED),
  NODE(entity, ENTITY, 0), NODE(file, ANY, 0), PLAIN(line, U32, 0), NODE(elements, ANY, 0),
};
static const FieldInfo LABEL_FIELDS[] = {
  NODE(scope, LOCAL_SCOPE, REQUIRED | NOT_NULL), PLAIN(name, STRING, REQUIRED),
  NODE(file, FILE, REQUIRED), PLAIN(line, U32, REQUIRED), PLAIN(column, U16, 0),
  PLAIN(isArtificial, BOOLEAN, 0), PLAIN(coroSuspendIdx, U32, 0),
};
static const FieldInfo LEXICAL_BLOCK_FIELDS[] = {
  NODE(scope, LOCAL_SCOPE, REQUIRED | NOT_NULL), NODE(file, FILE, 0), PLAIN(line, U32, KEPT_SIGN),
  PLAIN(column, U16, KEPT_SIGN),
};
static const FieldInfo LEXICAL_BLOCK_FILE_FIELDS[] = {
  NODE(scope, LOCAL_SCOPE, REQUIRED | NOT_NULL), NODE(file, FILE, 0),
  PLAIN(discriminator, U32, REQUIRED),
};
static const FieldInfo LOCAL_VARIABLE_FIELDS[] = {
  PLAIN(name, STRING, KEPT), PLAIN(arg, U16, KEPT), NODE(scope, LOCAL_SCOPE, REQUIRED | NOT_NULL),
  NODE(file, FILE, 0), PLAIN(line, U32, 0), NODE(type, VARIABLE_TYPE, 0), PLAIN(flags, FLAGS, KEPT),
  PLAIN(align, U32, 0), NODE(annotations, ANY, 0),
};
static const FieldInfo LOCATION_FIELDS[] = {
  PLAIN(line, U32, 0), PLAIN(column, U16, 0), NODE(scope, LOCAL_SCOPE, REQUIRED | NOT_NULL),
  NODE(inlinedAt, LOCATION, 0), PLAIN(isImplicitCode, BOOLEAN, 0), PLAIN(atomGroup, U64, 0),
  PLAIN(atomRank, U8, 0),
};
static const FieldInfo MACRO_FIELDS[] = {
  PLAIN(type, MACRO_KIND, REQUIRED | KEPT), PLAIN(line, U32, 0),
  PLAIN(name, STRING, REQUIRED | KEPT_SIGN), PLAIN(value, STRING, 0),
};
static const FieldInfo MACRO_FILE_FIELDS[] = {
  PLAIN(type, MACRO_KIND, KEPT), PLAIN(line, U32, 0), NODE(file, FILE, REQUIRED),
  NODE(nodes, MACROS, 0),
};
static const FieldInfo MODULE_FIELDS[] = {
  NODE(scope, ANY, REQUIRED), PLAIN(name, STRING, REQUIRED | KEPT_SIGN),
  PLAIN(configMacros, STRING, 0), PLAIN(includePath, STRING, 0), PLAIN(apinotes, STRING, 0),
  NODE(file, ANY, 0), PLAIN(line, U32, 0), PLAIN(isDecl, BOOLEAN, 0),
};
static const FieldInfo NAMESPACE_FIELDS[] = {
  PLAIN(name, STRING, 0), NODE(scope, SCOPE, REQUIRED), PLAIN(exportSymbols, BOOLEAN, 0),
};
static const FieldInfo OBJC_PROPERTY_FIELDS[] = {
  PLAIN(name, STRING, 0), NODE(file, FILE, 0), PLAIN(line, U32, 0), PLAIN(setter, STRING, 0),
  PLAIN(getter, STRING, 0), PLAIN(attributes, U32, 0), NODE(type, TYPE, 0),
};
static const FieldInfo STRING_TYPE_FIELDS[] = {
  PLAIN(tag, TAG, KEPT), PLAIN(name, STRING, 0), NODE(stringLength, ANY, 0),
  NODE(stringLengthExpression, ANY, 0), NODE(stringLocationExpression, ANY, 0),
  COMPUTABLE(size, U64), PLAIN(align, U32, 0), PLAIN(encoding, ENCODING, 0),
};
static const FieldInfo SUBPROGRAM_FIELDS[] = {
  PLAIN(name, STRING, 0), PLAIN(linkageName, STRING, 0), NODE(scope, SCOPE, 0), NODE(file, FILE, 0),
  PLAIN(line, U32, KEPT_SIGN), NODE(type, SUBROUTINE_TYPE, 0), PLAIN(scopeLine, U32, 0),
  NODE(containingType, TYPE, 0), PLAIN(virtualIndex, U32, 0), PLAIN(thisAdjustment, I32, 0),
  PLAIN(flags, FLAGS, KEPT), PLAIN(spFlags, SUBPROGRAM_FLAGS, KEPT), NODE(unit, UNIT, 0),
  NODE(templateParams, TEMPLATE_PARAMETERS, 0), NODE(declaration, SUBPROGRAM, 0),
  NODE(retainedNodes, RETAINED_NODES, 0), NODE(thrownTypes, THROWN_TYPES, 0),
  NODE(annotations, ANY, 0), PLAIN(targetFuncName, STRING, 0), PLAIN(keyInstructions, BOOLEAN, 0),
  PLAIN(isLocal, BOOLEAN, 0), PLAIN(isDefinition, BOOLEAN, KEPT), PLAIN(isOptimized, BOOLEAN, 0),
  PLAIN(virtuality, VIRTUALITY, 0),
};
static const FieldInfo SUBRANGE_FIELDS[] = {
  COMPUTABLE(count, I64), COMPUTABLE(lowerBound, I64), COMPUTABLE(upperBound, I64),
  COMPUTABLE(stride, I64),
};
static const FieldInfo SUBRANGE_TYPE_FIELDS[] = {
  PLAIN(name, STRING, 0), NODE(scope, SCOPE, 0), NODE(file, FILE, 0), PLAIN(line, U32, 0),
  COMPUTABLE(size, U64), PLAIN(align, U32, 0), PLAIN(flags, FLAGS, 0), NODE(baseType, TYPE, 0),
  PLAIN(lowerBound, I64_OR_NODE, 0), PLAIN(upperBound, I64_OR_NODE, 0),
  PLAIN(stride, I64_OR_NODE, 0), PLAIN(bias, I64_OR_NODE, 0),
};
static const FieldInfo SUBROUTINE_TYPE_FIELDS[] = {
  PLAIN(flags, FLAGS, KEPT), PLAIN(cc, CONVENTION, 0), NODE(types, SIGNATURE, REQUIRED),
};
static const FieldInfo TEMPLATE_TYPE_PARAMETER_FIELDS[] = {
  PLAIN(name, STRING, 0), NODE(type, TYPE, REQUIRED), PLAIN(defaulted, BOOLEAN, 0),
};
static const FieldInfo TEMPLATE_VALUE_PARAMETER_FIELDS[] = {
  PLAIN(tag, TAG, KEPT), PLAIN(name, STRING, 0), NODE(type, TYPE, 0), PLAIN(defaulted, BOOLEAN, 0),
  NODE(value, ANY, REQUIRED),
};
// clang-format on

#define FIELDS(array) array, COUNT_OF(array)

const NodeInfo LLVM_NODE_INFO[NODE_KIND_COUNT] = {
    [NODE_TUPLE] = {"{}", NULL, 0},
    [NODE_GENERIC] = {"GenericDINode", FIELDS(GENERIC_FIELDS)},
    [NODE_ARG_LIST] = {"DIArgList", NULL, 0},
    [NODE_ASSIGN_ID] = {"DIAssignID", NULL, 0},
    [NODE_BASIC_TYPE] = {"DIBasicType", FIELDS(BASIC_TYPE_FIELDS)},
    [NODE_COMMON_BLOCK] = {"DICommonBlock", FIELDS(COMMON_BLOCK_FIELDS)},
    [NODE_COMPILE_UNIT] = {"DICompileUnit", FIELDS(COMPILE_UNIT_FIELDS)},
    [NODE_COMPOSITE_TYPE] = {"DICompositeType", FIELDS(COMPOSITE_TYPE_FIELDS)},
    [NODE_DERIVED_TYPE] = {"DIDerivedType", FIELDS(DERIVED_TYPE_FIELDS)},
    [NODE_ENUMERATOR] = {"DIEnumerator", FIELDS(ENUMERATOR_FIELDS)},
    [NODE_EXPRESSION] = {"DIExpression", NULL, 0},
    [NODE_FILE] = {"DIFile", FIELDS(FILE_FIELDS)},
    [NODE_FIXED_POINT_TYPE] = {"DIFixedPointType", FIELDS(FIXED_POINT_TYPE_FIELDS)},
    [NODE_GENERIC_SUBRANGE] = {"DIGenericSubrange", FIELDS(SUBRANGE_FIELDS)},
    [NODE_GLOBAL_VARIABLE] = {"DIGlobalVariable", FIELDS(GLOBAL_VARIABLE_FIELDS)},
    [NODE_GLOBAL_VARIABLE_EXPRESSION] = {"DIGlobalVariableExpression",
                                         FIELDS(GLOBAL_VARIABLE_EXPRESSION_FIELDS)},
    [NODE_IMPORTED_ENTITY] = {"DIImportedEntity", FIELDS(IMPORTED_ENTITY_FIELDS)},
    [NODE_LABEL] = {"DILabel", FIELDS(LABEL_FIELDS)},
    [NODE_LEXICAL_BLOCK] = {"DILexicalBlock", FIELDS(LEXICAL_BLOCK_FIELDS)},
    [NODE_LEXICAL_BLOCK_FILE] = {"DILexicalBlockFile", FIELDS(LEXICAL_BLOCK_FILE_FIELDS)},
    [NODE_LOCAL_VARIABLE] = {"DILocalVariable", FIELDS(LOCAL_VARIABLE_FIELDS)},
    [NODE_LOCATION] = {"DILocation", FIELDS(LOCATION_FIELDS)},
    [NODE_MACRO] = {"DIMacro", FIELDS(MACRO_FIELDS)},
    [NODE_MACRO_FILE] = {"DIMacroFile", FIELDS(MACRO_FILE_FIELDS)},
    [NODE_MODULE] = {"DIModule", FIELDS(MODULE_FIELDS)},
    [NODE_NAMESPACE] = {"DINamespace", FIELDS(NAMESPACE_FIELDS)},
    [NODE_OBJC_PROPERTY] = {"DIObjCProperty", FIELDS(OBJC_PROPERTY_FIELDS)},
    [NODE_STRING_TYPE] = {"DIStringType", FIELDS(STRING_TYPE_FIELDS)},
    [NODE_SUBPROGRAM] = {"DISubprogram", FIELDS(SUBPROGRAM_FIELDS)},
    [NODE_SUBRANGE] = {"DISubrange", FIELDS(SUBRANGE_FIELDS)},
    [NODE_SUBRANGE_TYPE] = {"DISubrangeType", FIELDS(SUBRANGE_TYPE_FIELDS)},
    [NODE_SUBROUTINE_TYPE] = {"DISubroutineType", FIELDS(SUBROUTINE_TYPE_FIELDS)},
    [NODE_TEMPLATE_TYPE_PARAMETER] = {"DITemplateTypeParameter",
                                      FIELDS(TEMPLATE_TYPE_PARAMETER_FIELDS)},
    [NODE_TEMPLATE_VALUE_PARAMETER] = {"DITemplateValueParameter",
                                       FIELDS(TEMPLATE_VALUE_PARAMETER_FIELDS)},
};

Str field_name(Field field) {
  static const struct {
    char text[31];
    uint8_t size;
  } NAMES[] = {{"", 0},
#define FIELD_NAME(name) {#name, sizeof #name - 1},
               LLVM_FIELDS(FIELD_NAME)
#undef FIELD_NAME
  };
  return (Str){NAMES[field].text, NAMES[field].size};
}

static const DebugConstant EMISSION_KINDS[] = {
    {"DebugDirectivesOnly", 3}, {"FullDebug", 1}, {"LineTablesOnly", 2}, {"NoDebug", 0}};
static const DebugConstant NAME_TABLE_KINDS[] = {
    {"Apple", 3}, {"Default", 0}, {"GNU", 1}, {"None", 2}};
static const DebugConstant FIXED_POINT_KINDS[] = {{"Binary", 0}, {"Decimal", 1}, {"Rational", 2}};
// The value is the number of digits in such a checksum.
static const DebugConstant CHECKSUM_KINDS[] = {
    {"CSK_MD5", 32}, {"CSK_SHA1", 40}, {"CSK_SHA256", 64}};

Vocabulary vocabulary_of(ValueForm form) {
  static const Vocabulary VOCABULARIES[] = {
      [VALUE_TAG] = {NULL, 0, "DW_TAG_", "a tag such as 'DW_TAG_member'", UINT16_MAX},
      [VALUE_ENCODING] = {NULL, 0, "DW_ATE_", "an encoding such as 'DW_ATE_signed'", UINT8_MAX},
      [VALUE_LANGUAGE] = {NULL, 0, "DW_LANG_", "a language such as 'DW_LANG_C99'", UINT16_MAX},
      [VALUE_LANGUAGE_NAME] = {NULL, 0, "DW_LNAME_", "a language such as 'DW_LNAME_C'", UINT32_MAX},
      [VALUE_VIRTUALITY] = {NULL, 0, "DW_VIRTUALITY_", "a word such as 'DW_VIRTUALITY_virtual'", 2},
      [VALUE_CONVENTION] = {NULL, 0, "DW_CC_", "a convention such as 'DW_CC_normal'", UINT8_MAX},
      [VALUE_MACRO_KIND] = {NULL, 0, "DW_MACINFO_", "a kind such as 'DW_MACINFO_define'",
                            UINT8_MAX},
      [VALUE_ENUM_KIND] = {NULL, 0, "DW_APPLE_ENUM_KIND_",
                           "a kind such as 'DW_APPLE_ENUM_KIND_Open'", UINT32_MAX},
      [VALUE_EMISSION] = {FIELDS(EMISSION_KINDS), "", "a kind such as 'FullDebug'", 3},
      [VALUE_NAME_TABLE] = {FIELDS(NAME_TABLE_KINDS), "", "'Default', 'GNU', 'Apple' or 'None'", 3},
      [VALUE_FIXED_POINT] = {FIELDS(FIXED_POINT_KINDS), "", "'Binary', 'Decimal' or 'Rational'", 2},
      [VALUE_CHECKSUM_KIND] = {FIELDS(CHECKSUM_KINDS), "CSK_", "a kind such as 'CSK_MD5'", 0},
      [VALUE_OPERATION] = {NULL, 0, "DW_", "an operation such as 'DW_OP_deref'", UINT64_MAX},
      [VALUE_FLAGS] = {NULL, 0, "DIFlag", "a flag such as 'DIFlagPrototyped'", UINT32_MAX},
      [VALUE_SUBPROGRAM_FLAGS] = {NULL, 0, "DISPFlag", "a flag such as 'DISPFlagDefinition'",
                                  UINT32_MAX},
  };
  Vocabulary vocabulary = VOCABULARIES[form];
  if (!vocabulary.words) {
    vocabulary.words = LLVM_DEBUG_CONSTANTS;
    vocabulary.count = LLVM_DEBUG_CONSTANT_COUNT;
  }
  return vocabulary;
}

static int compare_word(const void *key, const void *entry) {
  const Str *word = key;
  const char *name = ((const DebugConstant *)entry)->name;
  int order = memcmp(word->data, name, word->size);
  return order || !name[word->size] ? order : -1;
}

const DebugConstant *vocabulary_find(const Vocabulary *vocabulary, Str word) {
  if (word.size >= sizeof vocabulary->words->name || !str_starts_with(word, vocabulary->prefix))
    return NULL;
  return bsearch(&word, vocabulary->words, vocabulary->count, sizeof *vocabulary->words,
                 compare_word);
}
