// Translates predicates. What cannot be expressed becomes `any`, which only ever allows more.
#include "base/vec.h"
#include "languages/mlir/import/translate.h"
#include "languages/mlir/registry/loader.h"

enum { MOST_DEPTH = 40 };

typedef enum { LEAF, ALL, EITHER } Shape;

typedef struct Condition {
  Shape shape;
  bool exact;
  const char *text; // NULL for `any`
  const struct Condition *parts;
  uint32_t part_count;
} Condition;

typedef VEC(Condition) Conditions;

static const Condition UNKNOWN = {.exact = false};

static Condition leaf(const char *text, bool exact) {
  return (Condition){.text = text, .exact = exact};
}

static Condition wrap(Importer *importer, const char *word, Condition inner) {
  if (!inner.text)
    return inner;
  return leaf(arena_format(&importer->arena, "%s(%s)", word, inner.text), inner.exact);
}

static Condition negate(Importer *importer, Condition inner) {
  return inner.exact && inner.text ? wrap(importer, "not", inner) : UNKNOWN;
}

// The size of `text` up to the ranges of the measure that it ends with, or 0.
static size_t measure_start(const char *text) {
  const char *open = strrchr(text, '(');
  if (!open || strchr(open, ')')[1])
    return 0;
  const char *word = open;
  while (word > text && word[-1] != ' ')
    word--;
  bool is_measure = word_position("rank width count value space", (Str){word, open - word}) >= 0;
  return is_measure ? open + 1 - text : 0;
}

// Makes `vector & rank(1) | vector & rank(2)` into `vector & rank(1, 2)`.
static bool merge_measures(Importer *importer, Condition *into, const Condition *other) {
  size_t start = measure_start(into->text);
  if (!start || start != measure_start(other->text) || strncmp(into->text, other->text, start) != 0)
    return false;
  Str added = {other->text + start, strlen(other->text + start) - 1};
  if (strstr(into->text, arena_format(&importer->arena, "(%.*s,", STR_ARG(added))))
    return true;
  *into = leaf(arena_format(&importer->arena, "%.*s, %s", (int)strlen(into->text) - 1, into->text,
                            other->text + start),
               into->exact);
  return true;
}

static void add_part(Importer *importer, Conditions *parts, Shape shape, const Condition *part) {
  VEC_EACH (other, parts)
    if (strcmp(other->text, part->text) == 0 ||
        (shape == EITHER && merge_measures(importer, other, part)))
      return;
  vec_push(parts, *part);
}

static const char *join_texts(Importer *importer, const Conditions *parts, Shape shape) {
  Buffer text = {0};
  VEC_EACH (part, parts) {
    const char *separator = part == parts->items ? "" : shape == ALL ? " & " : " | ";
    buffer_format(&text, part->shape == EITHER ? "%s(%s)" : "%s%s", separator, part->text);
  }
  const char *joined = arena_string(&importer->arena, buffer_str(&text));
  buffer_free(&text);
  return joined;
}

// Common conditions that would make long messages.
static const char *const SHORTER[][2] = {
    {"tensor & ranked | tensor & unranked", "tensor"},
    {"tensor & ranked & sizes(1..) | tensor & unranked", "tensor & sizes(1..)"},
    {"tensor & tensor & sizes(1..)", "tensor & sizes(1..)"},
};

static Condition join(Importer *importer, const Condition *items, uint32_t count, Shape shape) {
  Conditions parts = {0};
  bool exact = true;
  bool always = false;
  EACH (item, items, count) {
    exact &= item->exact;
    always |= !item->text && shape == EITHER;
    EACH (part, item->shape == shape ? item->parts : item,
          item->shape == shape ? item->part_count : item->text != NULL)
      add_part(importer, &parts, shape, part);
  }
  // That an attribute holds a type goes without saying once it is said which.
  if (shape == ALL && parts.count > 1 && strcmp(parts.items->text, "type") == 0)
    vec_splice(&parts, 0, 1, 0);
  Condition joined = {0};
  if (!always && parts.count == 1)
    joined = parts.items[0];
  else if (!always && parts.count)
    joined = (Condition){
        .shape = shape,
        .text = join_texts(importer, &parts, shape),
        .parts = arena_copy(&importer->arena, parts.items, parts.count * sizeof(Condition)),
        .part_count = parts.count};
  for (size_t i = 0; joined.text && i < COUNT_OF(SHORTER); i++)
    if (strcmp(joined.text, SHORTER[i][0]) == 0)
      joined = leaf(SHORTER[i][1], true);
  joined.exact = exact && count;
  vec_free(&parts);
  return joined;
}

