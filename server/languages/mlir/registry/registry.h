// What is known about MLIR's dialects: the built-in ones and those from a user's files.
// Everything here is immutable, lives as long as its registry, and may be read from any thread.
#pragma once

#include "ir/term.h"
#include "languages/mlir/registry/hooks.h"

// The `environment` of an MLIR analysis. NULL holds just the built-in dialects.
typedef struct Registry Registry;
// A condition on types and attributes, or a way to compute a type: see registry/expression.h.
typedef struct Expr Expr;

// No operation has more operands, results, attributes, regions or successors than this, of each.
enum { OP_MOST_PARTS = 64 };

typedef enum { ARITY_ONE, ARITY_OPTIONAL, ARITY_VARIADIC, ARITY_VARIADIC_OF_VARIADIC } Arity;

// What the TableGen files say of an operation, a type or an attribute. Any string may be NULL.
typedef struct {
  const char *summary, *description;
  const char *file, *folder; // of its `def`; a relative `file` starts from `folder`
  uint32_t line;             // from 1
} Documentation;

// A type or an attribute that a dialect defines.
typedef struct {
  Str name; // without the dialect
  Documentation documentation;
} MnemonicInfo;

// A group of operands or results.
typedef struct {
  Str name;
  Arity arity;
  const Expr *constraint; // NULL if any type will do
  const char *summary;    // the constraint in its author's words, or NULL
  const Term *type;       // the only type that it can have, or NULL
  // In a format, its type may be written as `<…>` without the name, which is this: "llvm.ptr".
  // Empty if the type must be written in full.
  Str mnemonic;
  bool stripped; // in a format, C++ reads its type in a way of its own, unless that starts with `!`
  Str sizes;     // of ARITY_VARIADIC_OF_VARIADIC: the attribute with the sizes of the inner groups
} ValueInfo;

typedef struct {
  Str name;
  int64_t value;
} EnumCase;

typedef struct {
  Str name;
  const EnumCase *cases;
  uint32_t case_count;
  char separator; // between the flags of a bit enumeration, '|' or ','; else 0
} EnumInfo;

// How `$attribute` is written in a format.
typedef enum {
  ATTR_SYNTAX_ANY, // a whole attribute; without its `: type` if AttrInfo.type is set
  ATTR_SYNTAX_UNIT,
  ATTR_SYNTAX_SYMBOL_NAME, // `@name`, which is kept as a string
  ATTR_SYNTAX_ENUM,        // cases of `enumeration`, bare or in one string
  ATTR_SYNTAX_DENSE_ARRAY, // `[1, 2]`, with elements of AttrInfo.type; or the whole `array<…>`
  // The whole `#dialect.mnemonic<…>` or an alias, or just what follows the mnemonic. That is
  // `prefix`, cases of `enumeration`, and `suffix` if there is an enumeration. Otherwise it starts
  // with `prefix`, or in a way that is not known if that is empty, though mostly with `<`.
  ATTR_SYNTAX_DIALECT,
  ATTR_SYNTAX_OPAQUE, // a property with a parser of its own
} AttrSyntax;

// An inherent attribute or a property.
typedef struct {
  Str name;
  AttrSyntax syntax;
  bool optional;          // or it has a default
  const Expr *constraint; // NULL if any attribute will do
  const char *summary;    // the constraint in its author's words, or NULL
  const Term *type;       // implied: i64 for an I64Attr, `none` for a StrAttr; or NULL
  const EnumInfo *enumeration;
  Str mnemonic;       // of a dialect's attribute: "arith.fastmath"
  Str prefix, suffix; // "<" and ">", or empty
} AttrInfo;

typedef struct {
  Str name;
  bool variadic;
  uint8_t least_blocks, most_blocks; // the latter is 0 if there is no limit
} RegionInfo;

typedef struct {
  Str name;
  bool variadic;
  int8_t operands; // the operand group that is passed to it, or -1 if there is none or not known
} SuccessorInfo;

typedef enum { PART_OPERAND, PART_RESULT, PART_ATTRIBUTE, PART_REGION, PART_SUCCESSOR } PartKind;

// An index into one of the arrays of an OpInfo.
typedef struct {
  uint8_t kind; // PartKind
  uint8_t index;
} Part;

