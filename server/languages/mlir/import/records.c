#include "languages/mlir/import/records.h"

#include "base/vec.h"

#include <ctype.h>

const cJSON *record_field(Record record, const char *name) {
  return cJSON_IsObject(record) ? cJSON_GetObjectItemCaseSensitive(record, name) : NULL;
}

const char *item_text(const cJSON *item) {
  return cJSON_IsString(item) ? item->valuestring : "";
}

const char *field_text(Record record, const char *name) {
  return item_text(record_field(record, name));
}

int field_number(Record record, const char *name) {
  const cJSON *item = record_field(record, name);
  return cJSON_IsNumber(item) ? item->valueint : 0;
}

Record item_record(const Importer *importer, const cJSON *item) {
  const char *name = cJSON_IsString(item) ? item->valuestring : field_text(item, "def");
  return map_get(&importer->records, key_of(name));
}

Record field_record(const Importer *importer, Record record, const char *name) {
  return item_record(importer, record_field(record, name));
}

bool record_is(Record record, const char *class_name) {
  const cJSON *classes = record_field(record, "!superclasses");
  const cJSON *item;
  cJSON_ArrayForEach(item, classes) {
    if (strcmp(item_text(item), class_name) == 0)
      return true;
  }
  return false;
}

bool importer_step(Importer *importer) {
  return importer->steps_left && importer->steps_left--;
}

static bool is_word_character(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

// Shortens a `cast<…>($)` that the buffer ends with to `$`.
static void drop_cast(Buffer *out) {
  if (!str_ends_with(buffer_str(out), ">($)"))
    return;
  size_t start = out->size - strlen(">($)");
  while (start && (is_word_character(out->data[start - 1]) || out->data[start - 1] == ':'))
    start--;
  if (str_ends_with((Str){out->data, start}, "cast<")) {
    buffer_truncate(out, start - strlen("cast<"));
    buffer_add_char(out, '$');
  }
}

const char *cpp_normalize(Importer *importer, const char *code) {
  Buffer out = {0};
  for (Str rest = str_of(code); rest.size;) {
    bool in_word = rest.data > code && is_word_character(rest.data[-1]);
    size_t size = 1;
    if (!in_word && (str_starts_with(rest, "mlir::") || str_starts_with(rest, "llvm::"))) {
      size = strlen("mlir::");
    } else if (!in_word && str_starts_with(rest, "::") && (!out.size || rest.data[-1] != '>')) {
      size = strlen("::");
    } else if (str_starts_with(rest, "/*") && strstr(rest.data, "*/")) {
      size = strstr(rest.data, "*/") + strlen("*/") - rest.data;
    } else if (str_starts_with(rest, "$_self")) {
      size = strlen("$_self");
      buffer_add_char(&out, '$');
    } else if (!isspace((unsigned char)rest.data[0])) {
      buffer_add_char(&out, rest.data[0]);
      drop_cast(&out);
    }
    rest = str_from(rest, size);
  }
  const char *normal = arena_string(&importer->arena, buffer_str(&out));
  buffer_free(&out);
  return normal;
}

// Classes that are written in C++ alone, so that no record describes them.
static const char *const PLAIN_CLASSES[][2] = {
    {"gpu::AsyncTokenType", "!gpu.async.token"},
    {"gpu::MMAMatrixType", "!gpu.mma_matrix"},
    {"gpu::SparseDnTensorHandleType", "!gpu.sparse.dntensor_handle"},
    {"gpu::SparseSpMatHandleType", "!gpu.sparse.spmat_handle"},
    {"gpu::SparseSpGEMMOpHandleType", "!gpu.sparse.spgemmop_handle"},
    {"LLVM::LLVMTokenType", "!llvm.token"},
    {"LLVM::LLVMVoidType", "!llvm.void"},
    {"spirv::ArrayType", "!spirv.array"},
    {"spirv::CooperativeMatrixType", "!spirv.coopmatrix"},
    {"spirv::ImageType", "!spirv.image"},
    {"spirv::MatrixType", "!spirv.matrix"},
    {"spirv::PointerType", "!spirv.ptr"},
    {"spirv::RuntimeArrayType", "!spirv.rtarray"},
    {"spirv::SampledImageType", "!spirv.sampled_image"},
    {"spirv::StructType", "!spirv.struct"},
    {"spirv::TensorArmType", "!spirv.arm.tensor"},
};

static const char *qualified_class(const Importer *importer, const char *name) {
  for (size_t i = 0; i < COUNT_OF(PLAIN_CLASSES); i++)
    if (strcmp(PLAIN_CLASSES[i][0], name) == 0)
      return PLAIN_CLASSES[i][1];
  return map_get(&importer->classes, key_of(name));
}

const char *cpp_class(Importer *importer, const char *name) {
  for (Str scope = str_of(importer->scope); scope.size;) {
    const char *found =
        qualified_class(importer, arena_format(&importer->arena, "%.*s::%s", STR_ARG(scope), name));
    if (found)
      return found;
    while (scope.size && !str_ends_with(scope, "::"))
      scope.size--;
    scope.size -= scope.size ? strlen("::") : 0;
  }
  return qualified_class(importer, name);
}

// The length of the shortest text with paired brackets that the literal start of `pattern` follows.
static size_t paired_size(const char *text, const char *pattern) {
  size_t literal = strcspn(pattern, "%#");
  int depth = 0;
  size_t size = 0;
  for (; text[size]; size++) {
    if (depth == 0 && literal && strncmp(text + size, pattern, literal) == 0)
      break;
    depth += (strchr("([{", text[size]) != NULL) - (strchr(")]}", text[size]) != NULL);
    if (depth < 0)
      break;
  }
  return size;
}

bool cpp_match(Importer *importer, const char *text, const char *pattern, const char *taken[2]) {
  Str parts[2] = {STR(""), STR("")};
  for (size_t count = 0; *pattern; pattern++) {
    if (*pattern == '%' || *pattern == '#') {
      size_t size = *pattern == '#' ? strspn(text, "0123456789,-") : paired_size(text, pattern + 1);
      size -= *pattern == '#' && size && text[size - 1] == ',';
      if (!size)
        return false;
      parts[count++] = (Str){text, size};
      text += size;
    } else if (*pattern != *text++) {
      return false;
    }
  }
  if (*text)
    return false;
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    taken[i] = arena_string(&importer->arena, parts[i]);
  return true;
}
