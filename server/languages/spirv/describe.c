// What a hover says about ids and instructions.

#include "analysis/aliases.h"
#include "analysis/lookup.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/spirv/glossary.h"
#include "languages/spirv/spirv.h"

enum { MOST_ROWS = 40 };

// Moves the text into a row.
static void add_row(Details *details, const char *label, Buffer *text) {
  Str code = str_trim(buffer_str(text));
  if (code.size && details->rows.count < MOST_ROWS)
    vec_push(&details->rows, (DetailRow){label, arena_string(details->arena, code)});
  buffer_truncate(text, 0);
}

// The operands behind the target.
static void add_operands(Details *details, const char *label, const Op *op, Buffer *text) {
  op_text(op, (Span){op->refs->span.end, op->span.end}, text);
  add_row(details, label, text);
}

static const char *annotation_label(const Op *op) {
  switch (spirv_is_understood(op) ? op->code : SpvOpNop) {
  case SpvOpName:
    return "Name";
  case SpvOpMemberName:
    return "Member name";
  case SpvOpDecorate:
  case SpvOpDecorateId:
  case SpvOpDecorateString:
    return "Decoration";
  case SpvOpMemberDecorate:
  case SpvOpMemberDecorateString:
  case SpvOpMemberDecorateIdEXT:
    return "Member decoration";
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    return "Execution mode";
  default:
    return NULL;
  }
}

typedef VEC(const Def *) Groups;

static void add_annotations(Analysis *analysis, const Def *def, Details *details, Groups *groups) {
  if (!def->binding)
    return;
  Buffer text = {0};
  const Uses *uses = analysis_uses(analysis, def->binding);
  VEC_EACH (use, uses) {
    const char *label = annotation_label(use->op);
    bool is_target = use->ref == use->op->refs;
    if (label && is_target)
      add_operands(details, label, use->op, &text);
    else if (groups && !is_target && use->op->code == SpvOpGroupDecorate &&
             ref_target(use->op->refs) && groups->count < MOST_ROWS)
      vec_push(groups, ref_target(use->op->refs));
  }
  buffer_free(&text);
}

// Of a constant such as `0x1.8p+1`, which is how halves, infinities and NaNs are written.
static void print_decimal(Analysis *analysis, const Def *def, Buffer *out) {
  Str text = def->op->code == SpvOpConstant ? spirv_literal_text(def->op) : STR("");
  size_t power = str_find(text, STR("p"));
  const Term *type = power == STR_NOT_FOUND ? NULL : analysis_resolve(analysis, def->op, def->type);
  // A third number would be another encoding than IEEE 754's.
  if (!term_is(type, TERM_SPIRV_TYPE) || type->number_count != 2 ||
      type->numbers[0] != SpvOpTypeFloat)
    return;
  int64_t width = type->numbers[1];
  char *literal = xstrndup(text.data, text.size);
  long exponent_of_infinity = width == 16 ? 16 : width == 32 ? 128 : 1024;
  if (strtol(literal + power + 1, NULL, 10) == exponent_of_infinity)
    buffer_format(out, "%s%s", *literal == '-' ? "-" : "",
                  strchr(literal, '.') ? "NaN" : "infinity");
  else
    buffer_format(out, "%.*g", width == 16 ? 5 : width == 32 ? 9 : 17, strtod(literal, NULL));
  free(literal);
}

void spirv_describe_def(Analysis *analysis, const Def *def, Details *details) {
  Buffer text = {0};
  if (def->type && !term_is(def->type, TERM_SPIRV_TEXT))
    spirv_print_type(def->type, region_root(op_region(def->op)), &text);
  add_row(details, "Type", &text);
  spirv_print_constant(def, &text);
  bool is_default = def->op->code >= SpvOpSpecConstantTrue && def->op->code <= SpvOpSpecConstantOp;
  add_row(details, is_default ? "Default value" : "Value", &text);
  print_decimal(analysis, def, &text);
  add_row(details, "Decimal", &text);
  buffer_free(&text);

  Groups groups = {0};
  add_annotations(analysis, def, details, &groups);
  VEC_EACH (group, &groups)
    add_annotations(analysis, *group, details, NULL);
  vec_free(&groups);
}

void spirv_describe_op(Analysis *analysis, const Op *op, Details *details) {
  (void)analysis;
  const SpirvInstruction *instruction = op->info;
  if (!instruction)
    return;
  details->summary = arena_format(details->arena, "Instruction %u of %s", instruction->opcode,
                                  spirv_set_name(instruction->set));
  const GlossaryEntry *entry = glossary_find(SPIRV_GLOSSARY, instruction->name);
  if (entry) {
    details->meaning = entry->meaning;
    details->reference = arena_format(
        details->arena, "https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html#%.*s",
        STR_ARG(instruction->name));
  }
  vec_push(&details->rows, (DetailRow){"Form", spirv_signature(instruction, details->arena)});
}
