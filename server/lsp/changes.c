#include "lsp/changes.h"

#include "base/limits.h"
#include "lsp/loss.h"
#include "lsp/positions.h"

typedef struct {
  bool whole;
  Position start, end;
  Str text;
} Change;

static bool read_change(const Message *message, const cJSON *json, Change *change) {
  const cJSON *range = json_at(json, "range");
  change->whole = !range || cJSON_IsNull(range);
  return message_text(message, json, &change->text) &&
         (change->whole || (position_read(json_at(range, "start"), &change->start) &&
                            position_read(json_at(range, "end"), &change->end)));
}

// An edit in the middle of a surrogate pair leaves two lone halves, and each needs a character.
static void split_pair_at(Document *document, Position position) {
  if (position.character == 0)
    return;
  const Text *text = document->text;
  Position before = {position.line, position.character - 1};
  uint32_t offset = text_offset(text, position, ENCODING_UTF16);
  if ((unsigned char)text_byte(text, offset) >= 0xf0 &&
      text_offset(text, before, ENCODING_UTF16) == offset)
    document_replace(document, (Span){offset, offset + 4}, STR("\xef\xbf\xbd\xef\xbf\xbd"));
}

static Span changed_span(Document *document, const Change *change, Encoding encoding) {
  if (change->whole)
    return (Span){0, text_size(document->text)};
  if (encoding == ENCODING_UTF16) {
    split_pair_at(document, change->start);
    split_pair_at(document, change->end);
  }
  uint32_t start = text_offset(document->text, change->start, encoding);
  uint32_t end = text_offset(document->text, change->end, encoding);
  return start <= end ? (Span){start, end} : (Span){end, start};
}

static void apply_change(const Server *server, Work *work, const Change *change) {
  if (work->document) {
    Span span = changed_span(work->document, change, server->encoding);
    size_t size = text_size(work->document->text) - span_size(span) + change->text.size;
    if (size > LIMIT_DOCUMENT_BYTES)
      loss_give_up(work, LOSS_TOO_LARGE);
    else
      document_replace(work->document, span, change->text);
  } else if (change->whole) {
    work->document = document_new(work->language, change->text, work->project->dialects,
                                  server->options.segment_bytes);
    work->loss = NULL;
  }
}

void changes_apply(const Server *server, Work *work, const Message *message) {
  Str rest;
  bool is_well_formed = message_changes(message, &rest);
  while (is_well_formed && rest.size > 0) {
    cJSON *json = message_take_change(&rest);
    Change change;
    is_well_formed = json && read_change(message, json, &change);
    cJSON_Delete(json);
    if (is_well_formed)
      apply_change(server, work, &change);
  }
  if (!is_well_formed)
    loss_give_up(work, LOSS_MALFORMED_CHANGE);
}