// A translation is one or two conditions that must both hold, or one that starts with `|` and is a
// choice. `%` is what the pattern took, and a leading `~` says that more would be needed.
typedef struct {
  const char *pattern, *first, *second;
} Translation;

static const Translation CLASSES[] = {
    {"Type", "type", NULL},
    {"IntegerType", "integer", NULL},
    {"IndexType", "index", NULL},
    {"FloatType", "float", NULL},
    {"NoneType", "none", NULL},
    {"ComplexType", "complex", NULL},
    {"TupleType", "tuple", NULL},
    {"FunctionType", "function", NULL},
    {"ShapedType", "shaped", NULL},
    {"VectorType", "vector", NULL},
    {"FixedVectorType", "vector", "fixed"},
    {"ScalableVectorType", "vector", "scalable"},
    {"TensorType", "tensor", NULL},
    {"RankedTensorType", "tensor", "ranked"},
    {"UnrankedTensorType", "tensor", "unranked"},
    {"BaseMemRefType", "memref", NULL},
    {"MemRefType", "memref", "ranked"},
    {"UnrankedMemRefType", "memref", "unranked"},
    {"IntegerAttr", "integer_attr", NULL},
    {"BoolAttr", "integer_attr", "typed(i1)"},
    {"FloatAttr", "float_attr", NULL},
    {"StringAttr", "string", NULL},
    {"ArrayAttr", "array", NULL},
    {"DictionaryAttr", "dictionary", NULL},
    {"UnitAttr", "unit", NULL},
    {"TypeAttr", "type", NULL},
    {"SymbolRefAttr", "symbol", NULL},
    {"FlatSymbolRefAttr", "flat_symbol", NULL},
    {"AffineMapAttr", "affine_map", NULL},
    {"IntegerSetAttr", "integer_set", NULL},
    {"ElementsAttr", "~elements", NULL},
    {"DenseElementsAttr", "~elements", NULL},
    {"DenseIntElementsAttr", "~elements", "typed(of(integer | index))"},
    {"DenseFPElementsAttr", "~elements", "typed(of(float))"},
    {"DenseArrayAttr", "dense_array", NULL},
    {"DenseBoolArrayAttr", "dense_array", "of(i1)"},
    {"DenseI#ArrayAttr", "dense_array", "of(i%)"},
    {"DenseF#ArrayAttr", "dense_array", "of(f%)"},
    {"quant::QuantizedType", "quantized", NULL},
    {"quant::UniformQuantized%", "~!quant.uniform", NULL},
    {"LLVM::PointerElementTypeInterface", "~dialect", NULL},
    {"pdl::PDLType", "~dialect", NULL},
    {"transform::TransformHandleTypeInterface", "op_handle", NULL},
    {"transform::TransformValueHandleTypeInterface", "value_handle", NULL},
    {"transform::TransformParamTypeInterface", "param_handle", NULL},
};

