// Translates C++ that makes a type.
#include "languages/mlir/import/translate.h"

#include <ctype.h>

enum { MOST_CODE_BYTES = 1000 }; // bounds the recursion

const char *translate_float_class(Importer *importer, const char *name) {
  const char *taken[2];
  if (strcmp(name, "BFloat16Type") == 0)
    return "bf16";
  if (strcmp(name, "FloatTF32Type") == 0)
    return "tf32";
  if (cpp_match(importer, name, "Float%Type", taken) && isdigit((unsigned char)taken[0][0]))
    return arena_format(&importer->arena, "f%s", taken[0]);
  return NULL;
}

static const char *const SCALAR_BUILDERS[][2] = {
    {"$_builder.getIntegerType(#)", "i"},
    {"$_builder.getIntegerType(#,true)", "si"},
    {"$_builder.getIntegerType(#,false)", "ui"},
    {"$_builder.getI#Type()", "i"},
    {"$_builder.getF#Type()", "f"},
    {"$_builder.getBF#Type()", "bf"},
    {"$_builder.getIndexType()", "index"},
    {"$_builder.getType<NoneType>()", "none"},
    {"$_builder.getNoneType()", "none"},
};

static const char *plain_type(Importer *importer, const char *class_name) {
  const char *type = translate_float_class(importer, class_name);
  if (type)
    return type;
  type = cpp_class(importer, class_name);
  return type && type[0] == '!' && type[1] ? type : NULL;
}

static const char *built_type(Importer *importer, const char *code) {
  Arena *arena = &importer->arena;
  const char *taken[2];
  for (size_t i = 0; i < COUNT_OF(SCALAR_BUILDERS); i++)
    if (cpp_match(importer, code, SCALAR_BUILDERS[i][0], taken))
      return arena_format(arena, "%s%s", SCALAR_BUILDERS[i][1], taken[0]);
  if (cpp_match(importer, code, "$_builder.getType<%>()", taken) ||
      cpp_match(importer, code, "%::get($_builder.getContext())", taken))
    return plain_type(importer, taken[0]);
  if (cpp_match(importer, code, "$_builder.getType<LLVM::LLVMPointerType>(#)", taken))
    return arena_format(arena, "!llvm.ptr<%s>", taken[0]);
  if (cpp_match(importer, code, "pdl::RangeType::get(%)", taken)) {
    const char *element = built_type(importer, taken[0]);
    bool known = element && str_starts_with(str_of(element), "!pdl.");
    return known ? arena_format(arena, "!pdl.range<%s>", element + strlen("!pdl.")) : NULL;
  }
  if (cpp_match(importer, code, "VectorType::get({#},%)", taken) && !strchr(taken[0], ',')) {
    const char *element = built_type(importer, taken[1]);
    bool scalar = element && !strpbrk(element, "!<");
    return scalar ? arena_format(arena, "vector<%sx%s>", taken[0], element) : NULL;
  }
  return NULL;
}

const char *translate_builder(Importer *importer, const char *code) {
  return strlen(code) < MOST_CODE_BYTES ? built_type(importer, cpp_normalize(importer, code))
                                        : NULL;
}

static const char *const TRANSFORMERS[][2] = {
    {"$", ""},
    {"$.getElementType()", "element"},
    {"getElementTypeOrSelf($)", "element"},
    {"getI1SameShape($)", "booleans"},
    {"getUnaryOpResultType($)", "booleans"},
    {"$.cloneWith({},IntegerType::get($_ctxt,1))", "booleans"},
    {"$.clone(IntegerType::get($.getContext(),1))", "booleans"},
    {"$.getInputs()", "inputs"},
    {"$.getResults()", "outputs"},
    {"$.getValueType()", "parameter"},
    {"SmallVector<Type,2>($.getNumElements(),$.getElementType())", "spread"},
    {"VectorType(VectorType::Builder($).dropDim(0))", "row"},
    {"VectorType(VectorType::Builder($).dropDim(0).setElementType(IntegerType::get($.getContext(),"
     "1)))",
     "booleans(row)"},
    {"emitc::PointerType::get($.getValueType())", "!emitc.ptr(parameter)"},
    {"emitc::LValueType::get($.getPointee())", "!emitc.lvalue(parameter)"},
};

const char *translate_transformer(Importer *importer, const char *code) {
  code = cpp_normalize(importer, code);
  for (size_t i = 0; i < COUNT_OF(TRANSFORMERS); i++)
    if (strcmp(code, TRANSFORMERS[i][0]) == 0)
      return TRANSFORMERS[i][1];
  return NULL;
}
