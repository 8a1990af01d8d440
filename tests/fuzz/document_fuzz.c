// Opens the input as a document of the language in IR_LSP_LANGUAGE, edits it and asks everything.
// After each step it must pass the self-checks and answer as a fresh one does.

#include "fuzz/fuzz.h"
#include "languages/languages.h"
#include "lsp/handlers.h"
#include "support/expect.h"
#include "support/snapshot.h"

enum { LONGEST_CUT = 40, SMALL_SEGMENT = 60 };

static const char PARAMETERS[] =
    "{\"newName\":\"x\",\"query\":\"\",\"other\":{\"line\":2,\"character\":4},"
    "\"positions\":[{\"line\":1,\"character\":5}],"
    "\"context\":{\"includeDeclaration\":true,\"diagnostics\":[]}}";

static void ask_everything(Document *document, uint32_t offset) {
  cJSON *params = cJSON_Parse(PARAMETERS);
  ClientCapabilities client = client_capabilities_read(NULL);
  client.apply_edit = true;
  for (const Route *route = ROUTES; route->method; route++) {
    Arena arena = {0};
    bool at_offset = route->subject == ON_POSITION || route->subject == ON_ITEM;
    Span span = at_offset ? (Span){offset, offset} : (Span){0, text_size(document->text)};
    TextWalk walk = {0};
    cJSON_Delete(route->handler(&(Request){.params = params,
                                           .walk = &walk,
                                           .arena = &arena,
                                           .client = &client,
                                           .inlay_hints = {true, true, true},
                                           .document = document,
                                           .uri = "untitled:1",
                                           .offset = span.start,
                                           .span = span}));
    arena_free(&arena);
  }
  cJSON_Delete(params);
}

static void update_and_check(Document *document, uint32_t offset) {
  document_update(document, NULL);
  fail_if(differences_from_fresh(document, DEFAULT_SEGMENT_BYTES));
  ask_everything(document, offset);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *id = getenv("IR_LSP_LANGUAGE");
  const Language *language = language_with_id(id ? id : "mlir");
  Str text = {size ? (const char *)data : "", size};
  // The edit follows from the size alone, so that changing a byte does not move it.
  Random random = {size};
  uint32_t start = random_below(&random, (uint32_t)size + 1);
  uint32_t room = (uint32_t)size - start < LONGEST_CUT ? (uint32_t)size - start : LONGEST_CUT;
  Span cut = {start, start + random_below(&random, room + 1)};

  Document *document = document_new(language, text, NULL, size % 2 ? 1 : SMALL_SEGMENT);
  document_update(document, NULL);
  document_replace(document, cut, STR(""));
  update_and_check(document, start);
  document_replace(document, (Span){start, start}, str_slice(text, cut));
  update_and_check(document, cut.end);
  document_free(document);
  return 0;
}
