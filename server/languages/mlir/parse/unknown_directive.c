// A custom directive that nobody has described. Its text reaches up to what follows it in the
// format, and its arguments say what that text may hold. So the rest of the format still counts.

#include "base/limits.h"
#include "languages/mlir/parse/conventions.h"
#include "languages/mlir/parse/format.h"

typedef struct {
  Parser *parser;
  const FormatElement *directive;
  TypedValues typed;       // the groups whose types it sets
  uint64_t operand_groups; // that it reads
  bool names_symbol, refers_to_operands;
  uint32_t depth; // of brackets
  uint32_t angles;
  WrittenTypes written;
} Guess;

static bool is_attribute_named(const Parser *p, const FormatElement *argument, const char *name) {
  return format_is_part(argument, PART_ATTRIBUTE) &&
         str_is(p->op->info->attributes[argument->part.index].name, name);
}

static void note_argument(Guess *guess, const FormatElement *argument) {
  Parser *p = guess->parser;
  const FormatElement *inner = argument->children;
  if (argument->kind == FORMAT_TYPE && format_is_part(inner, PART_OPERAND))
    guess->typed.operand_groups |= group_bit(inner->part.index);
  else if (argument->kind == FORMAT_TYPE && format_is_part(inner, PART_RESULT))
    guess->typed.result_groups |= group_bit(inner->part.index);
  else if (argument->kind == FORMAT_REF)
    guess->refers_to_operands |= format_is_part(inner, PART_OPERAND);
  else if (format_is_part(argument, PART_OPERAND))
    guess->operand_groups |= group_bit(argument->part.index);
  else if (is_attribute_named(p, argument, "sym_name"))
    guess->names_symbol = true;
  else if (is_attribute_named(p, argument, "sym_visibility"))
    op_visibility(p);
  else if (!format_is_part(argument, PART_ATTRIBUTE) && argument->kind != FORMAT_STRING &&
           argument->kind != FORMAT_ATTR_DICT && argument->kind != FORMAT_PROP_DICT)
    give_up(p, "no reader for custom<%.*s>", STR_ARG(guess->directive->text));
}

static bool sets_types(const Guess *guess) {
  return guess->typed.operand_groups || guess->typed.result_groups;
}

static bool at_operation_end(const Parser *p) {
  return at(p, TOKEN_END) || at_word(p, "loc") ||
         (p->lexer.token.starts_line && lexer_indent(&p->lexer) <= p->op->indent);
}

static bool at_directive_end(const Guess *guess) {
  Parser *p = guess->parser;
  if (at(p, TOKEN_END) || at(p, TOKEN_OPEN_STRING) || at(p, TOKEN_BLOCK) ||
      (at(p, TOKEN_REGION) && !at_dictionary(p)) || (at(p, TOKEN_VALUE) && !guess->operand_groups))
    return true;
  return !guess->depth && (at_operation_end(p) || at(p, ')') || at(p, ']') || at(p, '}') ||
                           at_format_follower(p, guess->directive));
}

// A value after a type, or before `as`, may be a tied result or an argument. One before a type of
// its own is better left to the heuristics, which pair them.
static void read_value(Guess *guess) {
  Parser *p = guess->parser;
  op_operand(p, ALL_GROUPS);
  if (guess->refers_to_operands || guess->written.inputs || at_word(p, "as") || at(p, '=') ||
      (guess->depth && at(p, ':') && sets_types(guess)))
    give_up(p, "no reader for custom<%.*s>", STR_ARG(guess->directive->text));
}

// With other arguments, the first name may be of something else that the symbol is named after.
static void read_symbol_name(Guess *guess) {
  Parser *p = guess->parser;
  draft_symbol(p);
  p->op->symbol.flags = guess->directive->child_count > 1 ? DEF_REPEATABLE : 0;
}

static void skip_unknown_token(Guess *guess) {
  Parser *p = guess->parser;
  guess->depth += at(p, '(') || at(p, '[') || at(p, '{') || at(p, '<');
  guess->angles += at(p, '<');
  if (at(p, ')') || at(p, ']') || at(p, '}') || (at(p, '>') && guess->angles))
    guess->depth -= guess->depth > 0;
  guess->angles -= at(p, '>') && guess->angles;
  uint32_t mentions = p->mentions.count;
  parser_mention_loosely(p);
  if (p->mentions.count > mentions && !at(p, TOKEN_SYMBOL) && !guess->angles)
    vec_last(&p->mentions).flags = 0; // an alias
  skip_token(p);
}

// The types are the end of the text, or else there is more to them than is understood.
static bool try_types(Guess *guess) {
  Parser *p = guess->parser;
  Checkpoint start = checkpoint(p);
  take_token(p, ':');
  if (try_written_types(p, &guess->written) && at_directive_end(guess) && !at(p, TOKEN_VALUE))
    return true;
  guess->written = (WrittenTypes){0};
  backtrack(p, &start);
  return false;
}

