// Reads the attributes of functions, calls and parameters, and checks each by itself.

#include "languages/llvm/parser.h"

void ll_alignment(Parser *p) {
  uint64_t alignment = ll_unsigned(p);
  if (!alignment || alignment & (alignment - 1) || alignment > (uint64_t)1 << 32)
    ll_report(p, DIAG_ATTRIBUTE, p->previous, "an alignment is a power of two up to 2^32");
}

static void report(Parser *p, const char *message) {
  ll_report(p, DIAG_ATTRIBUTE, p->previous, message);
}

// `align 4`, `align(4)` or `align=4`
static void read_alignment(Parser *p, Attribute attribute, Attributes *attributes) {
  bool enclosed = ll_accept(p, '(');
  if (!enclosed)
    ll_accept(p, '=');
  ll_alignment(p);
  if (attribute == ATTR_ALIGN)
    attributes->alignment = llvm_number(ll_text(p, p->previous));
  if (enclosed)
    ll_expect(p, ')');
}

static void read_allocation_size(Parser *p, Attributes *attributes) {
  attributes->size_parameter = (uint32_t)ll_unsigned(p);
  if (!ll_accept(p, ','))
    return;
  attributes->count_parameter = (uint32_t)ll_unsigned(p);
  if (attributes->size_parameter == attributes->count_parameter)
    report(p, "the size and the count of 'allocsize' are two different parameters");
}

static void read_scale_range(Parser *p) {
  uint64_t least = ll_unsigned(p);
  if (!least || least & (least - 1))
    report(p, "the least 'vscale' is a power of two");
  uint64_t most = ll_accept(p, ',') ? ll_unsigned(p) : 0;
  if (most && (most < least || most & (most - 1)))
    report(p, "the largest 'vscale' is a power of two that is not below the least, or 0");
}

static Item read_bound(Parser *p, const Term *type) {
  if (p->token.kind == LEX_INTEGER)
    return ll_value(p, type, 0);
  ll_fail(p, "a number");
  return (Item){0};
}

static void read_range(Parser *p, Attributes *attributes) {
  const Term *type = ll_type_for(p, RULE_INTEGER).type;
  attributes->range_type = type;
  Item low = read_bound(p, type);
  ll_expect(p, ',');
  Item high = read_bound(p, type);
  if (low.kind == ITEM_INTEGER && high.kind == ITEM_INTEGER && low.value == high.value && low.value)
    report(p, "the ends of a range differ, but for the empty one from 0 to 0");
}

static void read_initialised_bytes(Parser *p) {
  const Term *type = ll_integer_type(p, 64);
  Item end = {0};
  do {
    ll_expect(p, '(');
    Item start = read_bound(p, type);
    if (end.kind && start.value <= end.value)
      report(p, "a range of bytes starts after the end of the one before it");
    ll_expect(p, ',');
    end = read_bound(p, type);
    if (end.value <= start.value)
      report(p, "a range of bytes ends after its start");
    ll_expect(p, ')');
  } while (ll_accept(p, ','));
}

// `place:`, with or without a blank before the colon. Returns whether it is there.
static bool read_location(Parser *p, const char *known) {
  Span name = p->token.span;
  if (ll_accept(p, LEX_KEY)) {
    name.end--;
  } else if (ll_peek(p).kind == ':') {
    ll_advance(p);
    ll_advance(p);
  } else {
    return false;
  }
  Guess guess = {.word = ll_text(p, name)};
  if (!llvm_word_among(guess.word, known)) {
    for (Str word; (word = llvm_next_word(&known)).size;)
      ll_guess(&guess, word);
    ll_report_unknown(p, name, "location", &guess);
  }
  return true;
}

static void read_memory_effects(Parser *p) {
  bool after_location = false;
  do {
    bool has_location = read_location(p, "argmem inaccessiblemem errnomem target_mem0 target_mem1");
    ll_expect_one_of(p, "none read write readwrite", "'none', 'read', 'write' or 'readwrite'");
    if (after_location && !has_location)
      report(p, "the access to all other memory comes first");
    after_location |= has_location;
  } while (ll_accept(p, ','));
}

