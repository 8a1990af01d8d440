// Finds the statements that an external verifier quotes.

#include "workspace/external.h"

enum { SHOWN_QUOTATION_BYTES = 1000 };

// What is not in the file, such as the work of a pass, is quoted on its first line.
static void settle(const Text *text, const Quotation *quotation, ExternalFinding *finding) {
  Buffer message = {0};
  buffer_add_string(&message, finding->message);
  if (quotation->matches > 0)
    finding->position = text_position(text, quotation->offset, ENCODING_UTF8);
  if (quotation->matches > 1)
    buffer_format(&message, " (here, or at one of %u more that read the same)",
                  quotation->matches - 1);
  Str shown = str_trim(quotation->quoted);
  shown.size = shown.size < SHOWN_QUOTATION_BYTES ? shown.size : SHOWN_QUOTATION_BYTES;
  if (quotation->matches == 0 && shown.size > 0)
    buffer_format(&message, "\n  %.*s", STR_ARG(shown));
  free(finding->message);
  free(finding->quoted);
  finding->message = xstrdup(buffer_str(&message).data);
  finding->quoted = NULL;
  buffer_free(&message);
}

void external_place(Document *document, ExternalFindings *findings) {
  VEC(Quotation) quotations = {0};
  VEC_EACH (finding, findings) {
    if (!finding->quoted)
      continue;
    Quotation quotation = {.quoted = str_of(finding->quoted), .instruction = finding->instruction};
    vec_push(&quotations, quotation);
  }
  if (quotations.count == 0)
    return;
  document->language->quotations->place(document->analysis, quotations.items, quotations.count);
  const Quotation *next = quotations.items;
  VEC_EACH (finding, findings)
    if (finding->quoted)
      settle(document->text, next++, finding);
  vec_free(&quotations);
}