static const Translation TESTS[] = {
    {"$.isIndex()", "index", NULL},
    {"$.isInteger()", "integer", NULL},
    {"$.isInteger(#)", "integer", "width(%)"},
    {"$.isSignlessInteger()", "signless", NULL},
    {"$.isSignlessInteger(#)", "i%", NULL},
    {"$.isSignedInteger()", "signed", NULL},
    {"$.isSignedInteger(#)", "si%", NULL},
    {"$.isUnsignedInteger()", "unsigned", NULL},
    {"$.isUnsignedInteger(#)", "ui%", NULL},
    {"$.isSignlessIntOrIndex()", "|signless", "index"},
    {"$.isIntOrIndex()", "|integer", "index"},
    {"$.isIntOrFloat()", "|integer", "float"},
    {"$.isSignlessIntOrFloat()", "|signless", "float"},
    {"$.isF#()", "f%", NULL},
    {"$.isBF#()", "bf%", NULL},
    {"$.hasTrait<ValueSemantics>()", "container", NULL},
    {"$.hasRank()", "ranked", NULL},
    {"$.hasStaticShape()", "static", NULL},
    {"$.isScalable()", "scalable", NULL},
    {"$.allDimsScalable()", "~scalable", NULL},
    {"$.getRank()==#", "rank(%)", NULL},
    {"$.getRank()>=#", "rank(%..)", NULL},
    {"$.getRank()<=#", "rank(..%)", NULL},
    {"$.getRank()>0", "rank(1..)", NULL},
    {"$.getNumElements()==#", "count(%)", NULL},
    {"$.getNumElements()>=#", "count(%..)", NULL},
    {"$.getNumElements()<=#", "count(..%)", NULL},
    {"$.size()==#", "count(%)", NULL},
    {"$.size()>=#", "count(%..)", NULL},
    {"$.size()<=#", "count(..%)", NULL},
    {"$.getShape()==ArrayRef<int64_t>({#})", "shape(%)", NULL},
    {"$.getAddressSpace()==#", "space(%)", NULL},
    {"$.getInt()==#", "value(%)", NULL},
    {"$.getInt()>=#", "value(%..)", NULL},
    {"$.getInt()<=#", "value(..%)", NULL},
    {"is_contained({#},$.getInt())", "value(%)", NULL},
    {"$.getValue().isStrictlyPositive()", "value(1..)", NULL},
    {"$.getValue().isNegative()", "value(..-1)", NULL},
    {"!$.getValue().isNegative()", "value(0..)", NULL},
    {"!!sparse_tensor::getSparseTensorEncoding($)", "~encoded", NULL},
    {"LLVM::isCompatibleOuterType($)", "llvm", NULL},
    {"LLVM::isCompatibleType($)", "~llvm", NULL},
    {"LLVM::isLoadableType($)", "~llvm", NULL},
    {"LLVM::isCompatibleVectorType($)", "vector", "rank(1)"},
    {"LLVM::isCompatibleFloatingPointType($)", "llvm_float", NULL},
    {"$.getStorageTypeIntegralWidth()==#", "width(%)", NULL},
    {"$.getValue().isPowerOf2()", "power_of_two", NULL},
    {"all_of($.getShape(),[](autov){returnv!=0;})", "sizes(1..)", NULL},
    {"all_of($.getShape(),[](autov){returnv==1;})", "static", "sizes(1)"},
    {"tosa::isa_tosa_shape_type($)", "!tosa.shape", NULL},
};

static Condition fill(Importer *importer, const char *text, const char *taken) {
  text += text[0] == '|';
  bool exact = text[0] != '~';
  text += !exact;
  const char *hole = strchr(text, '%');
  if (hole)
    text = arena_format(&importer->arena, "%.*s%s%s", (int)(hole - text), text, taken, hole + 1);
  return leaf(text, exact);
}

static Condition look_up(Importer *importer, const Translation *table, size_t count,
                         const char *code) {
  const char *taken[2];
  EACH (row, table, count) {
    if (!cpp_match(importer, code, row->pattern, taken))
      continue;
    Condition parts[2] = {fill(importer, row->first, taken[0])};
    if (!row->second)
      return parts[0];
    parts[1] = fill(importer, row->second, taken[0]);
    return join(importer, parts, 2, row->first[0] == '|' ? EITHER : ALL);
  }
  return UNKNOWN;
}

static Condition from_class(Importer *importer, const char *name) {
  Condition known = look_up(importer, CLASSES, COUNT_OF(CLASSES), name);
  if (known.text)
    return known;
  const char *text = translate_float_class(importer, name);
  if (text)
    return leaf(text, true);
  text = cpp_class(importer, name);
  if (text && strcmp(text, UNNAMED_TYPE) == 0)
    return leaf("dialect", false);
  return text && strchr("!#", text[0]) ? leaf(text, true) : UNKNOWN;
}

bool is_builtin_class(Importer *importer, const char *name) {
  return !strstr(name, "::") && !cpp_class(importer, name);
}

const char *translate_dialect_class(Importer *importer, const char *name) {
  const char *text = cpp_class(importer, name);
  return text && text[0] == '!' ? "dialect" : NULL;
}

static Condition from_classes(Importer *importer, const char *names) {
  Conditions parts = {0};
  while (*names) {
    size_t size = strcspn(names, ",");
    vec_push(&parts, from_class(importer, arena_string(&importer->arena, (Str){names, size})));
    names += size + (names[size] == ',');
  }
  Condition either = join(importer, parts.items, parts.count, EITHER);
  vec_free(&parts);
  return either;
}

// A project's own `type_isa<…>` and the like also take its aliases of those types.
static Condition from_own_isa(Importer *importer, const char *code) {
  const char *taken[2];
  if (!cpp_match(importer, code, "%_isa<%>($)", taken) || strpbrk(taken[0], "!.("))
    return UNKNOWN;
  Condition parts[] = {from_classes(importer, taken[1]), leaf("dialect", false)};
  if (parts[0].shape == LEAF && parts[0].text && parts[0].text[0] == '!')
    return parts[1];
  return join(importer, parts, COUNT_OF(parts), EITHER);
}

