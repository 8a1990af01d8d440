// Sends JSON-RPC messages to the other side. Parameters and results are JSON that is written
// already.
#pragma once

#include "rpc/errors.h"
#include "rpc/json.h"

typedef struct {
  // Takes the body of one message and leaves the buffer empty.
  void (*send)(void *context, Buffer *body);
  void *context;
} Peer;

// `id` is that of the request, or NULL if it could not be read.
void peer_respond(const Peer *peer, const cJSON *id, Str result);
void peer_fail(const Peer *peer, const cJSON *id, RpcError error, const char *message);
void peer_notify(const Peer *peer, const char *method, Str params);
// Empty `params` are left out.
void peer_request(const Peer *peer, const char *id, const char *method, Str params);
