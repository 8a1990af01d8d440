// What applies to a document: the `.ir-lsp.json` above it with its dialects, then the user's.
// All of this is for one thread, but any may read a project's dialects.
#pragma once

#include "languages/dialects.h"
#include "workspace/project_file.h"

typedef struct {
  Dialects *dialects; // NULL if there are only the built-in ones
  char *file;         // its `.ir-lsp.json`, or "" for documents without one
  ProjectFile content;
  uint64_t stamp;                // of all files that were read
  uint64_t next_look_at_sources; // by os_clock: see lsp/outdated_import.h
  uint32_t holders;
} Project;

typedef VEC(Project *) Projects;

// The project of the document at `path`, which may be NULL, to be released by the caller. It is the
// same as last time unless a file or `own_dialects` has changed. Loading it anew adds a line to
// `problems` for each file that is at fault.
Project *projects_find(Projects *projects, const char *path, const Strings *own_dialects,
                       Buffer *problems);
// Forgets those that nobody holds.
void projects_sweep(Projects *projects);
void projects_free(Projects *projects);

Project *project_hold(Project *project);
// Takes NULL too.
void project_release(Project *project);
