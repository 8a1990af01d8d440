#include "base/os/files.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/os/paths.h"
#include "base/os/signals.h"

#include <uv.h>

enum {
  // One call of the system takes no more than a 32-bit count.
  MOST_TRANSFER_BYTES = 1 << 30,
  PERMISSION_BITS = 07777,
  NEW_FILE_MODE = 0666,
  NEW_FOLDER_MODE = 0777,
  MOST_PATH_BYTES = 4096,
};

static const char *cause(int result) {
  return result < 0 ? uv_strerror(result) : NULL;
}

// Passes on the result of a call that has nothing else to tell.
static int finish(uv_fs_t *request, int result) {
  uv_fs_req_cleanup(request);
  return result;
}

static uv_buf_t transfer(const char *bytes, size_t size) {
  return uv_buf_init((char *)bytes, size < MOST_TRANSFER_BYTES ? size : MOST_TRANSFER_BYTES);
}

static OsFileKind kind_of(uint64_t mode) {
  if ((mode & S_IFMT) == S_IFDIR)
    return OS_FOLDER;
  return (mode & S_IFMT) == S_IFREG ? OS_FILE : OS_SPECIAL;
}

static int64_t nanoseconds(uv_timespec_t time) {
  return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

OsFileStatus os_file_status(const char *path) {
  uv_fs_t request;
  OsFileStatus status = {.kind = OS_MISSING};
  if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
    const uv_stat_t *found = &request.statbuf;
    status.kind = kind_of(found->st_mode);
    status.size = found->st_size;
    status.modified = nanoseconds(found->st_mtim);
    status.stamp = hash_combine(hash_combine(found->st_ino, found->st_size),
                                (uint64_t)nanoseconds(found->st_ctim));
  }
  uv_fs_req_cleanup(&request);
  return status;
}

static int write_all(uv_file file, Str content) {
  uv_fs_t request;
  while (content.size > 0) {
    uv_buf_t part = transfer(content.data, content.size);
    int written = finish(&request, uv_fs_write(NULL, &request, file, &part, 1, -1, NULL));
    if (written < 0)
      return written;
    content = str_from(content, (size_t)written);
  }
  return finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
}

static int copy_permissions(const char *from, uv_file to) {
  uv_fs_t request;
  bool exists = uv_fs_stat(NULL, &request, from, NULL) == 0;
  int mode = exists ? (int)(request.statbuf.st_mode & PERMISSION_BITS) : 0;
  uv_fs_req_cleanup(&request);
  return exists ? finish(&request, uv_fs_fchmod(NULL, &request, to, mode, NULL)) : 0;
}

