// The requests about a pass log, which need not be an open document.
#pragma once

#include "logs/log.h"
#include "rpc/errors.h"
#include "rpc/json.h"

typedef struct {
  const cJSON *params;
  const PassLog *log;
  const char *revision;
  LogName function;        // that the parameters name, or 0
  const void *environment; // the dialects of the log's project
  Progress *progress;
  Buffer *out; // the result, or the error's message
  RpcError error;
} LogRequest;

typedef struct {
  const char *method;
  const char *activity; // the title of its progress
  void (*handle)(LogRequest *request);
} LogRoute;

// NULL if there is none.
const LogRoute *log_route(const char *method);
// On any thread.
void log_request_answer(const LogRoute *route, LogRequest *request);
