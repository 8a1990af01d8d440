// The user's settings: see docs/settings.md.
#pragma once

#include <stdbool.h>

typedef struct {
  bool dominators, predecessors, types;
} InlayHintSettings;

typedef struct {
  InlayHintSettings inlay_hints;
} Settings;
