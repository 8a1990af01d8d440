// What the custom syntax of an operation is read with, besides parser.h.
//
// A syntax starts behind the operation's name and stops before its location. It fills a draft, in
// any order; afterwards the draft gets the types that the registry implies, is checked against the
// declared groups, and goes into the model as operation.h describes. If the syntax fails, the
// failure is reported, and the operation is read again heuristically. registry/hooks.h has the
// table that syntaxes plug into.
#pragma once

#include "languages/mlir/parse/operation.h"
#include "languages/mlir/registry/registry.h"
#include "languages/mlir/terms/parser.h"

// The index of a declared group of operands or results, or of a declared region.
typedef uint8_t Group;
// For all operands or all results at once. They are split among the groups as in the generic form.
enum { ALL_GROUPS = MLIR_NO_GROUP };

// Some operands, in the order that they were read.
typedef struct {
  uint32_t first, count;
} Operands;

const OpInfo *op_info(const Parser *p);
Span op_name_span(const Parser *p);
// Keeps what is read, but no check will take it for all that the operation has.
void op_mark_inexact(Parser *p, const char *reason);
// The group or region of that name. Gives up if there is none.
Group op_group(Parser *p, const char *name);

// Operands. One that is given no type takes what the registry implies, or is not checked.

// `%a` or `%a#1`
Operands op_operand(Parser *p, Group group);
// `%a, %b`, or nothing.
Operands op_operands(Parser *p, Group group);
// The same between two brackets.
Operands op_operands_in(Parser *p, Group group, unsigned open, unsigned close);
// `%a, %b : i32, f32`, or nothing.
Operands op_typed_operands(Parser *p, Group group);
// For `op_operands_since(p, mark)`, which covers all that are read in between.
uint32_t op_operand_mark(const Parser *p);
Operands op_operands_since(const Parser *p, uint32_t mark);
// Moves those whose mark is set behind the others, and keeps the order otherwise.
void op_put_last(Parser *p, Operands operands, const bool *marks);
// How many have been read into the group.
uint32_t op_group_size(const Parser *p, Group group);
// Gives them all one type.
void op_set_type(Parser *p, Operands operands, const Term *type);
// Gives each its own from a TERM_LIST, and fails if the counts differ.
void op_set_types(Parser *p, Operands operands, const Term *types);
// A TERM_LIST of the types that they have been given.
const Term *op_types_of(Parser *p, Operands operands);

// Results. A group that is not set has what the registry implies, or is empty if it may be.

void op_set_results(Parser *p, Group group, const Term *types);
void op_set_result(Parser *p, Group group, const Term *type);
// For the only result, whose type is not written out.
void op_imply_result(Parser *p, const Term *type);
// The first type that a format has stated for the group, or else for all operands. May be NULL.
const Term *op_stated_type(Parser *p, const char *group);
// How many results are named before the `=`.
uint32_t op_named_results(const Parser *p);

// Attributes.

// `value` may be NULL, for one that is there but not known.
void op_set_attribute(Parser *p, const char *name, const Term *value);
void op_set_unit(Parser *p, const char *name);
const Term *op_attribute(const Parser *p, const char *name);
bool op_has_attribute(const Parser *p, const char *name);
// A declared attribute, written as `$name` is in a format.
void op_declared_attribute(Parser *p, const char *name);
// `{…}`, or nothing.
void op_attr_dict(Parser *p);
// `attributes {…}`, or nothing.
void op_attr_dict_with_keyword(Parser *p);
// `<{…}>`, or nothing.
void op_prop_dict(Parser *p);
// `@name`, which becomes `sym_name` and defines the symbol.
void op_symbol_name(Parser *p);
// `public`, `private`, `nested` or nothing, which becomes `sym_visibility`.
void op_visibility(Parser *p);

// Regions. Arguments go to the next region that is read.

// `%name` or `%name loc(…)`. Returns a number for op_set_argument_type; those of one region are
// consecutive.
uint32_t op_argument(Parser *p, const Term *type);
void op_set_argument_type(Parser *p, uint32_t argument, const Term *type);
// The number that the next argument gets.
uint32_t op_argument_mark(const Parser *p);
// Those that have been read so far are arguments of every region. Gives up if they are many.
void op_share_arguments(Parser *p);
// The next region uses these operands by their own names, though it is isolated.
void op_lend_names(Parser *p, Operands operands);
// Forgets the arguments from `mark` on, whose names mean nothing.
void op_drop_arguments(Parser *p, uint32_t mark);
// `%name: type {attributes} loc(…)`. Returns the type. `attributes` may be NULL if none are
// allowed.
const Term *op_typed_argument(Parser *p, const Term **attributes);
// `(%argument = %operand, …)`. The first argument's number is put in `first_argument`.
Operands op_assignments(Parser *p, Group group, uint32_t *first_argument);
// Gives a type from a TERM_LIST to each such operand and its argument.
void op_set_assignment_types(Parser *p, Operands operands, uint32_t first_argument,
                             const Term *types);
bool at_region(const Parser *p);
void op_region_body(Parser *p, Group region);

// Successors, in declared order. What is passed to one is known from the registry, or else from
// op_pass_to_successor, which is about the one that was read last.
void op_successor(Parser *p);
void op_pass_to_successor(Parser *p, Operands operands);
// `^block` or `^block(%a, %b : i32, f32)`.
Operands op_successor_with_operands(Parser *p, Group group);

// Functions: `(%a: i32 {attributes}, …) -> (f32 {attributes}, …)`, with or without the names. It
// sets `arg_attrs` and `res_attrs`, and returns the function type. `variadic` is NULL unless `...`
// is allowed.
const Term *op_signature(Parser *p, bool *variadic);
// The first region, if it is there; it must not be empty.
void op_function_body(Parser *p);
// The whole syntax of `func.func`.
void op_function(Parser *p);

// The arguments of a custom directive. Each of these gives up at one of another kind.

// Reads it as the format would.
void format_read(Parser *p, const FormatElement *argument);
// Of `$operands` or `$region`.
Group format_group(Parser *p, const FormatElement *argument);
// Of `type($x)`.
void format_set_types(Parser *p, const FormatElement *argument, const Term *types);
void format_set_type(Parser *p, const FormatElement *argument, const Term *type);
// Of `$attribute`.
void format_set_attribute(Parser *p, const FormatElement *argument, const Term *value);
// Of `ref(type($x))`, a TERM_LIST; of `ref($attribute)`, its value. NULL if it has not been read.
const Term *format_referenced(Parser *p, const FormatElement *argument);
