// A project that is newer than the MLIR headers at hand, or lacks a generated file, makes TableGen
// stop at a name that it does not know. One such name need not cost a whole dialect.
#pragma once

#include "cli/import/tablegen.h"

typedef struct {
  Strings names;    // of all that was stood in for
  bool lacks_files; // so that operations may be missing
} StandIns;

// Like tablegen_dump on the first file of `closure`, but it tries again with an empty file for each
// missing include, a record that allows anything for each unknown one or instance of an unknown
// class, and no `let` of an unknown field. It changes none of the project's files. The caller frees
// `used->names`.
bool dump_with_stand_ins(const TableGen *tablegen, const Strings *include_folders,
                         const TdFileList *closure, StandIns *used, Buffer *output);
