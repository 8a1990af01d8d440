// What a hover says about keywords, types and numbers.

#include "analysis/analysis.h"
#include "ir/place.h"
#include "languages/common/float_bits.h"
#include "languages/llvm/glossary/glossary.h"
#include "languages/llvm/hooks.h"
#include "languages/llvm/hover/rows.h"
#include "languages/llvm/intrinsics.h"

#include <float.h>
#include <math.h>

#define MANUAL "https://llvm.org/docs/"

static const char *link_to(const char *section, Arena *arena) {
  return arena_format(arena, strstr(section, ".html") ? MANUAL "%s" : MANUAL "LangRef.html#%s",
                      section);
}

// The anchor that the manual makes from a heading such as "'llvm.va_end' Intrinsic".
static const char *heading_anchor(const char *heading, Arena *arena) {
  char *anchor = arena_string(arena, str_of(heading));
  for (char *at = anchor; *at; at++) {
    if (*at == '.' || *at == '_')
      *at = '-';
    else if (*at >= 'A' && *at <= 'Z')
      *at += 'a' - 'A';
  }
  return anchor;
}

// `heading` is for an entry that names no section.
static bool explain(const GlossaryEntry *entry, const char *heading, Details *details) {
  if (!entry)
    return false;
  details->meaning = entry->meaning;
  details->reference = link_to(
      entry->section ? entry->section : heading_anchor(heading, details->arena), details->arena);
  return true;
}

static bool explain_instruction(Str opcode, Details *details) {
  return explain(glossary_find(LLVM_INSTRUCTION_GLOSSARY, opcode),
                 arena_format(details->arena, "%.*s-instruction", STR_ARG(opcode)), details);
}

static bool explain_from(const GlossaryEntry *table, Str word, Details *details) {
  return explain(glossary_find(table, word), "", details);
}

static bool explain_operand(Str opcode, Str word, Details *details) {
  const char *key = arena_format(details->arena, "%.*s:%.*s", STR_ARG(opcode), STR_ARG(word));
  const GlossaryEntry *entry = glossary_find(LLVM_OPERAND_GLOSSARY, str_of(key));
  if (entry && explain_instruction(opcode, details))
    details->meaning = entry->meaning;
  return entry != NULL;
}

void llvm_explain_operation(Str name, Details *details) {
  if (!explain_instruction(name, details) && !explain_from(LLVM_METADATA_GLOSSARY, name, details))
    explain_from(LLVM_KEYWORD_GLOSSARY, name, details);
}

// `stem` is a name without `llvm.`.
static bool explain_stem(Str stem, Details *details) {
  return explain(glossary_find(LLVM_INTRINSIC_GLOSSARY, stem),
                 arena_format(details->arena, "llvm-%.*s-intrinsic", STR_ARG(stem)), details);
}

static void explain_variant(Str stem, Details *details) {
  for (const GlossaryEntry *variant = LLVM_VARIANT_GLOSSARY; variant->words; variant++) {
    if (!str_starts_with(stem, variant->words))
      continue;
    Str plain = str_from(stem, strlen(variant->words));
    if (explain_stem(plain, details) || explain_instruction(plain, details)) {
      details->meaning = arena_format(details->arena, "%s %s", details->meaning, variant->meaning);
      details->reference = link_to(variant->section, details->arena);
    }
  }
}

void llvm_intrinsic_meaning(const char *name, Details *details) {
  Str stem = str_from(str_of(name), strlen("llvm."));
  if (!explain_stem(stem, details))
    explain_variant(stem, details);
}

bool llvm_explain_intrinsic(Str name, Details *details) {
  if (!llvm_is_intrinsic(name))
    return false;
  bool quoted = name.data[1] == '"';
  const Intrinsic *intrinsic =
      intrinsic_named((Str){name.data + 1 + quoted, name.size - 1 - 2 * (size_t)quoted});
  if (!intrinsic)
    return false;
  llvm_intrinsic_meaning(intrinsic_name(intrinsic), details);
  if (intrinsic_signature(intrinsic)->overload_count || !details->meaning) {
    Buffer code = {0};
    intrinsic_print(intrinsic, &code);
    add_row(details, "Intrinsic", &code);
  }
  return true;
}

