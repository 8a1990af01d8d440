// Wherever memory runs out, the server goes on, and the document is as good as new once its text is
// sent again. The linker sends the server's allocations through here, where one of them fails.

#include "base/library_memory.h"
#include "lsp/handlers.h"
#include "lsp/server.h"
#include "support/cases.h"
#include "support/expect.h"

#include <stdatomic.h>

enum { SESSIONS = 1500, SEGMENT_BYTES = 100 };

static atomic_long allocations, failing_allocation;

static bool is_failing(void) {
  return atomic_fetch_add(&allocations, 1) + 1 == atomic_load(&failing_allocation);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
  return is_failing() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return is_failing() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
  return is_failing() ? NULL : __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct {
  Buffer diagnostics; // the last that were published
  uint32_t answers;
  bool was_given_up;
} Seen;

static void receive(void *context, Buffer *body) {
  Seen *seen = context;
  Str text = buffer_str(body);
  seen->was_given_up |= str_find(text, STR("is no longer analysed")) != STR_NOT_FOUND;
  seen->answers += str_starts_with(text, "{\"jsonrpc\":\"2.0\",\"id\":");
  if (str_find(text, STR("textDocument/publishDiagnostics")) == STR_NOT_FOUND) {
    buffer_free(body);
    return;
  }
  buffer_free(&seen->diagnostics);
  seen->diagnostics = *body;
}

typedef VEC(Buffer) Frames;

static void add_frame(Frames *frames, Buffer *body) {
  Buffer frame = {0};
  buffer_format(&frame, "Content-Length: %zu\r\n\r\n%s", body->size, body->data);
  vec_push(frames, frame);
  buffer_free(body);
}

static void add_text(Frames *frames, const char *start, Str text, const char *end) {
  Buffer body = {0};
  buffer_add_string(&body, start);
  json_write_string(&body, text);
  buffer_add_string(&body, end);
  add_frame(frames, &body);
}

#define DOCUMENT "\"textDocument\":{\"uri\":\"untitled:1\""
#define CHANGE                                                                                     \
  "{\"method\":\"textDocument/didChange\",\"params\":{" DOCUMENT "},\"contentChanges\":[{"

static void add_request(Frames *frames, const char *method, uint32_t line, uint32_t column) {
  Buffer body = {0};
  buffer_format(&body,
                "{\"id\":1,\"method\":\"%s\",\"params\":{" DOCUMENT
                "},\"newName\":\"x\",\"query\":\"\","
                "\"position\":{\"line\":%u,\"character\":%u},\"range\":{\"start\":{\"line\":0,"
                "\"character\":0},\"end\":{\"line\":99,\"character\":0}}}}",
                method, line, column);
  add_frame(frames, &body);
}

// Memory may run out in all but the first and the last of its messages.
static Frames make_session(Random *random, const Case *one, Str text) {
  Frames frames = {0};
  add_text(&frames, "{\"id\":0,\"method\":", STR("initialize"),
           ",\"params\":{\"capabilities\":{}}}");
  Buffer body = {0};
  buffer_format(&body,
                "{\"method\":\"textDocument/didOpen\",\"params\":{" DOCUMENT
                ",\"languageId\":\"%s\",\"text\":\"\"}}}",
                one->language->id);
  add_frame(&frames, &body);
  add_text(&frames, CHANGE "\"text\":", text, "}]}}");
  uint32_t line = random_below(random, 6);
  Buffer start = {0};
  buffer_format(&start,
                CHANGE "\"range\":{\"start\":{\"line\":%u,\"character\":0},"
                       "\"end\":{\"line\":%u,\"character\":0}},\"text\":",
                line, line + random_below(random, 2));
  add_text(&frames, start.data, STR("\n"), "}]}}");
  buffer_free(&start);
  for (const Route *route = ROUTES; route->method; route++)
    if (random_below(random, 4) == 0)
      add_request(&frames, route->method, random_below(random, 6), random_below(random, 20));
  add_text(&frames, CHANGE "\"text\":", text, "}]}}");
  return frames;
}

// Returns how many allocations could have failed. With 0, none does.
static long run_session(const Frames *frames, long failing, Seen *seen) {
  enum { SAFE_FRAMES = 2 };
  uv_loop_t loop;
  uv_loop_init(&loop);
  Server *server = server_new(&loop, (ServerOptions){.peer = {.send = receive, .context = seen},
                                                     .large_bytes = SIZE_MAX,
                                                     .segment_bytes = SEGMENT_BYTES});
  long count = 0;
  for (uint32_t i = 0; i < frames->count; i++) {
    if (i == SAFE_FRAMES) {
      allocations = 0;
      failing_allocation = failing;
    } else if (i == frames->count - 1) {
      count = allocations;
      failing_allocation = 0;
    }
    server_receive(server, buffer_str(&frames->items[i]));
  }
  server_stop(server);
  uv_run(&loop, UV_RUN_DEFAULT);
  server_free(server);
  uv_loop_close(&loop);
  return count;
}

// Returns whether the document was given up.
static bool test_case(Random *random, Cases *cases, const Case *one) {
  enum { TYPICAL_ALLOCATIONS = 1000 };
  Buffer text = {0};
  Marks marks = {0};
  case_unmark(cases, one, "\n", &text, &marks);
  Frames frames = make_session(random, one, buffer_str(&text));
  Seen first = {0}, clean = {0}, second = {0};
  // This one comes before the clean run, to meet the loading of what documents share.
  run_session(&frames, 1 + random_below(random, TYPICAL_ALLOCATIONS), &first);
  long count = run_session(&frames, 0, &clean);
  run_session(&frames, 1 + random_below(random, (uint32_t)count), &second);
  const Seen *const troubled[] = {&first, &second};
  for (size_t i = 0; i < COUNT_OF(troubled); i++) {
    EXPECT_MESSAGE(troubled[i]->answers >= clean.answers, "%s: an answer is missing", one->title);
    EXPECT_MESSAGE(str_equal(buffer_str(&troubled[i]->diagnostics), buffer_str(&clean.diagnostics)),
                   "%s: %s", one->title, troubled[i]->diagnostics.data);
  }
  EXPECT(!clean.was_given_up);
  buffer_free(&first.diagnostics);
  buffer_free(&clean.diagnostics);
  buffer_free(&second.diagnostics);
  VEC_EACH (frame, &frames)
    buffer_free(frame);
  vec_free(&frames);
  vec_free(&marks);
  buffer_free(&text);
  return second.was_given_up;
}

int main(int argc, char **argv) {
  library_memory_install();
  Random random = {argc > 1 ? strtoull(argv[1], NULL, 10) : 1};
  Cases cases = cases_read("");
  uint32_t given_up = 0;
  for (uint32_t i = 0; i < SESSIONS; i++)
    given_up +=
        test_case(&random, &cases, &cases.list.items[random_below(&random, cases.list.count)]);
  EXPECT_MESSAGE(given_up > SESSIONS / 4, "only %u documents were given up", given_up);
  cases_free(&cases);
  return test_result();
}
