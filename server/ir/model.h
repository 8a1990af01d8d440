// The one model of all languages. A segment model holds what was lowered from one segment of text,
// and is replaced whole when that changes. Every Span here is relative to its segment model:
// place.h converts. Pointers into the model hold until the next update.
#pragma once

#include "base/vec.h"
#include "ir/diagnostic.h"
#include "ir/read_rule.h"
#include "ir/slab.h"
#include "ir/term.h"

typedef struct Op Op;
typedef struct Def Def;
typedef struct Region Region;
typedef struct SegmentModel SegmentModel;

// The definitions of one name in one region. The analysis layer owns bindings.
typedef struct Binding {
  Def *defs; // the first in the text, then the others in no order
  union {
    Region *region;
    struct Binding *next_spare;
  };
  _Atomic uint32_t use_count; // of a value, without REF_MARKERs
  bool touched;
} Binding;

enum {
  DEF_GLOBAL = 1 << 0, // its name is unique in, and visible from, the whole snapshot
  // A guess at a region argument, which yields to a definition of the name further out. The same
  // token is also recorded as a REF_OPTIONAL reference.
  DEF_TENTATIVE = 1 << 1,
  DEF_IMPLICIT = 1 << 2,      // not written; REGION_NUMBERED gives it its name, which may stay 0
  DEF_ON_FIRST_EDGE = 1 << 3, // exists only along the first edge of its terminator
  DEF_TYPE_WRITTEN = 1 << 4,  // the statement spells out the type, so no inlay hint is needed
  DEF_PRIVATE = 1 << 5,       // visibility of a symbol
  DEF_NESTED = 1 << 6,
  DEF_MISNUMBERED = 1 << 7,  // set by analysis
  DEF_REPEATABLE = 1 << 8,   // defining the name again is no error
  DEF_OF_LANGUAGE = 1 << 15, // its meaning is the language's own
};

// A name that an operation defines.
struct Def {
  Name name;
  // Of a value or symbol; for an alias, what it stands for. A TERM_LIST if `count` is above 1.
  const Term *type;
  Op *op;
  Binding *binding;
  Def *next, *previous; // in the binding
  Span span;            // the name with its sigil, if written with one
  uint16_t count;       // how many values share the name, as in `%r:2`
  uint16_t flags;
  uint8_t kind; // NameKind
};

enum {
  REF_EDGE = 1 << 0,        // a block that control may go to
  REF_ARGUMENT = 1 << 1,    // passed to the block of the nearest REF_EDGE before it
  REF_OPAQUE_EDGE = 1 << 2, // on an edge: which arguments it passes is not known
  // A phi has pairs: a REF_INCOMING value or literal, then its REF_PREDECESSOR block.
  REF_INCOMING = 1 << 3,
  REF_PREDECESSOR = 1 << 4,
  REF_OPTIONAL = 1 << 5,  // no error if it is undefined
  REF_UNORDERED = 1 << 6, // needs no dominance, and may name a value or block of another region
  REF_BACKWARD = 1 << 7,  // the definition must come earlier in the text
  // A symbol inside the symbol of the reference before it, as in `@a::@b`. On a NAME_LITERAL, a
  // block of that function, which only the features look up.
  REF_NESTED = 1 << 8,
  REF_CALLEE = 1 << 9,
  REF_CALL_ARGUMENT = 1 << 10,
  REF_ADDRESS = 1 << 11, // what an OP_LOAD reads or an OP_STORE writes, whole
  REF_STORED = 1 << 12,  // the value or literal that an OP_STORE writes
  REF_MARKER = 1 << 13,  // neither reads, writes nor leaks what it names: debug and lifetime marks
  // Set by analysis.
  REF_GUESSED = 1 << 14, // a region argument that it cannot see may be meant instead
  REF_EXPOSED = 1 << 15, // its meaning depends on what is outside the nearest isolated region

  REF_ANALYSED = REF_GUESSED | REF_EXPOSED,
};

// A name that an operation mentions.
typedef struct Ref {
  Name name;
  const Term *type; // the type that this use states or implies
  Binding *binding; // set by analysis; NULL if undefined
  Span span;        // the name with its sigil, without a result number
  uint16_t result;  // as in `%r#1`
  uint16_t flags;
  uint8_t kind; // NameKind
  uint8_t role; // the language's own
} Ref;

