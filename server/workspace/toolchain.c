#include "workspace/toolchain.h"

#include "base/os.h"

#include <ctype.h>

// The 22 of `opt-22`, or 0 if `file` is not `name` with a version.
static unsigned long version_in(const char *file, const char *name) {
  size_t size = strlen(name);
  if (strncmp(file, name, size) != 0 || file[size] != '-' ||
      !isdigit((unsigned char)file[size + 1]))
    return 0;
  char *end = NULL;
  unsigned long version = strtoul(file + size + 1, &end, 10);
  return *end ? 0 : version;
}

static char *find_newest(const char *const *folders, const char *name) {
  char *newest = NULL;
  unsigned long newest_version = 0;
  for (; *folders; folders++) {
    OsFolderEntries entries = {0};
    os_list_folder(*folders, &entries);
    VEC_EACH (entry, &entries) {
      unsigned long version = version_in(entry->name, name);
      char *path = version > newest_version ? os_program_in(*folders, entry->name) : NULL;
      if (!path)
        continue;
      free(newest);
      newest = path;
      newest_version = version;
    }
    os_folder_entries_free(&entries);
  }
  return newest;
}

static char *find_in(const char *const *folders, const char *name) {
  for (const char *const *folder = folders; *folder; folder++) {
    char *path = os_program_in(*folder, name);
    if (path)
      return path;
  }
  return find_newest(folders, name);
}

char *toolchain_find(const char *toolchain, const char *name) {
  if (path_name(name) != name)
    return xstrdup(name);
  char *path = NULL;
  if (toolchain && *toolchain) {
    char *bin = path_join(toolchain, "bin");
    path = find_in((const char *const[]){toolchain, bin, NULL}, name);
    free(bin);
  }
  return path ? path : find_in(os_path_folders(), name);
}