// The type of `to` follows from that of `from`; an attribute's type is that of its value. Traits
// such as SameOperandsAndResultType are spelled out as rules too, in both directions. To infer
// types, apply the rules whose `from` is known and whose `to` is not, until nothing changes. From a
// group to a single value, take the group's first type; from a single one to a group, repeat it;
// between two variadic groups, go one by one.
typedef struct {
  Part from, to;
  const Expr *transform; // for registry_transform; NULL if the types are the same
  bool loose;            // the types need only be compatible: a `?` may stand for a size
} TypeRule;

typedef enum {
  FORMAT_LITERAL,  // `text`, a keyword or punctuation. Literals for white space are left out.
  FORMAT_VARIABLE, // `part`
  FORMAT_ATTR_DICT,
  FORMAT_ATTR_DICT_WITH_KEYWORD,
  FORMAT_PROP_DICT,
  FORMAT_OPERANDS, // all of them
  FORMAT_RESULTS,  // all of them; only inside the next two
  FORMAT_REGIONS,
  FORMAT_SUCCESSORS,
  FORMAT_TYPE,            // one child: a FORMAT_VARIABLE, FORMAT_OPERANDS or FORMAT_RESULTS
  FORMAT_FUNCTIONAL_TYPE, // two such children
  FORMAT_OPTIONAL,        // one or two FORMAT_SEQUENCEs: then, and else
  FORMAT_OILIST,          // a FORMAT_SEQUENCE for each clause, which starts with its literal
  FORMAT_CUSTOM,          // `text` is the directive's name, and the children are its arguments
  FORMAT_REF,             // an argument of FORMAT_CUSTOM that was read before; one child
  FORMAT_STRING,          // an argument of FORMAT_CUSTOM; `text` is without the quotes
  FORMAT_SEQUENCE,
  // TableGen has none of these, which describe what its custom directives do.
  FORMAT_REPEAT,     // one FORMAT_SEQUENCE, any number of times with commas between
  FORMAT_SAME_TYPE,  // one type for all values of its FORMAT_TYPEs
  FORMAT_SAME_TYPES, // one list of types for each of its FORMAT_TYPEs
  FORMAT_TIED,       // one FORMAT_TYPE of a result: see parse_tied_type
} FormatKind;

typedef struct FormatElement {
  FormatKind kind;
  Part part;
  bool anchor;    // marked with `^`
  bool qualified; // was inside `qualified(…)`, so no mnemonic may be left out
  Str text;
  const Directive *directive; // the reader of a FORMAT_CUSTOM, or NULL
  const struct FormatElement
      *expansion; // or else the FORMAT_SEQUENCE that its macro gives, or NULL
  const struct FormatElement *children;
  uint32_t child_count;
} FormatElement;

enum {
  TRAIT_TERMINATOR = 1 << 0,
  TRAIT_ISOLATED = 1 << 1,
  TRAIT_SYMBOL = 1 << 2, // its `sym_name`, if it has one, defines a symbol
  TRAIT_SYMBOL_TABLE = 1 << 3,
  TRAIT_GRAPH_REGION = 1 << 4,
  TRAIT_SINGLE_BLOCK = 1 << 5,
  TRAIT_NO_TERMINATOR = 1 << 6,
  TRAIT_NO_REGION_ARGUMENTS = 1 << 7,
  TRAIT_PURE = 1 << 8,
  TRAIT_CONSTANT = 1 << 9,
  TRAIT_FUNCTION = 1 << 10,
  TRAIT_CALL = 1 << 11,
  TRAIT_RETURN = 1 << 12,           // its operands are the results of the function around it
  TRAIT_YIELD = 1 << 13,            // its operands are the results of its parent
  TRAIT_OPERAND_SEGMENTS = 1 << 14, // the generic form has `operandSegmentSizes`
  TRAIT_RESULT_SEGMENTS = 1 << 15,
  TRAIT_SAME_VARIADIC_OPERANDS = 1 << 16, // all variadic groups have the same size
  TRAIT_SAME_VARIADIC_RESULTS = 1 << 17,
  TRAIT_INFERS_RESULTS = 1 << 18, // in C++: a result that no rule gives a type stays unknown
  TRAIT_ELEMENTWISE = 1 << 19,
  TRAIT_BROADCASTS = 1 << 20,
  TRAIT_CUSTOM_SYNTAX = 1 << 21, // it has a parser in C++ and no format
  TRAIT_USES_SYMBOLS = 1 << 22,  // the symbols that its inherent attributes name must exist
  // Variables: a slot's first result is the address; the others name it `address`.
  TRAIT_SLOT = 1 << 23,
  TRAIT_LOAD = 1 << 24,
  TRAIT_STORE = 1 << 25,
  TRAIT_CUSTOM_TERMS = 1 << 26, // C++ reads one of the attributes in its format
};

