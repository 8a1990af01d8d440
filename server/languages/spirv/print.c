// Types, constants and the forms of instructions, as people read them.

#include "analysis/lookup.h"
#include "languages/spirv/spirv.h"

// Where spelling out stops. It also ends the cycles that forward pointers make.
enum { DEEPEST = 6 };

typedef struct {
  const Region *root; // may be NULL
  Buffer *out;
  unsigned depth;
  bool in_struct;
} Printer;

static void print_type(Printer printer, const Term *type);

static const Def *find_id(const Printer *printer, const Term *id) {
  const Binding *binding =
      printer->root ? lookup_name(printer->root, NAME_ANY, (Name)id->numbers[0]) : NULL;
  return binding ? binding->defs : NULL;
}

static int64_t type_literal(const Term *type, uint32_t index) {
  return index + 1 < type->number_count ? type->numbers[index + 1] : -1;
}

static const SpirvInstruction *instruction_with_opcode(int64_t opcode) {
  EACH (instruction, SPIRV_SETS[SPIRV_CORE].instructions, SPIRV_SETS[SPIRV_CORE].count)
    if (instruction->opcode == opcode)
      return instruction;
  return NULL;
}

static void print_part(Printer printer, const char *before, const Term *type, uint32_t index) {
  buffer_add_string(printer.out, before);
  printer.depth++;
  print_type(printer, term_child(type, index));
}

static void print_parts(Printer printer, const Term *type, uint32_t first) {
  for (uint32_t i = first; i < type->child_count && printer.out->size <= TERM_PRINT_LIMIT; i++)
    print_part(printer, i > first ? ", " : "", type, i);
}

// Such as `Image(f32, 2D, Depth 0, …)`, by the grammar.
static void print_by_grammar(Printer printer, const Term *type) {
  const SpirvInstruction *instruction = instruction_with_opcode(type->numbers[0]);
  uint32_t ids = 0;
  uint32_t literals = 0;
  buffer_add(printer.out, str_from(instruction->name, strlen("OpType")));
  EACH (operand, instruction->operands.items, instruction->operands.count) {
    const char *separator = ids + literals ? ", " : "(";
    int64_t literal = type_literal(type, literals);
    if (operand->kind->category == SPIRV_ID && ids < type->child_count) {
      print_part(printer, separator, type, ids++);
    } else if (operand->kind->category == SPIRV_ENUM && literal >= 0) {
      buffer_format(printer.out, "%s%s", separator, spirv_enumerant_name(operand->kind, literal));
      literals++;
    } else if (operand->kind->category == SPIRV_INTEGER && literal >= 0) {
      buffer_format(printer.out, "%s%s %lld", separator, operand->name, (long long)literal);
      literals++;
    }
  }
  buffer_add_string(printer.out, ids + literals ? ")" : "");
}

// A struct inside another goes by its id.
static void print_struct(Printer printer, const Term *type) {
  if (printer.in_struct) {
    buffer_add(printer.out, type->text);
    return;
  }
  printer.in_struct = true;
  buffer_add_string(printer.out, "struct {");
  print_parts(printer, type, 0);
  buffer_add_char(printer.out, '}');
}

static void print_declared(Printer printer, const Term *type) {
  Buffer *out = printer.out;
  long long first = type_literal(type, 0);
  switch (type->numbers[0]) {
  case SpvOpTypeVoid:
    buffer_add_string(out, "void");
    break;
  case SpvOpTypeBool:
    buffer_add_string(out, "bool");
    break;
  case SpvOpTypeInt:
    buffer_format(out, "%c%lld", type_literal(type, 1) ? 'i' : 'u', first);
    break;
  case SpvOpTypeFloat:
    if (type_literal(type, 1) < 0)
      buffer_format(out, "f%lld", first);
    else
      print_by_grammar(printer, type);
    break;
  case SpvOpTypeVector:
    buffer_format(out, "vec%lld", first);
    print_part(printer, " of ", type, 0);
    break;
  case SpvOpTypeMatrix:
    buffer_format(out, "matrix of %lld columns", first);
    print_part(printer, " of ", type, 0);
    break;
  case SpvOpTypeArray:
    print_part(printer, "array[", type, 1);
    print_part(printer, "] of ", type, 0);
    break;
  case SpvOpTypeRuntimeArray:
    print_part(printer, "array[] of ", type, 0);
    break;
  case SpvOpTypeStruct:
    print_struct(printer, type);
    break;
  case SpvOpTypePointer:
    buffer_add_string(out, spirv_enumerant_name(SPIRV_KIND_StorageClass, first));
    print_part(printer, " pointer to ", type, 0);
    break;
  case SpvOpTypeFunction:
    buffer_add_string(out, "function(");
    print_parts(printer, type, 1);
    print_part(printer, ") -> ", type, 0);
    break;
  default:
    print_by_grammar(printer, type);
  }
}

