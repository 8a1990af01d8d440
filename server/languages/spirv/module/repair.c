// Adds the capability or extension that a diagnostic of requirements.c quotes.

#include "ir/repair.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/spirv/module/module.h"

// An edit that puts `instruction` on a line of its own at the end of `section`, indented like the
// instruction that follows.
static Edit add_to_section(Analysis *analysis, const Region *root, SpirvSection section,
                           const char *instruction, Arena *arena) {
  const Op *next = region_first(root);
  while (op_next(next) && (next->flags & OP_HIDDEN || spirv_section(next) <= section))
    next = op_next(next);
  const Text *text = analysis_text(analysis);
  uint32_t start = op_place(next, next->span).start;
  uint32_t opcode = op_place(next, next->name).start;
  uint32_t line = text_line(text, text_line_of(text, start)).start;
  Buffer before = {0};
  text_copy(text, (Span){line, start}, &before);
  bool leads_line = str_trim(buffer_str(&before)).size == 0;
  buffer_free(&before);
  if (!leads_line)
    return (Edit){{start, start}, arena_format(arena, "%s\n", instruction)};
  // The disassembler lines the opcodes up.
  int indent = start == line || text_line_of(text, opcode) != text_line_of(text, start)
                   ? 0
                   : (int)(opcode - line);
  return (Edit){{line, line}, arena_format(arena, "%*s%s\n", indent, "", instruction)};
}

static bool has_any_extension(const Region *root, const SpirvNeeds *needs) {
  for (const Op *op = region_first(root); op && op->code != SpvOpMemoryModel; op = op_next(op))
    EACH (extension, needs->extensions, needs->extension_count)
      if (op->code == SpvOpExtension && str_is(spirv_literal_text(op), *extension))
        return true;
  return false;
}

// The extension that a capability needs in this module, or NULL.
static const char *extension_for(Analysis *analysis, const Region *root, Str capability) {
  const SpirvEnumerant *enumerant = spirv_enumerant(SPIRV_KIND_Capability, capability);
  const SpirvNeeds *needs = enumerant ? enumerant->needs : NULL;
  if (!needs || !needs->extension_count || has_any_extension(root, needs))
    return NULL;
  int version = spirv_stated_version(analysis, root);
  return version >= 0 && needs->versions >> version & 1 ? NULL : needs->extensions[0];
}

static void offer_capability(Analysis *analysis, Repairs *repairs, const char *instruction) {
  const Region *root = region_root(op_region(repairs->op));
  Arena *arena = repairs->arena;
  const char *extension = extension_for(analysis, root, str_of(strchr(instruction, ' ') + 1));
  const char *title = arena_format(arena, "Add %s%s%s", instruction, extension ? " and " : "",
                                   extension ? extension : "");
  Edit edit = add_to_section(analysis, root, SECTION_CAPABILITIES, instruction, arena);
  if (extension) {
    // The extensions come next, so both lines go into one place.
    Edit second = add_to_section(analysis, root, SECTION_CAPABILITIES,
                                 arena_format(arena, "OpExtension \"%s\"", extension), arena);
    edit.text = arena_format(arena, "%s%s", edit.text, second.text);
  }
  repairs_add(repairs, title, edit);
}

static void offer_extension(Analysis *analysis, Repairs *repairs, const char *instruction) {
  const Region *root = region_root(op_region(repairs->op));
  repairs_add(repairs, arena_format(repairs->arena, "Add %s", instruction),
              add_to_section(analysis, root, SECTION_EXTENSIONS, instruction, repairs->arena));
}

void spirv_repair_requirement(Analysis *analysis, Repairs *repairs) {
  if (repairs->kind != DIAG_MISSING_CAPABILITY && repairs->kind != DIAG_ENTRY_POINT)
    return;
  for (const char *quote = strstr(repairs->message, "'Op"); quote; quote = strstr(quote, "'Op")) {
    quote++;
    const char *instruction = arena_string(repairs->arena, (Str){quote, strcspn(quote, "'")});
    if (str_starts_with(str_of(instruction), "OpCapability "))
      offer_capability(analysis, repairs, instruction);
    else if (str_starts_with(str_of(instruction), "OpExtension "))
      offer_extension(analysis, repairs, instruction);
  }
}