void llvm_describe_group(const Op *group, Details *details) {
  enum { MOST_ATTRIBUTES = 64 };
  Scan scan = {0};
  scan_open(&scan, group);
  scan_past(&scan, "{");
  Buffer meanings = {0};
  for (int i = 0; i < MOST_ATTRIBUTES && scan.token.kind != '}' && scan.token.kind != LEX_END;
       i++) {
    Str word = scan_word(&scan);
    const char *key = scan_string(&scan, details->arena);
    const GlossaryEntry *entry = key ? NULL : glossary_find(LLVM_ATTRIBUTE_GLOSSARY, word);
    // Only words of the glossary become Markdown.
    if (entry)
      buffer_format(&meanings, "- `%.*s`: %s\n", STR_ARG(word), entry->meaning);
    scan_next(&scan);
    if (scan_accept(&scan, '(')) {
      scan_past(&scan, ")");
    } else if (scan_accept(&scan, '=')) {
      const char *value = scan_string(&scan, details->arena);
      if (key && value)
        vec_push(&details->rows, (DetailRow){key, value});
      scan_next(&scan);
    }
  }
  details->meaning =
      meanings.size ? arena_string(details->arena, str_trim(buffer_str(&meanings))) : NULL;
  buffer_free(&meanings);
  scan_free(&scan);
}

// `digits` follow the `0x`. A `float` is written with the bits of a double.
static bool print_float(Str digits, bool is_float, Buffer *out) {
  char letter = digits.size ? *digits.data : '\0';
  Str rest = str_from(digits, digits.size > 0);
  if ((letter == 'H' || letter == 'R') && rest.size == 4) {
    float_print_bits(letter == 'H' ? FLOAT_HALF : FLOAT_BRAIN, hexadecimal_bits(rest), out);
  } else if (letter == 'K' && rest.size == 20) {
    float_print_wide((unsigned)hexadecimal_bits((Str){rest.data, 4}),
                     hexadecimal_bits(str_from(rest, 4)), out);
  } else if (letter == 'L' && rest.size == 32) {
    // The low half comes first.
    uint64_t high = hexadecimal_bits(str_from(rest, 16));
    uint64_t low = hexadecimal_bits(rest);
    uint64_t leading_bit = (uint64_t)((high >> 48 & 0x7fff) != 0) << 63;
    uint64_t sticky = (low << 15) != 0;
    float_print_wide((unsigned)(high >> 48), leading_bit | high << 16 >> 1 | low >> 49 | sticky,
                     out);
  } else if (letter == 'M' && rest.size == 32) {
    float_print_bits(FLOAT_DOUBLE, hexadecimal_bits(rest), out);
    buffer_add_string(out, " + ");
    float_print_bits(FLOAT_DOUBLE, hexadecimal_bits(str_from(rest, 16)), out);
  } else if (letter && !strchr("HRKLM", letter) && digits.size <= 16) {
    uint64_t bits = hexadecimal_bits(digits);
    double wide;
    memcpy(&wide, &bits, sizeof wide);
    float narrow = is_float && fabs(wide) <= FLT_MAX ? (float)wide : NAN;
    uint32_t narrow_bits;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    float_print_bits(narrow == wide ? FLOAT_SINGLE : FLOAT_DOUBLE,
                     narrow == wide ? narrow_bits : bits, out);
  }
  return out->size;
}

// What stands before a token.
typedef struct {
  Str opcode;    // the last, which may be that of a constant expression
  Str attribute; // whose parentheses are open
  Token previous;
  unsigned last_type;
  Indices brackets; // the offsets of those that are open
} Lead;

static void note_token(const Scan *scan, Lead *lead) {
  Token token = scan->token;
  bool follows = lead->previous.kind == '<' || lead->previous.kind == '!';
  if (token.word_class == WORD_OPCODE && !lead->attribute.size &&
      !str_is(lead->opcode, "atomicrmw"))
    lead->opcode = scan_word(scan);
  else if (token.word_class == WORD_TYPE)
    lead->last_type = token.value;
  else if (token.kind == '(' && lead->previous.word_class == WORD_ATTRIBUTE)
    lead->attribute = str_slice(buffer_str(&scan->text), lead->previous.span);
  else if (token.kind == ')')
    lead->attribute = STR("");
  else if (token.kind == '[' || token.kind == '<' || token.kind == '{')
    vec_push(&lead->brackets,
             token.kind == '{' && follows ? lead->previous.span.start : token.span.start);
  else if ((token.kind == ']' || token.kind == '>' || token.kind == '}') && lead->brackets.count)
    lead->brackets.count--;
  lead->previous = token;
}

