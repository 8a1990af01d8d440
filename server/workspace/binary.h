// Turns the binary forms of IR into text, with the user's own tools.
#pragma once

#include "ir/language.h"

typedef struct BinaryFormat BinaryFormat;

// The format that the content starts like, or NULL.
const BinaryFormat *binary_format_of(Str content);
// Such as "LLVM bitcode".
const char *binary_name(const BinaryFormat *format);
const Language *binary_language(const BinaryFormat *format);

// Runs the format's program and waits for it. `toolchain` is the user's folder, or NULL. Appends to
// `text`, or else returns false and appends the cause, without a line break, to `problem`.
bool binary_to_text(const BinaryFormat *format, Str content, const char *toolchain, Buffer *text,
                    Buffer *problem);
