#include "features/markdown.h"

#include <ctype.h>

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

static size_t count_backticks(Str text) {
  size_t count = 0;
  while (count < text.size && text.data[count] == '`')
    count++;
  return count;
}

// `line` starts with a backtick. Returns how much of it is read.
static size_t add_plain_code(Str line, Buffer *out) {
  size_t fence = count_backticks(line);
  for (size_t at = fence; at < line.size;) {
    size_t run = count_backticks(str_from(line, at));
    if (run == fence) {
      Str code = {line.data + fence, at - fence};
      bool is_padded = fence > 1 && code.size > 1 && *code.data == ' ' && str_ends_with(code, " ");
      buffer_add(out, is_padded ? (Str){code.data + 1, code.size - 2} : code);
      return at + fence;
    }
    at += run ? run : 1;
  }
  buffer_add(out, line);
  return line.size;
}

// `line` starts with the `](` of a link whose `[` is at `opener`. Only an address on the web is of
// use to a reader. Returns how much of the line is read.
static size_t end_plain_link(Str line, size_t opener, Buffer *out) {
  const char *closer = memchr(line.data, ')', line.size);
  if (!closer) {
    buffer_add(out, line);
    return line.size;
  }
  memmove(out->data + opener, out->data + opener + 1, out->size - opener - 1);
  buffer_truncate(out, out->size - 1);
  Str address = {line.data + 2, (size_t)(closer - line.data) - 2};
  if (str_starts_with(address, "http"))
    buffer_format(out, " (%.*s)", STR_ARG(address));
  return address.size + 3;
}

static void add_plain_line(Str line, Buffer *out) {
  size_t opener = SIZE_MAX;
  while (line.size > 0) {
    size_t read = 1;
    if (*line.data == '\\' && line.size > 1 && ispunct((unsigned char)line.data[1])) {
      buffer_add_char(out, line.data[1]);
      read = 2;
    } else if (*line.data == '`') {
      read = add_plain_code(line, out);
    } else if (opener != SIZE_MAX && str_starts_with(line, "](")) {
      read = end_plain_link(line, opener, out);
      opener = SIZE_MAX;
    } else {
      opener = *line.data == '[' ? out->size : opener;
      buffer_add_char(out, *line.data);
    }
    line = str_from(line, read);
  }
}

// The length of the fence that `line` is, or 0.
static size_t fence_of(Str line) {
  while (str_starts_with(line, " "))
    line = str_from(line, 1);
  size_t fence = count_backticks(line);
  return fence >= 3 && !memchr(line.data + fence, '`', line.size - fence) ? fence : 0;
}

static void add_plain(Str markdown, Buffer *out) {
  size_t open_fence = 0;
  while (markdown.size > 0) {
    const char *end = memchr(markdown.data, '\n', markdown.size);
    Str line = {markdown.data, end ? (size_t)(end - markdown.data) : markdown.size};
    markdown = str_from(markdown, line.size + (end != NULL));
    size_t fence = fence_of(line);
    if (fence > 0 && fence >= open_fence) {
      open_fence = open_fence ? 0 : fence;
      continue;
    }
    if (open_fence)
      buffer_add(out, line);
    else
      add_plain_line(str_ends_with(line, "  ") ? (Str){line.data, line.size - 2} : line, out);
    if (end)
      buffer_add_char(out, '\n');
  }
}

const char *markdown_as_plain(Str markdown, Arena *arena) {
  Buffer plain = {0};
  add_plain(markdown, &plain);
  const char *kept = arena_string(arena, buffer_str(&plain));
  buffer_free(&plain);
  return kept;
}
