// LSP's Position and Range.
#pragma once

#include "rpc/json.h"
#include "text/text.h"

bool position_read(const cJSON *json, Position *position);
void position_write(Buffer *out, Position position);
// Both write a Range.
void positions_write(Buffer *out, Position start, Position end);
void range_write(Buffer *out, const Text *text, Span span, Encoding encoding);
