// Where a value comes from and where it goes, as a graph around one operation.
#pragma once

#include "analysis/lookup.h"

typedef enum { UPSTREAM, DOWNSTREAM } Stream;

// An operation, or an argument of a block or region.
typedef struct {
  const Op *op;
  const Def *argument; // NULL for an operation
  uint32_t omitted[2]; // by Stream: how many of its neighbours are left out
  bool followed[2];
} DataNode;

typedef enum {
  LINK_OPERAND,
  LINK_MEMORY, // from a store to a load of a local variable
  // From an operation to the arguments of its regions, and from their terminators back. What goes
  // where is the operation's own affair.
  LINK_REGION,
} LinkKind;

typedef struct {
  uint32_t from, to; // in `nodes`
  LinkKind kind;
} DataLink;

typedef struct {
  VEC(DataNode) nodes; // the one at the cursor first; none if there is no such
  VEC(DataLink) links;
} DataFlow;

// Follows the nearest links until there are `limit` nodes. Nodes whose data_node_id is among
// `expanded` show their links in addition.
DataFlow data_flow_new(Analysis *analysis, uint32_t offset, uint32_t limit,
                       const Indices *expanded);
void data_flow_free(DataFlow *flow);

// The name that it defines, or else that of its operation.
Span data_node_place(const DataNode *node);

// It holds until the text changes.
static inline uint32_t data_node_id(const DataNode *node) {
  return data_node_place(node).start;
}
