#include "cli/import/stand_ins.h"

#include "base/os.h"

#include <ctype.h>

enum { MOST_STAND_INS = 100 };

typedef struct {
  const TdFileList *closure;
  StandIns *used;
  char *scratch;  // the first of the include folders, whose files hide the project's
  Buffer records; // the definitions of the stand-ins
  Buffer *copies; // beside the closure: the changed text of a file, or empty
  Arena arena;
} Attempt;

// What stands in quotes after `start` in the message, or NULL.
static const char *quoted_after(Attempt *attempt, Str message, const char *start) {
  size_t at = str_find(message, str_of(start));
  if (at == STR_NOT_FOUND)
    return NULL;
  const char *name = message.data + at + strlen(start);
  return arena_string(&attempt->arena, (Str){name, strcspn(name, "'\n")});
}

// The name comes from the project, and must not lead out of the scratch folder.
static bool write_scratch(const Attempt *attempt, const char *name, Str text) {
  if (path_is_absolute(name) || strstr(name, "..") || strchr(name, '\\'))
    return false;
  char *path = path_join(attempt->scratch, name);
  char *folder = path_parent(path);
  bool written = !os_make_folder(folder) && !os_replace_file(path, text);
  free(folder);
  free(path);
  return written;
}

// A record may be of several classes, so one serves as a constraint, a trait and a predicate. Only
// types and attributes must be told apart, by MLIR's habits of naming. The class that stores the
// attribute makes the importer doubt formats.
static void define_record(Attempt *attempt, const char *name) {
  bool is_attribute = (strstr(name, "Attr") || strstr(name, "Enum")) && !strstr(name, "Interface");
  buffer_format(&attempt->records, "def %s : %s<CPred<\"unknown\">>, NativeOpTrait<\"\">, Pred%s\n",
                name, is_attribute ? "Attr" : "Type",
                is_attribute ? " { let storageType = \"unknown::Attr\"; }" : ";");
}

// The name under which a changed copy hides the file.
static const char *copy_name(const TdFile *file) {
  return file->included_as ? file->included_as : path_name(file->path);
}

static Buffer *copy_of(Attempt *attempt, uint32_t index) {
  Buffer *copy = &attempt->copies[index];
  if (!copy->size)
    buffer_add(copy, buffer_str(&attempt->closure->items[index]->text));
  return copy;
}

// Blanks from the `<` at `text` to its `>`. The lines keep their numbers.
static void blank_angles(char *text) {
  unsigned depth = 0;
  bool in_string = false;
  do {
    in_string ^= *text == '"';
    if (!in_string)
      depth += (*text == '<') - (*text == '>');
    if (!is_line_break(*text))
      *text = ' ';
    text++;
  } while (*text && depth > 0);
}

// No class takes just any arguments, so each `Name<…>` becomes `Name`, which a record can stand
// for.
static bool drop_arguments(Attempt *attempt, const char *name) {
  const char *start = arena_format(&attempt->arena, "%s<", name);
  bool dropped = false;
  for (uint32_t i = 0; i < attempt->closure->count; i++) {
    const TdFile *file = attempt->closure->items[i];
    if (str_find(buffer_str(&file->text), str_of(start)) == STR_NOT_FOUND)
      continue;
    Buffer *copy = copy_of(attempt, i);
    for (char *use = copy->data; (use = strstr(use, start)); use += strlen(name)) {
      if (use > copy->data && (isalnum((unsigned char)use[-1]) || use[-1] == '_'))
        continue;
      blank_angles(use + strlen(name));
      dropped = true;
    }
    if (!write_scratch(attempt, copy_name(file), buffer_str(copy)))
      return false;
  }
  return dropped;
}

// Blanks a `let` that is all of its line, so that the other lines keep their numbers.
static bool blank_let(Buffer *text, unsigned long line) {
  char *start = text->data;
  for (; start && line > 1; line--)
    start = strchr(start, '\n') ? strchr(start, '\n') + 1 : NULL;
  size_t size = start ? strcspn(start, "\r\n") : 0;
  Str statement = str_trim((Str){start, size});
  if (!size || !str_starts_with(statement, "let ") || !str_ends_with(statement, ";"))
    return false;
  memset(start, ' ', size);
  return true;
}