static void read_captures(Parser *p) {
  enum { NONE = 1 };
  unsigned before = 0;
  do {
    before = read_location(p, "ret") ? 0 : before;
    unsigned part = ll_expect_one_of(p, "none address address_is_null provenance read_provenance",
                                     "'none', or a part of a pointer such as 'address'");
    if (before && (before == NONE || part == NONE))
      report(p, "'none' stands alone");
    before = part;
  } while (ll_accept(p, ','));
}

static void read_float_classes(Parser *p) {
  enum { ALL_CLASSES = 1023 };
  static const char CLASSES[] =
      "all nan snan qnan inf ninf pinf norm nnorm pnorm sub nsub psub zero nzero pzero";
  if (p->token.kind == LEX_INTEGER) {
    uint64_t mask = ll_unsigned(p);
    if (!mask || mask > ALL_CLASSES)
      report(p, "a mask of floating-point classes is from 1 to 1023");
    return;
  }
  ll_expect_one_of(p, CLASSES, "a class of floating-point values");
  while (ll_accept_one_of(p, CLASSES)) {
  }
}

static void read_allocation_kind(Parser *p) {
  enum { ALLOC = 2, REALLOC = 4, FREE = 8, UNINITIALIZED = 16, ZEROED = 32 };
  ll_expect_string(p);
  Str rest = ll_content(p, ll_text(p, p->previous));
  unsigned kinds = 0;
  for (bool more = true; more;) {
    const char *comma = memchr(rest.data, ',', rest.size);
    Str word = {rest.data, comma ? (size_t)(comma - rest.data) : rest.size};
    kinds |= 1U << llvm_word_among(word, "alloc realloc free uninitialized zeroed aligned");
    more = comma != NULL;
    rest = str_from(rest, word.size + more);
  }
  unsigned action = kinds & (ALLOC | REALLOC | FREE);
  if (kinds & 1 || !action || action & (action - 1))
    report(p, "expected one of alloc, realloc and free, with any of uninitialized, zeroed and "
              "aligned");
  else if (action == FREE && kinds != FREE)
    report(p, "'free' stands alone");
  else if (kinds & UNINITIALIZED && kinds & ZEROED)
    report(p, "memory cannot be both uninitialized and zeroed");
}

static void read_pointee(Parser *p, Attribute attribute, Attributes *attributes) {
  Typed typed = ll_type(p);
  if (term_is(typed.type, LT_VOID))
    ll_require(p, RULE_VALUE, typed, NULL);
  attributes->pointee = typed;
  attributes->pointee_attribute = attribute;
}

static void read_arguments(Parser *p, Attribute attribute, Attributes *attributes) {
  switch (attribute) {
  case ATTR_ALLOCKIND:
    read_allocation_kind(p);
    break;
  case ATTR_ALLOCSIZE:
    read_allocation_size(p, attributes);
    break;
  case ATTR_CAPTURES:
    read_captures(p);
    break;
  case ATTR_DEREFERENCEABLE:
  case ATTR_DEREFERENCEABLE_OR_NULL:
    if (!ll_unsigned(p))
      report(p, "the number of bytes cannot be 0");
    break;
  case ATTR_INITIALIZES:
    read_initialised_bytes(p);
    break;
  case ATTR_MEMORY:
    read_memory_effects(p);
    break;
  case ATTR_NOFPCLASS:
    read_float_classes(p);
    break;
  case ATTR_RANGE:
    read_range(p, attributes);
    break;
  case ATTR_UWTABLE:
    ll_expect_one_of(p, "sync async", "'sync' or 'async'");
    break;
  case ATTR_VSCALE_RANGE:
    read_scale_range(p);
    break;
  default:
    read_pointee(p, attribute, attributes);
  }
}

