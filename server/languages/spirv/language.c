#include "ir/place.h"
#include "ir/walk.h"
#include "languages/spirv/quotations.h"
#include "languages/spirv/rewriting.h"
#include "languages/spirv/spirv.h"
#include "languages/spirv/tokens.h"
#include "syntax/memory_cursor.h"

#include "spirv/src/pieces.h"

const TSLanguage *tree_sitter_irlsp_spirv(void);

static Name name_for(const Def *def, Str spelling, Str stem) {
  (void)def, (void)spelling;
  return spirv_is_id(stem) ? name_in('%', stem) : 0;
}

// An OpUndef of the phi's type at the top level, or NULL.
static const Def *find_undefined_value(const Op *phi) {
  const Term *type = phi->def_count ? phi->defs->type : NULL;
  for (const Op *op = region_first(region_root(op_region(phi))); op && !(op->flags & OP_FUNCTION);
       op = op_next(op))
    if (op->code == SpvOpUndef && op->def_count && term_equal(op->defs->type, type))
      return op->defs;
  return NULL;
}

// SPIR-V has no literal for an undefined value. Where the module declares none either, a constant
// that the phi has already stands in.
static const Def *find_placeholder(const Op *phi) {
  const Def *found = find_undefined_value(phi);
  for (uint32_t i = 1; !found && i < phi->ref_count; i += 2) {
    const Def *def = ref_target(&phi->refs[i]);
    found = def && def->kind == NAME_VALUE && !op_parent(def->op) ? def : NULL;
  }
  return found;
}

static bool add_phi_entry(const Op *phi, const char *block, const char *value, Arena *arena,
                          Edit *edit) {
  const Def *placeholder = value ? NULL : find_placeholder(phi);
  if (!value && !placeholder)
    return false;
  Buffer name = {0};
  if (placeholder)
    def_print(&SPIRV_LANGUAGE, placeholder, &name);
  uint32_t end = op_place(phi, phi->span).end;
  *edit = (Edit){{end, end}, arena_format(arena, " %s %s", value ? value : name.data, block)};
  buffer_free(&name);
  return true;
}

// `; IR before pass NAME`, or `; IR after last pass`.
static Span snapshot_title(Str header) {
  return (Span){(uint32_t)strlen("; IR "), (uint32_t)str_trim(header).size};
}

const Language SPIRV_LANGUAGE = {
    .id = "spirv",
    .extensions = (const char *const[]){".spvasm", NULL},
    .syntax = {tree_sitter_irlsp_spirv, scan_piece, "spirv"},
    .sigils = "%",
    .sigil = {"%", "%", "%", "%"},
    .comment = ";",
    .closer = "OpFunctionEnd",
    .lower = spirv_lower,
    .snapshot_title = snapshot_title,
    .print_term = spirv_print_term,
    .name_for = name_for,
    .check = spirv_check,
    .check_flow = spirv_check_flow,
    .check_module = spirv_check_module,
    .repair = spirv_repair_requirement,
    .describe_def = spirv_describe_def,
    .describe_op = spirv_describe_op,
    .source_location = spirv_source_location,
    .implied_location = spirv_implied_location,
    .carry_location = spirv_carry_location,
    .edge_label = spirv_edge_label,
    .rewriter = &SPIRV_REWRITER,
    .quotations = &SPIRV_QUOTATIONS,
    .suggest = spirv_suggest,
    .add_phi_entry = add_phi_entry,
};
