// Reads the text of a statement into the model. The first syntax error ends the tokens, so that all
// loops end and the code that reads a construct needs no error paths.
#pragma once

#include "languages/llvm/intrinsics.h"
#include "languages/llvm/lexer.h"
#include "languages/llvm/rules.h"
#include "verify/catalogue.h"

enum { CONTEXT_LLVM_BODY = CONTEXT_FIRST_OF_LANGUAGE };

// The types that nearly every line has, kept for a whole segment model.
typedef struct {
  const Term *plain[LT_POINTER + 1];
  const Term *integers[65];
} CommonTypes;

typedef struct {
  const DiagnosticKind *kind; // NULL if there is none
  Span span;
  const char *message;
} Problem;

typedef struct {
  Builder *builder;
  TermPool *terms;
  CommonTypes *common;
  Lexer lexer;
  Token token;
  Span previous; // the token before
  // Stacks for lists that are being read.
  VEC(const Term *) types;
  VEC(int64_t) numbers;
  VEC(Item) items;
  unsigned depth;

  // Of the present operation.
  Op *op;
  Opcode opcode; // of the instruction or constant expression whose operands are being read
  const Term *subject;
  VEC(const Term *) facts; // see facts.h
  Traits traits;
  unsigned ref_flags; // for each local name that it mentions
  Role global_role;   // for each global
  bool only_constants;
  bool only_globals;        // as the elements of an array
  Problem problem, warning; // no more than one is reported
  bool failed;
  Token culprit; // the token that it failed at
} Parser;

// A type and the text of it, or of an operand with it.
typedef struct {
  const Term *type;
  Span span;
} Typed;

static inline Str ll_text(const Parser *p, Span span) {
  return (Str){p->lexer.text + span.start, span_size(span)};
}

static inline Span ll_advance(Parser *p) {
  if (p->token.kind != LEX_END) {
    p->previous = p->token.span;
    llvm_lex(&p->lexer, &p->token);
  }
  return p->previous;
}

static inline Token ll_peek(const Parser *p) {
  Lexer lexer = p->lexer;
  Token token = p->token;
  if (token.kind != LEX_END)
    llvm_lex(&lexer, &token);
  return token;
}

// From `start` to the end of the last token that was read.
static inline Span ll_since(const Parser *p, uint32_t start) {
  return (Span){start, p->previous.end > start ? p->previous.end : start};
}

static inline bool ll_accept(Parser *p, unsigned kind) {
  if (p->token.kind != kind)
    return false;
  ll_advance(p);
  return true;
}

static inline bool ll_at_word(const Parser *p, const char *word) {
  return p->token.kind == LEX_WORD && str_is(ll_text(p, p->token.span), word);
}

static inline bool ll_accept_word(Parser *p, const char *word) {
  return ll_at_word(p, word) && ll_accept(p, LEX_WORD);
}

static inline bool ll_accept_class(Parser *p, WordClass word_class) {
  return p->token.word_class == word_class && ll_accept(p, LEX_WORD);
}

// The known word that is nearest to an unknown one. Only `word` is set at first.
typedef struct {
  Str word;
  Str nearest; // empty while none is near enough for a slip
  unsigned distance;
} Guess;

// parser.c

// For a message.
#define ll_format(p, ...) arena_format(build_scratch((p)->builder), __VA_ARGS__)

