// Places in the source program, from debug information.

#include "base/limits.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/hover/scan.h"
#include "languages/llvm/parser.h"

enum { MOST_SCOPES = 256 }; // they may form a cycle

// The node that says where `op` came from.
static const Op *location_node(const Op *op, Span *span) {
  EACH (ref, op->refs, op->ref_count) {
    if (ref->role == ROLE_LOCATION) {
      *span = ref->span;
      return ref_definition(ref) ? ref_definition(ref)->op : NULL;
    }
  }
  return op->code == LL_METADATA ? op : NULL;
}

static uint32_t number_field(Scan *node, const char *key) {
  return scan_field(node, key) ? (uint32_t)llvm_number(scan_word(node)) : 0;
}

// Of the scopes around a location, only the function has a name.
static const char *function_around(const Op *location, Arena *arena) {
  Scan node = {0};
  scan_open(&node, location);
  const char *name = NULL;
  for (int i = 0; i < MOST_SCOPES && !name && scan_follow_field(&node, "scope:"); i++)
    name = scan_string_field(&node, "name:", arena);
  scan_free(&node);
  return name;
}

// It leaves `node` anywhere.
static void read_place(Scan *node, Arena *arena, SourceLocation *location) {
  location->line = number_field(node, "line:");
  location->column = number_field(node, "column:");
  for (int i = 0; i < MOST_SCOPES && !scan_follow_field(node, "file:"); i++)
    if (!scan_follow_field(node, "scope:"))
      break;
  location->file = scan_string_field(node, "filename:", arena);
  location->directory = scan_string_field(node, "directory:", arena);
}

bool llvm_source_location(Analysis *analysis, const Op *op, Arena *arena,
                          SourceLocation *location) {
  (void)analysis;
  *location = (SourceLocation){0};
  const Op *stated = location_node(op, &location->span);
  if (!stated)
    return false;
  Scan node = {0};
  scan_open(&node, stated);
  scan_follow_field(&node, "var:");
  if (scan_field(&node, "inlinedAt:"))
    location->function = function_around(node.op, arena);
  read_place(&node, arena, location);
  scan_free(&node);
  return location->file != NULL;
}

const SourceLocation *llvm_inlined_at(Analysis *analysis, const Op *op, Arena *arena, Map *known) {
  (void)analysis;
  const SourceLocation *first = NULL;
  const SourceLocation **link = &first;
  Scan node = {0};
  scan_open(&node, location_node(op, &(Span){0}));
  for (int depth = 0; depth < LIMIT_INLINED_CALLS && scan_follow_field(&node, "inlinedAt:");
       depth++) {
    const Op *call_node = node.op;
    MapSlot *slot = map_insert(known, (uintptr_t)call_node);
    if (slot->constant) {
      *link = slot->constant;
      break;
    }
    SourceLocation *call = ARENA_NEW(arena, SourceLocation, 1);
    slot->constant = *link = call;
    link = &call->caller;
    call->function = function_around(call_node, arena);
    read_place(&node, arena, call);
    scan_open(&node, call_node);
  }
  scan_free(&node);
  return first;
}
