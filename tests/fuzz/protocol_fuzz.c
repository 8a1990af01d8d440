// Sends the input to a server. If it starts with `{`, each line is the body of one message;
// otherwise it is the raw stream. Every answer must be JSON.

#include "fuzz/fuzz.h"
#include "lsp/server.h"

static void receive_answer(void *context, Buffer *body) {
  (void)context;
  cJSON *json = cJSON_ParseWithLength(body->data, body->size);
  fail_if(json ? NULL : "an answer is not JSON");
  cJSON_Delete(json);
  buffer_free(body);
}

static void send_lines(Server *server, Str input) {
  while (input.size) {
    size_t end = str_find(input, STR("\n"));
    Str line = {input.data, end == STR_NOT_FOUND ? input.size : end + 1};
    char header[48];
    snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", line.size);
    server_receive(server, str_of(header));
    server_receive(server, line);
    input = str_from(input, line.size);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str input = {(const char *)data, size};
  // A verifier is a program to run and a dialect is a file to read, which a mutation must not name.
  if (str_find(input, STR("didSave")) != STR_NOT_FOUND ||
      str_find(input, STR("dialects")) != STR_NOT_FOUND ||
      str_find(input, STR("verifier")) != STR_NOT_FOUND)
    return -1;
  uv_loop_t loop;
  uv_loop_init(&loop);
  Server *server = server_new(&loop, (ServerOptions){.peer = {.send = receive_answer},
                                                     .large_bytes = SIZE_MAX,
                                                     .segment_bytes = 60});
  if (str_starts_with(input, "{")) {
    send_lines(server, input);
  } else {
    server_receive(server, (Str){input.data, size / 2});
    server_receive(server, str_from(input, size / 2));
  }
  server_stop(server);
  uv_run(&loop, UV_RUN_DEFAULT);
  server_free(server);
  fail_if(uv_loop_close(&loop) ? "a handle is still open" : NULL);
  return 0;
}
