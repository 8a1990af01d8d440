// The descriptor of a language. Nothing outside server/languages knows more about one than this.
#pragma once

#include "ir/builder.h"
#include "ir/quotation.h"
#include "ir/rewriter.h"
#include "text/text.h"

typedef struct Checker Checker;   // verify/checker.h
typedef struct Resolver Resolver; // analysis/aliases.h

// Plain text for a hover, in `arena`. The feature layer turns it into Markdown.
typedef struct {
  const char *label, *code;
} DetailRow;

typedef struct {
  Arena *arena;
  const char *summary;     // one line
  const char *description; // Markdown from a dialect file
  const char *meaning;     // Markdown of our own: what it does, and when that is undefined
  const char *reference;   // the URL of its manual
  VEC(DetailRow) rows;
} Details;

// The place in a source program that an operation came from.
typedef struct SourceLocation {
  const char *file, *directory; // `directory` may be NULL
  uint32_t line, column;        // from 1, or 0 if not given
  Span span;                    // the operation's text that states it, for a link; may be empty
  const char *function;         // of the source program; may be NULL
  const struct SourceLocation *caller; // only in what Language.inlined_at returns
} SourceLocation;

// What takes the arguments that are being written, where no definition in the text says so.
typedef struct {
  Arena *arena;
  const char *name;
  VEC(const char *) parameters;
  const char *meaning; // Markdown; may be NULL
  uint32_t active;     // may be past the last
} KnownSignature;

typedef enum { SUGGEST_OPERATION, SUGGEST_TYPE, SUGGEST_KEYWORD } SuggestionKind;

typedef struct {
  SuggestionKind kind;
  const char *label;
  const char *detail, *snippet; // may be NULL; the snippet is in LSP's syntax
} Suggestion;

typedef struct {
  Arena *arena;
  const Region *region; // that the cursor is in
  const Op *op;         // that the word is in; may be NULL
  uint32_t word_start;  // in the document, if there is an `op`
  Str before;           // the line, up to the word that is being typed
  Str word;             // as far as it is typed; only suggestions that may match it are needed
  VEC(Suggestion) found;
  NameKind only;    // NAME_ANY, unless the language knows that no other kind of name fits
  unsigned unfit;   // failing that, a bit for each NameKind that cannot stand here
  bool is_new_name; // the word is being defined, so nothing fits
  bool is_quoted;   // what is found belongs in the string that the word is in
} Suggestions;

