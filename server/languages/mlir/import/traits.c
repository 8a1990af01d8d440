// Imports the traits and interfaces of an operation.
#include "languages/mlir/import/operation.h"
#include "languages/mlir/import/translate.h"

enum { MOST_DEPTH = 32 };

typedef struct {
  Importer *importer;
  cJSON *json;
  bool without_effects, with_effects;
} Traits;

// The C++ name of a trait or interface, and its name in a dialect file.
static const char *const NATIVE_TRAITS[][2] = {
    {"AttrSizedOperandSegments", "operand_segments"},
    {"AttrSizedResultSegments", "result_segments"},
    {"CallOpInterface", "call"},
    {"ConstantLike", "constant"},
    {"Elementwise", "elementwise"},
    {"FunctionOpInterface", "function"},
    {"HasOnlyGraphRegion", "graph_region"},
    {"InferShapedTypeOpInterface", "infers_results"},
    {"InferTypeOpInterface", "infers_results"},
    {"IsIsolatedFromAbove", "isolated"},
    {"IsTerminator", "terminator"},
    {"NoRegionArguments", "no_region_arguments"},
    {"NoTerminator", "no_terminator"},
    {"RegionKindInterface", "graph_region"},
    {"ResultsBroadcastableShape", "broadcasts"},
    {"SameOperandsAndResultElementType", "same_element"},
    {"SameOperandsAndResultRank", "same_rank"},
    {"SameOperandsAndResultShape", "same_shape"},
    {"SameOperandsAndResultType", "same_type"},
    {"SameOperandsElementType", "same_operand_element"},
    {"SameOperandsShape", "same_operand_shape"},
    {"SameTypeOperands", "same_operand_type"},
    {"OpTrait::SameVariadicOperandSize", "same_variadic_operands"},
    {"OpTrait::SameVariadicResultSize", "same_variadic_results"},
    {"SingleBlock", "single_block"},
    {"SymbolOpInterface", "symbol"},
    {"SymbolTable", "symbol_table"},
    {"SymbolUserOpInterface", "uses_symbols"},
};

static const char *const MATCHING_TRAITS[][2] = {
    {"AllElementTypesMatch", "same_element"},
    {"AllShapesMatch", "same_shape"},
    {"AllRanksMatch", "same_rank"},
};

static const cJSON *find_part(const cJSON *json, const char *name) {
  static const char *const LISTS[] = {"operands", "results", "attributes"};
  for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
    const cJSON *parts = record_field(json, LISTS[i]);
    const cJSON *part;
    cJSON_ArrayForEach(part, parts) {
      if (*name && strcmp(field_text(part, "name"), name) == 0)
        return part;
    }
  }
  return NULL;
}

static bool has_parts(const cJSON *json, const cJSON *names) {
  const cJSON *name;
  cJSON_ArrayForEach(name, names) {
    if (!find_part(json, item_text(name)))
      return false;
  }
  return cJSON_IsArray(names) && names->child;
}

static const char *op_of_class(Importer *importer, Str name) {
  const char *op = cpp_class(importer, arena_string(&importer->arena, name));
  if (op && !strchr("!#", op[0]))
    return op;
  importer->gaps |= GAP_CONSTRAINT;
  return NULL;
}

static void import_parents(Traits *traits, const char *classes) {
  cJSON_DeleteItemFromObjectCaseSensitive(traits->json, "parents");
  while (*classes) {
    size_t size = strcspn(classes, ",");
    const char *parent = op_of_class(traits->importer, (Str){classes, size});
    if (!parent) {
      cJSON_DeleteItemFromObjectCaseSensitive(traits->json, "parents");
      return;
    }
    append_once(traits->json, "parents", parent);
    classes += size + (classes[size] == ',');
  }
}

static void import_native(Traits *traits, const char *name) {
  Importer *importer = traits->importer;
  const char *taken[2];
  if (cpp_match(importer, name, "HasParent<%>::Impl", taken)) {
    import_parents(traits, taken[0]);
  } else if (cpp_match(importer, name, "SingleBlockImplicitTerminator<%>::Impl", taken)) {
    const char *terminator = op_of_class(importer, str_of(taken[0]));
    append_once(traits->json, "traits", "implicit_terminator");
    if (terminator && !record_field(traits->json, "terminator"))
      cJSON_AddStringToObject(traits->json, "terminator", terminator);
  } else if (strcmp(name, "HasRecursiveMemoryEffects") == 0) {
    traits->with_effects = true;
  }
  if (cpp_match(importer, name, "%::Trait", taken))
    name = taken[0];
  for (size_t i = 0; i < COUNT_OF(NATIVE_TRAITS); i++)
    if (strcmp(name, NATIVE_TRAITS[i][0]) == 0)
      append_once(traits->json, "traits", NATIVE_TRAITS[i][1]);
}