typedef struct DialectInfo DialectInfo;

// Where a description comes from, which tells whether it is of the same version as a document.
typedef enum {
  ORIGIN_USER,    // the project's own sources
  ORIGIN_MLIR,    // built in, from the release BUILT_IN_MLIR_VERSION
  ORIGIN_PROJECT, // built in, from some commit of a project such as Triton
} OpOrigin;

enum { BUILT_IN_MLIR_VERSION = 22 };

typedef struct OpInfo {
  Str name;     // with the dialect: "arith.addi"; NUL-terminated
  uint64_t key; // hash_str of the name
  const DialectInfo *dialect;
  Documentation documentation;
  const ValueInfo *operands, *results;
  const AttrInfo *attributes;
  const RegionInfo *regions;
  const SuccessorInfo *successors;
  const TypeRule *rules;
  const Expr *const *conditions; // on the operation as a whole
  const Str *parents;            // if any, its parent must be one of these
  uint32_t operand_count, result_count, attribute_count, region_count, successor_count;
  uint32_t rule_count, condition_count, parent_count;
  uint32_t traits;
  // A FORMAT_SEQUENCE. Without it and without TRAIT_CUSTOM_SYNTAX there is only the generic form.
  const FormatElement *format;
  const char *format_text;
  Str default_dialect;      // inside its regions; empty if it sets none
  Str terminator;           // the operation that must end its blocks, if any
  bool implicit_terminator; // the custom syntax may leave that out
  int8_t address, stored;   // the operand groups of TRAIT_LOAD and TRAIT_STORE, or -1
  OpOrigin origin;
  OpHooks hooks;
} OpInfo;

struct DialectInfo {
  Str name;
  const OpInfo *ops; // sorted by name
  uint32_t op_count;
  const MnemonicInfo *types, *attributes;
  uint32_t type_count, attribute_count;
  bool built_in;
  bool replaceable; // built in for those with no sources: a user's closed dialect takes its place
  bool open;        // it allows operations that it does not list
};

// NULL if there is no such thing. A built-in dialect is loaded when it is first asked for.
const DialectInfo *registry_dialect(const Registry *registry, Str name);
// `name` is whole: "arith.addi".
const OpInfo *registry_op(const Registry *registry, Str name);
// The operation of `dialect` with the nearest name, or NULL if none is near. Slow.
const OpInfo *dialect_nearest_op(const DialectInfo *dialect, Str name);

// The major version of MLIR that the project has stated, or 0.
uint32_t registry_mlir_version(const Registry *registry);

// The names of all dialects, each once and without loading any.
uint32_t registry_dialect_count(const Registry *registry);
Str registry_dialect_name(const Registry *registry, uint32_t index);

// Applies TypeRule.transform. The result is made in `pool`; it is NULL if it cannot be told, a
// TERM_LIST for a variadic group, and TERM_DERIVED if `type` holds an alias.
const Term *registry_transform(TermPool *pool, const Expr *transform, const Term *type);
// For Language.derive: whether registry_transform made this term, and then its value.
bool registry_made(const Term *derived);
const Term *registry_derive(TermPool *pool, const Term *derived);

// Whether C++ reads some or all of its custom syntax, and so may add blocks and terminators.
bool op_info_has_cpp_syntax(const OpInfo *info);
// Whether its format may be at fault where a document does not fit it.
bool op_info_has_doubtful_format(const OpInfo *info);
// NULL or -1 if there is none of that name.
const EnumCase *enum_case_named(const EnumInfo *enumeration, Str name);
int op_info_find(const OpInfo *info, PartKind kind, Str name);
// Finds a part of any kind.
bool op_info_part(const OpInfo *info, Str name, Part *part);
uint32_t op_info_part_count(const OpInfo *info, PartKind kind);
Str op_info_part_name(const OpInfo *info, Part part);
// NULL unless the part is an operand or a result.
const ValueInfo *op_info_value(const OpInfo *info, Part part);