typedef enum { BARE, ALWAYS, OPTIONALLY, ALIGNMENT, UNLESS_TYPED_POINTER } Arguments;

static const uint8_t ARGUMENTS[ATTRIBUTE_COUNT] = {
    [ATTR_ALIGN] = ALIGNMENT,
    [ATTR_ALIGNSTACK] = ALIGNMENT,
    [ATTR_ALLOCKIND] = ALWAYS,
    [ATTR_ALLOCSIZE] = ALWAYS,
    [ATTR_BYREF] = ALWAYS,
    [ATTR_BYVAL] = UNLESS_TYPED_POINTER,
    [ATTR_CAPTURES] = ALWAYS,
    [ATTR_DEREFERENCEABLE] = ALWAYS,
    [ATTR_DEREFERENCEABLE_OR_NULL] = ALWAYS,
    [ATTR_ELEMENTTYPE] = ALWAYS,
    [ATTR_INALLOCA] = UNLESS_TYPED_POINTER,
    [ATTR_INITIALIZES] = ALWAYS,
    [ATTR_MEMORY] = ALWAYS,
    [ATTR_NOFPCLASS] = ALWAYS,
    [ATTR_PREALLOCATED] = ALWAYS,
    [ATTR_RANGE] = ALWAYS,
    [ATTR_SRET] = UNLESS_TYPED_POINTER,
    [ATTR_UWTABLE] = OPTIONALLY,
    [ATTR_VSCALE_RANGE] = ALWAYS,
};

// On a function, `align` is its own alignment, and the others are old spellings of `memory`.
static bool may_stand(Attribute attribute, unsigned place) {
  if (LLVM_ATTRIBUTE_INFO[attribute].places & place)
    return true;
  return place == ON_FUNCTION && (attribute == ATTR_ALIGN || attribute == ATTR_READNONE ||
                                  attribute == ATTR_READONLY || attribute == ATTR_WRITEONLY);
}

static void report_misplaced(Parser *p, Attribute attribute) {
  static const char *const PLACES[] = {
      [ON_FUNCTION] = "a function or a call, after its parameters",
      [ON_PARAMETER] = "a parameter",
      [ON_FUNCTION | ON_PARAMETER] = "a function or a parameter",
      [ON_PARAMETER | ON_RESULT] = "a parameter or a result",
  };
  report(p, ll_format(p, "'%s' can stand only on %s", attribute_name(attribute),
                      PLACES[LLVM_ATTRIBUTE_INFO[attribute].places]));
}

static void read_keyword(Parser *p, unsigned place, Attributes *attributes) {
  Attribute attribute = p->token.value;
  ll_advance(p);
  if (may_stand(attribute, place))
    attributes_add(&attributes->set, attribute);
  else
    report_misplaced(p, attribute);
  Arguments arguments = ARGUMENTS[attribute];
  bool is_left_out = p->token.kind != '(';
  if (arguments == ALIGNMENT) {
    read_alignment(p, attribute, attributes);
  } else if (arguments == UNLESS_TYPED_POINTER && is_left_out) {
    if (!attributes->on_typed_pointer)
      report(p, ll_format(p, "state the type that is pointed to, as in '%s(i32)'",
                          attribute_name(attribute)));
  } else if (arguments != BARE && !(arguments == OPTIONALLY && is_left_out)) {
    ll_expect(p, '(');
    read_arguments(p, attribute, attributes);
    ll_expect(p, ')');
  }
}

static void read_string_attribute(Parser *p, unsigned place) {
  Span key = ll_advance(p);
  Span value = {0};
  if (ll_accept(p, '=')) {
    ll_expect_string(p);
    value = p->previous;
  }
  if (place == ON_FUNCTION && !p->failed)
    ll_check_string_attribute(p, key, value);
}