static int replace_through(const char *draft, const char *path, Str content) {
  uv_fs_t request;
  int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
  uv_file file = finish(&request, uv_fs_open(NULL, &request, draft, flags, NEW_FILE_MODE, NULL));
  if (file < 0)
    return file;
  int result = copy_permissions(path, file);
  if (result == 0)
    result = write_all(file, content);
  int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
  if (result == 0)
    result = closed;
  if (result == 0)
    result = finish(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
  if (result < 0)
    finish(&request, uv_fs_unlink(NULL, &request, draft, NULL));
  return result;
}

const char *os_replace_file(const char *path, Str content) {
  // A rename would put a file in the place of a device or a pipe.
  if (os_file_status(path).kind == OS_SPECIAL)
    return "not a regular file";
  char *resolved = path_resolve(path);
  const char *target = resolved ? resolved : path;
  Buffer draft = {0};
  buffer_format(&draft, "%s.%ld.tmp", target, (long)uv_os_getpid());
  os_hold_signals();
  int result = replace_through(draft.data, target, content);
  os_release_signals();
  buffer_free(&draft);
  free(resolved);
  return cause(result);
}

const char *os_make_folder(const char *path) {
  VEC(char *) missing = {0};
  char *folder = xstrdup(path);
  while (folder && os_file_status(folder).kind != OS_FOLDER) {
    vec_push(&missing, folder);
    folder = path_parent(folder);
  }
  free(folder);
  int result = 0;
  while (missing.count > 0) {
    uv_fs_t request;
    folder = vec_pop(&missing);
    if (result == 0 && os_file_status(folder).kind != OS_FOLDER)
      result = finish(&request, uv_fs_mkdir(NULL, &request, folder, NEW_FOLDER_MODE, NULL));
    free(folder);
  }
  vec_free(&missing);
  return cause(result);
}

static bool is_link(const char *path) {
  uv_fs_t request;
  return finish(&request, uv_fs_readlink(NULL, &request, path, NULL)) == 0;
}

const char *os_remove(const char *path) {
  // Each folder comes before what it holds, so that they can be removed from the last.
  VEC(char *) found = {0};
  vec_push(&found, xstrdup(path));
  for (uint32_t i = 0; i < found.count; i++) {
    OsFolderEntries entries = {0};
    if (!is_link(found.items[i]))
      os_list_folder(found.items[i], &entries);
    VEC_EACH (entry, &entries)
      vec_push(&found, path_join(found.items[i], entry->name));
    os_folder_entries_free(&entries);
  }
  int result = 0;
  while (found.count > 0) {
    uv_fs_t request;
    char *last = vec_pop(&found);
    if (os_file_status(last).kind == OS_FOLDER && !is_link(last))
      result = finish(&request, uv_fs_rmdir(NULL, &request, last, NULL));
    else
      result = finish(&request, uv_fs_unlink(NULL, &request, last, NULL));
    free(last);
  }
  vec_free(&found);
  return cause(result);
}

static void remove_at_signal(void *path) {
  os_remove(path);
}

const char *os_make_scratch_folder(char **path) {
  char parent[MOST_PATH_BYTES];
  size_t size = sizeof parent;
  *path = NULL;
  int result = uv_os_tmpdir(parent, &size);
  if (result < 0)
    return cause(result);
  char *pattern = path_join(parent, "ir-lsp-XXXXXX");
  uv_fs_t request;
  os_hold_signals();
  result = uv_fs_mkdtemp(NULL, &request, pattern, NULL);
  if (result == 0) {
    *path = xstrdup(request.path);
    signals_add_cleanup(remove_at_signal, *path);
  }
  os_release_signals();
  uv_fs_req_cleanup(&request);
  free(pattern);
  return cause(result);
}

void os_remove_scratch_folder(char *path) {
  if (!path)
    return;
  os_hold_signals();
  os_remove(path);
  signals_remove_cleanup(path);
  os_release_signals();
  free(path);
}

static int compare_entries(const void *a, const void *b) {
  return strcmp(((const OsFolderEntry *)a)->name, ((const OsFolderEntry *)b)->name);
}

static OsFolderEntry describe_entry(const char *folder, uv_dirent_t listed) {
  OsFolderEntry entry = {.name = xstrdup(listed.name)};
  if (listed.type == UV_DIRENT_FILE || listed.type == UV_DIRENT_DIR) {
    entry.kind = listed.type == UV_DIRENT_FILE ? OS_FILE : OS_FOLDER;
    return entry;
  }
  char *path = path_join(folder, listed.name);
  entry.kind = os_file_status(path).kind;
  entry.is_link = is_link(path);
  free(path);
  return entry;
}

const char *os_list_folder(const char *path, OsFolderEntries *entries) {
  uv_fs_t request;
  int result = uv_fs_scandir(NULL, &request, path, 0, NULL);
  for (uv_dirent_t listed; result >= 0 && uv_fs_scandir_next(&request, &listed) == 0;)
    vec_push(entries, describe_entry(path, listed));
  uv_fs_req_cleanup(&request);
  vec_sort(entries, compare_entries);
  return cause(result);
}

void os_folder_entries_free(OsFolderEntries *entries) {
  VEC_EACH (entry, entries)
    free(entry->name);
  vec_free(entries);
}

const char *os_open_file(const char *path, OsFile *file) {
  uv_fs_t request;
  file->descriptor = finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
  return cause(file->descriptor);
}

const char *os_read_at(OsFile file, uint64_t offset, char *bytes, size_t size, size_t *read) {
  for (*read = 0; *read < size;) {
    uv_fs_t request;
    uv_buf_t part = transfer(bytes + *read, size - *read);
    int64_t at = (int64_t)(offset + *read);
    int result = finish(&request, uv_fs_read(NULL, &request, file.descriptor, &part, 1, at, NULL));
    if (result <= 0)
      return cause(result);
    *read += (size_t)result;
  }
  return NULL;
}

void os_close_file(OsFile file) {
  uv_fs_t request;
  finish(&request, uv_fs_close(NULL, &request, file.descriptor, NULL));
}
