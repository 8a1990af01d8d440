#include "rpc/peer.h"

static Buffer begin(const char *first_member) {
  Buffer body = {0};
  buffer_add(&body, STR("{\"jsonrpc\":\"2.0\","));
  buffer_add_string(&body, first_member);
  return body;
}

static void end(const Peer *peer, Buffer *body, const char *last_member, Str value) {
  if (value.size > 0) {
    buffer_reserve(body, strlen(last_member) + value.size + strlen("}"));
    buffer_add_string(body, last_member);
    buffer_add(body, value);
  }
  buffer_add_char(body, '}');
  peer->send(peer->context, body);
}

typedef struct {
  Buffer *body;
  size_t size;
} Room;

static void reserve(void *context) {
  const Room *room = context;
  buffer_reserve(room->body, room->size);
}

void peer_respond(const Peer *peer, const cJSON *id, Str result) {
  Buffer body = begin("\"id\":");
  json_write(&body, id);
  // A result can be as large as a document.
  if (memory_try(reserve, &(Room){&body, result.size + sizeof ",\"result\":}"})) {
    end(peer, &body, ",\"result\":", result);
    return;
  }
  buffer_free(&body);
  peer_fail(peer, id, RPC_REQUEST_FAILED, "there is not enough memory for the answer");
}

void peer_fail(const Peer *peer, const cJSON *id, RpcError error, const char *message) {
  Buffer details = {0};
  buffer_format(&details, "{\"code\":%d,\"message\":", error);
  json_write_string(&details, str_of(message));
  buffer_add_char(&details, '}');
  Buffer body = begin("\"id\":");
  json_write(&body, id);
  end(peer, &body, ",\"error\":", buffer_str(&details));
  buffer_free(&details);
}

void peer_notify(const Peer *peer, const char *method, Str params) {
  Buffer body = begin("\"method\":");
  json_write_string(&body, str_of(method));
  end(peer, &body, ",\"params\":", params);
}

void peer_request(const Peer *peer, const char *id, const char *method, Str params) {
  Buffer body = begin("\"id\":");
  json_write_string(&body, str_of(id));
  buffer_add(&body, STR(",\"method\":"));
  json_write_string(&body, str_of(method));
  end(peer, &body, ",\"params\":", params);
}
