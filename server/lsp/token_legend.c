#include "lsp/token_legend.h"

static const struct {
  const char *name;
  SemanticKind substitute; // for a client that lacks the type
  bool is_recent;          // not in LSP 3.16
} TYPES[SEMANTIC_KIND_COUNT] = {
    [SEMANTIC_VALUE] = {"variable", SEMANTIC_VALUE, false},
    [SEMANTIC_ARGUMENT] = {"parameter", SEMANTIC_VALUE, false},
    [SEMANTIC_BLOCK] = {"label", SEMANTIC_MODULE, true},
    [SEMANTIC_FUNCTION] = {"function", SEMANTIC_FUNCTION, false},
    [SEMANTIC_MODULE] = {"namespace", SEMANTIC_MODULE, false},
    [SEMANTIC_ALIAS] = {"type", SEMANTIC_ALIAS, false},
    [SEMANTIC_OPERATION] = {"keyword", SEMANTIC_OPERATION, false},
    [SEMANTIC_NUMBER] = {"number", SEMANTIC_NUMBER, false},
    [SEMANTIC_STRING] = {"string", SEMANTIC_STRING, false},
    [SEMANTIC_REGEXP] = {"regexp", SEMANTIC_STRING, false},
    [SEMANTIC_MACRO] = {"macro", SEMANTIC_OPERATION, false},
    [SEMANTIC_KEYWORD] = {"modifier", SEMANTIC_OPERATION, false},
    [SEMANTIC_COMMENT] = {"comment", SEMANTIC_COMMENT, false},
    [SEMANTIC_CONSTANT] = {"enumMember", SEMANTIC_NUMBER, false},
    [SEMANTIC_PROPERTY] = {"property", SEMANTIC_PROPERTY, false},
    [SEMANTIC_ATTRIBUTE] = {"decorator", SEMANTIC_MACRO, true},
    [SEMANTIC_OPERATOR] = {"operator", SEMANTIC_OPERATOR, false},
};

static const struct {
  const char *name;
  uint8_t flag;
} MODIFIERS[] = {{"definition", SEMANTIC_DEFINITION}, {"static", SEMANTIC_GLOBAL}};

static bool knows(const cJSON *capability, const char *list, const char *name, bool by_default) {
  return json_at(capability, list) ? json_lists_at(capability, list, name) : by_default;
}

TokenLegend token_legend_for(const cJSON *capability) {
  TokenLegend legend = {0};
  int count = 0;
  for (int kind = 0; kind < SEMANTIC_KIND_COUNT; kind++) {
    legend.listed[kind] = knows(capability, "tokenTypes", TYPES[kind].name, !TYPES[kind].is_recent);
    legend.types[kind] = legend.listed[kind] ? count++ : NO_TOKEN_TYPE;
  }
  for (int kind = 0; kind < SEMANTIC_KIND_COUNT; kind++)
    if (!legend.listed[kind] && legend.listed[TYPES[kind].substitute])
      legend.types[kind] = legend.types[TYPES[kind].substitute];
  EACH (modifier, MODIFIERS, COUNT_OF(MODIFIERS))
    if (knows(capability, "tokenModifiers", modifier->name, true))
      legend.modifiers |= modifier->flag;
  return legend;
}

static void write_name(const char *name, Buffer *out) {
  if (out->data[out->size - 1] != '[')
    buffer_add_char(out, ',');
  json_write_string(out, str_of(name));
}

void token_legend_write(const TokenLegend *legend, Buffer *out) {
  buffer_add_string(out, "{\"tokenTypes\":[");
  for (int kind = 0; kind < SEMANTIC_KIND_COUNT; kind++)
    if (legend->listed[kind])
      write_name(TYPES[kind].name, out);
  buffer_add_string(out, "],\"tokenModifiers\":[");
  EACH (modifier, MODIFIERS, COUNT_OF(MODIFIERS))
    if (legend->modifiers & modifier->flag)
      write_name(modifier->name, out);
  buffer_add_string(out, "]}");
}

uint32_t token_legend_modifiers(const TokenLegend *legend, uint8_t modifiers) {
  uint32_t bits = 0;
  uint32_t next = 1;
  EACH (modifier, MODIFIERS, COUNT_OF(MODIFIERS)) {
    if (!(legend->modifiers & modifier->flag))
      continue;
    if (modifiers & modifier->flag)
      bits |= next;
    next <<= 1;
  }
  return bits;
}
