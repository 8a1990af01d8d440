// What has to be undone when a signal ends the process. Only for the files of this folder.
#pragma once

#include "base/os/process.h"

// The latest runs first, on a thread of its own. Signals must be held for both calls.
void signals_add_cleanup(void (*clean)(void *context), void *context);
void signals_remove_cleanup(const void *context);
