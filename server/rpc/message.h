// A parsed message. cJSON would copy a document's text, cut it at a NUL and refuse a lone
// surrogate, so the strings of members named "text" are decoded here, where they lie.
#pragma once

#include "base/vec.h"
#include "rpc/json.h"

typedef struct {
  cJSON *json;
  Buffer body;
  VEC(Str) texts; // in `body`
} Message;

// Takes `body`. Returns NULL and the cause if it is not JSON. A lone surrogate becomes U+FFFD,
// which is as wide, and so does a NUL outside a text.
Message *message_parse(Buffer *body, const char **problem);
void message_free(Message *message);

// Whether `object`, a part of the message, has a string named "text".
bool message_text(const Message *message, const cJSON *object, Str *text);
