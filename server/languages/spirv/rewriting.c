// How quick fixes write SPIR-V assembly: see ir/rewriter.h.

#include "languages/spirv/rewriting.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "languages/spirv/spirv.h"

static const char *write_undefined(const NewValue *value) {
  return arena_format(value->arena, "%s = OpUndef %s", value->name, value->type);
}

static const char *write_phi(const NewValue *phi, const PhiEntry *entries, uint32_t count) {
  Buffer text = {0};
  buffer_format(&text, "%s = OpPhi %s", phi->name, phi->type);
  EACH (entry, entries, count)
    buffer_format(&text, " %s %s", entry->value, entry->block);
  const char *statement = arena_string(phi->arena, buffer_str(&text));
  buffer_free(&text);
  return statement;
}

static bool write_block(const Op *branch, const Ref *edge, const char *name, Arena *arena,
                        NewBlock *block) {
  (void)branch, (void)edge;
  *block = (NewBlock){arena_format(arena, "%s = OpLabel", name), "OpUnreachable", NULL};
  return true;
}

// Full precision may always stand in for relaxed.
static bool decoration_matters(const Op *op) {
  Buffer text = {0};
  op_text(op, op->span, &text);
  bool is_relaxed = str_ends_with(buffer_str(&text), " RelaxedPrecision");
  buffer_free(&text);
  return op->code != SpvOpName && !is_relaxed;
}

// The decorations of a group come before it is applied.
static bool mark_matters(const Op *op) {
  if (op->code != SpvOpGroupDecorate)
    return decoration_matters(op);
  for (const Op *earlier = op_previous(op); earlier; earlier = op_previous(earlier))
    if (earlier->code != SpvOpGroupDecorate && earlier->ref_count > 0 &&
        earlier->refs->name == op->refs->name && decoration_matters(earlier))
      return true;
  return false;
}

const Rewriter SPIRV_REWRITER = {
    .guarded = (const char *const[]){"OpUDiv", "OpSDiv", "OpUMod", "OpSMod", "OpSRem", NULL},
    .write_undefined = write_undefined,
    .write_phi = write_phi,
    .write_block = write_block,
    .mark_matters = mark_matters,
};
