#include "lsp/sync.h"

#include "languages/languages.h"
#include "logs/header.h"
#include "lsp/configuration.h"
#include "lsp/diagnostics.h"
#include "lsp/scheduler.h"
#include "lsp/trust.h"

static const Language *language_of_item(const cJSON *item, const char *uri, Str text) {
  const char *id = json_string_at(item, "languageId");
  const Language *language = id ? language_with_id(id) : NULL;
  language = language ? language : language_of_path(uri);
  return language ? language : language_of_log(text);
}

// A notification cannot be answered, so its fault is only logged.
static void refuse(Message *message, const char *cause) {
  const char *uri = json_string_at(message_params(message), "textDocument.uri");
  server_log("ignored %s of %.200s: %s", json_string_at(message->json, "method"),
             uri ? uri : "no document", cause);
  message_free(message);
}

// Refuses the message if it returns NULL.
static OpenDocument *subject_of(Server *server, Message *message) {
  const char *uri = json_string_at(message_params(message), "textDocument.uri");
  OpenDocument *open = uri ? scheduler_find(server, uri) : NULL;
  if (!open)
    refuse(message, "it is not open");
  return open;
}

static void remove_document(OpenDocument *open) {
  scheduler_advance(open);
  scheduler_remove(open);
}

static void note_version(OpenDocument *open, const Message *message) {
  const cJSON *version = json_at(message_params(message), "textDocument.version");
  if (cJSON_IsNumber(version))
    open->newest_version = version->valueint;
}

void sync_open(Server *server, Message *message) {
  const cJSON *item = json_at(message_params(message), "textDocument");
  const char *uri = json_string_at(item, "uri");
  Str text;
  if (!uri || !message_text(message, item, &text)) {
    refuse(message, "expected a uri and a text");
    return;
  }
  const Language *language = language_of_item(item, uri, text);
  if (!language) {
    refuse(message, "neither its language id nor its extension is known");
    return;
  }
  OpenDocument *open = scheduler_find(server, uri);
  if (open)
    remove_document(open);
  open = scheduler_add(server, uri, language);
  note_version(open, message);
  open->project = configuration_project(server, open->work.path);
  scheduler_enqueue(
      open, (Task){.kind = TASK_OPEN, .message = message, .project = project_hold(open->project)});
}

static void cancel_verifier(OpenDocument *open) {
  if (open->verifier)
    external_cancel(open->verifier);
  open->verifier = NULL;
}

void sync_change(Server *server, Message *message) {
  OpenDocument *open = subject_of(server, message);
  if (!open)
    return;
  cancel_verifier(open);
  note_version(open, message);
  scheduler_enqueue(open, (Task){.kind = TASK_CHANGE, .message = message});
}

static void on_verified(void *context, ExternalFindings findings, const char *problem) {
  OpenDocument *open = context;
  open->verifier = NULL;
  scheduler_enqueue(open, (Task){.kind = TASK_FINDINGS, .findings = findings});
  if (problem)
    server_show_warning(open->server, str_of(problem));
  server_proceed(open->server);
}

void sync_save(Server *server, Message *message) {
  OpenDocument *open = subject_of(server, message);
  if (!open)
    return;
  message_free(message);
  const Strings *command = configuration_verifier(server, open->work.language);
  if (!command || !open->work.path || !trust_allows_program(server, "the external verifier"))
    return;
  cancel_verifier(open);
  scheduler_advance(open);
  open->verifier = external_start(server->loop, &server->settings, command, open->work.language,
                                  open->work.path, on_verified, open);
}

void sync_close(Server *server, Message *message) {
  OpenDocument *open = subject_of(server, message);
  if (!open)
    return;
  remove_document(open);
  diagnostics_clear(server, json_string_at(message_params(message), "textDocument.uri"));
  message_free(message);
}
