#include "languages/llvm/hover/scan.h"

#include "analysis/aliases.h"
#include "analysis/lookup.h"
#include "base/limits.h"
#include "ir/place.h"

// A constant can be hundreds of megabytes long.
enum { MOST_SCANNED_BYTES = 1024 * 1024 };

void scan_seek(Scan *scan, uint32_t offset) {
  scan->lexer = (Lexer){scan->text.data, offset, (uint32_t)scan->text.size};
  scan_next(scan);
}

static Span clear_for(Scan *scan, const Op *op, Span span) {
  scan->op = op;
  buffer_truncate(&scan->text, 0);
  buffer_extend(&scan->text, 0);
  if (span_size(span) > MOST_SCANNED_BYTES)
    span.end = span.start + MOST_SCANNED_BYTES;
  return span;
}

void scan_open(Scan *scan, const Op *op) {
  Span span = clear_for(scan, op, op ? op->span : (Span){0});
  if (op && op->region_count && op->regions->span.start > span.start &&
      op->regions->span.start < span.end)
    span.end = op->regions->span.start;
  if (op)
    op_text(op, span, &scan->text);
  scan_seek(scan, 0);
}

void scan_open_text(Scan *scan, const Op *op, const Text *text, Span span) {
  text_copy(text, clear_for(scan, op, span), &scan->text);
  scan_seek(scan, 0);
}

void scan_free(Scan *scan) {
  buffer_free(&scan->text);
  term_pool_free(&scan->terms);
}

bool scan_accept(Scan *scan, unsigned kind) {
  if (scan->token.kind != kind)
    return false;
  scan_next(scan);
  return true;
}

bool scan_accept_word(Scan *scan, const char *word) {
  return str_is(scan_word(scan), word) && scan_accept(scan, scan->token.kind);
}

bool scan_past(Scan *scan, const char *spelling) {
  while (scan->token.kind != LEX_END && !str_is(scan_word(scan), spelling))
    scan_next(scan);
  return scan_accept_word(scan, spelling);
}

void scan_skip_item(Scan *scan) {
  for (uint32_t depth = 0; scan->token.kind != LEX_END; scan_next(scan)) {
    unsigned kind = scan->token.kind;
    bool closes = kind == ')' || kind == ']' || kind == '}' || kind == '>';
    if (!depth && (closes || kind == ','))
      return;
    depth += kind == '(' || kind == '[' || kind == '{' || kind == '<';
    depth -= closes;
  }
}

const char *scan_string(const Scan *scan, Arena *arena) {
  if (scan->token.kind != LEX_STRING || span_size(scan->token.span) <= 2)
    return NULL;
  Buffer plain = {0};
  llvm_unquote(scan_word(scan), &plain);
  const char *string = arena_string(arena, buffer_str(&plain));
  buffer_free(&plain);
  return string;
}

const Def *scan_definition(const Scan *scan) {
  unsigned kind = scan->token.kind;
  if (kind != LEX_METADATA && kind != LEX_GROUP && kind != LEX_LOCAL)
    return NULL;
  unsigned space = kind == LEX_METADATA ? SPACE_METADATA
                   : kind == LEX_GROUP  ? SPACE_GROUP
                                        : SPACE_TYPE;
  const Binding *binding =
      lookup_name(op_region(scan->op), NAME_ALIAS, llvm_name(space, str_from(scan_word(scan), 1)));
  return binding ? binding->defs : NULL;
}

static const Term *read_type(Scan *scan, Analysis *analysis, unsigned depth);

static bool read_number(Scan *scan, int64_t *number) {
  Str text = scan_word(scan);
  *number = (int64_t)llvm_number(text);
  return text.size && *text.data >= '0' && *text.data <= '9' && scan_accept(scan, LEX_INTEGER);
}

