// Reads an operation whose syntax is not known, or is broken, from the names in it.

#include "base/limits.h"
#include "languages/mlir/parse/context.h"
#include "languages/mlir/parse/conventions.h"

enum { LONGEST_LOOKAHEAD = 256, MOST_SHARING_REGIONS = 8 };

// What a value in the header of a region would be.
typedef enum { SURELY_USED, MAYBE_DECLARED, TYPED, SURELY_DECLARED } Reading;

typedef struct {
  Parser *parser;
  bool strict; // types and brackets must be right
  char closers[LIMIT_TERM_DEPTH];
  uint32_t depth;
  uint32_t parameter_depth; // of the `<…>` of a dialect's type or attribute
  unsigned previous;        // the kind of the last token
  bool in_prefix;           // only keywords have followed the name
  ParsedMention leading_symbol;
  uint32_t header;       // the first operand behind the last region
  VEC(uint8_t) readings; // beside the operands
  // For the conventions, in the header of a described operation up to its first region.
  bool reads_types;
  uint32_t listed_values;  // how many, with only commas between, come right before the next token
  bool has_bare_value;     // the last one follows a bracket, a comma or `in`
  unsigned type_lists;     // how many stand outside of brackets, whether understood or not
  WrittenTypes written;    // the first of those
  uint32_t typed_operands; // how many come before it
} Heuristics;

static bool is_dotted(const Lexer *lexer) {
  Str text = lexer_text(lexer, lexer->token.span);
  return lexer->token.kind == TOKEN_WORD && memchr(text.data, '.', text.size);
}

static bool names_operation(const Lexer *lexer) {
  return is_dotted(lexer) || (lexer->token.kind == TOKEN_STRING && lexer_peek(lexer).kind == '(');
}

// `%a, %b:2 = dialect.name`; if `sloppy`, also with the punctuation wrong.
static bool starts_results(Lexer ahead, bool sloppy) {
  for (int i = 0; i < LONGEST_LOOKAHEAD; i++) {
    unsigned kind = ahead.token.kind;
    if (kind != TOKEN_VALUE && kind != ',' && kind != ':' && kind != TOKEN_INTEGER && kind != '=')
      return sloppy && !ahead.token.starts_line && names_operation(&ahead);
    lexer_next(&ahead);
    if (kind == '=')
      return names_operation(&ahead) ||
             (sloppy && (ahead.token.kind == TOKEN_WORD || ahead.token.kind == TOKEN_END ||
                         ahead.token.starts_line));
  }
  return false;
}

static bool starts_label(Lexer ahead) {
  lexer_next(&ahead);
  if (ahead.token.kind != '(')
    return ahead.token.kind == ':';
  lexer_next(&ahead);
  return ahead.token.kind == TOKEN_VALUE && lexer_char(&ahead, ahead.token.span.end) == ':';
}

// In the middle of a line, a value that ends it is an operand, whatever the next line starts with.
static bool starts_results_in_line(Lexer ahead) {
  if (!starts_results(ahead, false))
    return false;
  do
    lexer_next(&ahead);
  while (ahead.token.kind != '=' && !ahead.token.starts_line);
  return ahead.token.kind == '=';
}

bool at_damaged_results(const Parser *p) {
  return at(p, TOKEN_VALUE) &&
         (starts_results(p->lexer, true) || lexer_peek(&p->lexer).kind == '=');
}

bool at_outdented_label(const Parser *p) {
  return at(p, TOKEN_BLOCK) && p->lexer.token.starts_line &&
         lexer_indent(&p->lexer) < p->op->indent;
}

bool at_statement(Parser *p) {
  switch (p->lexer.token.kind) {
  case TOKEN_VALUE:
    return starts_results(p->lexer, false);
  case TOKEN_BLOCK:
    return starts_label(p->lexer);
  case TOKEN_HASH:
  case TOKEN_BANG:
    return lexer_peek(&p->lexer).kind == '=';
  case '{':
    return !at_dictionary(p);
  default:
    return names_operation(&p->lexer) || (at(p, TOKEN_WORD) && context_operation(p, token_text(p)));
  }
}

