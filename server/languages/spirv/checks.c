#include "languages/spirv/checks.h"

#include "analysis/lookup.h"
#include "languages/spirv/tokens.h"
#include "verify/module_checker.h"

static const Def *find_global(const SpirvCheck *check, Name name) {
  if (!check->module)
    return check_global(check->checker, name);
  const Binding *binding = lookup_name(op_model(check->op)->root, NAME_ANY, name);
  return binding && !op_parent(binding->defs->op) ? binding->defs : NULL;
}

static bool declares_type(const Def *def) {
  return def && spirv_is_understood(def->op) && term_is(def->type, TERM_SPIRV_TYPE);
}

SpirvType spirv_type(const SpirvCheck *check, const Term *id) {
  const Def *def = term_is(id, TERM_ALIAS) ? find_global(check, id->numbers[0]) : NULL;
  return declares_type(def) ? (SpirvType){id, def->op} : (SpirvType){0};
}

SpirvType spirv_type_part(const SpirvCheck *check, SpirvType type, uint32_t index) {
  return spirv_type(check, type.op ? term_child(type.op->defs->type, index) : NULL);
}

SpirvType spirv_pointee(const SpirvCheck *check, SpirvType type) {
  return type_opcode(type) == SpvOpTypePointer ? spirv_type_part(check, type, 0) : (SpirvType){0};
}

SpirvShape spirv_shape(const SpirvCheck *check, SpirvType type) {
  if (type_opcode(type) == SpvOpTypeVector)
    return (SpirvShape){spirv_type_part(check, type, 0), spirv_literal(type.op, 0), true};
  return (SpirvShape){type, 1, false};
}

int64_t spirv_constant_index(const Def *def) {
  if (def && def->op->code == SpvOpConstantNull)
    return 0;
  SpirvInteger integer;
  if (!def || def->op->code != SpvOpConstant ||
      !spirv_parse_integer(spirv_literal_text(def->op), &integer))
    return -1;
  return integer.negative || integer.magnitude > INT64_MAX ? -1 : (int64_t)integer.magnitude;
}

int64_t spirv_element_count(const SpirvCheck *check, SpirvType type) {
  switch (type_opcode(type)) {
  case SpvOpTypeVector:
  case SpvOpTypeMatrix:
    return spirv_literal(type.op, 0);
  case SpvOpTypeStruct:
    return type_part_count(type);
  case SpvOpTypeArray:
    return spirv_constant_index(find_global(check, type.op->defs->type->children[1]->numbers[0]));
  default:
    return -1;
  }
}

SpirvType spirv_element_type(const SpirvCheck *check, SpirvType type, uint32_t index) {
  if (!type_is_core(type))
    return (SpirvType){0};
  return spirv_type_part(check, type, type_opcode(type) == SpvOpTypeStruct ? index : 0);
}

// What the rules about a module find in one part must not depend on a function or on what stands
// between functions.
static bool is_in_sight(const SpirvCheck *check, const Def *def) {
  if (op_parent(def->op))
    return op_region(def->op) == op_region(check->op);
  return def->kind != NAME_SYMBOL && def->op->code != SpvOpExtInst && !(def->op->flags & OP_TRIVIA);
}

static SpirvId look_up(const SpirvCheck *check, const Ref *ref) {
  const Def *def = ref_target(ref);
  if (!def || !spirv_is_understood(def->op))
    return (SpirvId){.ref = ref};
  if (check->module && !is_in_sight(check, def))
    return (SpirvId){.ref = ref};
  if (declares_type(def))
    return (SpirvId){ref, def, {def->type, def->op}};
  return (SpirvId){ref, def,
                   def->kind == NAME_VALUE ? spirv_type(check, def->type) : (SpirvType){0}};
}

SpirvId spirv_id(const SpirvCheck *check, uint32_t index) {
  if (index >= check->id_count)
    return (SpirvId){0};
  return look_up(check, &check->op->refs[check->op->ref_count - check->id_count + index]);
}

const char *spirv_id_text(const SpirvCheck *check, SpirvId id) {
  return arena_format(&check_terms(check->checker)->arena, "'%s'",
                      check_text(check->checker, check->op, id.ref->span));
}

const char *spirv_show(const SpirvCheck *check, SpirvType type) {
  const Term *term = type.op->defs->type;
  return arena_format(&check_terms(check->checker)->arena, "'%.*s' (%s)", STR_ARG(term->text),
                      check_show(check->checker, term));
}

const char *spirv_opcode_of(const Def *def) {
  const SpirvInstruction *instruction = def->op->info;
  return instruction->set == SPIRV_CORE ? instruction->name.data : "OpExtInst";
}

bool spirv_has_error(const SpirvCheck *check) {
  if (!check->findings)
    return check_has_error(check->checker);
  const SpirvFinding *last = check->findings->list.count ? &vec_last(&check->findings->list) : NULL;
  return op_has_error(check->op) ||
         (last && last->op == check->op && last->versions == SPIRV_ALL_VERSIONS);
}

