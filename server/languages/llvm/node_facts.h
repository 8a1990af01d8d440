// What the checks know of a constant or a piece of metadata, without its text.
#pragma once

#include "languages/llvm/node_schema.h"
#include "languages/llvm/tables/debug_constants.h"
#include "languages/llvm/types.h"

typedef enum {
  ITEM_NONE,          // `null` in metadata, or a field that is not there
  ITEM_UNKNOWN,       // it may be anything
  ITEM_REFERENCE,     // `!0`
  ITEM_NODE,          // a node that is written in place
  ITEM_STRING,        // the value is the hash of its content
  ITEM_NUMBER,        // of a field or an expression, and so without a type
  ITEM_LOCAL,         // from here on, values
  ITEM_GLOBAL,        // from here on, constants
  ITEM_INTEGER,       // the value is sign-extended from its width
  ITEM_LARGE_INTEGER, // its value is not known
  ITEM_FLOAT,         // the value is its sign, or 0 if it is zero or not finite
  ITEM_ZERO,          // `null`, `none`, or a `zeroinitializer` that is no number
  ITEM_UNDEFINED,
  ITEM_POISON,
  ITEM_AGGREGATE, // the value is the largest of its integers, taken without a sign
  ITEM_EXPRESSION,
} ItemKind;

// Item.label of an argument.
enum {
  ARGUMENT_ELEMENTTYPE = 1 << 0,
  ARGUMENT_IMMARG = 1 << 1,
  ARGUMENT_TYPED_POINTER = 1 << 2,
};

typedef struct {
  int64_t value;    // for a reference or a global in a metadata definition, the name
  const Term *node; // of an ITEM_NODE
  // The index in Op.refs of a name, the width of an integer (0 if its type has a name), or the LT_*
  // of an ITEM_FLOAT.
  uint32_t detail;
  uint8_t kind;  // ItemKind
  uint8_t label; // the Field of a specialised node, or ARGUMENT_*
} Item;

// An LT_NODE has its kind as the first number, then two numbers for each item. The nodes that are
// written inside it are its children.
enum { NODE_IS_DISTINCT = 1 << 8 };

static inline NodeKind node_kind(const Term *node) {
  return (NodeKind)(node->numbers[0] & (NODE_IS_DISTINCT - 1));
}

// `node` may be NULL.
static inline bool node_is(const Term *node, NodeKind kind) {
  return node && node_kind(node) == kind;
}

static inline bool node_is_distinct(const Term *node) {
  return node->numbers[0] & NODE_IS_DISTINCT;
}

static inline uint32_t node_size(const Term *node) {
  return node->number_count / 2;
}

static inline int64_t item_header(const Item *item) {
  return (int64_t)item->detail << 16 | item->label << 8 | item->kind;
}

// ITEM_NONE beyond the last.
static inline Item node_item(const Term *node, uint32_t index) {
  if (index >= node_size(node))
    return (Item){0};
  int64_t header = node->numbers[1 + 2 * index];
  Item item = {.value = node->numbers[2 + 2 * index],
               .detail = (uint32_t)(header >> 16),
               .kind = (uint8_t)header,
               .label = (uint8_t)(header >> 8)};
  if (item.kind == ITEM_NODE)
    item.node = node->children[item.value];
  return item;
}

static inline Item node_field(const Term *node, Field field) {
  uint32_t index = 0;
  while (index < node_size(node) && (uint8_t)(node->numbers[1 + 2 * index] >> 8) != field)
    index++;
  return node_item(node, index);
}

static inline bool node_has(const Term *node, Field field) {
  return node_field(node, field).kind != ITEM_NONE;
}

// `otherwise` if the field is not there, or is no number.
static inline int64_t node_number(const Term *node, Field field, int64_t otherwise) {
  Item item = node_field(node, field);
  return item.kind == ITEM_NUMBER ? item.value : otherwise;
}

// `isDefinition` is the old spelling, and counts only where there are no `spFlags`.
static inline bool subprogram_is_definition(const Term *node) {
  int64_t old = node_number(node, FIELD_isDefinition, true) ? DISPFlagDefinition : 0;
  return node_number(node, FIELD_spFlags, old) & DISPFlagDefinition;
}

static inline bool item_is_node(Item item) {
  return item.kind == ITEM_REFERENCE || item.kind == ITEM_NODE;
}

static inline bool item_is_integer(Item item) {
  return item.kind == ITEM_INTEGER || item.kind == ITEM_LARGE_INTEGER;
}

// Of an ITEM_INTEGER.
static inline uint64_t item_unsigned(Item item) {
  uint64_t mask = item.detail && item.detail < 64 ? ((uint64_t)1 << item.detail) - 1 : UINT64_MAX;
  return (uint64_t)item.value & mask;
}

static inline bool item_is_string(Item item, const char *content) {
  return item.kind == ITEM_STRING && (uint64_t)item.value == hash_str(str_of(content));
}
