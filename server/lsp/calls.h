// Requests on their way through the documents' queues.
#pragma once

#include "lsp/state.h"

// Takes `message`.
void call_start(Server *server, const Route *route, Message *message);
// Passes on what a turn has answered, unless it was stopped.
void call_deliver(Server *server, Call *call, const Work *work);
// The last holder to let go answers the call if nothing else has.
void call_release(Server *server, Call *call);
// Answers the call at once, and stops the turn that works on it.
void call_cancel(Server *server, const cJSON *id);
