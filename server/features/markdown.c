#include "features/markdown.h"

static bool is_control(char c) {
  return (unsigned char)c < ' ' || c == 0x7f;
}

void markdown_text(Buffer *out, Str text) {
  for (size_t i = 0; i < text.size; i++) {
    char c = is_control(text.data[i]) ? ' ' : text.data[i];
    if (strchr(i ? "\\`*_[]<>&~|$" : "\\`*_[]<>&~|$#+-=", c))
      buffer_add_char(out, '\\');
    buffer_add_char(out, c);
  }
}

// A fence is longer than any run of backticks inside it.
static size_t fence_for(Str code, size_t least) {
  for (size_t i = 0, run = 0; i < code.size; i++) {
    run = code.data[i] == '`' ? run + 1 : 0;
    least = run < least ? least : run + 1;
  }
  return least;
}

static void add_fence(Buffer *out, size_t length) {
  memset(buffer_extend(out, length), '`', length);
}

void markdown_code(Buffer *out, Str code) {
  size_t fence = fence_for(code, 1);
  const char *padding = fence > 1 || !code.size ? " " : "";
  add_fence(out, fence);
  buffer_add_string(out, padding);
  for (size_t i = 0; i < code.size; i++)
    buffer_add_char(out, is_control(code.data[i]) ? ' ' : code.data[i]);
  buffer_add_string(out, padding);
  add_fence(out, fence);
}

void markdown_link_end(Buffer *out, const char *uri, uint32_t line) {
  buffer_add_string(out, "](");
  for (; *uri; uri++) {
    if (is_control(*uri) || strchr(" ()<>\\`\"", *uri))
      buffer_format(out, "%%%02X", (unsigned char)*uri);
    else
      buffer_add_char(out, *uri);
  }
  if (line)
    buffer_format(out, "#L%u", line);
  buffer_add_char(out, ')');
}

static bool at_line_start(const Buffer *out) {
  return !out->size || out->data[out->size - 1] == '\n';
}

void markdown_line(Buffer *out) {
  if (!at_line_start(out))
    buffer_add_string(out, "  \n");
}

void markdown_paragraph(Buffer *out) {
  if (!at_line_start(out))
    buffer_add_string(out, "\n\n");
}

void markdown_code_block(Buffer *out, const char *language, Str code) {
  size_t fence = fence_for(code, 3);
  markdown_paragraph(out);
  add_fence(out, fence);
  buffer_format(out, "%s\n", language);
  for (size_t i = 0; i < code.size; i++)
    buffer_add_char(out, is_control(code.data[i]) && code.data[i] != '\n' ? ' ' : code.data[i]);
  buffer_add_char(out, '\n');
  add_fence(out, fence);
  markdown_paragraph(out);
}
