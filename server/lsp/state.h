// What the parts of the server share. Only the loop's thread uses it, except for a document's Work.
#pragma once

#include "lsp/handlers.h"
#include "lsp/server.h"
#include "rpc/framer.h"
#include "rpc/message.h"
#include "runner/job.h"
#include "workspace/external.h"
#include "workspace/project.h"

// A request that waits for one or more documents.
typedef struct {
  Message *message;
  const Route *route;
  InlayHintSettings inlay_hints;
  bool line_links;
  Strings source_paths;
  uint32_t holders;
  bool answered;
  Buffer joined; // the items so far, for ON_WORKSPACE
} Call;

typedef enum {
  TASK_OPEN,
  TASK_CHANGE,
  TASK_PROJECT,
  TASK_FINDINGS,
  TASK_TEST_REPORT,
  TASK_SETTINGS,
  TASK_LOSS,
  TASK_CALL
} TaskKind;

// Something to do to a document, in the order of the messages. It owns what it points to.
typedef struct Task {
  struct Task *next;
  TaskKind kind;
  Message *message; // TASK_OPEN and TASK_CHANGE
  Project *project; // TASK_OPEN and TASK_PROJECT
  ExternalFindings findings;
  TestReport report;
  const char *loss;
  Call *call;
} Task;

// The side of a document that belongs to whichever thread takes its turn: see turn.h.
typedef struct {
  const Language *language;
  char *uri, *path;
  Document *document; // NULL before the first turn, and while there is a loss
  Project *project;
  int version;
  ExternalFindings findings;
  TestReport report;
  bool keeps_negative_errors; // the setting, as of this turn
  Progress progress;
  bool slow;        // whether the last edit took long enough to hold up others
  const char *loss; // why the document was given up, or NULL: see loss.h

  Task *tasks;   // of this turn: one call, or any number of the others
  Buffer output; // the result, the error's message, or the parameters of publishDiagnostics
  RpcError error;
} Work;

typedef enum { PROGRESS_NONE, PROGRESS_ASKED, PROGRESS_SHOWN } ProgressState;

typedef struct {
  Server *server;
  char *key;          // its decoded URI
  Project *project;   // the newest, which `work` may not have reached yet
  int newest_version; // likewise
  Task *first, *last;
  bool busy, closed;
  bool has_shown_loss;
  uv_work_t job;
  ExternalRun *verifier;
  ProgressState progress;
  char progress_token[32];
  Work work;
} OpenDocument;

typedef enum { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

typedef struct TestCommand TestCommand; // test_commands.c

struct Server {
  uv_loop_t *loop;
  ServerOptions options;
  Framer framer;
  Phase phase;
  bool paused, finishing, stopped;
  Message *shutdown; // until it is answered
  uint32_t open_calls;

  Message *initialize;
  ClientCapabilities client;
  Encoding encoding;
  int client_process; // 0 if there is none to watch
  char *root;         // may be NULL

  Settings settings;
  bool explained_distrust;
  Projects projects;
  VEC(OpenDocument *) documents;
  struct LogQueue *log_queue; // NULL until a log is asked about
  uv_timer_t watch, progress_timer;
  uint32_t progress_count;
  VEC(TestCommand *) test_commands; // only the first may be running
  char *test_scratch;               // NULL until a test is run
};

static inline const Peer *server_peer(const Server *server) {
  return &server->options.peer;
}

static inline const cJSON *message_id(const Message *message) {
  return json_at(message->json, "id");
}

static inline const cJSON *message_params(const Message *message) {
  return json_at(message->json, "params");
}

// To stderr.
void server_log(const char *format, ...) PRINTF_LIKE(1);
void server_show_warning(Server *server, Str message);
// Shows each line as a warning, and frees the buffer.
void server_show_problems(Server *server, Buffer *problems);
// Takes the turns that are due, and then what waited for them: the shutdown or the end.
void server_proceed(Server *server);
