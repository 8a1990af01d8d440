// Answers the requests about pass logs, in order and on the pool, and keeps the last few indexes.
#pragma once

#include "lsp/log_handlers.h"
#include "lsp/state.h"

// Takes the message.
void log_queue_add(Server *server, const LogRoute *route, Message *message);
void log_queue_cancel(Server *server, const cJSON *id);
// Cancels all. The queue frees itself once the loop has run its callbacks.
void log_queue_stop(Server *server);
