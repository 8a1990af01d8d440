#include "features/signature.h"

#include "features/scope.h"
#include "features/subject.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "text/lists.h"

enum { PARAMETER_BYTES = 200 };

static uint32_t begin_parameter(Signature *signature) {
  if (signature->parameters.count > 0)
    buffer_add(&signature->label, STR(", "));
  return (uint32_t)signature->label.size;
}

static void end_parameter(Signature *signature, uint32_t start) {
  vec_push(&signature->parameters, (Span){start, (uint32_t)signature->label.size});
}

// The written list also serves a declaration, which has no parameters in the model.
static bool add_written_parameters(const Text *text, const Def *target, Signature *signature) {
  WrittenList list;
  if (!list_read(text, def_place(target).end, op_place(target->op, target->op->span).end, &list))
    return false;
  VEC_EACH (item, &list.items) {
    if (span_size(*item) == 0)
      continue;
    uint32_t start = begin_parameter(signature);
    excerpt_of(text, *item, PARAMETER_BYTES, &signature->label);
    end_parameter(signature, start);
  }
  vec_free(&list.items);
  return true;
}

static void add_modelled_parameters(Analysis *analysis, const Op *first, Signature *signature) {
  const Language *language = analysis_language(analysis);
  for (const Op *op = first;
       op && op->flags & (OP_PARAMETERS | OP_LABEL | OP_TRIVIA) && op_block(op) == op_block(first);
       op = op_next(op)) {
    EACH (def, op->defs, op->def_count) {
      if (def->kind != NAME_VALUE || op->flags & OP_TRIVIA)
        continue;
      uint32_t start = begin_parameter(signature);
      def_print(language, def, &signature->label);
      Buffer type = {0};
      term_print(language, type_to_show(analysis, op, def->type), &type);
      shorten(&type, 0, PARAMETER_BYTES);
      buffer_format(&signature->label, ": %s", buffer_str(&type).data);
      buffer_free(&type);
      end_parameter(signature, start);
    }
  }
}

static void describe(Analysis *analysis, const Def *target, Signature *signature) {
  const Op *op = target->op;
  def_print(analysis_language(analysis), target, &signature->label);
  buffer_add_char(&signature->label, '(');
  if (target->kind == NAME_BLOCK)
    add_modelled_parameters(analysis, op->flags & OP_LABEL ? op : NULL, signature);
  else if (!add_written_parameters(analysis_text(analysis), target, signature) && op->region_count)
    add_modelled_parameters(analysis, region_first(op->regions), signature);
  buffer_add_char(&signature->label, ')');
}

// Whether the cursor is in the arguments that `ref` takes, and in which.
static bool find_active(const Text *text, const Op *op, const Ref *ref, uint32_t offset,
                        uint32_t *active) {
  uint32_t end = op_place(op, ref->span).end;
  WrittenList list;
  if (end >= offset)
    return false;
  if (list_read(text, end, offset, &list)) {
    list_part_types(text, &list);
    *active = list.items.count - 1 - list.first_type;
    vec_free(&list.items);
    return !list.closed;
  }
  if (!(ref->flags & (REF_CALLEE | REF_EDGE) || op->flags & OP_BROKEN))
    return false;
  *active = 0;
  for (const Ref *next = ref + 1; next < op->refs + op->ref_count; next++)
    *active += next->span.start >= ref->span.end && op_place(op, next->span).end < offset;
  return true;
}

// An unfinished statement may not say what its names are for, so their definitions decide.
static bool takes_arguments(const Def *def) {
  return def && (def->kind == NAME_BLOCK || op_is_function(def->op));
}

static bool find_defined(Analysis *analysis, const Op *op, uint32_t offset, Signature *signature) {
  for (uint32_t i = op ? op->ref_count : 0; i-- > 0;) {
    const Ref *ref = &op->refs[i];
    const Def *target = ref_definition(ref);
    if (!takes_arguments(target) || ref->flags & (REF_CALL_ARGUMENT | REF_ARGUMENT) ||
        op_place(op, ref->span).end >= offset)
      continue;
    if (!find_active(analysis_text(analysis), op, ref, offset, &signature->active)) {
      if (ref->flags & (REF_CALLEE | REF_EDGE))
        return false;
      continue;
    }
    describe(analysis, target, signature);
    if (target->kind != NAME_BLOCK || signature->parameters.count > 0)
      return true;
    signature_free(signature);
    return false;
  }
  return false;
}

static bool find_known(Analysis *analysis, const Op *op, uint32_t offset, KnownSignature *known) {
  enum { LONGEST_STATEMENT = 16 * 1024 };
  const Language *language = analysis_language(analysis);
  uint32_t start = op ? op_place(op, op->span).start : offset;
  if (!language->known_signature || start >= offset || offset - start > LONGEST_STATEMENT)
    return false;
  Buffer before = {0};
  text_copy(analysis_text(analysis), (Span){start, offset}, &before);
  bool found = language->known_signature(buffer_str(&before), known);
  buffer_free(&before);
  return found;
}

static void describe_known(const KnownSignature *known, Signature *signature) {
  buffer_format(&signature->label, "%s(", known->name);
  VEC_EACH (parameter, &known->parameters) {
    uint32_t start = begin_parameter(signature);
    buffer_add_string(&signature->label, *parameter);
    end_parameter(signature, start);
  }
  buffer_add_char(&signature->label, ')');
  signature->active = known->active;
}

bool signature_at(Analysis *analysis, uint32_t offset, Signature *signature) {
  *signature = (Signature){0};
  const Op *op = cursor_at(analysis, offset).statement;
  Arena arena = {0};
  KnownSignature known = {.arena = &arena};
  bool is_known = find_known(analysis, op, offset, &known);
  // A declaration has the exact types of an overload.
  bool is_defined = find_defined(analysis, op, offset, signature);
  if (is_known && !is_defined)
    describe_known(&known, signature);
  if (known.meaning)
    buffer_add_string(&signature->documentation, known.meaning);
  vec_free(&known.parameters);
  arena_free(&arena);
  return is_known || is_defined;
}

void signature_free(Signature *signature) {
  buffer_free(&signature->documentation);
  buffer_free(&signature->label);
  vec_free(&signature->parameters);
}
