// The tokens of an instruction, and the values of literals.
#pragma once

#include "ir/name.h"

typedef enum {
  SPIRV_TOKEN_END,
  SPIRV_TOKEN_ID,
  SPIRV_TOKEN_EQUALS,
  SPIRV_TOKEN_WORD, // an opcode, an enumerant, a number, or anything else
  SPIRV_TOKEN_RAW,  // `!1234`, which goes into the binary unchecked
  SPIRV_TOKEN_STRING,
  SPIRV_TOKEN_UNCLOSED_STRING,
} SpirvTokenKind;

typedef struct {
  SpirvTokenKind kind;
  Span span;
  bool leads_line;
} SpirvToken;

// The first token from `offset` on.
SpirvToken spirv_token_at(Str text, uint32_t offset);

static inline Name spirv_name(Str id) {
  return name_in('%', str_from(id, 1));
}

// Whether it is a legal id, given without its `%`.
bool spirv_is_id(Str stem);

typedef struct {
  uint64_t magnitude;
  bool negative, hexadecimal;
} SpirvInteger;

// False if it is no integer, or needs more than 64 bits.
bool spirv_parse_integer(Str word, SpirvInteger *integer);
