// Gathers the dialects of any number of dumps.
#include "base/os.h"
#include "base/words.h"
#include "languages/mlir/import/imported.h"
#include "languages/mlir/import/operation.h"
#include "languages/mlir/registry/amendments.h"
#include "languages/mlir/registry/dialect_file.h"

#include <ctype.h>

// An operation that some dump has had.
typedef struct {
  const char *place; // see record_place
  cJSON *json;       // NULL if it is left out
} SeenOp;

typedef struct {
  Importer importer;
  const ImportRequest *request;
  ImportedDialects dialects;
  Map seen_ops;   // SeenOp, by the whole name
  Map seen_terms; // types and attributes
  unsigned left_out;
} Import;

typedef void Visit(Import *import, Record record, Record dialect);

// Whether MLIR itself has the dialect, rather than one of the projects that are built in.
static bool is_upstream_dialect(const char *name) {
  const DialectInfo *dialect = registry_dialect(NULL, str_of(name));
  return dialect && !dialect->replaceable;
}

// It moves when another is added.
static ImportedDialect *dialect_for(Import *import, Record dialect) {
  const char *name = field_text(dialect, "name");
  VEC_EACH (known, &import->dialects)
    if (strcmp(field_text(known->json, "name"), name) == 0)
      return known;
  cJSON *json = cJSON_CreateObject();
  cJSON_AddStringToObject(json, "name", name);
  if (field_number(dialect, "isExtensible"))
    cJSON_AddTrueToObject(json, "open");
  cJSON_AddObjectToObject(json, "enums");
  Str record = str_of(field_text(dialect, "!name"));
  vec_push(&import->dialects,
           (ImportedDialect){.json = json,
                             .record = arena_string(&import->importer.arena, record),
                             .is_own = record_source(&import->importer, dialect)});
  return &vec_last(&import->dialects);
}

static MapSlot *class_slot(Importer *importer, const char *class_name) {
  return map_insert(&importer->classes, key_of(cpp_normalize(importer, class_name)));
}

static const char *full_op_name(Import *import, Record op, Record dialect) {
  return arena_format(&import->importer.arena, "%s.%s", field_text(dialect, "name"),
                      field_text(op, "opName"));
}

// An operation's class is named like its record, without the part up to the first underscore.
static void learn_op(Import *import, Record op, Record dialect) {
  const char *name = field_text(op, "!name");
  const char *underscore = strchr(name, '_');
  const char *class_name =
      arena_format(&import->importer.arena, "%s::%s", field_text(op, "cppNamespace"),
                   underscore ? underscore + 1 : name);
  class_slot(&import->importer, class_name)->constant = full_op_name(import, op, dialect);
}

static void learn_unnamed_type(Importer *importer, const char *class_name) {
  if (!strstr(cpp_normalize(importer, class_name), "::"))
    return; // one of MLIR's own, such as `Type`
  MapSlot *slot = class_slot(importer, class_name);
  if (!slot->constant)
    slot->constant = UNNAMED_TYPE;
}

static void learn_getter(Importer *importer, Record type, const char *name) {
  const cJSON *parameters = record_field(record_field(type, "parameters"), "args");
  const cJSON *only = cJSON_GetArraySize(parameters) == 1 ? parameters->child : NULL;
  const cJSON *kind = cJSON_GetArrayItem(only, 0);
  const char *class_name =
      cJSON_IsString(kind) ? kind->valuestring : field_text(item_record(importer, kind), "cppType");
  const char *parameter = item_text(cJSON_GetArrayItem(only, 1));
  if (*parameter && strcmp(cpp_normalize(importer, class_name), "Type") == 0)
    map_insert(&importer->getters, key_of(name))->constant = arena_format(
        &importer->arena, "$.get%c%s()", toupper((unsigned char)*parameter), parameter + 1);
}