// Whether the present word can be nothing but an attribute, though it is none that is known.
static bool at_unknown_attribute(const Parser *p, unsigned place) {
  if (p->token.kind != LEX_WORD || p->token.word_class != WORD_PLAIN)
    return false;
  if (p->op->code == LL_DIRECTIVE || (p->op->code == LL_FUNCTION && place == ON_PARAMETER))
    return true;
  Token next = ll_peek(p);
  bool value_follows = next.kind == LEX_LOCAL || next.word_class == WORD_ATTRIBUTE;
  return place == ON_PARAMETER && value_follows && !next.starts_line;
}

static void read_unknown_attribute(Parser *p) {
  Guess guess = {.word = ll_text(p, p->token.span)};
  EACH (known, LLVM_ATTRIBUTE_INFO, ATTRIBUTE_COUNT)
    ll_guess(&guess, str_of(known->name));
  ll_report_unknown(p, ll_advance(p), "attribute", &guess);
  for (unsigned depth = 0; p->token.kind == '(' || depth; ll_advance(p)) {
    if (p->token.kind == LEX_END) {
      ll_fail(p, "')'");
      return;
    }
    depth += (p->token.kind == '(') - (p->token.kind == ')');
  }
}

Attributes ll_no_attributes(const Parser *p) {
  return (Attributes){.span = {p->token.span.start, p->token.span.start},
                      .size_parameter = -1,
                      .count_parameter = -1,
                      .on_typed_pointer = p->lexer.text[p->previous.start] == '*'};
}

void ll_attributes(Parser *p, unsigned place, Attributes *attributes) {
  for (;;) {
    if (p->token.word_class == WORD_ATTRIBUTE)
      read_keyword(p, place, attributes);
    else if (p->token.kind == LEX_STRING)
      read_string_attribute(p, place);
    else if (at_unknown_attribute(p, place))
      read_unknown_attribute(p);
    else
      return;
    attributes->span.end = p->previous.end;
  }
}

void ll_function_attributes(Parser *p, Attributes *attributes) {
  ll_attributes(p, ON_FUNCTION, attributes);
  while (p->token.kind == LEX_GROUP) {
    Ref *group = ll_reference(p, NAME_ALIAS, SPACE_GROUP, NULL);
    group->flags = REF_OPTIONAL; // LLVM takes a group that is never defined as empty
    group->role = ROLE_GROUP;
    ll_attributes(p, ON_FUNCTION, attributes);
  }
}

const Term *ll_attribute_fact(Parser *p, int64_t place, const Attributes *attributes) {
  uint32_t base = p->numbers.count;
  int64_t numbers[ATTRIBUTES_GROUPS] = {place,
                                        (int64_t)attributes->set.words[0],
                                        (int64_t)attributes->set.words[1],
                                        (int64_t)attributes->alignment,
                                        attributes->size_parameter,
                                        attributes->count_parameter};
  EACH (number, numbers, COUNT_OF(numbers))
    vec_push(&p->numbers, *number);
  if (place == PLACE_FUNCTION && p->op->code == LL_FUNCTION) {
    uint32_t count;
    const Ref *refs = build_refs(p->builder, &count);
    EACH (ref, refs, count)
      if (ref->role == ROLE_GROUP)
        vec_push(&p->numbers, (int64_t)ref->name);
  }
  const Term *pointee = attributes->pointee.type;
  return ll_pop_numbers(
      p, base, (Term){.kind = LT_ATTRIBUTES, .children = &pointee, .child_count = pointee != NULL});
}

unsigned ll_calling_convention(Parser *p) {
  enum { LARGEST_CONVENTION = 1023 };
  if (p->token.word_class != WORD_CONVENTION)
    return CONVENTION_C;
  unsigned convention = p->token.value;
  if (ll_accept_word(p, "cc")) {
    uint64_t number = ll_unsigned(p);
    return (unsigned)(number & LARGEST_CONVENTION);
  }
  ll_advance(p);
  if (convention == CONVENTION_RISCV_VLS && ll_accept(p, '(')) {
    ll_unsigned(p);
    ll_expect(p, ')');
  }
  return convention;
}
