// The languages that the server knows.
#pragma once

#include "ir/language.h"

// Up to a NULL.
extern const Language *const LANGUAGES[];

// Each returns NULL if there is none.
const Language *language_with_id(const char *id);
// By the extension, in upper or lower case.
const Language *language_of_path(const char *path);
// The same, and the text decides for an extension that another format shares, such as `.fir`.
const Language *language_of_file(const char *path, Str text);
