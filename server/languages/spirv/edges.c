// When the edges of a terminator are taken.

#include "languages/common/edge_labels.h"
#include "languages/spirv/spirv.h"

const char *spirv_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                             Arena *arena) {
  (void)analysis;
  if (op->code == SpvOpBranchConditional)
    return condition_label(index);
  if (op->code != SpvOpSwitch)
    return NULL;
  if (index == 0)
    return "default";
  // A comment may stand on either side of the literal.
  const char *text = text_before_edge(op, edge, arena).data;
  while (*text == ';') {
    text += strcspn(text, "\r\n");
    text += strspn(text, " \t\r\n");
  }
  return *text ? arena_string(arena, (Str){text, strcspn(text, " \t\r\n;")}) : NULL;
}
