// Places the messages of spirv-val, whose "line" is the number of an instruction in the binary.

#include "languages/spirv/quotations.h"

#include "analysis/analysis.h"
#include "languages/spirv/tokens.h"

#include <ctype.h>

// The first opcode from `offset` on, or an empty span.
static Span next_opcode(Str text, uint32_t offset) {
  SpirvToken token = spirv_token_at(text, offset);
  for (; token.kind != SPIRV_TOKEN_END; token = spirv_token_at(text, token.span.end)) {
    Str word = str_slice(text, token.span);
    if (str_starts_with(word, "Op") && word.size > 2 && isupper((unsigned char)word.data[2]))
      return token.span;
  }
  return (Span){0};
}

static bool is_quoted(Str line) {
  return str_starts_with(line, "  ") && span_size(next_opcode(line, 0));
}

// The tool may print another name of the opcode, with or without a vendor's suffix.
static bool may_be_same_opcode(Str a, Str b) {
  Str rest = str_from(a.size > b.size ? a : b, str_common_prefix(a, b));
  return rest.size <= strlen("GOOGLE") &&
         (!rest.size || isupper((unsigned char)rest.data[rest.size - 1]));
}

static void place(Analysis *analysis, Quotation *quotations, uint32_t count) {
  const Text *document = analysis_text(analysis);
  Buffer copy = {0};
  text_copy(document, (Span){0, text_size(document)}, &copy);
  Str text = buffer_str(&copy);
  VEC(Span) opcodes = {0};
  for (Span opcode = {0}; span_size(opcode = next_opcode(text, opcode.end));)
    vec_push(&opcodes, opcode);
  EACH (quotation, quotations, count) {
    if (!quotation->instruction || quotation->instruction > opcodes.count)
      continue;
    Span opcode = opcodes.items[quotation->instruction - 1];
    Str quoted = str_slice(quotation->quoted, next_opcode(quotation->quoted, 0));
    // Raw words can add instructions that have no opcode in the text.
    quotation->matches = !quoted.size || may_be_same_opcode(quoted, str_slice(text, opcode));
    quotation->offset = opcode.start;
  }
  vec_free(&opcodes);
  buffer_free(&copy);
}

const QuotationReader SPIRV_QUOTATIONS = {is_quoted, place, "spirv-val", "spirv-as"};
