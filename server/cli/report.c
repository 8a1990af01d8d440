#include "cli/report.h"

#include "rpc/json.h"
#include "text/utf8.h"

// How much of a long line is shown on either side of the caret.
enum { EXCERPT_REACH = 120 };

static const char *const SEVERITIES[] = {[SEVERITY_ERROR] = "error",
                                         [SEVERITY_WARNING] = "warning",
                                         [SEVERITY_INFORMATION] = "info",
                                         [SEVERITY_HINT] = "hint"};

// Adds the first character of `bytes` in a form that cannot steer a terminal. Returns its size.
static size_t add_character(Buffer *out, Str bytes) {
  size_t size = utf8_character_size(bytes);
  unsigned char lead = (unsigned char)bytes.data[0];
  bool control = (lead < ' ' && lead != '\t') || lead == 0x7f ||
                 (size == 2 && lead == 0xc2 && (unsigned char)bytes.data[1] < 0xa0);
  buffer_add(out, size == 0 || control ? STR("?") : (Str){bytes.data, size});
  return size ? size : 1;
}

static void add_printable(Buffer *out, Str bytes) {
  while (bytes.size > 0)
    bytes = str_from(bytes, add_character(out, bytes));
}

static Span excerpt_span(const Text *text, Span line, uint32_t offset) {
  Span shown = line;
  if (offset - line.start > EXCERPT_REACH)
    shown.start = offset - EXCERPT_REACH;
  if (line.end > offset + EXCERPT_REACH)
    shown.end = offset + EXCERPT_REACH;
  while (shown.start < offset && utf8_is_continuation(text_byte(text, shown.start)))
    shown.start++;
  while (shown.end > offset && utf8_is_continuation(text_byte(text, shown.end)))
    shown.end--;
  return shown;
}

static void add_excerpt(const Text *text, Span span, Buffer *out) {
  Span line = text_line(text, text_line_of(text, span.start));
  span.start = span.start < line.end ? span.start : line.end;
  Span shown = excerpt_span(text, line, span.start);
  Buffer source = {0};
  Buffer marks = {0};
  text_copy(text, shown, &source);
  buffer_add_string(out, shown.start > line.start ? "..." : "");
  buffer_add_string(&marks, shown.start > line.start ? "   " : "");
  bool has_caret = false;
  for (uint32_t at = shown.start; at < shown.end;) {
    Str rest = str_from(buffer_str(&source), at - shown.start);
    if (at < span.start) {
      buffer_add_char(&marks, *rest.data == '\t' ? '\t' : ' ');
    } else if (at < span.end || !has_caret) {
      buffer_add_char(&marks, has_caret ? '~' : '^');
      has_caret = true;
    }
    at += (uint32_t)add_character(out, rest);
  }
  buffer_format(out, "%s\n%s%s\n", shown.end < line.end ? "..." : "", marks.data,
                has_caret ? "" : "^");
  buffer_free(&source);
  buffer_free(&marks);
}

static void add_heading(const char *file, Position position, const char *severity,
                        const char *message, Buffer *out) {
  add_printable(out, str_of(file));
  buffer_format(out, ":%u:%u: %s: ", position.line + 1, position.character + 1, severity);
  add_printable(out, str_of(message));
}

static Position position_at(const Text *text, uint32_t offset) {
  return text_position(text, offset, ENCODING_UTF16);
}

void report_text(const char *file, const Text *text, const Diagnostic *diagnostic, Buffer *out) {
  add_heading(file, position_at(text, diagnostic->span.start), SEVERITIES[diagnostic->severity],
              diagnostic->message, out);
  buffer_format(out, " [%s]\n", diagnostic->kind->code);
  add_excerpt(text, diagnostic->span, out);
  if (!diagnostic->note)
    return;
  add_heading(file, position_at(text, diagnostic->note_span.start), "note", diagnostic->note, out);
  buffer_add_char(out, '\n');
  add_excerpt(text, diagnostic->note_span, out);
}

static void add_place_and_message(const Text *text, Span span, const char *message, Buffer *out) {
  Position start = position_at(text, span.start);
  Position end = position_at(text, span.end);
  buffer_format(out, "\"line\":%u,\"column\":%u,\"endLine\":%u,\"endColumn\":%u,\"message\":",
                start.line + 1, start.character + 1, end.line + 1, end.character + 1);
  json_write_string(out, str_of(message));
}

void report_json(const char *file, const Text *text, const Diagnostic *diagnostic, Buffer *out) {
  buffer_add(out, STR("{\"file\":"));
  json_write_string(out, str_of(file));
  buffer_format(out, ",\"severity\":\"%s\",\"code\":\"%s\",", SEVERITIES[diagnostic->severity],
                diagnostic->kind->code);
  add_place_and_message(text, diagnostic->span, diagnostic->message, out);
  buffer_add(out, STR(",\"related\":["));
  if (diagnostic->note) {
    buffer_add_char(out, '{');
    add_place_and_message(text, diagnostic->note_span, diagnostic->note, out);
    buffer_add_char(out, '}');
  }
  buffer_add(out, STR("]}"));
}
