// What the text of the TableGen files tells, and their records do not.
#include "languages/mlir/import/imported.h"
#include "languages/mlir/terms/lexer.h"

static Str word_at(Str text, size_t start) {
  while (start < text.size &&
         (text.data[start] == ' ' || text.data[start] == '\t' || is_line_break(text.data[start])))
    start++;
  size_t end = start;
  while (end < text.size && mlir_is_word_part(text.data[end]))
    end++;
  return (Str){text.data + start, end - start};
}

// It does if something derives from a class of those operations, or from `…Op<TheDialect`.
bool source_extends(const ImportSource *source, const ImportedDialect *dialect) {
  Str text = source->text;
  for (size_t i = 1; i < text.size; i++) {
    if (text.data[i] == ':' && text.data[i - 1] != ':' &&
        map_find(&dialect->base_classes, hash_str(word_at(text, i + 1)) | 1))
      return true;
    if (text.data[i] == '<' && str_ends_with((Str){text.data, i}, "Op") &&
        str_is(word_at(text, i + 1), dialect->record))
      return true;
  }
  return false;
}

static bool has_name(const ImportSource *source, const char *name) {
  Str path = str_of(source->name);
  size_t size = strlen(name);
  return str_ends_with(path, name) && (path.size == size || path.data[path.size - size - 1] == '/');
}

static bool line_holds(Str text, unsigned long line, const char *word) {
  for (; line > 1; line--) {
    const char *end = memchr(text.data, '\n', text.size);
    if (!end)
      return false;
    text = str_from(text, (size_t)(end - text.data) + 1);
  }
  const char *end = memchr(text.data, '\n', text.size);
  text.size = end ? (size_t)(end - text.data) : text.size;
  return str_find(text, str_of(word)) != STR_NOT_FOUND;
}

// TableGen gives a file's name without its folder, and several files may share that.
static const ImportSource *find_source(const ImportSources *sources, const char *name,
                                       unsigned long line) {
  unsigned namesakes = 0;
  VEC_EACH (source, sources)
    namesakes += has_name(*source, name);
  VEC_EACH (source, sources)
    if (has_name(*source, name) && (namesakes == 1 || line_holds((*source)->text, line, "def")))
      return *source;
  return NULL;
}

const char *record_place(Record record) {
  // After the `def` in a multiclass comes the `defm` that gave it its name.
  const cJSON *places = record_field(record, "!locs");
  return item_text(cJSON_GetArrayItem(places, cJSON_GetArraySize(places) - 1));
}

const char *record_source(Importer *importer, Record record) {
  const char *place = record_place(record);
  const char *colon = strrchr(place, ':');
  unsigned long line = colon ? strtoul(colon + 1, NULL, 10) : 0;
  if (!line)
    return NULL;
  const char *name = arena_string(&importer->arena, (Str){place, (size_t)(colon - place)});
  const ImportSource *source = find_source(importer->sources, name, line);
  return source ? arena_format(&importer->arena, "%s:%lu", source->name, line) : NULL;
}
