// LSP's Position, Range and TextEdit.
#pragma once

#include "features/edits.h"
#include "rpc/json.h"
#include "text/text.h"

bool position_read(const cJSON *json, Position *position);
void position_write(Buffer *out, Position position);
// Both write a Range.
void positions_write(Buffer *out, Position start, Position end);
void range_write(Buffer *out, const Text *text, Span span, Encoding encoding);
void text_edit_write(Buffer *out, const Text *text, Edit edit, Encoding encoding);
// As an array.
void text_edits_write(Buffer *out, const Text *text, const Edits *edits, Encoding encoding);