static void list_mnemonic(Import *import, Record record, Record dialect, const char *list) {
  const char *mnemonic = field_text(record, "mnemonic");
  cJSON *json = cJSON_CreateObject();
  cJSON_AddStringToObject(json, "name", mnemonic);
  import_documentation(&import->importer, record, json);
  if (!json->child->next) {
    cJSON_Delete(json);
    json = cJSON_CreateString(mnemonic);
  }
  append_to(dialect_for(import, dialect)->json, list, json);
}

static void learn_type_or_attribute(Import *import, Record record, Record dialect) {
  Importer *importer = &import->importer;
  const char *mnemonic = field_text(record, "mnemonic");
  const char *dialect_name = field_text(dialect, "name");
  if (strcmp(dialect_name, "builtin") == 0)
    return;
  bool is_type = record_is(record, "TypeDef");
  if (is_type && !is_upstream_dialect(dialect_name)) {
    learn_unnamed_type(importer, field_text(record, "cppBaseClassName"));
    learn_unnamed_type(importer, field_text(record, "cppType"));
  }
  if (!*mnemonic)
    return;
  const char *name =
      arena_format(&importer->arena, "%c%s.%s", is_type ? '!' : '#', dialect_name, mnemonic);
  class_slot(importer, field_text(record, "cppType"))->constant = name;
  if (is_type && !is_upstream_dialect(dialect_name))
    learn_getter(importer, record, name);
  if (!map_insert(&import->seen_terms, key_of(name))->number++)
    list_mnemonic(import, record, dialect, is_type ? "types" : "attributes");
}

static void note_base_classes(ImportedDialect *dialect, Record op) {
  const cJSON *classes = record_field(op, "!superclasses");
  const cJSON *name;
  cJSON_ArrayForEach(name, classes) {
    if (word_position("Op Arguments Results", str_of(item_text(name))) < 0)
      map_insert(&dialect->base_classes, key_of(item_text(name)));
  }
}

static cJSON *describe_op(Import *import, Record op, ImportedDialect *dialect) {
  import->importer.enums = cJSON_GetObjectItemCaseSensitive(dialect->json, "enums");
  import->importer.is_upstream = is_upstream_dialect(field_text(dialect->json, "name"));
  return import_operation(&import->importer, op);
}

static bool has_same_facts(const cJSON *a, const cJSON *b) {
  const cJSON *member;
  cJSON_ArrayForEach(member, a) {
    if (word_position("summary description source", str_of(member->string)) < 0 &&
        !cJSON_Compare(member, record_field(b, member->string), true))
      return false;
  }
  return true;
}

// A project may hold several versions of a dialect, as a tutorial does. A document does not say
// which it means, so an operation on which they differ is left out.
static void reconcile_op(Import *import, SeenOp *seen, Record op, Record dialect) {
  ImportedDialect *into = dialect_for(import, dialect);
  cJSON *other = describe_op(import, op, into);
  if (!has_same_facts(seen->json, other) || !has_same_facts(other, seen->json)) {
    into->why_open = arena_format(&import->importer.arena, "%s is defined in more than one way",
                                  full_op_name(import, op, dialect));
    cJSON *operations = cJSON_GetObjectItemCaseSensitive(into->json, "operations");
    cJSON_Delete(cJSON_DetachItemViaPointer(operations, seen->json));
    seen->json = NULL;
  }
  cJSON_Delete(other);
}

static void add_op(Import *import, Record op, Record dialect) {
  Importer *importer = &import->importer;
  const char *name = full_op_name(import, op, dialect);
  const char *source = record_source(importer, op);
  const char *place = source ? source : record_place(op);
  SeenOp *seen = map_get(&import->seen_ops, key_of(name));
  if (seen) {
    if (seen->json && strcmp(seen->place, place) != 0)
      reconcile_op(import, seen, op, dialect);
    return;
  }
  seen = ARENA_NEW(&importer->arena, SeenOp, 1);
  seen->place = arena_string(&importer->arena, str_of(place));
  map_insert(&import->seen_ops, key_of(name))->pointer = seen;
  // Files often include upstream's, and the built-in description knows more than those say.
  if (!import->request->with_built_in && is_upstream_dialect(field_text(dialect, "name")) &&
      registry_op(NULL, str_of(name))) {
    import->left_out++;
    return;
  }
  ImportedDialect *into = dialect_for(import, dialect);
  seen->json = describe_op(import, op, into);
  append_to(into->json, "operations", seen->json);
  note_base_classes(into, op);
  *(importer->gaps ? &into->partial : &into->complete) += 1;
  for (unsigned i = 0; i < GAP_KINDS; i++)
    into->gaps[i] += importer->gaps >> i & 1;
}

