// The notifications about documents. Each takes the message.
#pragma once

#include "lsp/state.h"

void sync_open(Server *server, Message *message);
void sync_change(Server *server, Message *message);
void sync_save(Server *server, Message *message);
void sync_close(Server *server, Message *message);
