#include "features/symbols.h"

#include "analysis/cancellation.h"
#include "base/limits.h"
#include "features/blocks.h"
#include "features/demangle.h"
#include "features/snapshots.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"

#include <ctype.h>

enum { DETAIL_BYTES = 120, READABLE_NAME_BYTES = 300, MAX_NESTING = 32 };

static SymbolKind kind_of(const Op *op) {
  if (op_is_function(op))
    return SYMBOL_FUNCTION;
  if (op_def_of_kind(op, NAME_ALIAS))
    return SYMBOL_ALIAS;
  return op->region_count ? SYMBOL_MODULE : SYMBOL_GLOBAL;
}

static Symbol bare_symbol(Analysis *analysis, const Op *op, Arena *arena) {
  Symbol symbol = {.kind = kind_of(op), .span = op_place(op, op->span), .parent = NO_SYMBOL};
  Buffer name = {0};
  symbol.selection = op_print_title(analysis, op, &name);
  if (symbol.selection.start < symbol.span.start || symbol.selection.end > symbol.span.end)
    symbol.selection = (Span){symbol.span.start, symbol.span.start};
  if (!name.size)
    buffer_add_string(&name, "(unnamed)");
  symbol.name = keep_in_arena(arena, &name);
  Buffer readable = {0};
  if (demangle(analysis_language(analysis), str_of(symbol.name), READABLE_NAME_BYTES, &readable)) {
    symbol.mangled = symbol.name;
    symbol.name = keep_in_arena(arena, &readable);
  }
  return symbol;
}

// The type of a function or global, or else the name of its operation.
static const char *detail_of(Analysis *analysis, const Op *op, Arena *arena) {
  const Def *def = op_symbol(op);
  if (!def || def->kind == NAME_ALIAS)
    return NULL;
  const Term *type = type_to_show(analysis, op, def->type);
  Buffer detail = {0};
  if (type)
    term_print(analysis_language(analysis), type, &detail);
  else if (op->name.start != def->span.start)
    op_text(op, op->name, &detail);
  shorten(&detail, 0, DETAIL_BYTES);
  const char *kept = keep_in_arena(arena, &detail);
  return *kept ? kept : NULL;
}

Symbol symbol_of_op(Analysis *analysis, const Op *op, Arena *arena) {
  Symbol symbol = bare_symbol(analysis, op, arena);
  symbol.detail = symbol.mangled ? symbol.mangled : detail_of(analysis, op, arena);
  return symbol;
}

Symbol symbol_of_block(Analysis *analysis, const Region *region, uint32_t block, Arena *arena) {
  Buffer name = {0};
  block_print(analysis_language(analysis), region, block, &name);
  BlockPlace place = block_place(region, block);
  return (Symbol){.kind = SYMBOL_BLOCK,
                  .name = keep_in_arena(arena, &name),
                  .span = place.span,
                  .selection = place.selection,
                  .parent = NO_SYMBOL};
}

typedef struct {
  Analysis *analysis;
  Arena *arena;
  Symbols *out;
  bool for_search;
  uint32_t blocks_left, aliases_left;
} Lister;

static uint32_t add_entry(Lister *lister, Symbol symbol, uint32_t parent) {
  symbol.parent = parent;
  vec_push(lister->out, symbol);
  return lister->out->count - 1;
}

// As metadata and most ids are. Such names tell a reader nothing.
static bool is_numbered(const Def *def) {
  if (def->flags & DEF_IMPLICIT)
    return true;
  Span span = def->span;
  for (uint32_t at = span.start + 1; at < span.end; at++)
    if (!isdigit((unsigned char)op_byte(def->op, at)))
      return false;
  return span_size(span) > 1;
}

static bool takes_entry(Lister *lister, const Op *op) {
  if (op->flags & OP_HIDDEN)
    return false;
  if (op_is_function(op) || (op->region_count && op->regions->flags & REGION_SYMBOL_TABLE))
    return true;
  const Def *def = op_symbol(op);
  if (!def || (def->kind == NAME_ALIAS && !lister->aliases_left) ||
      (!op->region_count && is_numbered(def)))
    return false;
  lister->aliases_left -= def->kind == NAME_ALIAS;
  return true;
}

static uint32_t enter_block(Lister *lister, const Region *region, uint32_t block, uint32_t parent) {
  if (region->block_count < 2 || !lister->blocks_left)
    return parent;
  lister->blocks_left--;
  return add_entry(lister, symbol_of_block(lister->analysis, region, block, lister->arena), parent);
}

// Regions nest LIMIT_REGION_DEPTH deep at most. Entries nest less, for the sake of clients' JSON
// parsers.
static void list_region(Lister *lister, const Region *region, uint32_t parent, uint32_t nesting) {
  uint32_t block = NO_BLOCK;
  uint32_t holder = parent;
  for (const Op *op = region_first(region); op && !analysis_is_cancelled(lister->analysis);
       op = op_next(op)) {
    if (op_block(op) != block) {
      block = op_block(op);
      holder = enter_block(lister, region, block, parent);
    }
    uint32_t entry = holder;
    if (takes_entry(lister, op)) {
      Symbol symbol =
          (lister->for_search ? bare_symbol : symbol_of_op)(lister->analysis, op, lister->arena);
      entry = add_entry(lister, symbol, holder);
    }
    bool deeper = entry != parent && nesting < MAX_NESTING;
    EACH (inner, op->regions, op->region_count)
      list_region(lister, inner, deeper ? entry : parent, nesting + deeper);
  }
}

static uint32_t add_snapshot(Lister *lister, const Snapshot *snapshot) {
  Symbol symbol = {.kind = SYMBOL_SNAPSHOT,
                   .name = snapshot->title,
                   .detail = snapshot->verdict.kind == CHANGE_NONE ? "unchanged" : NULL,
                   .span = snapshot->whole,
                   .selection = snapshot->title_span};
  return add_entry(lister, symbol, NO_SYMBOL);
}

static void list_roots(Lister *lister) {
  Snapshots snapshots = {0};
  find_snapshots(lister->analysis, lister->arena, &snapshots);
  if (!lister->for_search)
    compare_snapshots(lister->analysis, &snapshots);
  uint32_t next = 0;
  for (uint32_t i = 0; i < analysis_root_count(lister->analysis); i++) {
    const Region *root = analysis_root(lister->analysis, i);
    bool titled = next < snapshots.count && snapshots.items[next].root == root;
    list_region(lister, root, titled ? add_snapshot(lister, &snapshots.items[next++]) : NO_SYMBOL,
                0);
  }
  vec_free(&snapshots);
}

void find_outline(Analysis *analysis, Arena *arena, Symbols *out) {
  list_roots(&(Lister){analysis, arena, out, false, LIMIT_LISTED, LIMIT_LISTED});
}

void find_named_symbols(Analysis *analysis, Arena *arena, Symbols *out) {
  list_roots(&(Lister){analysis, arena, out, true, 0, UINT32_MAX});
}

static bool name_matches(const char *name, const char *query) {
  for (const char *at = name; *at && *query; at++)
    query += tolower((unsigned char)*at) == tolower((unsigned char)*query);
  return !*query;
}

const char *symbol_matching_name(const Symbol *symbol, const char *query) {
  if (name_matches(symbol->name, query))
    return symbol->name;
  return symbol->mangled && name_matches(symbol->mangled, query) ? symbol->mangled : NULL;
}
