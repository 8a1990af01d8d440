#include "languages/common/glossary.h"

#include "base/words.h"

const GlossaryEntry *glossary_find(const GlossaryEntry *table, Str word) {
  for (const GlossaryEntry *entry = table; entry->words; entry++)
    if (is_among(word, entry->words))
      return entry;
  return NULL;
}
