// A parsed message. cJSON would copy a document's text, cut it at a NUL and refuse a lone
// surrogate, so the strings of members named "text" are decoded here, where they lie.
#pragma once

#include "base/vec.h"
#include "rpc/json.h"

typedef struct {
  cJSON *json;
  Buffer body;
  VEC(Str) texts; // in `body`
  // What stood between the brackets of `contentChanges`. A rename can make millions of changes, and
  // cJSON needs ten times their size, so they are parsed one at a time.
  Buffer changes;
  bool has_changes;
} Message;

#define MESSAGE_NO_MEMORY "there is not enough memory for the message"

// Takes `body`. If it cannot be parsed, it returns NULL and the cause, and leaves `body` with its
// strings decoded. A lone surrogate becomes U+FFFD, which is as wide, and so does a NUL outside a
// text.
Message *message_parse(Buffer *body, const char **problem);
void message_free(Message *message);

// Whether `object`, a part of the message, has a string named "text".
bool message_text(const Message *message, const cJSON *object, Str *text);

// Whether the parameters have a list named "contentChanges". Sets `*changes` to all its items.
bool message_changes(const Message *message, Str *changes);
// Takes the first item off `*changes`. The caller deletes it. NULL if it is not JSON.
cJSON *message_take_change(Str *changes);
