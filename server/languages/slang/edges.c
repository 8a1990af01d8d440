// When the edges of a terminator are taken.

#include "languages/common/edge_labels.h"
#include "languages/slang/slang.h"

// From `, 7 : Int,`.
static const char *case_value(const Op *op, const Ref *edge, Arena *arena) {
  const char *text = text_before_edge(op, edge, arena).data;
  // The first case of a `targetSwitch` also has the break block before it.
  text += strcspn(text, ",");
  text += strspn(text, ", ");
  Str value = str_trim((Str){text, strcspn(text, ":,")});
  return value.size ? arena_string(arena, value) : NULL;
}

const char *slang_edge_label(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                             Arena *arena) {
  (void)analysis;
  const OpcodeEntry *entry = op->info;
  Str name = str_of(entry ? entry->name : "");
  if (str_is(name, "ifElse") || str_is(name, "conditionalBranch"))
    return condition_label(index);
  if (str_is(name, "tryCall"))
    return index == 0 ? "normal" : "unwind";
  if (str_is(name, "switch"))
    return index == 0 ? "default" : case_value(op, edge, arena);
  return str_is(name, "targetSwitch") ? case_value(op, edge, arena) : NULL;
}
