// Applies the contentChanges of didChange.
#pragma once

#include "lsp/state.h"

// A change that cannot be applied gives the document up, and one that has all the text brings it
// back.
void changes_apply(const Server *server, Work *work, const Message *message);