// After the `{`.
static const Term *read_struct(Scan *scan, Analysis *analysis, unsigned depth, unsigned flags) {
  VEC(const Term *) members = {0};
  bool complete = true;
  if (scan->token.kind != '}') {
    do {
      vec_push(&members, read_type(scan, analysis, depth + 1));
      complete = vec_last(&members) != NULL;
    } while (complete && scan_accept(scan, ','));
  }
  const Term *type = complete && scan_accept(scan, '}')
                         ? llvm_struct(&scan->terms, STR(""), flags, members.items, members.count)
                         : NULL;
  vec_free(&members);
  return type;
}

// `4 x i32`
static const Term *read_sequence(Scan *scan, Analysis *analysis, unsigned depth, unsigned kind) {
  if (kind == LT_VECTOR && scan_accept_word(scan, "vscale") && scan_accept_word(scan, "x"))
    kind = LT_SCALABLE_VECTOR;
  int64_t length;
  if (!read_number(scan, &length) || !scan_accept_word(scan, "x"))
    return NULL;
  const Term *element = read_type(scan, analysis, depth + 1);
  return element ? llvm_type(&scan->terms, kind, length, element) : NULL;
}

static const Term *read_address_space(Scan *scan) {
  int64_t space = 0;
  if (scan_accept_word(scan, "addrspace") &&
      !(scan_accept(scan, '(') && read_number(scan, &space) && scan_accept(scan, ')')))
    return NULL;
  return llvm_type(&scan->terms, LT_POINTER, space, NULL);
}

static const Term *read_base_type(Scan *scan, Analysis *analysis, unsigned depth) {
  enum { WIDEST_INTEGER = 1 << 23 };
  Token token = scan->token;
  Str word = scan_word(scan);
  const Def *named = token.kind == LEX_LOCAL ? scan_definition(scan) : NULL;
  scan_next(scan);
  if (named)
    return analysis_resolve(analysis, named->op, named->type);
  if (token.kind == LEX_INTEGER_TYPE) {
    uint64_t width = llvm_number(str_from(word, 1));
    return width && width <= WIDEST_INTEGER
               ? llvm_type(&scan->terms, LT_INTEGER, (int64_t)width, NULL)
               : NULL;
  }
  if (token.word_class == WORD_TYPE)
    return token.value == LT_POINTER ? read_address_space(scan)
                                     : llvm_type(&scan->terms, token.value, 0, NULL);
  if (token.kind == '{')
    return read_struct(scan, analysis, depth, 0);
  if (token.kind != '[' && token.kind != '<')
    return NULL;
  const Term *type =
      token.kind == '<' && scan_accept(scan, '{')
          ? read_struct(scan, analysis, depth, STRUCT_PACKED)
          : read_sequence(scan, analysis, depth, token.kind == '[' ? LT_ARRAY : LT_VECTOR);
  return scan_accept(scan, token.kind == '[' ? ']' : '>') ? type : NULL;
}

static const Term *read_type(Scan *scan, Analysis *analysis, unsigned depth) {
  const Term *type = depth < LIMIT_TERM_DEPTH ? read_base_type(scan, analysis, depth) : NULL;
  // The typed pointers of old IR.
  while (type && (scan->token.kind == '*' || str_is(scan_word(scan), "addrspace"))) {
    const Term *pointer = read_address_space(scan);
    if (!scan_accept(scan, '*'))
      break;
    type = pointer;
  }
  return type;
}

const Term *scan_type(Scan *scan, Analysis *analysis) {
  return read_type(scan, analysis, 0);
}

bool scan_field(Scan *scan, const char *key) {
  // Most fields that are asked for are absent, and a search for the text is quicker than the lexer.
  if (!strstr(scan->text.data, key))
    return false;
  scan_seek(scan, 0);
  if (!scan_past(scan, "("))
    return false;
  do {
    if (scan_accept_word(scan, key))
      return true;
    scan_skip_item(scan);
  } while (scan_accept(scan, ','));
  return false;
}

bool scan_follow_field(Scan *scan, const char *key) {
  const Def *node = scan_field(scan, key) ? scan_definition(scan) : NULL;
  if (node)
    scan_open(scan, node->op);
  return node != NULL;
}

const char *scan_string_field(Scan *scan, const char *key, Arena *arena) {
  return scan_field(scan, key) ? scan_string(scan, arena) : NULL;
}