// Returns the span of the type that starts at `start`, if it has a layout.
static Span describe_type(Analysis *analysis, Scan *scan, uint32_t start, Details *details) {
  scan_seek(scan, start);
  const Term *type = scan_type(scan, analysis);
  if (!llvm_describe_layout(scan->op, type, true, details))
    return (Span){0};
  // A comment may come before the next token.
  uint32_t next = scan->token.span.start;
  Span span = {start, start};
  for (scan_seek(scan, start); scan->token.span.start < next; scan_next(scan))
    span.end = scan->token.span.end;
  return span;
}

static bool describe_keyword(Analysis *analysis, Scan *scan, const Lead *lead, Details *details) {
  Str word = scan_word(scan);
  if (lead->attribute.size)
    return explain_from(LLVM_ATTRIBUTE_GLOSSARY, lead->attribute, details);
  Buffer own = {0};
  op_text(scan->op, scan->op->name, &own);
  bool known = explain_operand(lead->opcode, word, details) ||
               (scan->op->code != LL_CALL && explain_operand(buffer_str(&own), word, details)) ||
               explain_instruction(word, details) ||
               explain_from(LLVM_KEYWORD_GLOSSARY, word, details) ||
               explain_from(LLVM_ATTRIBUTE_GLOSSARY, word, details);
  buffer_free(&own);
  if (scan_accept_word(scan, "getelementptr"))
    llvm_describe_offset(analysis, scan, details);
  return known;
}

static bool describe_attachment(Analysis *analysis, Scan *scan, Details *details) {
  Str kind = scan_word(scan);
  scan_next(scan);
  const Def *node = scan->token.kind == LEX_METADATA ? scan_definition(scan) : NULL;
  if (node && str_is(kind, "!tbaa"))
    llvm_describe_tbaa(node->op, details);
  if (node && str_is(kind, "!prof"))
    llvm_describe_weights(analysis, node->op, scan->op, details);
  return explain_from(LLVM_METADATA_GLOSSARY, kind, details);
}

static bool describe_float(Str text, const Lead *lead, Details *details) {
  Buffer code = {0};
  if (!str_starts_with(text, "0x") ||
      !print_float(str_from(text, 2), lead->last_type == LT_FLOAT, &code))
    return false;
  add_row(details, text.data[2] == 'K' || text.data[2] == 'L' ? "Value, rounded" : "Value", &code);
  return true;
}

// Returns a span of the scan's text.
static Span describe_token(Analysis *analysis, Scan *scan, Lead *lead, Details *details) {
  Token token = scan->token;
  Str word = scan_word(scan);
  if (token.kind == LEX_INTEGER_TYPE || token.word_class == WORD_TYPE) {
    explain_from(LLVM_KEYWORD_GLOSSARY, word, details);
    Span type = describe_type(analysis, scan, token.span.start, details);
    return span_size(type) || !details->meaning ? type : token.span;
  }
  bool known = false;
  if (token.kind == LEX_WORD)
    known = describe_keyword(analysis, scan, lead, details);
  else if (token.kind == LEX_STRING && scan->op->code != LL_METADATA)
    known = explain_from(LLVM_ATTRIBUTE_GLOSSARY, word, details);
  else if (token.kind == LEX_METADATA_NAME)
    known = describe_attachment(analysis, scan, details);
  else if (token.kind == LEX_GLOBAL)
    known = llvm_explain_intrinsic(word, details);
  else if (token.kind == LEX_FLOAT)
    known = describe_float(word, lead, details);
  if (known)
    return token.span;
  // The brackets, the length and the commas of an aggregate stand for all of it.
  if (token.kind == '[' || token.kind == '<' || token.kind == '{')
    note_token(scan, lead);
  return lead->brackets.count ? describe_type(analysis, scan, vec_last(&lead->brackets), details)
                              : (Span){0};
}

Span llvm_describe_word(Analysis *analysis, const Op *op, uint32_t offset, Details *details) {
  enum { BYTES_AFTER = 16 * 1024 };
  Span place = op_place(op, op->span);
  if (offset < place.start || offset >= place.end)
    return (Span){0};
  place.end = place.end - offset > BYTES_AFTER ? offset + BYTES_AFTER : place.end;
  offset -= place.start;
  Scan scan = {0};
  scan_open_text(&scan, op, analysis_text(analysis), place);
  Lead lead = {.opcode = STR("")};
  for (; scan.token.kind != LEX_END && scan.token.span.end <= offset; scan_next(&scan))
    note_token(&scan, &lead);
  bool on_token = scan.token.kind != LEX_END && scan.token.span.start <= offset;
  Span span = on_token ? describe_token(analysis, &scan, &lead, details) : (Span){0};
  vec_free(&lead.brackets);
  scan_free(&scan);
  return (Span){place.start + span.start, place.start + span.end};
}
