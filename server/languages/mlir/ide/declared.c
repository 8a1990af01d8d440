// What a dialect's own sources say of the operation, type or attribute under the cursor.

#include "analysis/analysis.h"
#include "ir/place.h"
#include "languages/mlir/ide/ide.h"
#include "languages/mlir/registry/registry.h"
#include "languages/mlir/terms/lexer.h"

enum { LONGEST_NAME = 256 };

typedef struct {
  Span span; // in the document
  const Documentation *documentation;
  const AttrInfo *attribute; // if it is the name of one that the operation declares
} Described;

static Span word_around(const Text *text, Span within, uint32_t offset) {
  Span word = {offset, offset};
  while (word.start > within.start && offset - word.start < LONGEST_NAME &&
         mlir_is_word_part(text_byte(text, word.start - 1)))
    word.start--;
  while (word.end < within.end && word.end - offset < LONGEST_NAME &&
         mlir_is_word_part(text_byte(text, word.end)))
    word.end++;
  return word;
}

static char byte_before(const Text *text, Span word) {
  return word.start ? text_byte(text, word.start - 1) : '\0';
}

static bool is_sigil(char byte) {
  return byte == '!' || byte == '#';
}

// The name in `!dialect.name` or `!dialect<name …>` that `word` is a part of, with its sigil.
static Span term_name_around(const Text *text, Span within, Span word) {
  if (byte_before(text, word) == '<')
    word = word_around(text, within, word.start - 1);
  if (!span_size(word) || !is_sigil(byte_before(text, word)))
    return (Span){0};
  bool dotted = false;
  for (uint32_t at = word.start; at < word.end; at++)
    dotted |= text_byte(text, at) == '.';
  if (!dotted && word.end < within.end && text_byte(text, word.end) == '<')
    word.end = word_around(text, within, word.end + 1).end;
  return (Span){word.start - 1, word.end};
}

static const Documentation *find_term(const Registry *registry, char sigil, Str name) {
  size_t end = strcspn(name.data, ".<");
  const DialectInfo *dialect =
      end < name.size ? registry_dialect(registry, (Str){name.data, end}) : NULL;
  if (!dialect)
    return NULL;
  bool is_type = sigil == '!';
  const MnemonicInfo *mnemonics = is_type ? dialect->types : dialect->attributes;
  EACH (mnemonic, mnemonics, is_type ? dialect->type_count : dialect->attribute_count)
    if (str_equal(mnemonic->name, str_from(name, end + 1)))
      return &mnemonic->documentation;
  return NULL;
}

static Described described_at(Analysis *analysis, const Op *op, uint32_t offset) {
  const Text *text = analysis_text(analysis);
  const OpInfo *info = op->info;
  Span within = op_place(op, op->span);
  if (info && span_touches(op_place(op, op->name), offset))
    return (Described){op_place(op, op->name), &info->documentation, NULL};
  if (offset < within.end && is_sigil(text_byte(text, offset)))
    offset++;
  Span word = word_around(text, within, offset);
  Span term = term_name_around(text, within, word);
  Described found = {0};
  Buffer spelling = {0};
  if (term.start <= offset && offset <= term.end && span_size(term)) {
    text_copy(text, (Span){term.start + 1, term.end}, &spelling);
    found.span = term;
    found.documentation = find_term(analysis_environment(analysis), text_byte(text, term.start),
                                    buffer_str(&spelling));
  } else if (info && span_size(word) && !strchr("%@^", byte_before(text, word))) {
    text_copy(text, word, &spelling);
    int index = op_info_find(info, PART_ATTRIBUTE, buffer_str(&spelling));
    if (index >= 0)
      found = (Described){word, &info->documentation, &info->attributes[index]};
  }
  buffer_free(&spelling);
  return found;
}

Span mlir_describe_declared(Analysis *analysis, const Op *op, uint32_t offset, Details *details) {
  Described found = described_at(analysis, op, offset);
  if (found.attribute) {
    mlir_describe_attribute(details, found.attribute);
    return found.span;
  }
  const Documentation *documentation = found.documentation;
  if (!documentation || (!documentation->summary && !documentation->description))
    return (Span){0};
  details->summary = documentation->summary;
  details->description = documentation->description;
  return found.span;
}

bool mlir_find_declaration(Analysis *analysis, const Op *op, uint32_t offset,
                           SourceLocation *location) {
  const Documentation *documentation = described_at(analysis, op, offset).documentation;
  if (!documentation || !documentation->file)
    return false;
  *location = (SourceLocation){
      .file = documentation->file, .directory = documentation->folder, .line = documentation->line};
  return true;
}
