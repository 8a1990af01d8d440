// TableGen files, and which includes which.
#pragma once

#include "languages/dialect_import.h"
#include "workspace/settings.h"

typedef struct TdFile TdFile;
typedef VEC(TdFile *) TdFileList;

struct TdFile {
  char *path; // absolute
  Buffer text;
  ImportSource source;
  Strings folders;         // where its own includes are found
  TdFileList includes;     // those of them that are in the set
  const char *included_as; // the path in the first `include` of it, or NULL
  bool is_incomplete;      // a part may not have been read: it is missing, or under an `#ifdef`
  bool includes_mlir;      // one of MLIR's files that is not just about passes
  bool was_read;           // by a run of TableGen that succeeded
  uint32_t visit;          // see td_closure
};

// A zeroed one is empty.
typedef struct {
  TdFileList files;
  Map by_path;
  Arena arena;
  uint32_t visits;
} TdFiles;

// Reads the file unless it is in the set. NULL, with a line in `problems`, if it cannot be read.
TdFile *td_files_add(TdFiles *set, const char *path, Buffer *problems);
// Finds what each file includes: in `folders`, in its own, or as a file of the set whose path ends
// that way. With `follow`, the files that are found in those folders join the set.
void td_files_link(TdFiles *set, const Strings *folders, bool follow);
// Names the sources as seen from `folder`, or by their absolute paths if that is NULL.
void td_files_name(TdFiles *set, const char *folder);
void td_files_free(TdFiles *set);

// The file and all that it includes. The caller frees the list.
TdFileList td_closure(TdFiles *set, TdFile *file);

// Adds a copy of `string` unless the list has it.
void strings_add_once(Strings *strings, Str string);
