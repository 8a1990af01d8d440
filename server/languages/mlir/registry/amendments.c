#include "languages/mlir/registry/amendments.h"

#include "base/vec.h"
#include "base/words.h"
#include "languages/mlir/registry/built_in.h"

typedef struct {
  cJSON **files;
  uint32_t count;
  bool with_built_in;
  Buffer *problems;
  Str place; // the dialect or operation that is being changed
} Amender;

static cJSON *member_of(const cJSON *object, const char *key) {
  return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static cJSON *list_of(cJSON *object, const char *key) {
  cJSON *list = member_of(object, key);
  return list ? list : cJSON_AddArrayToObject(object, key);
}

cJSON *json_find_string(const cJSON *list, const char *text) {
  cJSON *item;
  cJSON_ArrayForEach(item, list) {
    if (cJSON_IsString(item) && strcmp(item->valuestring, text) == 0)
      return item;
  }
  return NULL;
}

// The item of a list whose "name" this is. One with no name has the empty one.
static cJSON *find_named(const cJSON *list, Str name) {
  cJSON *item;
  cJSON_ArrayForEach(item, list) {
    const char *own = cJSON_GetStringValue(member_of(item, "name"));
    if (cJSON_IsObject(item) && str_is(name, own ? own : ""))
      return item;
  }
  return NULL;
}

bool is_amendments(const cJSON *json) {
  return member_of(json, "operations") || member_of(json, "directives") ||
         cJSON_IsObject(member_of(json, "dialects"));
}

static void complain(Amender *amender, const char *what, const char *name) {
  buffer_format(amender->problems, "%.*s: %s \"%s\"\n", STR_ARG(amender->place), what, name);
}

static void replace_member(cJSON *object, const char *key, const cJSON *value) {
  cJSON *copy = cJSON_Duplicate(value, true);
  if (member_of(object, key))
    cJSON_ReplaceItemInObjectCaseSensitive(object, key, copy);
  else
    cJSON_AddItemToObject(object, key, copy);
}

static void amend(Amender *amender, cJSON *target, const cJSON *changes);

static void amend_parts(Amender *amender, const cJSON *parts, const cJSON *changes) {
  const cJSON *change;
  cJSON_ArrayForEach(change, changes) {
    cJSON *part = find_named(parts, str_of(change->string));
    if (part)
      amend(amender, part, change);
    else
      complain(amender, "there is no part", change->string);
  }
}

static void remove_traits(Amender *amender, cJSON *traits, const cJSON *names) {
  const cJSON *name;
  cJSON_ArrayForEach(name, names) {
    const char *text = cJSON_IsString(name) ? name->valuestring : "";
    cJSON *trait = json_find_string(traits, text);
    if (trait)
      cJSON_Delete(cJSON_DetachItemViaPointer(traits, trait));
    else
      complain(amender, "there is no trait", text);
  }
}

static void amend_member(Amender *amender, cJSON *target, const cJSON *change) {
  const char *key = change->string;
  cJSON *old = member_of(target, key);
  const cJSON *item;
  if (cJSON_IsNull(change)) {
    cJSON_DeleteItemFromObjectCaseSensitive(target, key);
  } else if (strcmp(key, "without_traits") == 0) {
    remove_traits(amender, member_of(target, "traits"), change);
  } else if (cJSON_IsObject(change) &&
             is_among(str_of(key), "operands results attributes regions successors")) {
    amend_parts(amender, old, change);
  } else if (cJSON_IsArray(change) && cJSON_IsArray(old)) {
    cJSON_ArrayForEach(item, change) {
      cJSON_AddItemToArray(old, cJSON_Duplicate(item, true));
    }
  } else if (cJSON_IsObject(change) && cJSON_IsObject(old)) {
    cJSON_ArrayForEach(item, change) {
      replace_member(old, item->string, item);
    }
  } else {
    replace_member(target, key, change);
  }
}

// cJSON limits how deep the changes nest.
static void amend(Amender *amender, cJSON *target, const cJSON *changes) {
  if (!cJSON_IsObject(changes)) {
    complain(amender, "expected an object of changes for", changes->string);
    return;
  }
  const cJSON *change;
  cJSON_ArrayForEach(change, changes) {
    amend_member(amender, target, change);
  }
}

static cJSON *dialect_in(const cJSON *file, Str name) {
  return find_named(member_of(file, "dialects"), name);
}

// The caller deletes it. NULL if the dialect is not built in.
static cJSON *built_in_file(Str name) {
  EACH (entry, built_in_dialects, built_in_dialect_count)
    if (str_equal(entry->name, name))
      return cJSON_ParseWithLength(entry->text.data, entry->text.size);
  return NULL;
}

// A layer that holds only what is amended, and so must not take the place of a built-in dialect.
static cJSON *last_layer(Amender *amender, Str name) {
  cJSON *file = amender->files[amender->count - 1];
  cJSON *dialect = dialect_in(file, name);
  if (dialect)
    return dialect;
  dialect = cJSON_CreateObject();
  char *plain = xstrndup(name.data, name.size);
  cJSON_AddStringToObject(dialect, "name", plain);
  free(plain);
  const Dialect *built_in = built_in_dialect(name);
  if (built_in && built_in->info.replaceable)
    cJSON_AddTrueToObject(dialect, "open");
  cJSON_AddItemToArray(list_of(file, "dialects"), dialect);
  return dialect;
}

static cJSON *find_dialect(Amender *amender, Str name) {
  for (uint32_t i = amender->count; i-- > 0;)
    if (dialect_in(amender->files[i], name))
      return dialect_in(amender->files[i], name);
  return last_layer(amender, name);
}

static cJSON *copy_built_in_op(Amender *amender, Str dialect_name, Str name) {
  cJSON *file = built_in_file(dialect_name);
  const cJSON *dialect = dialect_in(file, dialect_name);
  cJSON *op = cJSON_Duplicate(find_named(member_of(dialect, "operations"), name), true);
  if (op) {
    cJSON *layer = last_layer(amender, dialect_name);
    const cJSON *member;
    cJSON_ArrayForEach(member, dialect) {
      if (is_among(str_of(member->string), "enums directives") && !member_of(layer, member->string))
        replace_member(layer, member->string, member);
    }
    cJSON_AddItemToArray(list_of(layer, "operations"), op);
  }
  cJSON_Delete(file);
  return op;
}

static cJSON *find_op(Amender *amender, Str whole_name) {
  size_t dot = str_find(whole_name, STR("."));
  if (dot == STR_NOT_FOUND)
    return NULL;
  Str dialect_name = {whole_name.data, dot};
  Str name = str_from(whole_name, dot + 1);
  for (uint32_t i = amender->count; i-- > 0;) {
    const cJSON *dialect = dialect_in(amender->files[i], dialect_name);
    cJSON *op = find_named(member_of(dialect, "operations"), name);
    if (op)
      return op;
  }
  return amender->with_built_in ? copy_built_in_op(amender, dialect_name, name) : NULL;
}

static void amend_operations(Amender *amender, const cJSON *changes) {
  for (const char *names = changes->string; *names;) {
    amender->place = next_word(&names);
    cJSON *op = find_op(amender, amender->place);
    if (op)
      amend(amender, op, changes);
    else
      buffer_format(amender->problems, "there is no operation \"%.*s\"\n", STR_ARG(amender->place));
  }
}

static void share_directives(Amender *amender, const cJSON *directives) {
  EACH (file, amender->files, amender->count) {
    const cJSON *dialects = member_of(*file, "dialects");
    cJSON *dialect;
    cJSON_ArrayForEach(dialect, dialects) {
      if (cJSON_IsObject(dialect))
        amend_member(amender, dialect, directives);
    }
  }
}

static bool has_known_shape(const cJSON *amendments, Buffer *problems) {
  const cJSON *version = member_of(amendments, "version");
  if (cJSON_GetNumberValue(version) != DIALECT_FILE_VERSION) {
    buffer_format(problems, "amendments need \"version\": %d\n", DIALECT_FILE_VERSION);
    return false;
  }
  const cJSON *member;
  cJSON_ArrayForEach(member, amendments) {
    Str key = str_of(member->string);
    bool is_section = is_among(key, "directives dialects operations");
    if (is_section ? !cJSON_IsObject(member) : !is_among(key, "comment version")) {
      buffer_format(problems, is_section ? "\"%s\" must be an object\n" : "unknown key \"%s\"\n",
                    member->string);
      return false;
    }
  }
  return true;
}

void amendments_apply(const cJSON *amendments, cJSON **files, uint32_t count, bool with_built_in,
                      Buffer *problems) {
  if (!has_known_shape(amendments, problems))
    return;
  Amender amender = {
      .files = files, .count = count, .with_built_in = with_built_in, .problems = problems};
  const cJSON *section = member_of(amendments, "dialects");
  const cJSON *changes;
  cJSON_ArrayForEach(changes, section) {
    amender.place = str_of(changes->string);
    amend(&amender, find_dialect(&amender, amender.place), changes);
  }
  section = member_of(amendments, "operations");
  cJSON_ArrayForEach(changes, section) {
    amend_operations(&amender, changes);
  }
  section = member_of(amendments, "directives");
  if (section && section->child)
    share_directives(&amender, section);
}
