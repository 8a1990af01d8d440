#include "workspace/external.h"

#include "base/limits.h"

#include <ctype.h>

enum { LONGEST_MESSAGE = 2000, LARGEST_NUMBER = LIMIT_DOCUMENT_BYTES };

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

static bool is_known(const ExternalFindings *findings, Position position, Str message) {
  VEC_EACH (known, findings)
    if (known->position.line == position.line && known->position.character == position.character &&
        str_is(message, known->message))
      return true;
  return false;
}

void external_read(Str output, const char *path, ExternalFindings *findings) {
  while (output.size > 0 && findings->count < LIMIT_DIAGNOSTICS) {
    size_t end = str_find(output, STR("\n"));
    Str line = {output.data, end == STR_NOT_FOUND ? output.size : end + 1};
    output = str_from(output, line.size);
    ExternalFinding finding;
    if (!read_prefix(&line, path, &finding))
      continue;
    line.size = line.size < LONGEST_MESSAGE ? line.size : LONGEST_MESSAGE;
    if (is_known(findings, finding.position, line))
      continue;
    finding.message = xstrndup(line.data, line.size);
    vec_push(findings, finding);
  }
}

void external_findings_free(ExternalFindings *findings) {
  VEC_EACH (finding, findings)
    free(finding->message);
  vec_free(findings);
}