static void visit_all(Import *import, const cJSON *dump, const char *class_name,
                      const char *dialect_field, Visit *visit) {
  const cJSON *names = record_field(record_field(dump, "!instanceof"), class_name);
  const cJSON *name;
  cJSON_ArrayForEach(name, names) {
    Record record = item_record(&import->importer, name);
    Record dialect = field_record(&import->importer, record, dialect_field);
    if (dialect)
      visit(import, record, dialect);
  }
}

// cJSON keeps numbers as doubles, so long values of enumeration cases are made strings first.
static cJSON *read_records(Str text, Buffer *report) {
  enum { MOST_EXACT_DIGITS = 15 };
  const Str key = STR("\"value\":");
  Buffer quoted = {0};
  for (size_t start; (start = str_find(text, key)) != STR_NOT_FOUND;) {
    buffer_add(&quoted, (Str){text.data, start + key.size});
    text = str_from(text, start + key.size);
    Str number = {text.data, str_starts_with(text, "-")};
    while (number.size < text.size && isdigit((unsigned char)text.data[number.size]))
      number.size++;
    buffer_format(&quoted, number.size > MOST_EXACT_DIGITS ? "\"%.*s\"" : "%.*s", STR_ARG(number));
    text = str_from(text, number.size);
  }
  buffer_add(&quoted, text);
  cJSON *records = json_read(buffer_str(&quoted), report);
  buffer_free(&quoted);
  return records;
}

// Operations refer to the classes of other dumps, so those are learnt in a pass of their own.
static bool read_dump(Import *import, const ImportDump *dump, bool learning, Buffer *report) {
  cJSON *records = read_records(dump->records, report);
  bool good = records && record_field(records, "!instanceof");
  if (records && !good)
    buffer_add_string(report, "not the output of `llvm-tblgen --dump-json`");
  import->importer.sources = &dump->sources;
  map_clear(&import->importer.records);
  for (const cJSON *record = good ? records->child : NULL; record; record = record->next)
    map_insert(&import->importer.records, key_of(record->string))->constant = record;
  if (learning)
    visit_all(import, records, "AttrOrTypeDef", "dialect", learn_type_or_attribute);
  visit_all(import, records, "Op", "opDialect", learning ? learn_op : add_op);
  cJSON_Delete(records);
  return good;
}

static bool has_operations(const ImportedDialect *dialect) {
  return dialect->complete + dialect->partial;
}

// One of MLIR's own is laid over the built-in one, which knows whether it is open.
static void decide_openness(Import *import, ImportedDialect *dialect) {
  if (is_upstream_dialect(field_text(dialect->json, "name"))) {
    dialect->why_open = NULL;
    return;
  }
  VEC_EACH (source, &import->request->unread)
    if (!dialect->why_open && source_extends(*source, dialect))
      dialect->why_open = arena_format(&import->importer.arena, "%s was not read in full",
                                       path_name((*source)->name));
  if (!dialect->why_open && import->request->whole_project && !dialect->is_own)
    dialect->why_open = "it is defined outside the project";
  if ((dialect->why_open || !has_operations(dialect)) && !record_field(dialect->json, "open"))
    cJSON_AddTrueToObject(dialect->json, "open");
}