// In a region of an unknown operation, any word may name an operation of its default dialect.
static bool at_unknown_bare_name(Parser *p) {
  if (!at(p, TOKEN_WORD) || build_context(p->builder) != CONTEXT_UNKNOWN || at_word(p, "else") ||
      at_word(p, "attributes") || at_type(p))
    return false;
  unsigned next = lexer_peek(&p->lexer).kind;
  return next != '(' && next != '=' && next != '[' && next != '<' && next != TOKEN_REGION;
}

static bool leaves_line_open(unsigned kind) {
  return kind == TOKEN_ARROW || (kind < TOKEN_END && strchr(",=:([<{", (int)kind));
}

// `dialect.name %a` is no part of a list, even if a bracket is still open.
static bool at_operation_with_operand(Parser *p) {
  if (!at_word(p, "return") && !is_dotted(&p->lexer))
    return false;
  Token next = lexer_peek(&p->lexer);
  return (next.kind == TOKEN_VALUE || next.kind == TOKEN_BLOCK || next.kind == TOKEN_SYMBOL) &&
         !next.starts_line;
}

// The grammar ends a statement where that is sure. This guesses the rest, mostly from the layout.
static bool at_next_operation(const Heuristics *scan) {
  Parser *p = scan->parser;
  if (!p->lexer.token.starts_line)
    return at(p, TOKEN_VALUE) && !scan->depth && scan->previous != ',' &&
           starts_results_in_line(p->lexer);
  if (lexer_indent(&p->lexer) > p->op->indent)
    return at(p, TOKEN_VALUE) && scan->previous != ',' && starts_results(p->lexer, false);
  bool may_end = p->op->broken || (!scan->depth && !leaves_line_open(scan->previous));
  if (at(p, TOKEN_VALUE))
    return starts_results(p->lexer, may_end || scan->previous != ',');
  if (!may_end)
    return at_operation_with_operand(p);
  return at_statement(p) || at_outdented_label(p) || at_unknown_bare_name(p);
}

static char innermost_closer(const Heuristics *scan) {
  return scan->depth ? scan->closers[(scan->depth - 1) % LIMIT_TERM_DEPTH] : '\0';
}

static Reading classify(const Heuristics *scan, bool is_first) {
  const Parser *p = scan->parser;
  if (at(p, ':'))
    return token_span(p).start == p->lexer.previous.end && scan->previous != ':' && scan->depth
               ? SURELY_DECLARED
               : TYPED;
  bool is_condition = is_first && !scan->depth && at(p, TOKEN_REGION) && !p->op->info;
  // `%a = %x`, `key: %x`, `type{%x}` and `%x as %a`
  bool is_given = scan->previous == '=' || scan->previous == ':' || innermost_closer(scan) == '}' ||
                  at_word(p, "as");
  return is_given || is_condition ? SURELY_USED : MAYBE_DECLARED;
}

static void read_value(Heuristics *scan) {
  Parser *p = scan->parser;
  bool is_first = p->lexer.previous.end == p->op->name.end;
  uint32_t name_end = token_span(p).end;
  scan->has_bare_value = scan->previous == '(' || scan->previous == ',' ||
                         str_is(lexer_text(&p->lexer, p->lexer.previous), "in");
  op_operand(p, ALL_GROUPS);
  bool is_numbered = p->lexer.previous.end != name_end;
  vec_last(&p->op->operands).is_assigned = at(p, '=') && lexer_peek(&p->lexer).kind != '>';
  scratch_push(p, &scan->readings, is_numbered ? SURELY_USED : classify(scan, is_first));
}

// A value that is sure to be an argument is no operand. One that may be is both.
static void declare_header(Heuristics *scan, Reading least, bool trusts_colon) {
  Parser *p = scan->parser;
  OpDraft *draft = p->op;
  Map seen = {0};
  uint32_t kept = scan->header;
  for (uint32_t i = scan->header; i < scan->readings.count; i++) {
    DraftOperand operand = draft->operands.items[i];
    Reading reading = scan->readings.items[i];
    bool is_sure = reading == SURELY_DECLARED && trusts_colon;
    bool is_new = reading >= least && !map_insert(&seen, operand.name)->number++;
    if (is_new)
      scratch_push(p, &draft->arguments,
                   (DraftName){.name = operand.name,
                               .type = is_sure ? operand.type : NULL,
                               .span = operand.span,
                               .flags = is_sure ? DEF_TYPE_WRITTEN : DEF_TENTATIVE});
    if (map_find(&seen, operand.name))
      operand.flags = REF_OPTIONAL;
    if (operand.flags && reading == SURELY_DECLARED)
      operand.type = NULL;
    if (!is_sure || !is_new)
      draft->operands.items[kept++] = operand;
  }
  map_free(&seen);
  scan->header = scan->readings.count = draft->operands.count = kept;
}

