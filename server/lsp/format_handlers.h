// Requests to format a document, a range of it, or the place where the user types.
#pragma once

#include "lsp/request.h"

Handler handle_formatting, handle_on_type_formatting;

#define ON_TYPE_FORMATTING_OPTIONS                                                                 \
  "{\"firstTriggerCharacter\":\"\\n\",\"moreTriggerCharacter\":[\"}\"]}"
