#include "workspace/project_file.h"

#include "base/limits.h"
#include "base/os.h"
#include "base/words.h"
#include "verify/catalogue.h"

enum { MOST_MLIR_VERSION = 999 };

cJSON *project_file_parse(const char *path, Buffer *problems) {
  Buffer content = {0};
  int error = buffer_read_file(&content, path, LIMIT_JSON_BYTES);
  cJSON *json = error ? NULL : cJSON_ParseWithOpts(buffer_str(&content).data, NULL, true);
  buffer_free(&content);
  if (cJSON_IsObject(json))
    return json;
  const char *cause = json ? "expected a JSON object" : "not valid JSON";
  buffer_format(problems, "%s: %s\n", path, error ? strerror(error) : cause);
  cJSON_Delete(json);
  return NULL;
}

static void read_version(ProjectFile *file, const cJSON *version, Buffer *problems) {
  if (cJSON_IsNumber(version) && version->valuedouble >= 1 &&
      version->valuedouble <= MOST_MLIR_VERSION)
    file->mlir_version = (uint32_t)version->valueint;
  else if (version)
    buffer_add_string(problems, "mlir must be a major version, such as 22\n");
}

static void read_severities(ProjectFile *file, const cJSON *rules, Buffer *problems) {
  static const char NAMES[] = "off error warning info hint"; // in the order of Severity
  if (rules && !cJSON_IsObject(rules)) {
    buffer_add_string(problems, "severity must be an object whose keys are diagnostic codes\n");
    return;
  }
  const cJSON *rule;
  cJSON_ArrayForEach(rule, rules) {
    const DiagnosticKind *kind = diagnostic_with_code(rule->string);
    int severity = cJSON_IsString(rule) ? word_position(NAMES, str_of(rule->valuestring)) : -1;
    if (!kind)
      buffer_format(problems, "severity: there is no diagnostic code \"%s\"\n", rule->string);
    else if (severity < 0)
      buffer_format(problems, "severity.%s must be one of: %s\n", rule->string, NAMES);
    else
      vec_push(&file->policy.rules, (SeverityRule){kind, (Severity)severity});
  }
}

static void read_excluded(ProjectFile *file, const cJSON *patterns, Buffer *problems) {
  bool is_list = !patterns || cJSON_IsArray(patterns);
  for (const cJSON *item = patterns ? patterns->child : NULL; is_list && item; item = item->next) {
    is_list = cJSON_IsString(item) && *item->valuestring;
    if (is_list)
      vec_push(&file->excluded, xstrdup(item->valuestring));
  }
  if (!is_list)
    buffer_add_string(problems, "exclude must be a list of paths\n");
}

void project_file_read(ProjectFile *file, const char *path, Buffer *problems) {
  file->folder = path_parent(path);
  cJSON *json = project_file_parse(path, problems);
  Buffer mistakes = {0};
  settings_read_dialects(&file->dialects, json, file->folder, &mistakes);
  read_version(file, cJSON_GetObjectItemCaseSensitive(json, "mlir"), &mistakes);
  read_severities(file, cJSON_GetObjectItemCaseSensitive(json, "severity"), &mistakes);
  read_excluded(file, cJSON_GetObjectItemCaseSensitive(json, "exclude"), &mistakes);
  for (const char *line = buffer_str(&mistakes).data; *line; line = strchr(line, '\n') + 1)
    buffer_format(problems, "%s: %.*s\n", path, (int)strcspn(line, "\n"), line);
  buffer_free(&mistakes);
  cJSON_Delete(json);
}

void project_file_free(ProjectFile *file) {
  free(file->folder);
  strings_free(&file->dialects);
  strings_free(&file->excluded);
  vec_free(&file->policy.rules);
}

static Str first_part(const char *path) {
  return (Str){path, strcspn(path, "/")};
}

static const char *after_first_part(const char *path) {
  path += first_part(path).size;
  return path + strspn(path, "/");
}

// After a mismatch, the last `*` takes one more character.
static bool name_matches(Str pattern, Str name) {
  size_t at = 0;
  size_t retry_at = 0;
  size_t retry_from = SIZE_MAX;
  for (size_t i = 0; i < name.size;) {
    if (at < pattern.size && pattern.data[at] == '*') {
      retry_at = ++at;
      retry_from = i;
    } else if (at < pattern.size && (pattern.data[at] == '?' || pattern.data[at] == name.data[i])) {
      at++;
      i++;
    } else if (retry_from != SIZE_MAX) {
      at = retry_at;
      i = ++retry_from;
    } else {
      return false;
    }
  }
  while (at < pattern.size && pattern.data[at] == '*')
    at++;
  return at == pattern.size;
}

// Whether the pattern names the path or a folder above it. As in .gitignore, one with no `/` before
// its end may match at any depth. After a mismatch, the last `**` takes one more folder.
static bool path_matches(const char *pattern, const char *path) {
  const char *retry_pattern = *after_first_part(pattern) ? NULL : pattern;
  const char *retry_path = path;
  if (*pattern == '/' || str_is(first_part(pattern), "."))
    pattern = after_first_part(pattern);
  while (*pattern) {
    if (str_is(first_part(pattern), "**")) {
      pattern = retry_pattern = after_first_part(pattern);
      retry_path = path;
    } else if (*path && name_matches(first_part(pattern), first_part(path))) {
      pattern = after_first_part(pattern);
      path = after_first_part(path);
    } else if (retry_pattern && *retry_path) {
      pattern = retry_pattern;
      path = retry_path = after_first_part(retry_path);
    } else {
      return false;
    }
  }
  return true;
}

const Policy *project_file_policy(const ProjectFile *file, const char *path) {
  static const Policy EXCLUDED = {.silent = true};
  const char *inside = path && file->folder ? path_inside(file->folder, path) : NULL;
  VEC_EACH (pattern, &file->excluded)
    if (inside && path_matches(*pattern, inside))
      return &EXCLUDED;
  return &file->policy;
}
