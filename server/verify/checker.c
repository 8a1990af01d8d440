#include "analysis/aliases.h"
#include "ir/place.h"
#include "verify/phases.h"

enum { LONGEST_QUOTE = 160, MOST_REPORTS_PER_OP = 100 };

Analysis *check_analysis(const Checker *checker) {
  return checker->analysis;
}

TermPool *check_terms(Checker *checker) {
  return &checker->terms;
}

void check_add(Checker *checker, const DiagnosticKind *kind, Span span, char *message) {
  Op *op = checker->op;
  SegmentModel *model = op_model(op);
  if (kind->severity == SEVERITY_ERROR)
    op->state |= checker->phase == PHASE_RULES ? FAILED_RULES : FAILED_FLOW;
  checker->reports++;
  checker->kept_last = checker->reports <= MOST_REPORTS_PER_OP;
  if (!checker->kept_last) {
    free(message);
    return;
  }
  vec_push(&model->findings, (Finding){.kind = kind,
                                       .message = message,
                                       .span = span,
                                       .op = (uint32_t)(op - model->ops),
                                       .phase = checker->phase});
}

void check_report(Checker *checker, const DiagnosticKind *kind, Span span, const char *format,
                  ...) {
  va_list arguments;
  va_start(arguments, format);
  check_add(checker, kind, span, xstrdup(arena_vformat(&checker->strings, format, arguments)));
  va_end(arguments);
}

void check_relate(Checker *checker, const Op *op, Span span, const char *note) {
  if (!checker->kept_last)
    return;
  Finding *finding = &vec_last(&op_model(checker->op)->findings);
  finding->note = note;
  finding->note_model = op_model(op)->id;
  finding->note_span = span;
}

bool check_has_error(const Checker *checker) {
  return checker->op->state & FAILED_ANY;
}

static Resolver *resolver_of(Checker *checker) {
  checker->op->state |= READS_GLOBALS;
  return resolver_for(checker->analysis, op_model(checker->op)->root, checker->worker);
}

const Term *check_resolve(Checker *checker, const Term *term) {
  if (!term || !(term->flags & TERM_UNRESOLVED))
    return term;
  const Region *root = op_model(checker->op)->root;
  checker->op->state |= READS_GLOBALS;
  if (checker->resolved.hash != term->hash || checker->resolved.root != root) {
    checker->resolved.root = root;
    checker->resolved.hash = term->hash;
    checker->resolved.term = resolve_term(resolver_of(checker), term);
  }
  return checker->resolved.term;
}

const Term *check_defined_type(Checker *checker, const Ref *ref) {
  const Def *def = ref_target(ref);
  if (!def || ref->result >= def->count || def->op->flags & OP_BROKEN)
    return NULL;
  return check_resolve(checker, def_type(def, ref->result));
}

const Def *check_global(Checker *checker, Name name) {
  return resolver_global(resolver_of(checker), name);
}

const Binding *check_alias(Checker *checker, Name name) {
  SegmentModel *model = op_model(checker->op);
  segment_model_note_lookup(model, name);
  const Binding *binding = name ? map_get(&model->root->bindings, name) : NULL;
  return binding && binding->defs->kind == NAME_ALIAS ? binding : NULL;
}

bool check_is_known_valid(const Checker *checker, uint64_t key) {
  return checker->valid_keys[key % REMEMBERED_KEYS] == key;
}

void check_note_valid(Checker *checker, uint64_t key) {
  checker->valid_keys[key % REMEMBERED_KEYS] = key;
}

// Takes the buffer. A quote ends with its first line, and between characters.
static const char *quote(Checker *checker, Buffer *buffer) {
  Str text = buffer_str(buffer);
  size_t size = strcspn(text.data, "\r\n");
  size = size < LONGEST_QUOTE ? size : LONGEST_QUOTE;
  while (size > 0 && size < text.size && (text.data[size] & 0xC0) == 0x80)
    size--;
  const char *quoted =
      arena_format(&checker->strings, "%.*s%s", (int)size, text.data, size < text.size ? "…" : "");
  buffer_free(buffer);
  return quoted;
}

const char *check_format(Checker *checker, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vformat(&checker->strings, format, arguments);
  va_end(arguments);
  return text;
}

const char *check_show(Checker *checker, const Term *term) {
  Buffer text = {0};
  term_print(checker->analysis->language, term, &text);
  return quote(checker, &text);
}

const char *check_text(Checker *checker, const Op *op, Span span) {
  Buffer text = {0};
  if (span_size(span) > LONGEST_QUOTE)
    span.end = span.start + LONGEST_QUOTE + 1;
  op_text(op, span, &text);
  return quote(checker, &text);
}

const char *check_block_name(Checker *checker, const Region *region, uint32_t block) {
  Buffer text = {0};
  block_print(checker->analysis->language, region, block, &text);
  return quote(checker, &text);
}

const char *check_def_name(Checker *checker, const Def *def) {
  Buffer text = {0};
  def_print(checker->analysis->language, def, &text);
  return quote(checker, &text);
}
