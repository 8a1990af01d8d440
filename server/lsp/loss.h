// A document is given up when a change to it is lost or when memory runs out. The server then has
// no text of it, and so answers nothing about it, until the client sends all of the text again.
#pragma once

#include "lsp/state.h"

#define LOSS_NO_MEMORY "there is not enough memory for it"
#define LOSS_TOO_LARGE "it has outgrown the limit of 1 GiB"
#define LOSS_MALFORMED_CHANGE "the editor sent a malformed change to it"
#define LOSS_UNREAD_CHANGE "a change to it could not be read"

// Frees the document. It is for the thread that has the turn.
void loss_give_up(Work *work, const char *loss);
// The sentence for the user.
void loss_explain(const Work *work, Buffer *out);
// After a turn. A loss is shown once as a message, and after each change as the only diagnostic.
void loss_tell(OpenDocument *open);

// Gives up the documents that a message which could not be read may have changed. `remains` is all
// or part of that message.
void loss_of_message(Server *server, Str remains);
// If the reserve of memory is spent and cannot be set aside again, gives up the largest document.
void loss_keep_reserve(Server *server);
