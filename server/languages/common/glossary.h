// What the words of a language mean. The tables are plain data, in each language's glossary*.c.
#pragma once

#include "base/str.h"

typedef struct {
  const char *words;   // separated by one blank
  const char *section; // where the language's manual has them; NULL if that follows from the word
  const char *meaning; // one or two sentences of Markdown
} GlossaryEntry;

// A table ends with an entry that has no words. Returns NULL for a word that it lacks.
const GlossaryEntry *glossary_find(const GlossaryEntry *table, Str word);
