#include "lsp/loss.h"

#include "lsp/diagnostics.h"
#include "lsp/scheduler.h"

void loss_give_up(Work *work, const char *loss) {
  document_free(work->document);
  work->document = NULL;
  work->loss = loss;
  buffer_free(&work->output);
  external_findings_free(&work->findings);
  test_report_free(&work->report);
}

void loss_explain(const Work *work, Buffer *out) {
  buffer_format(out, "%s is no longer analysed: %s. Close it and open it again.",
                work->path ? work->path : work->uri, work->loss);
}

void loss_tell(OpenDocument *open) {
  const Work *work = &open->work;
  bool is_new = work->loss && !open->has_shown_loss;
  open->has_shown_loss = work->loss != NULL;
  if (!work->loss || open->closed || (!is_new && work->tasks->call))
    return;
  Buffer message = {0};
  loss_explain(work, &message);
  if (is_new)
    server_show_warning(open->server, buffer_str(&message));
  diagnostics_publish_loss(open->server, work, buffer_str(&message));
  buffer_free(&message);
}

static void enqueue_loss(OpenDocument *open, const char *loss) {
  scheduler_enqueue(open, (Task){.kind = TASK_LOSS, .loss = loss});
}

static bool mentions(Str text, const char *part) {
  return str_find(text, str_of(part)) < text.size;
}

void loss_of_message(Server *server, Str remains) {
  if (!mentions(remains, "contentChanges"))
    return;
  bool names_one = false;
  VEC_EACH (open, &server->documents)
    names_one |= mentions(remains, (*open)->work.uri);
  VEC_EACH (open, &server->documents)
    if (!names_one || mentions(remains, (*open)->work.uri))
      enqueue_loss(*open, LOSS_UNREAD_CHANGE);
}

void loss_keep_reserve(Server *server) {
  if (memory_keep_reserve())
    return;
  OpenDocument *largest = NULL;
  size_t most_bytes = server->options.large_bytes;
  VEC_EACH (open, &server->documents) {
    // One that is at work may be the cause, and then gives itself up.
    if ((*open)->busy)
      return;
    const Document *document = (*open)->work.document;
    if (document && text_size(document->text) > most_bytes) {
      largest = *open;
      most_bytes = text_size(document->text);
    }
  }
  if (largest)
    enqueue_loss(largest, LOSS_NO_MEMORY);
}
