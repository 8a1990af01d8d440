// Pieces of syntax that several dialects share.
#pragma once

#include "languages/mlir/dialects/syntaxes.h"

// Words. `words` has a blank between any two.

bool at_one_of(const Parser *p, const char *words);
// Takes one of them, if it is there, as the value of the attribute.
bool take_keyword(Parser *p, const char *words, const char *attribute);
// Takes the word, if it is there, and sets the unit attribute.
bool take_flag(Parser *p, const char *word, const char *attribute);
// The bare case of the declared attribute's enumeration.
const Term *read_bare_case(Parser *p, const AttrInfo *attribute);
// NULL if the operation declares none of that name.
const AttrInfo *declared_attribute(const Parser *p, Str name);

// Operands, by the name of their group.

Operands read_operand(Parser *p, const char *group);
// The same behind a comma.
Operands read_next_operand(Parser *p, const char *group);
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
// Fails at what was read since `start` unless there are as many of them as `wanted`.
void expect_amount(Parser *p, uint32_t start, uint32_t count, uint32_t wanted, const char *noun);

// Types.

static inline bool is_unresolved(const Term *term) {
  return term_is(term, TERM_ALIAS) || term_is(term, TERM_DERIVED);
}

// `: type`
const Term *read_colon_type(Parser *p);
// `, type`
const Term *read_next_type(Parser *p);
// `-> types`, or an empty list.
const Term *read_arrow_types(Parser *p);
// `: (inputs) -> results`, for these operands and all results.
void read_operation_type(Parser *p, Operands operands);
// `!dialect.name<parameter>`, and the other way round.
const Term *wrapped_type(Parser *p, const char *name, const Term *parameter);
const Term *unwrapped_type(Parser *p, const Term *type);

// Attributes.

const Term *i64_attribute(Parser *p, int64_t value);
// `dense<[…]>`, for a tensor of integers of that width.
const Term *dense_integers(Parser *p, int width, const int64_t *values, uint32_t count);
const Term *read_string(Parser *p);
// A dictionary, whose entries become attributes, or an alias of one, which gives just `keys`. The
// first key must be there.
void read_trait(Parser *p, const char *const *keys, uint32_t key_count);
// `: type`, or with `= value` of that type behind it.
void read_type_and_initial_value(Parser *p, const FormatElement *arguments, uint32_t count);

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
// `case 1 {…} case 2 {…}`
void read_case_regions(Parser *p, const FormatElement *arguments, uint32_t count);

// Switches.

// `1: ^a(%x : i32)`. Returns how many operands are passed.
uint32_t read_switch_case(Parser *p, Group group);
// `flag` is `ref(type($flag))`, and `values` the attribute for them. `sizes` are from
// read_switch_case.
void set_switch_cases(Parser *p, const FormatElement *flag, const FormatElement *values,
                      const int64_t *sizes, uint32_t count);
// `ref(type($flag)), $default, $default_operands, type(…), $values, $destinations, $operands,
// type(…)`, written as `default: ^a(%x : i32), 1: ^b`.
void read_default_and_cases(Parser *p, const FormatElement *arguments, uint32_t count);
