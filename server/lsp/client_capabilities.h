// What the client has declared in `initialize`. All that is optional in a message depends on this.
#pragma once

#include "lsp/token_legend.h"

// Bit `n` stands for the value `n` of one of LSP's enumerations.
typedef uint32_t KindSet;

typedef struct {
  bool utf8_positions;
  bool related_information, unnecessary_tag; // of diagnostics

  bool markdown_hovers, markdown_signatures;
  bool label_offsets; // of a signature's parameters
  bool snippets;
  KindSet completion_kinds;

  bool action_literals, disabled_actions;
  bool prepare_rename;
  bool apply_edit, versioned_edits;

  bool symbol_trees;
  KindSet document_symbol_kinds, workspace_symbol_kinds;
  uint32_t most_folds;
  TokenLegend legend;
  bool token_ranges;
  bool cancelled_tokens; // the server may cancel a request for them

  bool configuration, refresh_inlay_hints;
  bool progress, show_document;
  bool import_outdated;
} ClientCapabilities;

// `json` may be NULL, or of any shape.
ClientCapabilities client_capabilities_read(const cJSON *json);

// `basic` must be of the protocol's first version, which every client knows.
typedef struct {
  int best, basic;
} KindChoice;

static inline int kind_choose(KindChoice choice, KindSet known) {
  return known >> choice.best & 1 ? choice.best : choice.basic;
}