// A dialect may compare the types in a looser way of its own.
static bool compares_exactly(Importer *importer, Record trait) {
  Record predicate = field_record(importer, trait, "predicate");
  const char *code = cpp_normalize(importer, field_text(predicate, "predExpr"));
  return strstr(code, "std::equal_to<>()(") || str_starts_with(str_of(code), "equal(");
}

// Whether the C++ takes the one parameter out of the type of the part.
static bool gets_parameter(Importer *importer, const cJSON *part, const char *code) {
  const char *type = arena_format(&importer->arena, "!%s", field_text(part, "mnemonic"));
  const char *getter = map_get(&importer->getters, key_of(type));
  return getter && strcmp(getter, cpp_normalize(importer, code)) == 0;
}

static bool import_type_rule(Traits *traits, Record trait) {
  if (!compares_exactly(traits->importer, trait))
    return false;
  const char *transform = translate_transformer(traits->importer, field_text(trait, "transformer"));
  const char *from = field_text(trait, "lhs");
  const char *to = field_text(trait, "rhs");
  if (gets_parameter(traits->importer, find_part(traits->json, from),
                     field_text(trait, "transformer")))
    transform = "parameter";
  if (!transform || !find_part(traits->json, from) || !find_part(traits->json, to))
    return false;
  cJSON *rule = cJSON_CreateObject();
  cJSON_AddStringToObject(rule, "from", from);
  cJSON_AddStringToObject(rule, "to", to);
  if (*transform)
    cJSON_AddStringToObject(rule, "transform", transform);
  append_to(traits->json, "rules", rule);
  return true;
}

static void add_condition(Traits *traits, const char *word, const cJSON *names) {
  Buffer text = {0};
  const cJSON *name;
  cJSON_ArrayForEach(name, names) {
    buffer_format(&text, name == names->child ? "%s($%s" : "%.0s, $%s", word, item_text(name));
  }
  buffer_add_char(&text, ')');
  append_once(traits->json, "conditions", text.data);
  buffer_free(&text);
}

static bool import_predicate(Traits *traits, Record trait) {
  if (record_is(trait, "TypesMatchWith"))
    return import_type_rule(traits, trait);
  const cJSON *names = record_field(trait, "values");
  if (!has_parts(traits->json, names))
    return false;
  if (record_is(trait, "AllTypesMatch")) {
    append_to(traits->json, "same_types", cJSON_Duplicate(names, true));
    return true;
  }
  for (size_t i = 0; i < COUNT_OF(MATCHING_TRAITS); i++) {
    if (record_is(trait, MATCHING_TRAITS[i][0])) {
      add_condition(traits, MATCHING_TRAITS[i][1], names);
      return true;
    }
  }
  return false;
}

static void import_list(Traits *traits, const cJSON *list, unsigned depth) {
  Importer *importer = traits->importer;
  const cJSON *item;
  cJSON_ArrayForEach(item, list) {
    if (depth > MOST_DEPTH || !importer_step(importer))
      return;
    Record trait = item_record(importer, item);
    if (record_is(trait, "PredTrait") && !import_predicate(traits, trait))
      importer->gaps |= GAP_CONSTRAINT;
    if (record_is(trait, "MemoryEffects") && !cJSON_GetArraySize(record_field(trait, "effects")))
      traits->without_effects = true;
    else if (strstr(field_text(trait, "trait"), "MemoryEffect"))
      traits->with_effects = true;
    import_native(traits, cpp_normalize(importer, field_text(trait, "trait")));
    import_list(traits, record_field(trait, "traits"), depth + 1);
    import_list(traits, record_field(trait, "baseInterfaces"), depth + 1);
    import_list(traits, record_field(trait, "dependentTraits"), depth + 1);
  }
}

static bool has_decorators(const Importer *importer, Record op, const char *list) {
  const cJSON *pairs = record_field(record_field(op, list), "args");
  const cJSON *pair;
  cJSON_ArrayForEach(pair, pairs) {
    if (cJSON_GetArraySize(
            record_field(item_record(importer, cJSON_GetArrayItem(pair, 0)), "decorators")))
      return true;
  }
  return false;
}

void import_traits(Importer *importer, Record op, cJSON *json) {
  Traits traits = {.importer = importer, .json = json};
  import_list(&traits, record_field(op, "traits"), 0);
  if (traits.without_effects && !traits.with_effects && record_field(json, "results") &&
      !has_decorators(importer, op, "arguments") && !has_decorators(importer, op, "results"))
    append_once(json, "traits", "pure");
}
