#include "lsp/diagnostics.h"

#include "lsp/positions.h"
#include "verify/catalogue.h"
#include "workspace/uri.h"

enum { LONGEST_MARKED_WORD = 80, USUAL_DIAGNOSTIC_BYTES = 200 };

static void write_related(const Server *server, const Work *work, const Diagnostic *diagnostic,
                          Buffer *out) {
  buffer_add(out, STR(",\"relatedInformation\":[{\"location\":{\"uri\":"));
  json_write_string(out, str_of(work->uri));
  buffer_add(out, STR(",\"range\":"));
  range_write(out, work->document->text, diagnostic->note_span, server->encoding);
  buffer_add(out, STR("},\"message\":"));
  json_write_string(out, str_of(diagnostic->note));
  buffer_add(out, STR("}]"));
}

static void write_diagnostic(const Server *server, const Work *work, const Diagnostic *diagnostic,
                             Buffer *out) {
  if (out->data[out->size - 1] != '[')
    buffer_add_char(out, ',');
  buffer_add(out, STR("{\"range\":"));
  range_write(out, work->document->text, diagnostic->span, server->encoding);
  buffer_add(out, STR(",\"severity\":"));
  json_write_number(out, diagnostic->severity);
  buffer_add(out, STR(",\"source\":\"ir-lsp\",\"code\":\""));
  buffer_add_string(out, diagnostic->kind->code);
  buffer_add(out, STR("\",\"message\":"));
  json_write_string(out, str_of(diagnostic->message));
  if (server->client.unnecessary_tag && diagnostic->kind->flags & DIAGNOSTIC_FADES)
    buffer_add(out, STR(",\"tags\":[1]"));
  if (server->client.related_information && diagnostic->note)
    write_related(server, work, diagnostic, out);
  buffer_add_char(out, '}');
}

// Another tool words a fault differently and may point at another token, so the line decides.
static bool is_duplicate(const Document *document, const ExternalFinding *finding) {
  Span line = text_line(document->text, finding->position.line);
  VEC_EACH (own, &document->diagnostics)
    if (own->severity <= finding->severity && span_touches(line, own->span.start))
      return true;
  return document->language->expects_error &&
         finding->position.line < text_line_count(document->text) &&
         document->language->expects_error(document->text, finding->position.line);
}

static Span word_from(const Text *text, Position position) {
  uint32_t start = text_offset(text, position, ENCODING_UTF8);
  uint32_t end = start;
  while (end - start < LONGEST_MARKED_WORD && !strchr(" \t\r\n,()", text_byte(text, end)))
    end++;
  return (Span){start, end};
}

static void write_file_link(const char *path, uint32_t line, const char *message, Buffer *out) {
  Buffer uri = {0};
  uri_from_path(path, &uri);
  buffer_add_string(out, out->data[out->size - 1] == '[' ? "" : ",");
  buffer_add(out, STR("{\"location\":{\"uri\":"));
  json_write_string(out, buffer_str(&uri));
  buffer_format(out,
                ",\"range\":{\"start\":{\"line\":%u,\"character\":0},"
                "\"end\":{\"line\":%u,\"character\":0}}},\"message\":\"%s\"}",
                line, line, message);
  buffer_free(&uri);
}

static void write_test_failure(const Server *server, const Work *work, const LoggedFailure *failure,
                               Buffer *out) {
  Diagnostic diagnostic = {.kind = DIAG_LIT_FAILURE,
                           .severity = DIAG_LIT_FAILURE->severity,
                           .span = failure->span,
                           .message = failure->message};
  write_diagnostic(server, work, &diagnostic, out);
  if (!server->client.related_information)
    return;
  const TestReport *report = &work->report;
  buffer_truncate(out, out->size - strlen("}"));
  buffer_add(out, STR(",\"relatedInformation\":["));
  if (report->output_path && failure->is_of_filecheck)
    write_file_link(report->output_path, failure->output_line ? failure->output_line - 1 : 0,
                    "the actual output", out);
  if (report->log_path)
    write_file_link(report->log_path, 0, "the log of the run", out);
  buffer_add(out, STR("]}"));
}

static void begin(const char *uri, Buffer *out) {
  buffer_add(out, STR("{\"uri\":"));
  json_write_string(out, str_of(uri));
  buffer_add(out, STR(",\"diagnostics\":["));
}

void diagnostics_write(const Server *server, const Work *work, Buffer *out) {
  const Document *document = work->document;
  buffer_reserve(out, (size_t)document->diagnostics.count * USUAL_DIAGNOSTIC_BYTES);
  begin(work->uri, out);
  VEC_EACH (diagnostic, &document->diagnostics)
    write_diagnostic(server, work, diagnostic, out);
  VEC_EACH (finding, &work->findings) {
    Diagnostic diagnostic = {.kind = DIAG_EXTERNAL,
                             .severity = finding->severity,
                             .span = word_from(document->text, finding->position),
                             .message = finding->message};
    if (!is_duplicate(document, finding))
      write_diagnostic(server, work, &diagnostic, out);
  }
  VEC_EACH (failure, &work->report.failures)
    write_test_failure(server, work, failure, out);
  buffer_format(out, "],\"version\":%d}", work->version);
}

void diagnostics_publish_loss(const Server *server, const Work *work, Str message) {
  Buffer params = {0};
  begin(work->uri, &params);
  buffer_format(&params,
                "{\"range\":{\"start\":{\"line\":0,\"character\":0},"
                "\"end\":{\"line\":0,\"character\":0}},"
                "\"severity\":%d,\"source\":\"ir-lsp\",\"code\":\"%s\",\"message\":",
                SEVERITY_ERROR, DIAG_LIMIT->code);
  json_write_string(&params, message);
  buffer_format(&params, "}],\"version\":%d}", work->version);
  peer_notify(server_peer(server), "textDocument/publishDiagnostics", buffer_str(&params));
  buffer_free(&params);
}

void diagnostics_clear(const Server *server, const char *uri) {
  Buffer params = {0};
  begin(uri, &params);
  buffer_add(&params, STR("]}"));
  peer_notify(server_peer(server), "textDocument/publishDiagnostics", buffer_str(&params));
  buffer_free(&params);
}
