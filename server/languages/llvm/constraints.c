// Holds the constraints of inline assembly to the type of its call.

#include "common/piece.h"
#include "languages/llvm/parser.h"

// In the order in which they must come.
typedef enum { OUTPUT, INPUT, LABEL, CLOBBER } Direction;

typedef struct {
  Direction direction;
  bool is_indirect;
  bool is_well_formed;
  uint64_t tied_to; // one more than the number of the output that it shares a place with, or 0
} Constraint;

// Returns the size of the code that `text` starts with, or 0 if it is broken.
static size_t read_code(Str text, Constraint *constraint) {
  size_t size = 1;
  if (*text.data == '{') {
    const char *closer = memchr(text.data, '}', text.size);
    size = closer ? (size_t)(closer - text.data) + 1 : 0;
  } else if (is_digit(*text.data)) {
    constraint->tied_to = llvm_number(text) % UINT32_MAX + 1;
    while (size < text.size && is_digit(text.data[size]))
      size++;
  } else if (*text.data == '^') {
    size = 3;
  } else if (*text.data == '@' && text.size > 1 && is_digit(text.data[1])) {
    size = 2 + (size_t)(text.data[1] - '0');
  }
  return size <= text.size ? size : 0;
}

static bool take_prefix(Str *text, char c) {
  if (!text->size || *text->data != c)
    return false;
  *text = str_from(*text, 1);
  return true;
}

static Constraint read_constraint(Str text) {
  Constraint constraint = {.direction = INPUT};
  if (take_prefix(&text, '~'))
    constraint.direction = CLOBBER;
  else if (take_prefix(&text, '='))
    constraint.direction = OUTPUT;
  else if (take_prefix(&text, '!'))
    constraint.direction = LABEL;
  if (constraint.direction == CLOBBER && !str_starts_with(text, "{"))
    return constraint;
  constraint.is_indirect = take_prefix(&text, '*');
  take_prefix(&text, '%');
  if (take_prefix(&text, '&') && constraint.direction != OUTPUT)
    return constraint;
  for (size_t size; text.size && (size = read_code(text, &constraint));) {
    text = str_from(text, size);
    constraint.is_well_formed = !text.size;
  }
  return constraint;
}

typedef struct {
  uint32_t outputs; // also the indirect ones
  uint32_t results, arguments, labels;
  Direction latest;
} Counts;

// What is wrong with a constraint in its place, or NULL. `argument` is NULL if the call has too
// few.
static const char *fault_of(Constraint constraint, const Counts *counts, const Item *argument) {
  if (!constraint.is_well_formed)
    return "expected a constraint such as 'r', '=r', '*m' or '~{memory}'";
  // Inputs and labels may be mixed.
  if (constraint.direction < counts->latest &&
      !(constraint.direction == INPUT && counts->latest == LABEL))
    return "the outputs come first, then the inputs and labels, then the clobbers";
  if (constraint.tied_to && (constraint.direction != INPUT || constraint.tied_to > counts->outputs))
    return "a number ties an input to one of the outputs, which are counted from 0";
  if (!argument || (constraint.direction != INPUT && !constraint.is_indirect))
    return NULL;
  // The attribute came with opaque pointers.
  if (constraint.is_indirect &&
      !(argument->label & (ARGUMENT_ELEMENTTYPE | ARGUMENT_TYPED_POINTER)))
    return "the argument of an indirect constraint is a pointer with 'elementtype'";
  if (!constraint.is_indirect && argument->label & ARGUMENT_ELEMENTTYPE)
    return "only the argument of an indirect constraint, such as '*m', has 'elementtype'";
  return NULL;
}

static void count_constraint(Counts *counts, Constraint constraint) {
  counts->latest = constraint.direction;
  counts->outputs += constraint.direction == OUTPUT;
  counts->labels += constraint.direction == LABEL;
  if (constraint.direction == INPUT || (constraint.direction == OUTPUT && constraint.is_indirect))
    counts->arguments++;
  else if (constraint.direction == OUTPUT)
    counts->results++;
}

static void check_type(Parser *p, Span span, const Counts *counts, uint32_t arguments) {
  const Term *result = term_child(p->subject, 0);
  if (!result || (result->kind == TERM_ALIAS && counts->results))
    return;
  uint32_t results = result->kind == LT_STRUCT ? result->child_count : result->kind != LT_VOID;
  // LLVM lets a call drop a single output.
  bool drops_output = result->kind == LT_VOID && counts->results == 1;
  const char *fault = NULL;
  if (llvm_size(p->subject))
    fault = "inline assembly cannot be variadic";
  else if (counts->results != results && !drops_output)
    fault = ll_format(p, "the constraints have %u direct output%s, but the call returns %u",
                      counts->results, counts->results == 1 ? "" : "s", results);
  else if (result->kind == LT_STRUCT && results < 2)
    fault = "only several outputs are returned as a struct";
  else if (counts->arguments != arguments)
    fault = ll_format(p, "the constraints take %u argument%s, but the call passes %u",
                      counts->arguments, counts->arguments == 1 ? "" : "s", arguments);
  if (fault)
    ll_report(p, DIAG_CALL_SIGNATURE, span, fault);
}

int ll_check_constraints(Parser *p, Span span, uint32_t first_item) {
  if (p->failed)
    return -1;
  Str text = ll_content(p, ll_text(p, span));
  bool has_escapes = text.size != span_size(span) - 2;
  uint32_t arguments = p->items.count - first_item;
  Counts counts = {0};
  for (uint32_t start = 0, end = 0; text.size && start <= text.size; start = end + 1) {
    const char *comma = memchr(text.data + start, ',', text.size - start);
    end = (uint32_t)(comma ? (size_t)(comma - text.data) : text.size);
    Constraint constraint = read_constraint(str_slice(text, (Span){start, end}));
    const Item *argument =
        counts.arguments < arguments ? &p->items.items[first_item + counts.arguments] : NULL;
    const char *fault = fault_of(constraint, &counts, argument);
    if (fault) {
      Span own = {span.start + 1 + start, span.start + 1 + end};
      ll_report(p, DIAG_OPERATION_RULE, has_escapes || start == end ? span : own, fault);
      return -1;
    }
    count_constraint(&counts, constraint);
  }
  check_type(p, span, &counts, arguments);
  return (int)counts.labels;
}
