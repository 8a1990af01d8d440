#include "workspace/external.h"

#include "base/limits.h"

#include <ctype.h>

enum { LONGEST_MESSAGE = 2000, LONGEST_QUOTATION = 16000, LARGEST_NUMBER = LIMIT_DOCUMENT_BYTES };

static bool skip(Str *line, const char *prefix) {
  if (!str_starts_with(*line, prefix))
    return false;
  *line = str_trim(str_from(*line, strlen(prefix)));
  return true;
}

// Reads a number that counts from 1, and the colon behind it.
static bool read_ordinal(Str *line, uint32_t *index) {
  uint64_t number = 0;
  size_t digits = 0;
  while (digits < line->size && isdigit((unsigned char)line->data[digits]) &&
         number <= LARGEST_NUMBER)
    number = number * 10 + (uint64_t)(line->data[digits++] - '0');
  *line = str_from(*line, digits);
  *index = number > 0 ? (uint32_t)(number - 1) : 0;
  return digits > 0 && skip(line, ":");
}

static bool read_position(Str *line, Position *position) {
  return read_ordinal(line, &position->line) && read_ordinal(line, &position->character);
}

static bool read_severity(Str *line, Severity *severity) {
  *severity = str_starts_with(*line, "error:") ? SEVERITY_ERROR : SEVERITY_WARNING;
  return skip(line, "error:") || skip(line, "warning:");
}

// Reads `PATH:3:5: error:`, perhaps behind the program's name, or `error: 3: 5:`.
static bool read_prefix(Str *line, const char *path, ExternalFinding *finding) {
  size_t at = str_find(*line, str_of(path));
  if (at == STR_NOT_FOUND)
    return read_severity(line, &finding->severity) && read_position(line, &finding->position);
  if (at > 0 && line->data[at - 1] != ' ')
    return false;
  *line = str_from(*line, at + strlen(path));
  return skip(line, ":") && read_position(line, &finding->position) &&
         read_severity(line, &finding->severity);
}

// Reads `error: line 8:`, where 8 is the number of an instruction.
static bool read_numbered_prefix(Str *line, ExternalFinding *finding) {
  if (!read_severity(line, &finding->severity) || !skip(line, "line ") ||
      !read_ordinal(line, &finding->instruction))
    return false;
  finding->instruction++;
  return true;
}

static Str first_line(Str text) {
  size_t end = str_find(text, STR("\n"));
  return (Str){text.data, end == STR_NOT_FOUND ? text.size : end + 1};
}

static Str take_line(Str *text) {
  Str line = first_line(*text);
  *text = str_from(*text, line.size);
  return line;
}

// Takes the lines of IR that `text` starts with. Indented lines continue a statement.
static Str take_quoted(Str *text, const QuotationReader *reader) {
  const char *start = text->data;
  while (text->size > 0) {
    bool continues = text->data > start && text->data[0] == ' ';
    if (!continues && !reader->is_quoted(first_line(*text)))
      break;
    take_line(text);
  }
  return (Str){start, (size_t)(text->data - start)};
}

// Takes the further lines of a message that starts at `start`, and returns all of it.
static Str take_long_message(const char *start, Str *text, const QuotationReader *reader) {
  while (text->size > 0 && !reader->is_quoted(first_line(*text)) &&
         !str_starts_with(*text, "error:") && !str_starts_with(*text, "warning:"))
    take_line(text);
  return (Str){start, (size_t)(text->data - start)};
}

static char *copy_at_most(Str text, size_t most) {
  return xstrndup(text.data, text.size < most ? text.size : most);
}

static bool is_repeat(const ExternalFinding *a, const ExternalFinding *b) {
  return a->position.line == b->position.line && a->position.character == b->position.character &&
         a->instruction == b->instruction && strcmp(a->message, b->message) == 0 &&
         strcmp(a->quoted ? a->quoted : "", b->quoted ? b->quoted : "") == 0;
}

// `quoted` is NULL for a finding that has its position.
static void add(ExternalFindings *findings, ExternalFinding finding, Str message,
                const Str *quoted) {
  finding.message = copy_at_most(str_trim(message), LONGEST_MESSAGE);
  finding.quoted = quoted ? copy_at_most(*quoted, LONGEST_QUOTATION) : NULL;
  VEC_EACH (known, findings) {
    if (is_repeat(known, &finding)) {
      free(finding.message);
      free(finding.quoted);
      return;
    }
  }
  vec_push(findings, finding);
}

static bool add_positioned(Str line, const char *path, ExternalFindings *findings) {
  ExternalFinding finding = {0};
  if (!read_prefix(&line, path, &finding))
    return false;
  add(findings, finding, line, NULL);
  return true;
}

static bool add_numbered(Str line, Str *rest, const QuotationReader *reader,
                         ExternalFindings *findings) {
  ExternalFinding finding = {0};
  if (!read_numbered_prefix(&line, &finding))
    return false;
  Str message = take_long_message(line.data, rest, reader);
  Str quoted = take_quoted(rest, reader);
  add(findings, finding, message, &quoted);
  return true;
}

// Any line counts as a message if IR follows it, unless a caret follows that: then it has a
// position, and is a note or about another file.
static void add_quoting(Str line, Str *rest, const QuotationReader *reader, Severity severity,
                        ExternalFindings *findings) {
  Str quoted = take_quoted(rest, reader);
  bool is_aside = str_starts_with(*rest, "^") || str_ends_with(str_trim(quoted), "^");
  if (quoted.size > 0 && str_trim(line).size > 0 && !is_aside)
    add(findings, (ExternalFinding){.severity = severity}, line, &quoted);
}

void external_read(const OsProgramResult *result, const char *path, const QuotationReader *reader,
                   ExternalFindings *findings) {
  Str output = buffer_str(&result->errors);
  Severity unstated = result->succeeded ? SEVERITY_WARNING : SEVERITY_ERROR;
  while (output.size > 0 && findings->count < LIMIT_DIAGNOSTICS) {
    Str line = take_line(&output);
    bool is_positioned = add_positioned(line, path, findings);
    if (!reader)
      continue;
    if (is_positioned)
      take_quoted(&output, reader);
    else if (!add_numbered(line, &output, reader, findings))
      add_quoting(line, &output, reader, unstated, findings);
  }
}

void external_findings_free(ExternalFindings *findings) {
  VEC_EACH (finding, findings) {
    free(finding->message);
    free(finding->quoted);
  }
  vec_free(findings);
}
