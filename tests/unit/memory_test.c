// Memory stays flat under editing with ever new names and types, and under opening and closing.

#include "languages/languages.h"
#include "support/expect.h"
#include "workspace/document.h"

#include <malloc.h>

enum { EDITS = 100000, CYCLES = 1000, LINES = 40 };
// Caches are emptied only now and then, so the end may find them fuller than the start did.
enum { SLACK_BYTES = 2 * 1024 * 1024 };

// Only a sanitizer's runtime has this, and there mallinfo2 does not work.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static size_t allocated(void) {
  if (__sanitizer_get_current_allocated_bytes)
    return __sanitizer_get_current_allocated_bytes();
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

static void add_random_line(Random *random, int number, Buffer *out) {
  static const char *const FORMS[] = {
      "  %%v%d = arith.addi %%x, %%u%d : i32",
      "  %%v%d = arith.addf %%t, %%t : tensor<%dx!t>",
      "  %%v%d = func.call @g%d(%%x) : (i32) -> i32",
      "^b%d(%%a%d: i32):",
      "  cf.br ^b%d // %d",
      "  \"op%d\"(%%t) : (!u%d) -> () {",
      "  } %d \"%d",
  };
  buffer_format(out, FORMS[random_below(random, COUNT_OF(FORMS))], number, number);
}

static Document *open_document(Random *random, int first_number) {
  Buffer text = {0};
  buffer_add_string(&text, "!t = f32\nfunc.func @f(%x: i32, %t: tensor<4x!t>) {\n");
  for (int line = 0; line < LINES; line++) {
    add_random_line(random, first_number + line, &text);
    buffer_add_char(&text, '\n');
  }
  buffer_add_string(&text, "  return\n}\n");
  Document *document = document_new(language_with_id("mlir"), buffer_str(&text), NULL, 200);
  document_update(document, NULL);
  buffer_free(&text);
  return document;
}

static void test_edits(Random *random) {
  Document *document = open_document(random, 0);
  size_t settled = 0;
  for (int edit = 0; edit < EDITS; edit++) {
    Buffer line = {0};
    add_random_line(random, edit, &line);
    document_replace(document, text_line(document->text, 2 + random_below(random, LINES)),
                     buffer_str(&line));
    document_update(document, NULL);
    buffer_free(&line);
    settled = edit == EDITS / 100 ? allocated() : settled;
  }
  EXPECT_MESSAGE(allocated() < settled + SLACK_BYTES, "from %zu to %zu bytes", settled,
                 allocated());
  document_free(document);
}

static void test_cycles(Random *random) {
  size_t before = allocated();
  for (int cycle = 0; cycle < CYCLES; cycle++)
    document_free(open_document(random, cycle * LINES));
  // The allocator keeps some freed blocks at hand, and counts them as used.
  EXPECT_MESSAGE(allocated() < before + SLACK_BYTES / 16, "from %zu to %zu bytes", before,
                 allocated());
}

int main(void) {
  Random random = {1};
  test_edits(&random);
  test_cycles(&random);
  return test_result();
}
