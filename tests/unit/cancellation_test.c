// A query that goes through the whole document stops once its request is cancelled, and leaves
// nothing behind that would change the next answer.

#include "features/format.h"
#include "features/inlay_hints.h"
#include "features/semantic_tokens.h"
#include "features/structure.h"
#include "features/symbols.h"
#include "languages/languages.h"
#include "support/expect.h"

enum { FUNCTIONS = 1000 };

// Returns the number of items in the answer.
typedef uint32_t Query(Document *document, Arena *arena);

static Span all_of(const Document *document) {
  return (Span){0, text_size(document->text)};
}

static uint32_t count_formatting_edits(Document *document, Arena *arena) {
  Edits edits = {0};
  format_lines(document, (FormatOptions){.span = all_of(document)}, arena, &edits);
  uint32_t count = edits.count;
  vec_free(&edits);
  return count;
}

static uint32_t count_tokens(Document *document, Arena *arena) {
  (void)arena;
  SemanticTokens tokens = {0};
  find_semantic_tokens(document->analysis, all_of(document), &tokens);
  uint32_t count = tokens.count;
  vec_free(&tokens);
  return count;
}

static uint32_t count_hints(Document *document, Arena *arena) {
  InlayHints hints = {0};
  InlayHintSettings wanted = {.dominators = true};
  find_inlay_hints(document->analysis, all_of(document), wanted, arena, &hints);
  uint32_t count = hints.count;
  vec_free(&hints);
  return count;
}

static uint32_t count_symbols(Document *document, Arena *arena) {
  Symbols symbols = {0};
  find_outline(document->analysis, arena, &symbols);
  uint32_t count = symbols.count;
  vec_free(&symbols);
  return count;
}

static uint32_t count_folds(Document *document, Arena *arena) {
  (void)arena;
  Folds folds = {0};
  find_folds(document->analysis, UINT32_MAX, &folds);
  uint32_t count = folds.count;
  vec_free(&folds);
  return count;
}

static uint32_t answer(Document *document, Query *query, bool cancelled) {
  Progress request = {.cancelled = cancelled};
  Arena arena = {0};
  document_serve(document, &request);
  uint32_t count = query(document, &arena);
  document_serve(document, NULL);
  arena_free(&arena);
  return count;
}

int main(void) {
  static const struct {
    const char *name;
    Query *query;
  } QUERIES[] = {{"formatting", count_formatting_edits},
                 {"tokens", count_tokens},
                 {"inlay hints", count_hints},
                 {"outline", count_symbols},
                 {"folds", count_folds}};
  Buffer text = {0};
  for (int i = 0; i < FUNCTIONS; i++)
    buffer_format(&text, "define void @f%d() {\nbr label %%end\nend:\nret void\n}\n", i);
  Document *document =
      document_new(language_with_id("llvm"), buffer_str(&text), NULL, DEFAULT_SEGMENT_BYTES);
  document_update(document, NULL);
  EACH (entry, QUERIES, COUNT_OF(QUERIES)) {
    uint32_t cancelled = answer(document, entry->query, true);
    uint32_t whole = answer(document, entry->query, false);
    EXPECT_MESSAGE(cancelled == 0 && whole >= FUNCTIONS, "%s: %u when cancelled, and then %u",
                   entry->name, cancelled, whole);
  }
  document_free(document);
  buffer_free(&text);
  return test_result();
}
