// The one seam to the operating system. Everything else is written in ISO C.
//
// A function that can fail returns NULL, or else the cause as a static text for the user, such as
// "no such file or directory". All of it may be called from any thread.
#pragma once

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/os/process.h"
#include "base/os/programs.h"
#include "base/os/threads.h"