// `%a : A` or `%a, %b : A, B`, in brackets. A word before an argument, as in `inout %a: A`, may
// change its type.
static bool try_paired_types(Heuristics *scan) {
  Parser *p = scan->parser;
  if (!scan->listed_values ||
      (vec_last(&scan->readings) == SURELY_DECLARED && scan->leading_symbol.name &&
       p->op->info->region_count && !scan->has_bare_value))
    return false;
  Checkpoint start = checkpoint(p);
  uint32_t base = p->terms.count;
  for (uint32_t i = 0; i < scan->listed_values && expect_token(p, i ? ',' : ':'); i++)
    push_term(p, parse_type(p));
  const Term *types = pop_node(p, TERM_LIST, base);
  // In `%a : A in B` and `%a : A{%n} in B`, the first type is not the value's.
  if (p->failed || (at(p, TOKEN_WORD) && !at_word(p, "loc")) ||
      (at(p, '{') && lexer_peek(&p->lexer).kind == TOKEN_VALUE)) {
    backtrack(p, &start);
    return false;
  }
  op_set_types(p, op_operands_since(p, op_operand_mark(p) - scan->listed_values), types);
  return true;
}

static bool try_type_list(Heuristics *scan) {
  Parser *p = scan->parser;
  Checkpoint start = checkpoint(p);
  take_token(p, ':');
  WrittenTypes written;
  if (!try_written_types(p, &written)) {
    backtrack(p, &start);
    return false;
  }
  if (!scan->type_lists++) {
    scan->written = written;
    scan->typed_operands = op_operand_mark(p);
  }
  return true;
}

// Returns whether it has read any.
static bool try_types(Heuristics *scan) {
  Parser *p = scan->parser;
  if (scan->parameter_depth)
    return false;
  if (scan->depth)
    return at(p, ':') && try_paired_types(scan);
  if ((at(p, ':') || at(p, TOKEN_ARROW)) && try_type_list(scan))
    return true;
  scan->type_lists += !at(p, '(') && at_type(p);
  return false;
}

// Other types beside the list leave in doubt what it is for, unless it is a whole signature.
static void finish_types(Heuristics *scan) {
  if (!scan->reads_types)
    return;
  scan->reads_types = false;
  bool is_signature = scan->written.inputs && scan->written.outputs;
  apply_conventions(scan->parser,
                    scan->type_lists == 1 || is_signature ? scan->written : (WrittenTypes){0},
                    scan->typed_operands);
}

static void read_region(Heuristics *scan) {
  OpDraft *draft = scan->parser->op;
  if (!scan->written.inputs) // `-> T {` may be what the region yields
    scan->written.outputs = NULL;
  finish_types(scan);
  declare_header(scan, MAYBE_DECLARED, scan->leading_symbol.name && !draft->regions.count);
  if (!draft->regions.count)
    draft->shared_arguments = draft->arguments.count;
  if (draft->regions.count == MOST_SHARING_REGIONS)
    draft->shared_arguments = 0;
  op_region_body(scan->parser, ALL_GROUPS);
}

static void read_symbol(Heuristics *scan) {
  Parser *p = scan->parser;
  Span span = token_span(p);
  parser_mention_loosely(p);
  skip_token(p);
  bool is_path = at(p, ':') && lexer_char(&p->lexer, token_span(p).end) == ':';
  if (scan->in_prefix && !is_path && !scan->depth)
    scan->leading_symbol = (ParsedMention){.name = vec_last(&p->mentions).name, .span = span};
}

static void read_alias_or_dialect_name(Heuristics *scan) {
  Parser *p = scan->parser;
  Str text = token_text(p);
  if (lexer_char(&p->lexer, token_span(p).end) == '<') {
    skip_token(p);
    scan->parameter_depth++;
  } else if (!memchr(text.data, '.', text.size) && !is_digit(text.data[1])) {
    parser_mention(p, NAME_ALIAS, token_name(p), token_span(p),
                   scan->parameter_depth || p->op->broken ? REF_OPTIONAL : 0);
  }
  skip_token(p);
}

