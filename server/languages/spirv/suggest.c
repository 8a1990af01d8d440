// Completion of opcodes, enumerants and the names of extended instructions.

#include "analysis/lookup.h"
#include "languages/spirv/spirv.h"
#include "languages/spirv/tokens.h"

// The line before the cursor, as far as it is read.
typedef struct {
  Suggestions *suggestions;
  SpirvToken token;
  Str last_id;
  uint32_t id_count; // of operands, without the result type
} Line;

static Str advance(Line *line) {
  Str text = str_slice(line->suggestions->before, line->token.span);
  if (line->token.kind == SPIRV_TOKEN_ID)
    line->last_id = text;
  line->token = spirv_token_at(line->suggestions->before, line->token.span.end);
  return text;
}

static const char *snippet(const SpirvInstruction *instruction, Arena *arena) {
  Buffer text = {0};
  unsigned stop = 0;
  buffer_add(&text, instruction->name);
  EACH (operand, instruction->operands.items, instruction->operands.count)
    if (operand->quantifier == SPIRV_ONCE)
      buffer_format(&text, " ${%u:%s}", ++stop, operand->name);
  const char *result = stop ? arena_string(arena, buffer_str(&text)) : NULL;
  buffer_free(&text);
  return result;
}

static void suggest_instruction(Suggestions *suggestions, const SpirvInstruction *instruction) {
  vec_push(&suggestions->found, (Suggestion){SUGGEST_OPERATION, instruction->name.data,
                                             spirv_signature(instruction, suggestions->arena),
                                             snippet(instruction, suggestions->arena)});
}

static void suggest_opcodes(Suggestions *suggestions, bool has_result) {
  EACH (instruction, SPIRV_SETS[SPIRV_CORE].instructions, SPIRV_SETS[SPIRV_CORE].count)
    if (instruction->has_result == has_result)
      suggest_instruction(suggestions, instruction);
}

static void suggest_extended(const Line *line) {
  const Binding *binding = line->last_id.size ? lookup_name(line->suggestions->region, NAME_ANY,
                                                            spirv_name(line->last_id))
                                              : NULL;
  if (!binding || !binding->defs || binding->defs->op->code != SpvOpExtInstImport)
    return;
  SpirvSetId set = spirv_imported_set(spirv_literal_text(binding->defs->op));
  if (set != SPIRV_CORE)
    EACH (instruction, SPIRV_SETS[set].instructions, SPIRV_SETS[set].count)
      suggest_instruction(line->suggestions, instruction);
}

static void suggest_operand(const Line *line, const SpirvKind *kind) {
  Suggestions *suggestions = line->suggestions;
  if (kind->category == SPIRV_EXTENDED_NAME)
    suggest_extended(line);
  if (kind->category == SPIRV_OPCODE_NAME)
    EACH (instruction, SPIRV_SETS[SPIRV_CORE].instructions, SPIRV_SETS[SPIRV_CORE].count)
      if (instruction->class == SPIRV_CLASS_PURE)
        vec_push(
            &suggestions->found,
            (Suggestion){SUGGEST_OPERATION, instruction->name.data + strlen("Op"), NULL, NULL});
  EACH (enumerant, kind->enumerants, kind->enumerant_count)
    vec_push(&suggestions->found,
             (Suggestion){SUGGEST_KEYWORD, enumerant->name.data, kind->name, NULL});
}

// Adds to the pattern what `word` brings with it. False if that is not known.
static bool follow(SpirvPattern *pattern, const SpirvKind *kind, Str word) {
  uint32_t value;
  Span unknown;
  if (kind->category == SPIRV_ENUM || kind->category == SPIRV_MASK)
    return spirv_take_enumerants(pattern, kind, word, &value, &unknown);
  if (kind->category != SPIRV_EXTENDED_NAME && kind->category != SPIRV_OPCODE_NAME)
    return true;
  const SpirvInstruction *nested = kind->category == SPIRV_EXTENDED_NAME
                                       ? spirv_extended_instruction(word)
                                       : spirv_instruction_without_prefix(word);
  if (nested)
    spirv_expect_nested(pattern, nested);
  return nested;
}

// The operand at the cursor, or NULL.
static const SpirvOperand *expected_operand(Line *line, const SpirvInstruction *instruction) {
  SpirvPattern pattern = {0};
  spirv_expect(&pattern, instruction->operands);
  for (const SpirvOperand *operand; (operand = spirv_take_operand(&pattern));) {
    if (line->token.kind == SPIRV_TOKEN_END)
      return operand;
    if (line->token.kind == SPIRV_TOKEN_UNCLOSED_STRING)
      return NULL;
    Str word = advance(line);
    if (str_ends_with(word, "|"))
      return operand->kind->category == SPIRV_MASK ? operand : NULL;
    line->id_count += operand->kind->category == SPIRV_ID;
    if (!follow(&pattern, operand->kind, word))
      return NULL;
  }
  return NULL;
}

static bool ends_in_comment(Str before) {
  uint32_t end = 0;
  for (SpirvToken token; (token = spirv_token_at(before, end)).kind != SPIRV_TOKEN_END;)
    end = token.span.end;
  return memchr(before.data + end, ';', before.size - end);
}

void spirv_suggest(Analysis *analysis, Suggestions *suggestions) {
  (void)analysis;
  if (ends_in_comment(suggestions->before))
    return;
  Line line = {.suggestions = suggestions, .token = spirv_token_at(suggestions->before, 0)};
  bool has_result = line.token.kind == SPIRV_TOKEN_ID;
  if (has_result) {
    advance(&line);
    if (!str_is(advance(&line), "="))
      return;
  }
  if (line.token.kind == SPIRV_TOKEN_END) {
    suggest_opcodes(suggestions, has_result);
    return;
  }
  const SpirvInstruction *instruction = spirv_instruction(SPIRV_CORE, advance(&line));
  const SpirvOperand *operand = instruction ? expected_operand(&line, instruction) : NULL;
  if (!operand)
    return;
  if (operand->kind->category == SPIRV_RESULT_TYPE)
    suggestions->only = NAME_ALIAS;
  else if (operand->kind->category == SPIRV_ID)
    suggestions->only = spirv_id_use(instruction, operand, line.id_count).kind;
  else
    suggest_operand(&line, operand->kind);
}
