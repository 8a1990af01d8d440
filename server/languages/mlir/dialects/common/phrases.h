// Pieces of syntax that several dialects share.
#pragma once

#include "base/words.h"
#include "languages/mlir/parse/op_parser.h"

// Words. `words` has a blank between any two.

bool at_one_of(const Parser *p, const char *words);
// Takes one of them, if it is there, as the value of the attribute.
bool take_keyword(Parser *p, const char *words, const char *attribute);
// Takes the word, if it is there, and sets the unit attribute.
bool take_flag(Parser *p, const char *word, const char *attribute);
// A word or string, which must be a case of the attribute's enumeration, unless that is NULL.
const Term *read_bare_case(Parser *p, const AttrInfo *attribute);
// Reads such a case into the attribute, which is given by its name or as a directive's argument.
void read_case_of(Parser *p, const char *attribute);
void format_read_case(Parser *p, const FormatElement *argument);
// NULL if the operation declares none of that name.
const AttrInfo *declared_attribute(const Parser *p, Str name);

// Operands, by the name of their group.

Operands read_operand(Parser *p, const char *group);
// The same behind a comma.
Operands read_next_operand(Parser *p, const char *group);
Operands read_operand_in_parentheses(Parser *p, const char *group);
// `(%a, %b)`, with a value for each loop.
void read_bounds(Parser *p, const char *group, uint32_t loops);
// `[%i, %j]`, into `indices`.
void read_indices(Parser *p);
// `%a : type`. Returns the type.
const Term *read_typed_operand(Parser *p, Group group);
// `(%a, %b : i32, f32)`
Operands read_typed_operands_in_parentheses(Parser *p, Group group);
// `[%a, 4, [8]]`, with other brackets too: the values go to `group` and the constants to the dense
// array that is returned, which has MLIR_DYNAMIC for each value. `scalable`, a dense array of the
// marks that inner brackets make, and `types`, of `%a : type`, may be NULL if these are not
// allowed.
const Term *read_index_list(Parser *p, Group group, unsigned open, unsigned close,
                            const Term **scalable, const Term **types);
// `$values, $constants`, and then any of `$scalable`, `type($values)` and the kind of bracket.
void read_dynamic_index_list(Parser *p, const FormatElement *directive);
// Fails at what was read since `start` unless there are as many of them as `wanted`.
void expect_amount(Parser *p, uint32_t start, uint32_t count, uint32_t wanted, const char *noun);

// Types.

static inline bool is_unresolved(const Term *term) {
  return term_is(term, TERM_ALIAS) || term_is(term, TERM_DERIVED);
}

// Whether an output of this type gives a result, as a tensor does. For an alias, that shows only in
// the names of the results, and without any the operation becomes inexact.
bool gives_result(Parser *p, const Term *output);
// `: type`
const Term *read_colon_type(Parser *p);
// `, type`
const Term *read_next_type(Parser *p);
// `-> types`, or an empty list.
const Term *read_arrow_types(Parser *p);
// `: (inputs) -> results`, for these operands and all results.
void read_operation_type(Parser *p, Operands operands);

// Attributes.

const Term *bool_attribute(Parser *p, bool value);
// `#dialect.name<word>`
const Term *enum_attribute(TermPool *pool, Str name, Str word);
const Term *i64_attribute(Parser *p, int64_t value);
// `dense<[…]>`, for a tensor of integers of that width.
const Term *dense_integers(Parser *p, int width, const int64_t *values, uint32_t count);
const Term *read_string(Parser *p);
// `[1, 2]`, with other brackets too, as a dense array.
const Term *read_integers(Parser *p, unsigned open, unsigned close);
// `2x?x4`, as a dense array.
const Term *read_dimensions(Parser *p);
// `word(value)`, or nothing.
void read_attribute_clause(Parser *p, const char *word, const char *attribute);
// Like list_open, for braces that hold no region.
bool open_braces(Parser *p);
// A word or a string.
Str read_key(Parser *p);
// A dictionary, whose entries become attributes, or an alias of one, which gives just `keys`. The
// first key must be there.
void read_trait(Parser *p, const char *const *keys, uint32_t key_count);

// For a syntax that leaves them to the dictionary.
void expect_required_attributes(Parser *p);

// Regions.

// `(%i, %j)`. Returns how many there are.
uint32_t read_arguments(Parser *p, const Term *type);
// `(%a: i32 {attributes}, …)`. Returns how many there are.
uint32_t read_typed_arguments(Parser *p);
// `(%argument = %operand, …) -> types`, which are also the types of the results.
void read_carried_values(Parser *p, Group group);
// `{…}` or `{…} else {…}`, and then attributes.
void read_branches(Parser *p);
// `(%argument = %operand, …) : (types) -> types {…} do {…}`
void read_while_loop(Parser *p);
// `-> types {…}`, where the types may be left out, and then attributes.
void read_region_with_results(Parser *p);

// Switches.

// `1: ^a(%x : i32)`. Returns how many operands are passed.
uint32_t read_switch_case(Parser *p, Group group);
// `flag` is `ref(type($flag))`, and `values` the attribute for them. `sizes` are from
// read_switch_case.
void set_switch_cases(Parser *p, const FormatElement *flag, const FormatElement *values,
                      const int64_t *sizes, uint32_t count);
// `ref(type($flag)), $default, $default_operands, type(…), $values, $destinations, $operands,
// type(…)`, written as `default: ^a(%x : i32), 1: ^b`.
void read_default_and_cases(Parser *p, const FormatElement *directive);
