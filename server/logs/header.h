// The lines with which compilers start a snapshot.
#pragma once

#include "ir/language.h"

typedef enum { LOG_MLIR, LOG_LLVM, LOG_SPIRV, LOG_HIR, LOG_SLANG } LogFormat;

typedef enum {
  TAKEN_AFTER,
  TAKEN_BEFORE,
  TAKEN_AT_START, // nothing in the log comes before it
  TAKEN_AT_END,   // after a pass that the header does not name
} Timing;

typedef enum {
  CONTENT_PRINTED,
  CONTENT_UNCHANGED, // left out, since the compiler saw no change
  CONTENT_FILTERED,  // left out, and nothing is known
  CONTENT_DELETED,   // the pass did away with what it ran on
} Content;

typedef struct {
  LogFormat format;
  Timing timing;
  Content content;
  Str pass;
  Str scope;    // what the pass ran on, in the compiler's words; may be empty
  Str function; // if that is one function or a part of one
} Header;

bool read_header(Str line, Header *header);

const Language *log_format_language(LogFormat format);

enum { LOG_RECOGNITION_BYTES = 1024 * 1024 };

// The language of a compiler's output, judged by its first LOG_RECOGNITION_BYTES. NULL for any
// other text.
const Language *language_of_log(Str start);
