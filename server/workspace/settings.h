// The user's settings: see docs/settings.md.
#pragma once

#include "ir/language.h"

#include <cjson/cJSON.h>

typedef VEC(char *) Strings; // owned

void strings_free(Strings *strings);

typedef struct {
  bool dominators, predecessors, types;
} InlayHintSettings;

typedef struct {
  const Language *language;
  Strings command; // the program and its arguments
} Verifier;

typedef struct {
  InlayHintSettings inlay_hints;
  bool line_links;
  bool trusted;    // whether other programs may be started: see lsp/trust.h
  char *toolchain; // the folder of the user's tools, or NULL: see toolchain.h
  Strings dialects;
  Strings source_paths; // in pairs: a prefix that debug information names, and where that is here
  VEC(Verifier) verifiers;
  double verifier_seconds;
  double test_seconds;
  bool keeps_negative_errors; // see Document
} Settings;

Settings settings_default(void);
void settings_free(Settings *settings);

// Takes over what `section` holds. Relative paths start at `root`, which may be NULL. A value of
// the wrong type is left out, and adds a line to `problems`.
void settings_read(Settings *settings, const cJSON *section, const char *root, Buffer *problems);
// NULL if there is none.
const Strings *settings_verifier(const Settings *settings, const Language *language);
// Takes `command`.
void settings_set_verifier(Settings *settings, const Language *language, Strings command);

// Replaces `paths` by the member "dialects" of `section`, if it has one; else as settings_read.
void settings_read_dialects(Strings *paths, const cJSON *section, const char *root,
                            Buffer *problems);