enum {
  // Starts a block. It defines the block's name, if there is one, and then its arguments.
  OP_LABEL = 1 << 0,
  // Defines arguments of the region's entry block. A label after it names that same block.
  OP_PARAMETERS = 1 << 1,
  OP_TERMINATOR = 1 << 2,
  OP_UNKNOWN = 1 << 3, // it may or may not be a terminator, a phi, or anything else
  OP_BROKEN = 1 << 4,  // its text has an error: only its names are trusted
  OP_TRIVIA = 1 << 5,  // rules about position pass over it: debug lines, alias definitions
  OP_HIDDEN = 1 << 6,  // it only holds a region, and is no statement of the user's
  OP_PURE = 1 << 7,    // it can be removed if its results are unused
  OP_PHI = 1 << 8,
  OP_FUNCTION = 1 << 9, // with or without a body
  OP_SLOT = 1 << 10,    // its result is the address of a local variable with no initial value
  OP_LOAD = 1 << 11,
  OP_STORE = 1 << 12,      // an OP_SLOT with an initial value is one too, with no REF_ADDRESS
  OP_PROVES_SSA = 1 << 13, // see REGION_MAYBE_SSA
  // It may come from another version of its dialect than the rules do: see DIAGNOSTIC_VERSIONED.
  OP_OTHER_VERSION = 1 << 14,
  // It is of the same version as all others with this flag, and nobody has said which that is.
  OP_SHARES_VERSION = 1 << 15,
};

struct Op {
  struct Run *run;
  const void *info;  // the language's static description of the operation, such as a registry entry
  const Term *facts; // whatever else the language's checks need, such as attributes and signature
  Def *defs;
  Ref *refs;
  Region *regions;
  Span span; // the whole operation with its regions, from its first token to its last
  Span name; // the token that names it
  uint32_t def_count, ref_count, region_count;
  uint32_t labels;    // how many blocks start in its run up to and with it
  uint32_t code : 31; // the language's own, such as an opcode
  // It raises or handles exceptions. Such operations are part of their region's flow: their code,
  // facts and results, and the values that they name in a role.
  uint32_t is_exceptional : 1;
  uint16_t flags;
  uint16_t state; // the analysis layer's: see analysis/state.h
};

enum {
  RUN_SIGNIFICANT = 1 << 0, // not all of it is OP_TRIVIA
  // What comes first, parameters and trivia aside.
  RUN_LEADS_WITH_LABEL = 1 << 1,
  RUN_LEADS_WITH_OP = 1 << 2,
  RUN_HAS_PHIS = 1 << 3,
  RUN_HAS_SLOTS = 1 << 4,
  RUN_PROVES_SSA = 1 << 5,
  RUN_HAS_EXCEPTIONS = 1 << 6,
};

// Consecutive operations of one region that lie in one segment model.
typedef struct Run {
  SegmentModel *model;
  Region *region;
  Op *ops;
  uint32_t count;
  // The rest is set by analysis.
  uint32_t index;      // in the region
  int32_t first_block; // what Op.labels counts from
  struct RunSummary {
    SequenceHash flow, phis;
    uint32_t labels;
    uint32_t flags; // RUN_*
  } summary;
  struct Numbering {
    uint32_t next;
    bool after_terminator;
  } numbering_before, numbering_after; // in a REGION_NUMBERED
} Run;

enum {
  REGION_GRAPH = 1 << 0,    // while it has one block, order does not matter
  REGION_ISOLATED = 1 << 1, // may not use values from outside
  REGION_SHADOWS = 1 << 2,  // may define names again that are defined outside
  REGION_SYMBOL_TABLE = 1 << 3,
  REGION_MAYBE_SYMBOL_TABLE = 1 << 4, // of an unknown operation
  REGION_TERMINATED = 1 << 5,         // a single block needs a terminator too; several always do
  REGION_ENTRY_IS_TARGET = 1 << 6,    // branches to the entry block are allowed
  // As in LLVM IR: numbered names rise, DEF_IMPLICIT ones take the next number, and an operation
  // after a terminator starts a block.
  REGION_NUMBERED = 1 << 7,
  // If a value is assigned twice and no operation is OP_PROVES_SSA, it is not in SSA form, and
  // redefinition and dominance are not checked.
  REGION_MAYBE_SSA = 1 << 8,
  REGION_FUNCTION = 1 << 9,
  // Its header is broken or missing, so names may be undefined for that reason alone.
  REGION_HEADLESS = 1 << 10,
  REGION_UNCLOSED = 1 << 11, // set by the builder
  REGION_ROOT = 1 << 12,     // the top level of a module or snapshot; set by the builder
  REGION_IN_LOG = 1 << 13,   // on a root: the document is a pass log

  REGION_OF_UNKNOWN = REGION_GRAPH | REGION_SHADOWS | REGION_MAYBE_SYMBOL_TABLE,
  // Its content may be cut short, or may lack what its header defines.
  REGION_DAMAGED = REGION_HEADLESS | REGION_UNCLOSED,
};

// What the statements of a region need to know to be lowered, such as their default dialect. Values
// other than these are the language's own.
typedef uint64_t Context;
enum { CONTEXT_UNKNOWN, CONTEXT_TOP, CONTEXT_LOG_TOP, CONTEXT_FIRST_OF_LANGUAGE };

// The number of an update of the document, from 1.
typedef uint32_t Revision;