// `message` starts with the place: of the project's file, or of our copy of it.
static bool drop_let(Attempt *attempt, Str message) {
  char *path =
      arena_string(&attempt->arena, (Str){message.data, str_find(message, STR(": error"))});
  char *column = strrchr(path, ':');
  if (column)
    *column = '\0';
  char *line = strrchr(path, ':');
  if (!line)
    return false;
  *line++ = '\0';
  const char *in_scratch = path_inside(attempt->scratch, path);
  char *resolved = path_resolve(path);
  bool dropped = false;
  for (uint32_t i = 0; resolved && i < attempt->closure->count && !dropped; i++) {
    const TdFile *file = attempt->closure->items[i];
    const char *name = copy_name(file);
    if (in_scratch ? strcmp(in_scratch, name) != 0 : !path_equal(resolved, file->path))
      continue;
    Buffer *copy = copy_of(attempt, i);
    dropped =
        blank_let(copy, strtoul(line, NULL, 10)) && write_scratch(attempt, name, buffer_str(copy));
  }
  free(resolved);
  return dropped;
}

// Returns whether it has done something about the error.
static bool mend(Attempt *attempt, Str error) {
  const char *name = quoted_after(attempt, error, "ould not find include file '");
  bool mended = false;
  if (name) {
    mended = write_scratch(attempt, name, STR(""));
    attempt->used->lacks_files = true;
  } else if ((name = quoted_after(attempt, error, "Variable not defined: '"))) {
    define_record(attempt, name);
    mended = true;
  } else if ((name = quoted_after(attempt, error, "Expected a class name, got '"))) {
    mended = drop_arguments(attempt, name);
  } else if ((name = quoted_after(attempt, error, ": error: Value '"))) {
    mended = drop_let(attempt, error);
  }
  if (mended)
    strings_add_once(&attempt->used->names, str_of(name));
  return mended;
}

static bool write_root(Attempt *attempt, const char *name) {
  const TdFile *root = attempt->closure->items[0];
  Buffer text = {0};
  buffer_format(&text, "include \"mlir/IR/OpBase.td\"\n%sinclude \"%s\"\n",
                buffer_str(&attempt->records).data,
                attempt->copies->size ? copy_name(root) : root->path);
  bool written = write_scratch(attempt, name, buffer_str(&text));
  buffer_free(&text);
  return written;
}

bool dump_with_stand_ins(const TableGen *tablegen, const Strings *include_folders,
                         const TdFileList *closure, StandIns *used, Buffer *output) {
  static const char ROOT[] = "with stand-ins.td";
  Attempt attempt = {.closure = closure, .used = used};
  if (os_make_scratch_folder(&attempt.scratch))
    return false;
  attempt.copies = ARENA_NEW(&attempt.arena, Buffer, closure->count);
  Strings folders = {0};
  strings_add_once(&folders, str_of(attempt.scratch));
  VEC_EACH (folder, include_folders)
    strings_add_once(&folders, str_of(*folder));
  const char *root = arena_format(&attempt.arena, "%s/%s", attempt.scratch, ROOT);
  bool done = false;
  for (unsigned i = 0; i <= MOST_STAND_INS && write_root(&attempt, ROOT); i++) {
    buffer_truncate(output, 0);
    done = tablegen_dump(tablegen, &folders, root, output) == TABLEGEN_DONE;
    if (done || !mend(&attempt, tablegen_first_error(buffer_str(output))))
      break;
  }
  EACH (copy, attempt.copies, closure->count)
    buffer_free(copy);
  strings_free(&folders);
  buffer_free(&attempt.records);
  arena_free(&attempt.arena);
  os_remove_scratch_folder(attempt.scratch);
  return done;
}
