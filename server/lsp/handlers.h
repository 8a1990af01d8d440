// The requests about documents that the server answers, and the capabilities that announce them.
#pragma once

#include "lsp/request.h"

// What the parameters name.
typedef enum {
  ON_DOCUMENT, // textDocument
  ON_POSITION, // textDocument and position
  ON_RANGE,    // textDocument and range
  ON_ITEM,     // a hierarchy's item, by its uri and selectionRange
  // Nothing: the handler runs for each open document, and the arrays that it returns are joined.
  ON_WORKSPACE,
} RequestTarget;

typedef enum {
  COST_LOCAL,  // answered on the loop's thread
  COST_LINEAR, // may read the whole document, so a large one is left to another thread
  COST_FLOW,   // local once the control flow around the position is analysed, and linear until then
  COST_PARSING, // linear, and far slower for each byte, since it may build every token tree
} Cost;

typedef struct {
  const char *method;
  Handler *handler;
  RequestTarget subject;
  Cost cost;
  const char *capability; // a member of the server's capabilities, or NULL
  const char *options;    // its value as JSON; NULL is `true`
} Route;

// Up to one without a method. The capabilities that depend on the client's are in initialize.c.
extern const Route ROUTES[];