// What analysis derives from a region. Each result carries the revision of the input that it was
// built from, and only its accessor reads it: analysis_flow, phi_only_value and so on.
typedef struct {
  // When each input last changed. An edit that leaves an input's fingerprint alone moves nothing.
  struct {
    Revision graph;        // labels, terminators and edges
    Revision phi_operands; // the graph, or what phis and branches pass
    Revision variables;    // the graph, or a mention of a local variable
  } changed;
  uint32_t state;         // see analysis/state.h
  uint32_t reassignments; // definitions of values that have one already

  struct {
    Revision revision; // the result is a bit in the state of each load
  } never_stored;
  struct {
    Revision revision;
    Map by_name;
  } trivial_phis;
  struct Flow *_Atomic flow;
  struct Aliases *aliases; // of a root
} RegionCache;

typedef struct Band Band;

struct Region {
  // Written by lowering.
  Op *parent; // that of a root is OP_HIDDEN, and its `name` is the snapshot's title
  Context context;
  Span span; // between its delimiters
  uint32_t flags;
  uint32_t hole; // of its segment, if it is in one
  bool in_hole;  // its statements are in other segment models
  Run own;       // its parameters, and its statements unless it is in a hole

  // Kept up to date by analysis, for all to read.
  VEC(Run *) runs;
  Map bindings;
  struct RunSummary summary;
  uint32_t block_count;
  Band *band; // see band.h; nearly always NULL

  RegionCache cache;
};

// A diagnostic, as kept with the operation that it was found on.
typedef struct {
  const DiagnosticKind *kind;
  char *message; // owned; a hint gets it when it is first shown
  Span span;
  uint32_t op;   // index in the segment model
  uint8_t phase; // what found it: see analysis/state.h; 0 is lowering
  // A related place, in this or another segment model, and its static text.
  const char *note;
  uint64_t note_model; // SegmentModel.id
  Span note_span;
} Finding;

enum { MODEL_FILTER_WORDS = 32, MODEL_LOOKUP_WORDS = 16 };

struct SegmentModel {
  struct Segment *segment;
  uint64_t id; // never used again in its document, so a stale one is caught
  Op *ops;
  Def *defs;
  Ref *refs;
  Region *regions;
  Region **holes; // the regions in holes, by the holes of the segment
  Region *root;   // that it is in; set by analysis
  uint32_t op_count, def_count, ref_count, region_count;
  Run top;            // its outermost statements, which belong to a region of another segment model
  Context context;    // that those were lowered in
  bool contextual;    // whether that made a difference
  bool minds_log;     // whether it did that it is or is not CONTEXT_LOG_TOP
  bool has_looked_up; // any name is in `looked_up`
  bool may_expect_error; // see Language.expected_error_word
  // The analysis layer's own: see analysis/state.h.
  struct {
    uint8_t state;
    uint64_t queued, exposed;
    Binding *spare_bindings;
    struct Highlights *highlights; // see analysis/highlights.h
  } link;
  Slab *slab; // that it lies in
  VEC(Finding) findings;
  uint64_t filter[MODEL_FILTER_WORDS];    // a Bloom filter of the names it defines or mentions
  uint64_t looked_up[MODEL_LOOKUP_WORDS]; // and one of those that its checks gave to check_alias
};

void segment_model_free(SegmentModel *model);
bool segment_model_may_mention(const SegmentModel *model, Name name);
void segment_model_note_lookup(SegmentModel *model, Name name);
bool segment_model_may_have_looked_up(const SegmentModel *model, Name name);

static inline SegmentModel *op_model(const Op *op) {
  return op->run->model;
}

// NULL for the parent of a root.
static inline Region *op_region(const Op *op) {
  return op->run->region;
}

static inline Region *region_outer(const Region *region) {
  return op_region(region->parent);
}

// The operation whose region holds `op`, or NULL at the top level.
static inline Op *op_parent(const Op *op) {
  assert(may_read_parent_of(op));
  const Region *region = op_region(op);
  return region && !(region->flags & REGION_ROOT) ? region->parent : NULL;
}

// The index of its block in its region. The entry is 0.
static inline uint32_t op_block(const Op *op) {
  int32_t block = op->run->first_block + (int32_t)op->labels;
  return block < 0 ? 0 : (uint32_t)block;
}

static inline bool op_starts_block(const Op *op) {
  return op->labels != (op == op->run->ops ? 0 : op[-1].labels);
}

// The first definition of what `ref` names, or NULL.
static inline Def *ref_definition(const Ref *ref) {
  assert(may_read_target_of(ref));
  return ref->binding ? ref->binding->defs : NULL;
}

// The definition, if there is just one and it is no guess. Checks rely on no other.
static inline Def *ref_target(const Ref *ref) {
  Def *def = ref_definition(ref);
  bool sure = def && !def->next && !(def->flags & DEF_TENTATIVE) && !(ref->flags & REF_GUESSED);
  return sure ? def : NULL;
}

static inline const Term *def_type(const Def *def, uint32_t result) {
  return def->count > 1 ? term_child(def->type, result) : def->type;
}