// Reports that `expected` should come next, and ends the tokens.
void ll_fail(Parser *p, const char *expected);
// For an error that leaves the statement readable. Only an operation's first is reported.
void ll_report(Parser *p, const DiagnosticKind *kind, Span span, const char *message);
void ll_guess(Guess *guess, Str known);
// An error if the word is a slip, and else a warning, as it may come from a newer LLVM.
void ll_report_unknown(Parser *p, Span span, const char *noun, const Guess *guess);
// What stands between the quotes of `text`, with its escapes undone; or `text`, if it has none.
Str ll_content(Parser *p, Str text);
void ll_expect(Parser *p, char punctuation);
// Ends a list whose items are separated by commas.
void ll_close_list(Parser *p, char closer);
void ll_expect_word(Parser *p, const char *word);
void ll_expect_string(Parser *p);
// `words` are separated by one blank. Both return the place of the word among them, from 1, or 0.
unsigned ll_accept_one_of(Parser *p, const char *words);
unsigned ll_expect_one_of(Parser *p, const char *words, const char *expected);
uint64_t ll_unsigned(Parser *p);
// Guards recursion. If it returns true, the caller lowers `depth` again.
bool ll_descend(Parser *p);
void ll_require(Parser *p, unsigned rule, Typed first, const Term *second);
// Adds an LT_RULE or an LT_ATTACHMENT.
void ll_add_placed_fact(Parser *p, unsigned kind, unsigned number, Typed first, const Term *second);
// For the reference that was added last.
Item ll_named_item(Parser *p, ItemKind kind, const Ref *ref);
// The name of the token at `span`, which has a sigil.
Name ll_name(const Parser *p, unsigned space, Span span);
// Read the present token as a name.
Ref *ll_reference(Parser *p, NameKind kind, unsigned space, const Term *type);
Def *ll_definition(Parser *p, NameKind kind, unsigned space);
// Operations that define the same key learn of each other. It is no name, and has no text.
void ll_define_key(Parser *p, Name node, uint64_t number);
// Passes a token of broken text. If it is a name, it is mentioned, for navigation alone.
void ll_mention(Parser *p, bool in_body);

// type_syntax.c

const Term *ll_plain_type(Parser *p, unsigned kind);
const Term *ll_integer_type(Parser *p, uint64_t width);
// Reads `addrspace(N)` if it is there, and returns the pointer type.
const Term *ll_address_space(Parser *p);
bool ll_at_type(const Parser *p);
Typed ll_type(Parser *p);
// The same, for a type that must meet `rule`.
Typed ll_type_for(Parser *p, Rule rule);
// These take the types from `base` upwards off the stack.
const Term *ll_pop_struct(Parser *p, uint32_t base, unsigned flags);
const Term *ll_pop_function(Parser *p, uint32_t base, bool variadic);
// The same for numbers.
const Term *ll_pop_indices(Parser *p, uint32_t base);
const Term *ll_pop_numbers(Parser *p, uint32_t base, Term shape);

// values.c

// Reads a value of `type`. With `flags` that pass it on, a constant becomes a NAME_LITERAL.
Item ll_value(Parser *p, const Term *type, unsigned flags);
Item ll_constant(Parser *p, const Term *type);
// A type and a value. The span is that of the type.
Typed ll_operand(Parser *p, unsigned flags);
Typed ll_constant_operand(Parser *p);
void ll_block(Parser *p, unsigned flags);
// `@function, %block`
void ll_function_and_block(Parser *p);

// attributes.c

// Those of a function, a result or one parameter.
typedef struct {
  AttributeSet set;
  Span span;
  Typed pointee; // the type that `byval` or the like states
  Attribute pointee_attribute;
  const Term *range_type;
  uint64_t alignment;
  int64_t size_parameter, count_parameter; // of `allocsize`, or -1
  bool on_typed_pointer;
} Attributes;

// For those that start at the present token.
Attributes ll_no_attributes(const Parser *p);
// Adds to `attributes`. `place` is one of ON_*.
void ll_attributes(Parser *p, unsigned place, Attributes *attributes);
// Also reads groups such as `#0`.
void ll_function_attributes(Parser *p, Attributes *attributes);
const Term *ll_attribute_fact(Parser *p, int64_t place, const Attributes *attributes);
// Returns its number.
unsigned ll_calling_convention(Parser *p);
// After `align`.
void ll_alignment(Parser *p);

// attribute_rules.c

