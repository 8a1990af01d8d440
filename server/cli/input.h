// The files that commands read.
#pragma once

#include "cli/options.h"
#include "workspace/document.h"
#include "workspace/project.h"

// Reads the file at `path`, or standard input for "-", without analysing it. `language` may be NULL
// for that of the extension. A binary file is read by a program of `toolchain`, which may be NULL.
// On failure it returns NULL and adds a line to `problem`.
Document *input_read(const char *path, const Language *language, const void *environment,
                     const char *toolchain, Buffer *problem);
// The same for a file that is to be written back: a byte order mark stays, and a binary is refused.
Document *input_read_exactly(const char *path, const Language *language, const void *environment,
                             Buffer *problem);
// The same for just the text of a binary file, into an empty buffer.
bool input_disassemble(const char *path, const char *toolchain, Buffer *text, Buffer *problem);

// Whether `command` can read these files. If not, it prints a usage error.
bool input_accepts(const char *command, const Operands *paths, const Language *language);

// The project of the file at `path`: see projects_find.
Project *input_project(Projects *projects, const char *path, const Strings *own_dialects,
                       Buffer *problems);

// The language with this id, which may be NULL. If there is none it prints a usage error.
const Language *input_language(const char *id);