// `verifySymbolUses` looks wherever it likes. Only a callee is taken to be in the nearest table,
// and only in a dialect that has no tables, and so no scopes, of its own.
static void doubt_symbol_uses(ImportedDialect *dialect) {
  const cJSON *operations = record_field(dialect->json, "operations");
  const cJSON *op;
  bool has_scopes = false;
  cJSON_ArrayForEach(op, operations) {
    has_scopes |= json_find_string(record_field(op, "traits"), "symbol_table") != NULL;
  }
  cJSON_ArrayForEach(op, operations) {
    cJSON *traits = cJSON_GetObjectItemCaseSensitive(op, "traits");
    if (has_scopes || !json_find_string(traits, "call"))
      cJSON_Delete(cJSON_DetachItemViaPointer(traits, json_find_string(traits, "uses_symbols")));
  }
}

static void list_sources(const ImportSources *sources, Map *listed, cJSON *file) {
  VEC_EACH (source, sources)
    if (!map_insert(listed, key_of((*source)->name))->number++)
      append_to(file, "sources", cJSON_CreateString((*source)->name));
}

static int compare_names(const void *a, const void *b) {
  return strcmp(field_text(((const ImportedDialect *)a)->json, "name"),
                field_text(((const ImportedDialect *)b)->json, "name"));
}

static cJSON *gather_file(Import *import, Buffer *report) {
  const ImportRequest *request = import->request;
  cJSON *file = cJSON_CreateObject();
  if (request->whole_project) {
    Map listed = {0};
    VEC_EACH (dump, &request->dumps)
      list_sources(&dump->sources, &listed, file);
    list_sources(&request->unread, &listed, file);
    map_free(&listed);
    vec_sort(&import->dialects, compare_names);
  }
  VEC_EACH (dialect, &import->dialects) {
    if (!has_operations(dialect) && !(request->whole_project && dialect->is_own))
      continue; // it only lent its types
    make_loadable(dialect, &import->importer.arena);
    decide_openness(import, dialect);
    if (!is_upstream_dialect(field_text(dialect->json, "name")))
      doubt_symbol_uses(dialect);
    report_dialect(dialect, request->whole_project, report);
    append_to(file, "dialects", cJSON_Duplicate(dialect->json, true));
  }
  if (import->left_out && !request->whole_project)
    buffer_format(report, "%u left out, as they are built in\n", import->left_out);
  return file;
}

static bool apply_amendments(Str text, cJSON *file, Buffer *problem) {
  if (!text.size)
    return true;
  cJSON *json = json_read(text, problem);
  if (json)
    amendments_apply(json, &file, 1, false, problem);
  cJSON_Delete(json);
  return !problem->size;
}

static bool finish(Import *import, Buffer *text, Buffer *report) {
  if (import->seen_ops.count == import->left_out) {
    buffer_add_string(report, import->left_out
                                  ? "all its operations are built in; see --with-built-in"
                                  : "the input defines no operations");
    return false;
  }
  Buffer problem = {0};
  cJSON *file = gather_file(import, report);
  bool good = apply_amendments(import->request->amendments, file, &problem);
  write_dialect_file(file, text);
  good = good && is_loadable(buffer_str(text), &problem);
  if (!good) {
    buffer_truncate(report, 0);
    buffer_add(report, buffer_str(&problem));
  }
  cJSON_Delete(file);
  buffer_free(&problem);
  return good;
}

bool dialects_import(const ImportRequest *request, Buffer *file, Buffer *report) {
  Import import = {.importer.prose = !request->facts_only, .request = request};
  bool good = true;
  VEC_EACH (dump, &request->dumps)
    good = good && read_dump(&import, dump, true, report);
  VEC_EACH (dump, &request->dumps)
    good = good && read_dump(&import, dump, false, report);
  good = good && finish(&import, file, report);
  VEC_EACH (dialect, &import.dialects) {
    cJSON_Delete(dialect->json);
    map_free(&dialect->base_classes);
  }
  vec_free(&import.dialects);
  map_free(&import.seen_ops);
  map_free(&import.seen_terms);
  map_free(&import.importer.records);
  map_free(&import.importer.classes);
  map_free(&import.importer.getters);
  arena_free(&import.importer.arena);
  return good;
}