// Tests of something that `$` holds.
static const struct {
  const char *pattern, *before, *word;
} PROJECTIONS[] = {
    {"isa<%>($.getValue())", "isa<%s>($)", NULL},
    {"isa<%>($.getType())", "isa<%s>($)", "typed"},
    {"isa<%>($.getElementType())", "isa<%s>($)", "of"},
    {"$.getType().%", "$.%s", "typed"},
    {"$.getElementType().%", "$.%s", "of"},
};

static Condition from_code(Importer *importer, const char *code, unsigned depth) {
  const char *taken[2];
  if (depth > MOST_DEPTH)
    return UNKNOWN;
  if (strcmp(code, "true") == 0)
    return leaf(NULL, true);
  if (cpp_match(importer, code, "(%)", taken))
    return from_code(importer, taken[0], depth + 1);
  Condition known = look_up(importer, TESTS, COUNT_OF(TESTS), code);
  if (known.text || strpbrk(code, "|&?"))
    return known;
  if (cpp_match(importer, code, "isa<%>($)", taken))
    return from_classes(importer, taken[0]);
  if (cpp_match(importer, code, "!isa<%>($)", taken))
    return negate(importer, from_classes(importer, taken[0]));
  EACH (row, PROJECTIONS, COUNT_OF(PROJECTIONS)) {
    if (cpp_match(importer, code, row->pattern, taken)) {
      const char *test = arena_format(&importer->arena, row->before, taken[0]);
      Condition inner = from_code(importer, test, depth + 1);
      return row->word ? wrap(importer, row->word, inner) : inner;
    }
  }
  return from_own_isa(importer, code);
}

static Condition from_substitution(Importer *importer, Record record, Condition inner) {
  const char *replacement = cpp_normalize(importer, field_text(record, "replacement"));
  if (strcmp(field_text(record, "pattern"), "$_self") != 0)
    return UNKNOWN;
  if (strcmp(replacement, "$.getElementType()") == 0)
    return wrap(importer, "of", inner);
  return strcmp(replacement, "$.getValue()") == 0 ? inner : UNKNOWN;
}

static Condition from_record(Importer *importer, Record record, unsigned depth);

// A lambda whose parameter a substitution puts in the place of `$_self`.
static Condition from_lambda(Importer *importer, Record record, unsigned depth) {
  const char *prefix = cpp_normalize(importer, field_text(record, "prefix"));
  const char *suffix = cpp_normalize(importer, field_text(record, "suffix"));
  const char *word = strcmp(suffix, ";}($.getElementType())") == 0                    ? "of"
                     : str_starts_with(str_of(prefix), "all_of($,[&](Attributeattr)") ? "each"
                                                                                      : NULL;
  Record substitution =
      item_record(importer, cJSON_GetArrayItem(record_field(record, "children"), 0));
  if (!word || !record_is(substitution, "SubstLeaves"))
    return UNKNOWN;
  Record inner =
      item_record(importer, cJSON_GetArrayItem(record_field(substitution, "children"), 0));
  return wrap(importer, word, from_record(importer, inner, depth + 1));
}

static Condition from_record(Importer *importer, Record record, unsigned depth) {
  if (depth > MOST_DEPTH || !importer_step(importer))
    return UNKNOWN;
  if (record_is(record, "CPred"))
    return from_code(importer, cpp_normalize(importer, field_text(record, "predExpr")), depth);
  if (record_is(record, "Concat"))
    return from_lambda(importer, record, depth);
  Conditions parts = {0};
  const cJSON *children = record_field(record, "children");
  const cJSON *child;
  cJSON_ArrayForEach(child, children) {
    vec_push(&parts, from_record(importer, item_record(importer, child), depth + 1));
  }
  Condition joined =
      join(importer, parts.items, parts.count, record_is(record, "Or") ? EITHER : ALL);
  vec_free(&parts);
  if (record_is(record, "Neg"))
    return negate(importer, joined);
  if (record_is(record, "SubstLeaves"))
    return from_substitution(importer, record, joined);
  return record_is(record, "Or") || record_is(record, "And") ? joined : UNKNOWN;
}

const char *translate_predicate(Importer *importer, Record predicate) {
  if (!predicate)
    return NULL;
  Condition condition = from_record(importer, predicate, 0);
  if (!condition.exact)
    importer->gaps |= GAP_CONSTRAINT;
  return condition.text;
}