// Nothing is read if it is not one after all.
static bool try_location(Parser *p) {
  Checkpoint start = checkpoint(p);
  p->op->location = parse_optional_location(p);
  if (!p->failed)
    return true;
  backtrack(p, &start);
  return false;
}

static bool at_builtin_term(const Parser *p) {
  return lexer_char(&p->lexer, token_span(p).end) == '<' &&
         (at_type(p) || at_word(p, "affine_map") || at_word(p, "affine_set"));
}

static void read_word(Heuristics *scan) {
  Parser *p = scan->parser;
  if (!scan->depth && at_word(p, "loc") && try_location(p))
    return;
  if (scan->strict && !scan->parameter_depth && at_builtin_term(p)) {
    parse_attribute(p);
  } else if (scan->depth == 1 && take_word(p, "sym_name")) {
    if (take_token(p, '=') && at(p, TOKEN_STRING) && !p->op->symbol.name)
      draft_symbol(p);
  } else if (scan->in_prefix && at_word(p, "private")) {
    op_visibility(p);
  } else {
    skip_token(p);
  }
}

static void read_punctuation(Heuristics *scan) {
  Parser *p = scan->parser;
  unsigned kind = p->lexer.token.kind;
  char closer = innermost_closer(scan);
  if (kind == '(' || kind == '[' || kind == '{') {
    scan->closers[scan->depth++ % LIMIT_TERM_DEPTH] = kind == '(' ? ')' : kind == '[' ? ']' : '}';
    scan->strict &= scan->depth < LIMIT_TERM_DEPTH;
  } else if (kind == ')' || kind == ']' || kind == '}') {
    if (scan->strict && closer && kind != (unsigned)closer)
      expect_token(p, closer);
    else if (scan->strict && !closer)
      fail_at(p, token_span(p), "this `%c` closes nothing", (char)kind);
    scan->depth -= scan->depth > 0;
  } else if (scan->parameter_depth) {
    scan->parameter_depth += (kind == '<') - (kind == '>');
  } else if (kind == TOKEN_OPEN_STRING && !p->op->broken) {
    fail_expected(p, "a string");
  }
  skip_token(p);
}

// The grammar cannot tell `{ scf.reduce }` from a dictionary with one unit attribute.
static bool at_lone_terminator(Parser *p) {
  Lexer ahead = p->lexer;
  lexer_next(&ahead);
  Token after = lexer_peek(&ahead);
  Str name = lexer_text(&ahead, ahead.token.span);
  if (ahead.token.kind != TOKEN_WORD || after.kind != '}' ||
      str_is(lexer_text(&ahead, p->lexer.previous), "attributes"))
    return false;
  const Registry *registry = build_environment(p->builder);
  const OpInfo *info = registry_op(registry, name);
  if (info)
    return info->traits & TRAIT_TERMINATOR;
  if (!is_dotted(&ahead))
    return (!p->op->info || p->op->info->default_dialect.size) && after.starts_line;
  return after.starts_line &&
         !registry_dialect(registry, (Str){name.data, str_find(name, STR("."))});
}

static bool at_probable_region(const Heuristics *scan) {
  Parser *p = scan->parser;
  if (at(p, '{'))
    return !scan->depth && at_lone_terminator(p);
  return at(p, TOKEN_REGION) && !(at_dictionary(p) && p->op->info && !p->op->info->region_count);
}

static void read_token(Heuristics *scan) {
  Parser *p = scan->parser;
  unsigned kind = p->lexer.token.kind;
  if (scan->reads_types && try_types(scan))
    kind = TOKEN_BANG; // stands for any type
  else if (kind == TOKEN_VALUE)
    read_value(scan);
  else if (kind == TOKEN_BLOCK && !scan->parameter_depth)
    op_successor(p);
  else if (kind == TOKEN_SYMBOL)
    read_symbol(scan);
  else if (kind == TOKEN_HASH || kind == TOKEN_BANG)
    read_alias_or_dialect_name(scan);
  else if (at_probable_region(scan))
    read_region(scan);
  else if (kind == TOKEN_WORD)
    read_word(scan);
  else
    read_punctuation(scan);
  scan->in_prefix &= kind != TOKEN_SYMBOL && kind != TOKEN_VALUE && kind != TOKEN_REGION &&
                     kind != ':' && kind != '=' && kind != '{' && !scan->type_lists;
  if (kind == TOKEN_VALUE)
    scan->listed_values = scan->previous == ',' ? scan->listed_values + 1 : 1;
  else if (kind != ',' || scan->previous != TOKEN_VALUE)
    scan->listed_values = 0;
  scan->previous = kind;
}