static SpirvFinding *add_finding(const SpirvCheck *check, const DiagnosticKind *kind, Span span,
                                 const char *message) {
  vec_push(&check->findings->list, (SpirvFinding){.op = check->op,
                                                  .kind = kind,
                                                  .span = span,
                                                  .message = message,
                                                  .versions = SPIRV_ALL_VERSIONS});
  return &vec_last(&check->findings->list);
}

void spirv_report(const SpirvCheck *check, const DiagnosticKind *kind, Span span,
                  const char *format, ...) {
  if (spirv_has_error(check))
    return;
  va_list arguments;
  va_start(arguments, format);
  if (check->findings)
    add_finding(check, kind, span, arena_vformat(&check->findings->messages, format, arguments));
  else
    check_report(check->checker, kind, span, "%s",
                 arena_vformat(&check_terms(check->checker)->arena, format, arguments));
  va_end(arguments);
}

SpirvFinding *spirv_report_in(const SpirvCheck *check, SpirvVersions versions,
                              const DiagnosticKind *kind, Span span, const char *format, ...) {
  if (spirv_has_error(check))
    return NULL;
  va_list arguments;
  va_start(arguments, format);
  SpirvFinding *finding =
      add_finding(check, kind, span, arena_vformat(&check->findings->messages, format, arguments));
  va_end(arguments);
  finding->versions = versions;
  return finding;
}

static void report_type(const SpirvCheck *check, const DiagnosticKind *kind, SpirvId id,
                        const char *wanted) {
  const char *found = spirv_show(check, id.type);
  if (id.ref->role == SPIRV_ROLE_RESULT_TYPE)
    spirv_report(check, kind, id.ref->span, "the result type is %s, but %s needs %s", found,
                 check->name, wanted);
  else if (id.def->kind == NAME_ALIAS)
    spirv_report(check, kind, id.ref->span, "the type is %s, but %s needs %s", found, check->name,
                 wanted);
  else
    spirv_report(check, kind, id.ref->span, "%s has type %s, but %s needs %s",
                 spirv_id_text(check, id), found, check->name, wanted);
}

void spirv_reject_type(const SpirvCheck *check, SpirvId id, const char *wanted) {
  if (id.type.op && !spirv_has_error(check))
    report_type(check, DIAG_TYPE_CONSTRAINT, id, wanted);
}

void spirv_require_type(const SpirvCheck *check, const DiagnosticKind *kind, SpirvId id,
                        SpirvType wanted, const char *reason) {
  if (types_differ(id.type, wanted) && !spirv_has_error(check))
    report_type(check, kind, id,
                arena_format(&check_terms(check->checker)->arena, "%s, %s", reason,
                             spirv_show(check, wanted)));
}

void spirv_reject_id(const SpirvCheck *check, SpirvId id, const char *wanted) {
  if (!id.def || spirv_has_error(check))
    return;
  spirv_report(check, DIAG_WRONG_KIND, id.ref->span, "%s is an %s, but %s is needed here",
               spirv_id_text(check, id), spirv_opcode_of(id.def), wanted);
  if (check->findings)
    vec_last(&check->findings->list).related = id.def;
  else
    check_relate(check->checker, id.def->op, id.def->span, "defined here");
}

void spirv_require_constant(const SpirvCheck *check, SpirvId id) {
  if (!id_is_constant(id))
    spirv_reject_id(check, id, "a constant");
}

void spirv_require_scalar(const SpirvCheck *check, SpirvId id, uint32_t opcode) {
  if (!type_is_not(id.type, opcode))
    return;
  if (opcode == SpvOpTypeBool)
    spirv_reject_type(check, id, "a boolean scalar");
  else
    spirv_reject_type(check, id, opcode == SpvOpTypeInt ? "an integer scalar" : "a float scalar");
}

SpirvCheck spirv_check_of(const SpirvCheck *check, const Op *op) {
  SpirvCheck turned = {.checker = check->checker,
                       .module = check->module,
                       .findings = check->findings,
                       .op = op,
                       .name = ((const SpirvInstruction *)op->info)->name.data,
                       .id_count = op->ref_count};
  if (op->ref_count && op->refs->role == SPIRV_ROLE_RESULT_TYPE) {
    turned.result = look_up(&turned, op->refs);
    turned.id_count--;
  }
  return turned;
}

void spirv_check(Checker *checker, const Op *op) {
  if (!spirv_is_understood(op))
    return;
  SpirvCheck check = spirv_check_of(&(SpirvCheck){.checker = checker}, op);
  if (!check.result.type.op)
    spirv_reject_id(&check, check.result, "a type");
  spirv_check_structure(&check);
  spirv_check_declaration(&check);
  spirv_check_annotation(&check);
  spirv_check_memory(&check);
  spirv_check_composite(&check);
  spirv_check_image(&check);
  spirv_check_arithmetic(&check);
  spirv_check_operand_types(&check);
}
