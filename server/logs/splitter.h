// What the readers of layouts share.
#pragma once

#include "logs/lines.h"
#include "logs/parts.h"

typedef struct {
  Str body, rest;
  Layout *layout;
  uint32_t joinable; // the first part that the next text may be joined to
} Splitter;

static inline uint32_t splitter_offset(const Splitter *splitter) {
  return (uint32_t)(splitter->rest.data - splitter->body.data);
}

// Adds what was taken since `start`.
void splitter_add(Splitter *splitter, PartKind kind, uint32_t start, Str name, uint32_t indent);
// A module holds the parts that are added until it is closed.
uint32_t splitter_open_module(Splitter *splitter, Str name, uint32_t indent);
void splitter_close_module(Splitter *splitter, uint32_t index);
// The name that follows the first `@`, without its quotes.
Str symbol_in_line(Str line);

void split_llvm(Splitter *splitter);
void split_mlir(Splitter *splitter);