// A name that the signature has declared may come again, for a result that is tied to it.
static bool has_sure_use(const Heuristics *scan) {
  Map declared = {0};
  bool found = false;
  for (uint32_t i = 0; i < scan->readings.count && !found; i++) {
    Name name = scan->parser->op->operands.items[i].name;
    if (scan->readings.items[i] >= TYPED)
      map_insert(&declared, name);
    else
      found = !map_find(&declared, name);
  }
  map_free(&declared);
  return found;
}

static bool defines_leading_symbol(const Heuristics *scan) {
  Parser *p = scan->parser;
  const OpDraft *draft = p->op;
  if (!scan->leading_symbol.name || draft->symbol.name)
    return false;
  if (draft->info)
    return draft->info->traits & TRAIT_SYMBOL;
  Str name = lexer_text(&p->lexer, draft->name);
  return !draft->results.count && (draft->regions.count || !has_sure_use(scan)) &&
         !str_ends_with(name, "call") && context_may_hold_symbols(build_context(p->builder));
}

static void define_leading_symbol(const Heuristics *scan) {
  Parser *p = scan->parser;
  const ParsedMention *symbol = &scan->leading_symbol;
  p->op->symbol = (DraftName){.name = symbol->name, .span = symbol->span};
  if (!p->op->info)
    p->op->symbol.flags = DEF_REPEATABLE | (p->op->regions.count ? 0 : DEF_TENTATIVE);
  else if (op_info_has_doubtful_format(p->op->info))
    p->op->symbol.flags = DEF_REPEATABLE; // a directive may give it another name
  uint32_t kept = 0;
  VEC_EACH (mention, &p->mentions)
    if (mention->span.start != symbol->span.start)
      p->mentions.items[kept++] = *mention;
  p->mentions.count = kept;
}

// The names in the signature of a declaration, or in a header whose `{` is missing, are arguments
// of a region that is not there.
static void declare_signature(Heuristics *scan) {
  Parser *p = scan->parser;
  OpDraft *draft = p->op;
  bool has_body = draft->info && draft->info->region_count;
  declare_header(scan, draft->broken || has_body ? MAYBE_DECLARED : TYPED, false);
  uint32_t end = p->lexer.previous.end;
  if (draft->arguments.count)
    scratch_push(p, &draft->regions,
                 (DraftRegion){.inner = {end, end},
                               .argument_end = draft->arguments.count,
                               .group = ALL_GROUPS});
}

static bool assigns_names(const OpDraft *draft) {
  VEC_EACH (operand, &draft->operands)
    if (operand->is_assigned)
      return true;
  return false;
}

void read_heuristically(Parser *p, bool takes_first) {
  OpDraft *draft = p->op;
  Heuristics scan = {.parser = p,
                     .strict = draft->info && !draft->broken,
                     .reads_types =
                         draft->info && draft->info->origin != ORIGIN_MLIR && !draft->broken,
                     .previous = TOKEN_WORD,
                     .in_prefix = true};
  if (takes_first)
    read_token(&scan);
  while (!at(p, TOKEN_END) && !at_next_operation(&scan))
    read_token(&scan);
  if (scan.strict && scan.depth)
    expect_token(p, scan.closers[scan.depth - 1]);
  if (p->failed)
    return;
  finish_types(&scan);
  bool defines = defines_leading_symbol(&scan);
  if (defines)
    define_leading_symbol(&scan);
  bool lacks_region =
      draft->info && draft->info->region_count &&
      (draft->broken || (draft->info->origin != ORIGIN_MLIR && assigns_names(draft)));
  if ((defines || lacks_region) && !draft->regions.count)
    declare_signature(&scan);
}
