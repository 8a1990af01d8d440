#include "workspace/settings.h"

#include "base/os.h"
#include "languages/languages.h"

enum {
  DEFAULT_VERIFIER_SECONDS = 10,
  DEFAULT_TEST_SECONDS = 60,
  MOST_VERIFIER_SECONDS = 24 * 60 * 60
};

void strings_free(Strings *strings) {
  VEC_EACH (string, strings)
    free(*string);
  vec_free(strings);
}

Settings settings_default(void) {
  return (Settings){.inlay_hints = {.dominators = true, .predecessors = true, .types = true},
                    .line_links = true,
                    .trusted = true,
                    .verifier_seconds = DEFAULT_VERIFIER_SECONDS,
                    .test_seconds = DEFAULT_TEST_SECONDS,
                    .keeps_negative_errors = true};
}

void settings_free(Settings *settings) {
  free(settings->toolchain);
  strings_free(&settings->dialects);
  strings_free(&settings->source_paths);
  VEC_EACH (verifier, &settings->verifiers)
    strings_free(&verifier->command);
  vec_free(&settings->verifiers);
}

// A group of settings that is being read.
typedef struct {
  const cJSON *object;
  const char *prefix;
  Buffer *problems;
} Group;

static const cJSON *setting(Group group, const char *name, cJSON_bool (*fits)(const cJSON *),
                            const char *expected) {
  const cJSON *value =
      cJSON_IsObject(group.object) ? cJSON_GetObjectItemCaseSensitive(group.object, name) : NULL;
  if (!value || cJSON_IsNull(value))
    return NULL;
  if (fits(value))
    return value;
  buffer_format(group.problems, "%s%s must be %s\n", group.prefix, name, expected);
  return NULL;
}

// Lua writes an empty table either way.
static bool is_empty_table(const cJSON *json) {
  return (cJSON_IsArray(json) || cJSON_IsObject(json)) && !json->child;
}

static cJSON_bool is_group(const cJSON *json) {
  return cJSON_IsObject(json) || is_empty_table(json);
}

static cJSON_bool is_string_list(const cJSON *json) {
  for (const cJSON *item = json->child; item; item = item->next)
    if (!cJSON_IsString(item))
      return false;
  return cJSON_IsArray(json) || is_empty_table(json);
}

static cJSON_bool is_duration(const cJSON *json) {
  return cJSON_IsNumber(json) && json->valuedouble > 0 &&
         json->valuedouble <= MOST_VERIFIER_SECONDS;
}

static void read_switch(Group group, const char *name, bool *on) {
  const cJSON *value = setting(group, name, cJSON_IsBool, "true or false");
  if (value)
    *on = cJSON_IsTrue(value);
}

void settings_read_dialects(Strings *paths, const cJSON *section, const char *root,
                            Buffer *problems) {
  const cJSON *list =
      setting((Group){section, "", problems}, "dialects", is_string_list, "a list of paths");
  if (!list)
    return;
  strings_free(paths);
  for (const cJSON *item = list->child; item; item = item->next)
    vec_push(paths, path_join(root, item->valuestring));
}

static void read_toolchain(Settings *settings, Group group, const char *root) {
  const cJSON *folder = setting(group, "toolchain", cJSON_IsString, "the path of a folder");
  if (!folder)
    return;
  free(settings->toolchain);
  settings->toolchain = *folder->valuestring ? path_join(root, folder->valuestring) : NULL;
  if (settings->toolchain && os_file_status(settings->toolchain).kind != OS_FOLDER)
    buffer_format(group.problems, "toolchain: %s is not a folder\n", settings->toolchain);
}

static cJSON_bool is_string_map(const cJSON *json) {
  for (const cJSON *item = json->child; item; item = item->next)
    if (!cJSON_IsString(item))
      return false;
  return is_group(json);
}

static void read_source_paths(Settings *settings, Group group, const char *root) {
  const cJSON *map =
      setting(group, "sourcePaths", is_string_map, "an object whose values are paths");
  if (!map)
    return;
  strings_free(&settings->source_paths);
  for (const cJSON *item = map->child; item; item = item->next) {
    vec_push(&settings->source_paths, xstrdup(item->string));
    vec_push(&settings->source_paths, path_join(root, item->valuestring));
  }
}

static void read_verifiers(Settings *settings, Group group) {
  const cJSON *seconds =
      setting(group, "timeoutSeconds", is_duration, "a number above 0 and at most 86400");
  if (seconds)
    settings->verifier_seconds = seconds->valuedouble;
  for (const Language *const *language = LANGUAGES; *language; language++) {
    const cJSON *list =
        setting(group, (*language)->id, is_string_list, "a list of a program and its arguments");
    if (!list)
      continue;
    Strings command = {0};
    for (const cJSON *item = list->child; item; item = item->next)
      vec_push(&command, xstrdup(item->valuestring));
    settings_set_verifier(settings, *language, command);
  }
}

static cJSON_bool is_error_or_hint(const cJSON *json) {
  return cJSON_IsString(json) &&
         (strcmp(json->valuestring, "error") == 0 || strcmp(json->valuestring, "hint") == 0);
}

static void read_lit(Settings *settings, Group group) {
  const cJSON *seconds =
      setting(group, "timeoutSeconds", is_duration, "a number above 0 and at most 86400");
  if (seconds)
    settings->test_seconds = seconds->valuedouble;
  const cJSON *severity = setting(group, "negativeTests", is_error_or_hint, "hint or error");
  if (severity)
    settings->keeps_negative_errors = strcmp(severity->valuestring, "error") == 0;
}

void settings_read(Settings *settings, const cJSON *section, const char *root, Buffer *problems) {
  Group top = {section, "", problems};
  settings_read_dialects(&settings->dialects, section, root, problems);
  read_switch(top, "trusted", &settings->trusted);
  read_toolchain(settings, top, root);
  read_source_paths(settings, top, root);
  Group hints = {setting(top, "inlayHints", is_group, "an object"), "inlayHints.", problems};
  read_switch(hints, "dominators", &settings->inlay_hints.dominators);
  read_switch(hints, "predecessors", &settings->inlay_hints.predecessors);
  read_switch(hints, "types", &settings->inlay_hints.types);
  Group hover = {setting(top, "hover", is_group, "an object"), "hover.", problems};
  read_switch(hover, "lineLinks", &settings->line_links);
  read_lit(settings, (Group){setting(top, "lit", is_group, "an object"), "lit.", problems});
  read_verifiers(settings,
                 (Group){setting(top, "verifier", is_group, "an object"), "verifier.", problems});
}

const Strings *settings_verifier(const Settings *settings, const Language *language) {
  VEC_EACH (verifier, &settings->verifiers)
    if (verifier->language == language && verifier->command.count > 0)
      return &verifier->command;
  return NULL;
}

void settings_set_verifier(Settings *settings, const Language *language, Strings command) {
  VEC_EACH (verifier, &settings->verifiers) {
    if (verifier->language == language) {
      strings_free(&verifier->command);
      verifier->command = command;
      return;
    }
  }
  vec_push(&settings->verifiers, (Verifier){language, command});
}
