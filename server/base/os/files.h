// Files and folders. To read a whole file, see buffer_read_file.
#pragma once

#include "base/str.h"
#include "base/vec.h"

typedef enum { OS_MISSING, OS_FILE, OS_FOLDER, OS_SPECIAL } OsFileKind;

typedef struct {
  OsFileKind kind;
  uint64_t size;
  int64_t modified; // in nanoseconds since 1970
  uint64_t stamp;   // differs once the file was written or replaced
} OsFileStatus;

// Follows symbolic links.
OsFileStatus os_file_status(const char *path);

// Writes beside `path` and then renames, so that the old content stays whole until the new is. An
// existing file keeps its permissions, and a symbolic link its target.
const char *os_replace_file(const char *path, Str content);
// Makes the missing folders above it too.
const char *os_make_folder(const char *path);
// Removes a file, or a folder with all that it holds. It follows no symbolic link.
const char *os_remove(const char *path);

// Makes an empty folder that only this user can read. It is removed by os_remove_scratch_folder,
// which frees `path`, or when a signal ends the process.
const char *os_make_scratch_folder(char **path);
void os_remove_scratch_folder(char *path);

typedef struct {
  char *name;
  OsFileKind kind; // of a link's target
  bool is_link;
} OsFolderEntry;

typedef VEC(OsFolderEntry) OsFolderEntries;

// Appends what the folder holds, in the order of the names' bytes.
const char *os_list_folder(const char *path, OsFolderEntries *entries);
void os_folder_entries_free(OsFolderEntries *entries);

// A file that is read in parts, at any offset and from any thread.
typedef struct {
  int descriptor;
} OsFile;

const char *os_open_file(const char *path, OsFile *file);
// `*read` is less than `size` only at the end of the file.
const char *os_read_at(OsFile file, uint64_t offset, char *bytes, size_t size, size_t *read);
void os_close_file(OsFile file);