static void read_text(Guess *guess) {
  Parser *p = guess->parser;
  bool may_be_at_types = !guess->operand_groups;
  bool has_passed_types = false;
  while (!at_directive_end(guess)) {
    may_be_at_types |= !guess->depth && at(p, ':');
    if (may_be_at_types && sets_types(guess) && !has_passed_types && try_types(guess))
      return;
    has_passed_types |= !guess->depth && (at(p, ':') || at(p, TOKEN_BANG) || at(p, TOKEN_ARROW));
    may_be_at_types = false;
    if (at(p, TOKEN_VALUE) && has_passed_types && sets_types(guess))
      give_up(p, "no reader for custom<%.*s>", STR_ARG(guess->directive->text));
    else if (at(p, TOKEN_VALUE))
      read_value(guess);
    else if (at(p, TOKEN_SYMBOL) && guess->names_symbol && !p->op->symbol.name)
      read_symbol_name(guess);
    else
      skip_unknown_token(guess);
  }
  if (guess->depth)
    give_up(p, "no reader for custom<%.*s>", STR_ARG(guess->directive->text));
}

// One group takes all. Several take one each, in the order of the arguments, if the count says
// which of them are there.
static void place_operands(const Guess *guess, Operands operands) {
  Parser *p = guess->parser;
  const ValueInfo *groups = p->op->info->operands;
  const FormatElement *directive = guess->directive;
  uint32_t single = 0;
  uint32_t optional = 0;
  uint32_t all = 0;
  EACH (argument, directive->children, directive->child_count) {
    if (!format_is_part(argument, PART_OPERAND))
      continue;
    single += groups[argument->part.index].arity == ARITY_ONE;
    optional += groups[argument->part.index].arity == ARITY_OPTIONAL;
    all++;
  }
  bool has_all = operands.count == all && single + optional == all;
  if (all > 1 && !has_all && operands.count != single) {
    give_up(p, "no reader for custom<%.*s>", STR_ARG(directive->text));
    return;
  }
  uint32_t next = 0;
  EACH (argument, directive->children, directive->child_count) {
    if (!format_is_part(argument, PART_OPERAND))
      continue;
    uint32_t count =
        all == 1 ? operands.count : has_all || groups[argument->part.index].arity == ARITY_ONE;
    while (count--)
      p->op->operands.items[operands.first + next++].group = argument->part.index;
  }
}

// How many values the group has, as far as can be told here.
static uint32_t group_size(const Parser *p, Part part) {
  const OpInfo *info = p->op->info;
  if (op_info_value(info, part)->arity == ARITY_ONE)
    return 1;
  if (part.kind == PART_OPERAND)
    return op_group_size(p, part.index);
  uint32_t named = op_named_results(p);
  uint32_t others = info->result_count - 1;
  return named > others && named <= LIMIT_RESULT_COUNT ? named - others : 0;
}

static void count_typed_values(Guess *guess) {
  TypedValues *typed = &guess->typed;
  EACH (argument, guess->directive->children, guess->directive->child_count) {
    if (argument->kind != FORMAT_TYPE)
      continue;
    Part part = argument->children->part;
    bool is_operand = part.kind == PART_OPERAND;
    uint32_t size = group_size(guess->parser, part);
    *(is_operand ? &typed->operand_count : &typed->result_count) += size;
    if (!size)
      *(is_operand ? &typed->operand_groups : &typed->result_groups) &= ~group_bit(part.index);
  }
}

static void set_types(Guess *guess) {
  Parser *p = guess->parser;
  count_typed_values(guess);
  TypeReading reading = read_by_convention(p->op->info, guess->written, guess->typed);
  uint32_t next_operand = 0;
  uint32_t next_result = 0;
  EACH (argument, guess->directive->children, guess->directive->child_count) {
    if (argument->kind != FORMAT_TYPE)
      continue;
    Part part = argument->children->part;
    bool is_operand = part.kind == PART_OPERAND;
    const Term *list = is_operand ? reading.operands : reading.results;
    uint64_t sharing = is_operand ? reading.sharing_operands : reading.sharing_results;
    uint32_t *next = is_operand ? &next_operand : &next_result;
    uint32_t size = group_size(p, part);
    DraftTypes *slot = format_types_of(p, argument->children);
    if (list && size)
      *slot =
          (DraftTypes){term_list(p->pool, list->children + *next, size), p->lexer.previous, false};
    else if (size && sharing & group_bit(part.index))
      *slot = (DraftTypes){term_list(p->pool, &reading.shared, 1), p->lexer.previous, true};
    *next += size;
  }
}

static void set_attributes(const Guess *guess, bool has_text) {
  Parser *p = guess->parser;
  EACH (argument, guess->directive->children, guess->directive->child_count) {
    if (!format_is_part(argument, PART_ATTRIBUTE))
      continue;
    const AttrInfo *attribute = &p->op->info->attributes[argument->part.index];
    if ((has_text || !attribute->optional) && !draft_entry(p, attribute->name))
      draft_attribute(p, attribute->name, NULL);
  }
}

void read_unknown_directive(Parser *p, const FormatElement *directive) {
  Guess guess = {.parser = p, .directive = directive};
  EACH (argument, directive->children, directive->child_count)
    note_argument(&guess, argument);
  uint32_t start = token_span(p).start;
  uint32_t mark = op_operand_mark(p);
  read_text(&guess);
  if (p->failed)
    return;
  place_operands(&guess, op_operands_since(p, mark));
  if (guess.written.inputs || guess.written.outputs)
    set_types(&guess);
  set_attributes(&guess, token_span(p).start != start);
}
