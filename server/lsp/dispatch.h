// Hands each message to the part of the server that it concerns.
#pragma once

#include "lsp/state.h"

// Takes `message`.
void dispatch(Server *server, Message *message);
