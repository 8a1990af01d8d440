// How a language finds what a tool means by a message that has no line number.
#pragma once

#include "base/str.h"

typedef struct Analysis Analysis;

typedef struct {
  Str quoted;           // the lines of IR that follow the message
  uint32_t instruction; // the number that the message gives it, from 1; or 0
  // The answer.
  uint32_t matches; // how many statements fit equally well; 0 if none does
  uint32_t offset;  // in the document, of the first of them
} Quotation;

typedef struct {
  // Whether a line of the tool's output is IR, as the tool prints it.
  bool (*is_quoted)(Str line);
  void (*place)(Analysis *analysis, Quotation *quotations, uint32_t count);
  // A verifier that reads only binaries, and the tool that makes one. May be NULL.
  const char *binary_verifier, *assembler;
} QuotationReader;
