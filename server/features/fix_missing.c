// Adds the function or block that a call or branch names.
#include "features/fixer.h"

#include "ir/place.h"
#include "ir/walk.h"

void fix_missing_function(Fixer *fixer) {
  const Op *call = fixer->cursor.located.op;
  const Ref *callee = fixer->cursor.located.ref;
  if (!callee || !(callee->flags & REF_CALLEE) || callee->flags & REF_NESTED ||
      call->flags & OP_BROKEN || !fixer->rewriter->write_declaration)
    return;
  const Region *table = region_enclosing(op_region(call), REGION_SYMBOL_TABLE | REGION_ROOT);
  const char *name = fixer_ref_text(fixer, call, callee);
  const char *declaration =
      fixer->rewriter->write_declaration(fixer->analysis, call, name, fixer->arena);
  if (!declaration)
    return;
  Edit edit =
      edit_inserting_after(fixer->text, op_ancestor_in(call, table), declaration, fixer->arena);
  edit.text = arena_format(fixer->arena, "\n%s", edit.text);
  fixer_propose(fixer, edit, arena_format(fixer->arena, "Declare %s", name));
}

// That of the region's last label, or else of the operation that has the region.
static const char *label_indentation(const Fixer *fixer, const Region *region) {
  const Op *model = block_first(region, region->block_count - 1);
  if (!model || !(model->flags & OP_LABEL))
    model = region->parent;
  return indentation_at(fixer->text, op_place(model, model->span).start, fixer->arena);
}

void fix_missing_block(Fixer *fixer) {
  const Op *branch = fixer->cursor.located.op;
  const Ref *edge = fixer->cursor.located.ref;
  const Region *region = op_region(branch);
  if (!edge || !(edge->flags & REF_EDGE) || edge->binding || !fixer->rewriter->write_block ||
      region->flags & (REGION_DAMAGED | REGION_ROOT))
    return;
  const char *name = fixer_ref_text(fixer, branch, edge);
  NewBlock block = {0};
  if (!fixer->rewriter->write_block(branch, edge, name, fixer->arena, &block))
    return;
  const char *outer = label_indentation(fixer, region);
  const char *inner =
      indentation_at(fixer->text, op_place(branch, branch->span).start, fixer->arena);
  const char *lines =
      arena_format(fixer->arena, "%s%s\n%s%s", outer, block.label, inner, block.terminator);
  // What closes the region starts with the closer of its last block, which the new one takes over.
  if (block.closer)
    lines = arena_format(fixer->arena, "%s%s\n%s", outer, block.closer, lines);
  fixer_propose(fixer, edit_appending(fixer->text, region, lines, fixer->arena),
                arena_format(fixer->arena, "Create the block %s", name));
}