static void print_type(Printer printer, const Term *type) {
  if (printer.out->size > TERM_PRINT_LIMIT)
    return;
  if (term_is(type, TERM_SPIRV_TYPE)) {
    print_declared(printer, type);
  } else if (term_is(type, TERM_ALIAS) || term_is(type, TERM_SPIRV_ID)) {
    const Def *def = printer.depth < DEEPEST ? find_id(&printer, type) : NULL;
    if (def && term_is(def->type, TERM_SPIRV_TYPE))
      print_declared(printer, def->type);
    else if (def && def->op->code == SpvOpConstant && def->op->facts)
      buffer_add(printer.out, spirv_literal_text(def->op));
    else
      buffer_add(printer.out, type->text);
  } else if (term_is(type, TERM_SPIRV_TEXT)) {
    int size = type->text.size < TERM_PRINT_LIMIT ? (int)type->text.size : TERM_PRINT_LIMIT;
    buffer_format(printer.out, "\"%.*s\"", size, type->text.data);
  } else {
    buffer_add_char(printer.out, '?');
  }
}

void spirv_print_type(const Term *type, const Region *root, Buffer *out) {
  print_type((Printer){.root = root, .out = out}, type);
}

void spirv_print_term(const Language *language, const Term *term, Buffer *out) {
  (void)language;
  spirv_print_type(term, NULL, out);
}

static bool print_constant(const Def *def, unsigned depth, Buffer *out);

static void print_constituents(const Op *op, unsigned depth, Buffer *out) {
  buffer_add_char(out, '(');
  for (uint32_t i = 1; i < op->ref_count && out->size <= TERM_PRINT_LIMIT; i++) {
    const Def *part = ref_target(&op->refs[i]);
    buffer_add_string(out, i > 1 ? ", " : "");
    if (!part)
      buffer_add_char(out, '?');
    else if (depth >= DEEPEST || !print_constant(part, depth + 1, out))
      def_print(&SPIRV_LANGUAGE, part, out);
  }
  buffer_add_char(out, ')');
}

static bool print_constant(const Def *def, unsigned depth, Buffer *out) {
  switch (spirv_is_understood(def->op) ? def->op->code : SpvOpNop) {
  case SpvOpConstant:
  case SpvOpSpecConstant:
    buffer_add(out, spirv_literal_text(def->op));
    return true;
  case SpvOpConstantTrue:
  case SpvOpSpecConstantTrue:
    buffer_add_string(out, "true");
    return true;
  case SpvOpConstantFalse:
  case SpvOpSpecConstantFalse:
    buffer_add_string(out, "false");
    return true;
  case SpvOpConstantNull:
    buffer_add_string(out, "null");
    return true;
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
    print_constituents(def->op, depth, out);
    return true;
  default:
    return false;
  }
}

bool spirv_print_constant(const Def *def, Buffer *out) {
  return print_constant(def, 0, out);
}

const char *spirv_signature(const SpirvInstruction *instruction, Arena *arena) {
  static const char *const BRACKETS[][2] = {
      [SPIRV_ONCE] = {"<", ">"}, [SPIRV_OPTIONAL] = {"[", "]"}, [SPIRV_REPEATED] = {"[", "…]"}};
  Buffer text = {0};
  buffer_add_string(&text, instruction->has_result ? "%result = " : "");
  buffer_add(&text, instruction->name);
  EACH (operand, instruction->operands.items, instruction->operands.count)
    buffer_format(&text, " %s%s%s", BRACKETS[operand->quantifier][0], operand->name,
                  BRACKETS[operand->quantifier][1]);
  const char *signature = arena_string(arena, buffer_str(&text));
  buffer_free(&text);
  return signature;
}
