#include "languages/mlir/import/import.h"

#include "base/vec.h"
#include "languages/mlir/import/operation.h"
#include "languages/mlir/registry/dialect_file.h"

enum { GAP_KINDS = 4 };

static const char *const GAP_NAMES[GAP_KINDS] = {"a parser in C++", "a custom directive",
                                                 "a constraint in C++", "a verifier in C++"};

typedef struct {
  cJSON *json;
  unsigned complete, partial, gaps[GAP_KINDS];
} ImportedDialect;

typedef struct {
  Importer importer;
  VEC(ImportedDialect) dialects;
  Map seen_ops;
  bool with_built_in;
  unsigned left_out;
} Import;

typedef void Visit(Import *import, Record record, Record dialect);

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
  vec_push(&import->dialects, (ImportedDialect){.json = json});
  return &vec_last(&import->dialects);
}

static void learn_class(Importer *importer, const char *class_name, const char *meaning) {
  map_insert(&importer->classes, key_of(cpp_normalize(importer, class_name)))->constant = meaning;
}

static const char *full_op_name(Import *import, Record op, Record dialect) {
  return arena_format(&import->importer.arena, "%s.%s", field_text(dialect, "name"),
                      field_text(op, "opName"));
}

// An operation's class is named like its record, without the part up to the first underscore.
static void learn_op(Import *import, Record op, Record dialect) {
  const char *name = field_text(op, "!name");
  const char *underscore = strchr(name, '_');
  learn_class(&import->importer,
              arena_format(&import->importer.arena, "%s::%s", field_text(op, "cppNamespace"),
                           underscore ? underscore + 1 : name),
              full_op_name(import, op, dialect));
}

static void learn_type_or_attribute(Import *import, Record record, Record dialect) {
  const char *mnemonic = field_text(record, "mnemonic");
  const char *dialect_name = field_text(dialect, "name");
  if (!*mnemonic || strcmp(dialect_name, "builtin") == 0)
    return;
  bool is_type = record_is(record, "TypeDef");
  append_once(dialect_for(import, dialect)->json, is_type ? "types" : "attributes", mnemonic);
  learn_class(&import->importer, field_text(record, "cppType"),
              arena_format(&import->importer.arena, "%c%s.%s", is_type ? '!' : '#', dialect_name,
                           mnemonic));
}

static void add_op(Import *import, Record op, Record dialect) {
  const char *name = full_op_name(import, op, dialect);
  if (map_insert(&import->seen_ops, key_of(name))->number++)
    return;
  // Files often include upstream's, and the built-in description knows more than those say.
  if (!import->with_built_in && registry_op(NULL, str_of(name))) {
    import->left_out++;
    return;
  }
  ImportedDialect *into = dialect_for(import, dialect);
  import->importer.enums = cJSON_GetObjectItemCaseSensitive(into->json, "enums");
  append_to(into->json, "operations", import_operation(&import->importer, op));
  unsigned gaps = import->importer.gaps;
  *(gaps ? &into->partial : &into->complete) += 1;
  for (unsigned i = 0; i < GAP_KINDS; i++)
    into->gaps[i] += gaps >> i & 1;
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

// Operations refer to the classes of other dumps, so those are learnt in a pass of their own.
static bool read_dump(Import *import, Str text, bool learning, Buffer *report) {
  cJSON *dump = json_read(text, report);
  bool good = dump && record_field(dump, "!instanceof");
  if (dump && !good)
    buffer_add_string(report, "not the output of `llvm-tblgen --dump-json`");
  map_clear(&import->importer.records);
  for (const cJSON *record = good ? dump->child : NULL; record; record = record->next)
    map_insert(&import->importer.records, key_of(record->string))->constant = record;
  if (learning)
    visit_all(import, dump, "AttrOrTypeDef", "dialect", learn_type_or_attribute);
  visit_all(import, dump, "Op", "opDialect", learning ? learn_op : add_op);
  cJSON_Delete(dump);
  return good;
}

static void write_json(const cJSON *json, Buffer *out) {
  char *text = cJSON_PrintUnformatted(json);
  buffer_add_string(out, text);
  cJSON_free(text);
}

// One operation to a line, so that changes read well.
static void write_dialect(const cJSON *dialect, Buffer *out) {
  const cJSON *operations = record_field(dialect, "operations");
  const cJSON *item;
  buffer_add_char(out, '{');
  cJSON_ArrayForEach(item, dialect) {
    if (item != operations) {
      buffer_format(out, "\"%s\":", item->string);
      write_json(item, out);
      buffer_add_string(out, ",\n");
    }
  }
  buffer_add_string(out, "\"operations\":[\n");
  cJSON_ArrayForEach(item, operations) {
    write_json(item, out);
    buffer_add_string(out, item->next ? ",\n" : "\n");
  }
  buffer_add_string(out, "]}");
}

static void report_dialect(const ImportedDialect *dialect, Buffer *report) {
  unsigned count = dialect->complete + dialect->partial;
  buffer_format(report, "%s: %u operation%s, %u fully and %u partly understood\n",
                field_text(dialect->json, "name"), count, count == 1 ? "" : "s", dialect->complete,
                dialect->partial);
  for (unsigned i = 0; i < GAP_KINDS; i++)
    if (dialect->gaps[i])
      buffer_format(report, "  %u with %s\n", dialect->gaps[i], GAP_NAMES[i]);
}

// A dialect that only lent its types is left out, or it would hide the one with the operations.
static void write_file(const Import *import, Buffer *file, Buffer *report) {
  buffer_format(
      file, "{\"comment\":\"Generated by ir-lsp dialect import.\",\"version\":%d,\"dialects\":[",
      DIALECT_FILE_VERSION);
  const char *separator = "\n";
  VEC_EACH (dialect, &import->dialects) {
    if (dialect->complete + dialect->partial) {
      buffer_add_string(file, separator);
      write_dialect(dialect->json, file);
      report_dialect(dialect, report);
      separator = ",\n";
    }
  }
  buffer_add_string(file, "\n]}\n");
  if (import->left_out)
    buffer_format(report, "%u left out, as they are built in\n", import->left_out);
}

// What the loader would reject is better said now.
static bool is_loadable(Str text, Buffer *report) {
  DialectFile file = {0};
  Buffer problem = {0};
  bool good = dialect_file_read(&file, text, &problem);
  if (!good) {
    buffer_truncate(report, 0);
    buffer_add(report, buffer_str(&problem));
  }
  buffer_free(&problem);
  dialect_file_free(&file);
  return good;
}

bool import_dumps(const Str *dumps, uint32_t count, bool prose, bool with_built_in, Buffer *file,
                  Buffer *report) {
  Import import = {.importer.prose = prose, .with_built_in = with_built_in};
  bool good = true;
  for (uint32_t i = 0; good && i < count; i++)
    good = read_dump(&import, dumps[i], true, report);
  for (uint32_t i = 0; good && i < count; i++)
    good = read_dump(&import, dumps[i], false, report);
  if (good && import.seen_ops.count == import.left_out) {
    buffer_add_string(report, import.left_out
                                  ? "all its operations are built in; see --with-built-in"
                                  : "the input defines no operations");
    good = false;
  }
  if (good)
    write_file(&import, file, report);
  VEC_EACH (dialect, &import.dialects)
    cJSON_Delete(dialect->json);
  vec_free(&import.dialects);
  map_free(&import.seen_ops);
  map_free(&import.importer.records);
  map_free(&import.importer.classes);
  arena_free(&import.importer.arena);
  return good && is_loadable(buffer_str(file), report);
}