typedef struct Language {
  const char *id;                // LSP's
  const char *const *extensions; // in lower case with the dot, up to a NULL
  Syntax syntax;

  const char *sigils;          // the characters that may start a name without being part of it
  const char *sigil[NAME_ANY]; // how a reference to each kind of name usually starts
  const char *comment;         // what starts one that runs to the end of its line; may be NULL
  const char *closer;          // what ends a region, for messages
  const char *unchanged_title; // marks a snapshot that a log leaves out as unchanged; may be NULL
  bool phi_entry_per_edge;     // else one per predecessor
  bool partial_snapshots;      // a snapshot in a pass log may be a single function or loop

  void (*lower)(Builder *builder, const Statement *statement);
  // Where the pass's name is in a PIECE_SNAPSHOT. `header` runs from the piece's first significant
  // character.
  Span (*snapshot_title)(Str header);
  // Prints a term of one of the language's own kinds, or a derived one; term_print does its
  // children.
  void (*print_term)(const struct Language *language, const Term *term, Buffer *out);
  // The name that `stem` makes for a definition such as `def`, or 0 if that is not a legal
  // spelling. `spelling` is the whole present text of the definition, sigil included.
  Name (*name_for)(const Def *def, Str spelling, Str stem);

  // All of the rest may be NULL.

  // The value of a TERM_DERIVED whose children are resolved. It is resolved in turn.
  const Term *(*derive)(Resolver *resolver, const Term *derived);
  // The language's own rules, for every operation that is not broken: see verify/checker.h.
  void (*check)(Checker *checker, const Op *op);
  void (*check_flow)(Checker *checker, const Op *op);
  // Its rules about a whole module: see verify/module_checker.h.
  void (*check_module)(Checker *checker, const Region *root);
  // Whether a comment of a test expects an error on this line, and the edit that adds a comment
  // that expects an "error" or a "note". All that expect errors have `expected_error_word` in them.
  const char *expected_error_word;
  bool (*expects_error)(const Text *text, uint32_t line);
  bool (*add_expectation)(const Text *text, uint32_t line, const char *severity, Arena *arena,
                          Edit *edit);

  // Why the operation was not read by its own syntax, or nothing. For `dump` and --trace.
  Str (*fallback_reason)(const Op *op);
  void (*describe_def)(Analysis *analysis, const Def *def, Details *details);
  void (*describe_op)(Analysis *analysis, const Op *op, Details *details);
  // Describes the keyword, type or number at a document offset, and returns its place. That is
  // empty if there is nothing to say.
  Span (*describe_word)(Analysis *analysis, const Op *op, uint32_t offset, Details *details);
  // When control takes `edge`, the operation's REF_EDGE number `index`. NULL if always or unknown.
  const char *(*edge_label)(Analysis *analysis, const Op *op, const Ref *edge, uint32_t index,
                            Arena *arena);
  // `before` is the statement's text up to the cursor.
  bool (*known_signature)(Str before, KnownSignature *signature);
  // Where another file declares the operation, type or attribute at a document offset.
  bool (*find_declaration)(Analysis *analysis, const Op *op, uint32_t offset,
                           SourceLocation *location);
  // The place that the operation states itself. Every operation is asked, so it must be quick.
  bool (*source_location)(Analysis *analysis, const Op *op, Arena *arena, SourceLocation *location);
  // Failing that, the place that follows from the statements before it. Only a hover asks.
  bool (*implied_location)(const Op *op, Arena *arena, SourceLocation *location);
  // The same for one who asks about each operation of a root in turn. `carried` starts zeroed, and
  // keeps what the next call needs.
  bool (*carry_location)(const Op *op, Arena *arena, SourceLocation *carried);
  // The innermost call through which the operation was inlined, or NULL. A call's `file` may be
  // NULL, and its callers may form a cycle: read LIMIT_INLINED_CALLS at most. `known` starts empty
  // and keeps the calls in `arena`, which many operations share.
  const SourceLocation *(*inlined_at)(Analysis *analysis, const Op *op, Arena *arena, Map *known);
  void (*suggest)(Analysis *analysis, Suggestions *suggestions);
  const Rewriter *rewriter; // how the shared quick fixes write new statements
  // Reads the IR that an external verifier quotes in place of a line number.
  const QuotationReader *quotations;
  // Proposes quick fixes for a diagnostic: see ir/repair.h.
  void (*repair)(Analysis *analysis, Repairs *repairs);
  // Another definition that must be spelled like `def`, and so is renamed with it, or NULL.
  const Def *(*namesake)(const Def *def);
  // The edit that gives a phi an entry for `block`. `value` is NULL for the language's undefined
  // value.
  bool (*add_phi_entry)(const Op *phi, const char *block, const char *value, Arena *arena,
                        Edit *edit);
} Language;

// Prints a term as the language writes it, and `?` for an unknown one. Aliases can make a term
// huge, so nothing more is added to a buffer that is longer than TERM_PRINT_LIMIT.
enum { TERM_PRINT_LIMIT = 2000 };
void term_print(const Language *language, const Term *term, Buffer *out);

// Whether the first character of a written name is a sigil, and so no part of the name.
bool is_sigil_of(const Language *language, NameKind kind, char first);
// Prints a name the way a reference to it is written, even if its definition has no sigil or no
// text.
void def_print(const Language *language, const Def *def, Buffer *out);
// The same for a block. An entry block with no name is `entry`.
void block_print(const Language *language, const Region *region, uint32_t block, Buffer *out);
