// When the edges of a terminator are taken.

#include "languages/common/edge_labels.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/lexer.h"

// From `i32 7, label`.
static const char *case_value(const Op *op, const Ref *edge, Arena *arena) {
  Str text = text_before_edge(op, edge, arena);
  Lexer lexer = {text.data, 0, (uint32_t)text.size};
  Span value = {0};
  Token token;
  for (llvm_lex(&lexer, &token); token.kind != LEX_END && token.kind != ',';
       llvm_lex(&lexer, &token))
    value = token.span;
  return span_size(value) ? arena_string(arena, str_slice(text, value)) : NULL;
}

static bool has_unwind_keyword(const Op *op, const Ref *edge, Arena *arena) {
  return str_find(text_before_edge(op, edge, arena), STR("unwind")) != STR_NOT_FOUND;
}

const char *llvm_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena) {
  (void)analysis;
  switch (op->code) {
  case LL_BR: {
    bool is_only =
        index == 0 && (edge + 1 == op->refs + op->ref_count || !(edge[1].flags & REF_EDGE));
    return is_only ? NULL : condition_label(index);
  }
  case LL_SWITCH:
    return index == 0 ? "default" : case_value(op, edge, arena);
  case LL_INVOKE:
    return index == 0 ? "normal" : "unwind";
  case LL_CALLBR:
    return index == 0 ? "normal" : "indirect";
  case LL_CATCHSWITCH:
    return index > 0 && has_unwind_keyword(op, edge, arena) ? "unwind" : "catch";
  case LL_CLEANUPRET:
    return "unwind";
  default:
    return NULL;
  }
}