// The parameters of a function or call, as far as they are read.
typedef struct {
  const Term *result;
  bool needs_alignments; // in the facts
  bool is_variadic;      // the present argument is beyond the parameters
  uint32_t count;
  AttributeSet seen;
  Span inalloca;
} Parameters;

// Reports the attribute if it is there. `reason` follows its name in the message.
void ll_forbid_attribute(Parser *p, const Attributes *attributes, Attribute attribute,
                         const char *reason);
// For those of a result or parameter of `type`.
void ll_check_value_attributes(Parser *p, const Attributes *attributes, const Term *type);
// The same, and against the parameters before it. Adds it to `list` and to the facts.
void ll_check_parameter(Parser *p, Parameters *list, const Attributes *attributes,
                        const Term *type);
// `value` is empty if there is none.
void ll_check_string_attribute(Parser *p, Span key, Span value);

// metadata.c and node_fields.c. `distinct` is NODE_IS_DISTINCT or 0.

Item ll_metadata(Parser *p);
// The same inside a node, where a function's values cannot be.
Item ll_nested_metadata(Parser *p);
// After the `{`.
Item ll_tuple(Parser *p, unsigned distinct);
Item ll_specialised_node(Parser *p, unsigned distinct);
// Takes the items from `base` upwards off the stack. `kind` is a NodeKind, with `distinct`.
Item ll_pop_node(Parser *p, uint32_t base, unsigned kind);
// `!kind !0`
void ll_attachment(Parser *p);
void ll_metadata_definition(Parser *p);
void ll_debug_record(Parser *p);

// bundles.c and constraints.c

void ll_bundles(Parser *p, Span callee, const Term *result);
// For a call whose type is the subject, and whose arguments are on the stack from `first_item`.
// Returns the number of labels among the constraints, or -1 if they have an error.
int ll_check_constraints(Parser *p, Span span, uint32_t first_item);

// instructions.c, memory.c, control.c and calls.c. Each reader returns the type of the result.

typedef const Term *Reader(Parser *p);
Reader ll_read_return, ll_read_branch, ll_read_switch, ll_read_indirect_branch, ll_read_invoke,
    ll_read_call_branch, ll_read_resume, ll_read_catch_switch, ll_read_catch_return,
    ll_read_cleanup_return, ll_read_nothing, ll_read_phi, ll_read_call, ll_read_landing_pad,
    ll_read_funclet_pad;
Reader ll_read_element_address, ll_read_alloca, ll_read_load, ll_read_store, ll_read_fence,
    ll_read_compare_exchange, ll_read_atomic_update, ll_read_variable_argument;

// `label %block`
void ll_edge(Parser *p);
// The same in brackets. Returns how many there are.
uint32_t ll_edge_list(Parser *p);
void ll_instruction(Parser *p);
// An opcode with its operands in parentheses. Returns its type.
const Term *ll_constant_expression(Parser *p);
// Whether a comma and another operand follow, rather than attachments. Reads the comma if so.
bool ll_more_operands(Parser *p);

// linkage.c

typedef struct {
  Span linkage_span, storage_span;
  Qualifier storage;
} Visibility;

// Sets the linkage of the traits.
Visibility ll_linkage(Parser *p);
bool ll_unnamed_address(Parser *p);
// Reads one of what both functions and variables may state, if it is there.
bool ll_placement(Parser *p, Span global, Span *comdat);
// Once the traits are complete. `comdat` is empty if there is none.
void ll_check_linkage(Parser *p, const Visibility *visibility, Span comdat);

// functions.c, globals.c and entities.c

// `body` may be NULL.
void ll_function(Parser *p, const Body *body);
// Gives a function whose header is broken its body, and what seem to be its name and parameters.
void ll_salvage_function(Parser *p, const Body *body);
void ll_global(Parser *p);
void ll_type_definition(Parser *p);
void ll_directive(Parser *p);
void ll_use_list_order(Parser *p);
