// The parser of MLIR's types and attributes, and the tokens that all syntaxes are read with.
//
// The first failure is kept, and from then on the text seems to be at its end. So callers go on
// without checking, and need only expect NULL from any function that returns a term.
#pragma once

#include "ir/builder.h"
#include "languages/mlir/terms/lexer.h"
#include "languages/mlir/terms/terms.h"
#include "verify/catalogue.h"

// A symbol or an alias inside a type or an attribute.
typedef struct {
  Name name;
  Span span;
  uint16_t flags; // REF_*
  uint8_t kind;   // NameKind
} ParsedMention;

typedef struct {
  const DiagnosticKind *kind; // NULL if the text may be right, but cannot be followed
  const char *message;
  Span span;
} Failure;

// The first number of a TERM_DERIVED, whose children may be aliases.
typedef enum {
  DERIVE_MEMREF,       // [the memref without them, its one or two attributes]
  DERIVE_TYPE_OF,      // [attribute]
  DERIVE_ELEMENT,      // [type]
  DERIVE_WITH_ELEMENT, // [type, element]
  DERIVE_BY_FUNCTION,  // see derive_with
} Derivation;

enum { TYPE_CACHE_SIZE = 64 };

typedef struct Parser {
  Lexer lexer;
  bool failed;
  Failure failure;
  uint32_t depth;
  uint32_t reports;
  bool in_location;
  const Term *last_type; // that the operation spells out
  Builder *builder;      // NULL outside of lowering
  // Whether `#name<…>` may be a short way to write another attribute. May be NULL.
  bool (*is_shorthand)(const struct Parser *p, Str name);
  TermPool *pool;
  Arena *scratch;
  struct OpDraft *op; // see op_parser.h
  VEC(ParsedMention) mentions;
  VEC(Span) value_spans; // of the entries of outermost dictionaries
  // Stacks for the parts of the terms that are being read.
  VEC(const Term *) terms;
  VEC(int64_t) numbers;
  struct {
    Str text;
    const Term *type;
  } type_cache[TYPE_CACHE_SIZE];
} Parser;

// Like vec_push, for a vector that lives in the parser's scratch memory.
#define scratch_push(parser, vec, ...)                                                             \
  do {                                                                                             \
    __typeof__(*(vec)->items) pushed_ = __VA_ARGS__;                                               \
    if ((vec)->count == (vec)->capacity)                                                           \
      (vec)->items = scratch_grow(parser, (vec)->items, &(vec)->capacity, sizeof pushed_);         \
    (vec)->items[(vec)->count++] = pushed_;                                                        \
  } while (0)

void *scratch_grow(Parser *p, const void *items, uint32_t *capacity, size_t item_size);

// Tokens. `kind` is a TOKEN_* or a character.

static inline bool at(const Parser *p, unsigned kind) {
  return p->lexer.token.kind == kind;
}

static inline Span token_span(const Parser *p) {
  return p->lexer.token.span;
}

static inline Str token_text(const Parser *p) {
  return lexer_text(&p->lexer, p->lexer.token.span);
}

static inline bool at_word(const Parser *p, const char *word) {
  return at(p, TOKEN_WORD) && str_is(token_text(p), word);
}

static inline void skip_token(Parser *p) {
  lexer_next(&p->lexer);
}

static inline bool take_token(Parser *p, unsigned kind) {
  bool found = at(p, kind);
  if (found)
    skip_token(p);
  return found;
}

static inline bool take_word(Parser *p, const char *word) {
  return at_word(p, word) && take_token(p, TOKEN_WORD);
}

// From `start` to the end of the token that was taken last.
static inline Span span_since(const Parser *p, uint32_t start) {
  return (Span){start, p->lexer.previous.end > start ? p->lexer.previous.end : start};
}

bool expect_token(Parser *p, unsigned kind);
bool expect_word(Parser *p, const char *word);
// For `for (bool more = list_open(p, '(', ')'); more; more = list_next(p, ')'))`, which reads a
// list with commas that may be empty.
bool list_open(Parser *p, unsigned open, unsigned close);
bool list_next(Parser *p, unsigned close);
// From an opening bracket past its partner, noting the symbols and aliases in between.
void skip_brackets(Parser *p);

// Problems.

// Fails with "expected `what`, found …".
void fail_expected(Parser *p, const char *what);
void fail_at(Parser *p, Span span, const char *format, ...) PRINTF_LIKE(3);
// Fails with "`what` is limited to `limit`".
void fail_limit(Parser *p, Span span, const char *what, int limit);
// Fails with no error: the operation is read heuristically instead. The reason is for a trace.
void give_up(Parser *p, const char *format, ...) PRINTF_LIKE(2);
// Reports an error that does not keep the rest from being read.
void report_at(Parser *p, const DiagnosticKind *kind, Span span, const char *format, ...)
    PRINTF_LIKE(4);
