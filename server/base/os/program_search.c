#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/os/programs.h"
#include "base/os/threads.h"

#include <uv.h>

#ifdef _WIN32
#define PATH_SEPARATORS ";"
#define PROGRAM_SUFFIX ".exe"
#else
#include <unistd.h>
#define PATH_SEPARATORS ":"
#define PROGRAM_SUFFIX ""
#endif

static VEC(const char *) path_folders;

static void split_path(void) {
  const char *rest = getenv("PATH");
  while (rest && *rest) {
    size_t size = strcspn(rest, PATH_SEPARATORS);
    char *folder = xstrndup(rest, size);
    if (path_is_absolute(folder))
      vec_push(&path_folders, folder);
    else
      free(folder);
    rest += rest[size] ? size + 1 : size;
  }
  vec_push(&path_folders, NULL);
}

const char *const *os_path_folders(void) {
  static OsOnce once;
  os_once(&once, split_path);
  return path_folders.items;
}

char *os_program_in(const char *folder, const char *name) {
  Buffer file = {0};
  buffer_add_string(&file, name);
  if (!str_ends_with(str_of(name), PROGRAM_SUFFIX))
    buffer_add_string(&file, PROGRAM_SUFFIX);
  char *path = path_join(folder, buffer_str(&file).data);
  buffer_free(&file);
  uv_fs_t request;
  bool may_run = uv_fs_access(NULL, &request, path, X_OK, NULL) == 0;
  uv_fs_req_cleanup(&request);
  if (may_run && os_file_status(path).kind == OS_FILE)
    return path;
  free(path);
  return NULL;
}
