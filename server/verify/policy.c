#include "verify/policy.h"

#include <string.h>

#include "base/buffer.h"

#define MARKER "ir-lsp: ignore"

Severity policy_severity(const Policy *policy, const DiagnosticKind *kind, Severity usual) {
  if (!policy)
    return usual;
  VEC_EACH (rule, &policy->rules)
    if (strcmp(rule->kind->code, kind->code) == 0)
      return rule->severity;
  return usual;
}

// The list ends at the first word that no comma comes before, so a reason may follow it.
static bool lists_code(const char *list, const char *code) {
  do {
    list += strspn(list, ", \t");
    size_t size = strspn(list, "abcdefghijklmnopqrstuvwxyz-");
    if (str_is((Str){list, size}, code))
      return true;
    list += size;
    list += strspn(list, " \t");
  } while (*list == ',');
  return false;
}

static bool line_suppresses(const Text *text, uint32_t line, const char *code, bool alone) {
  // A comment is near the end of even a huge line.
  enum { MOST_BYTES = 512 };
  Span span = text_line(text, line);
  if (span_size(span) > MOST_BYTES)
    span.start = span.end - MOST_BYTES;
  Buffer copy = {0};
  text_copy(text, span, &copy);
  Str tail = buffer_str(&copy);
  size_t marker = str_find(tail, STR(MARKER));
  bool suppresses = marker != STR_NOT_FOUND && (!alone || strspn(tail.data, " \t/;#") == marker) &&
                    lists_code(tail.data + marker + strlen(MARKER), code);
  buffer_free(&copy);
  return suppresses;
}

bool comment_suppresses(const Text *text, uint32_t line, const DiagnosticKind *kind) {
  return line_suppresses(text, line, kind->code, false) ||
         (line && line_suppresses(text, line - 1, kind->code, true));
}