// For messages; cut short if long.
const char *show_text(Parser *p, Span span);
const char *show_term(Parser *p, const Term *term);
// Around whatever recurses. Nothing is to be read, or left, if entering fails.
bool enter_nested(Parser *p);
void leave_nested(Parser *p);

// To try a reading and come back.
typedef struct {
  Lexer lexer;
  uint32_t mentions;
  BuildMark built;
} Checkpoint;

Checkpoint checkpoint(const Parser *p);
void backtrack(Parser *p, const Checkpoint *to);

// Literals.

// The magnitude of a TOKEN_INTEGER; false if it needs more than 64 bits.
bool integer_magnitude(Str digits, uint64_t *magnitude);
int64_t parse_integer(Parser *p);
// The content of a TOKEN_STRING, the name of a TOKEN_SYMBOL, or any other token as it is.
Str token_content(Parser *p);
void parser_mention(Parser *p, NameKind kind, Name name, Span span, unsigned flags);
// The next token, if it is a symbol or an alias, in text where neither has to be defined.
void parser_mention_loosely(Parser *p);
// Of a token with a sigil.
Name token_name(Parser *p);

// Building terms: note the count of a stack, push, and pop back to it.

static inline void push_term(Parser *p, const Term *term) {
  scratch_push(p, &p->terms, term);
}

static inline void push_number(Parser *p, int64_t number) {
  scratch_push(p, &p->numbers, number);
}

// Makes `node` with what is above the two bases as its children and numbers.
const Term *pop_term(Parser *p, Term node, uint32_t term_base, uint32_t number_base);

static inline const Term *pop_node(Parser *p, unsigned kind, uint32_t term_base) {
  return pop_term(p, (Term){.kind = kind}, term_base, p->numbers.count);
}

// Types. Lists of them are TERM_LISTs.

bool at_type(const Parser *p);
const Term *parse_type(Parser *p);
// `a, b`, with at least one.
const Term *parse_types(Parser *p);
// `(a, b)`
const Term *parse_types_in_parentheses(Parser *p);
// What follows `->`: one type, or any number in parentheses.
const Term *parse_result_types(Parser *p);
// Gives up at an alias, whose inputs and results cannot be counted.
const Term *parse_function_type(Parser *p);
// Also takes `<…>` for `!mnemonic<…>`, unless `mnemonic` is empty.
const Term *parse_stripped_type(Parser *p, Str mnemonic);
// The type that all of `text` spells, or NULL.
const Term *mlir_type_from_text(TermPool *pool, Str text);

// These see through aliases, by way of derived terms.
const Term *type_of_attribute(Parser *p, const Term *attribute);
const Term *element_or_self(Parser *p, const Term *type);
const Term *with_element(Parser *p, const Term *type, const Term *element);
// What `function` makes of `parts` once they are free of aliases. Any of them may be NULL.
typedef const Term *DeriveFunction(TermPool *pool, const Term *const *parts);
const Term *derive_with(Parser *p, DeriveFunction *function, const Term *const *parts,
                        uint32_t count);

// Attributes.

bool at_attribute(const Parser *p);
const Term *parse_attribute(Parser *p);
// A literal has `type`, and no `: type` behind it. With NULL, this is parse_attribute.
const Term *parse_attribute_of_type(Parser *p, const Term *type);
// An empty one looks like a region to the lexer.
bool at_dictionary(const Parser *p);
const Term *parse_dictionary(Parser *p);
const Term *parse_symbol(Parser *p);
// `[1, 2]` as a dense array of `element`.
const Term *parse_bracketed_array(Parser *p, const Term *element);
// `loc(…)` if it is there, or NULL.
const Term *parse_optional_location(Parser *p);
// A location as `--mlir-pretty-debuginfo` prints it. If there is none, it reads nothing: NULL.
const Term *parse_pretty_location(Parser *p);
// Either form, behind an operation or an argument.
const Term *parse_trailing_location(Parser *p);
// Whether the next token is `#loc` or `#loc12`, as MLIR names the aliases of locations.
bool at_location_alias(const Parser *p);
// At a TOKEN_HASH or TOKEN_BANG: an alias, or a dialect's attribute or type.
const Term *parse_dialect_term(Parser *p);
// At the `<…>`, if any, of the MLIR_DIALECT_TYPE or MLIR_DIALECT_ATTRIBUTE that is called `name`.
const Term *parse_dialect_parameters(Parser *p, unsigned kind, Str name);
// Like parse_type, but `!llvm.` may be left out.
const Term *parse_llvm_type(Parser *p);

// Affine maps. `(d0)[s0] -> (d0 + s0)` and `(d0)[s0] : (d0 >= s0)`.
const Term *parse_affine_map(Parser *p);
const Term *parse_integer_set(Parser *p);
// An expression whose operands are read by `leaf`, which returns an MLIR_AFFINE_DIMENSION or an
// MLIR_AFFINE_SYMBOL.
typedef const Term *AffineLeaf(Parser *p, void *context);
const Term *parse_affine_expression(Parser *p, AffineLeaf *leaf, void *context);
