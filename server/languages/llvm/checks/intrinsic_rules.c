// What single intrinsics ask beyond their signatures.

#include "ir/walk.h"
#include "languages/llvm/checks/intrinsic_call.h"

#include <inttypes.h>

// In the place of an argument's index: the fault is the whole call's.
enum { CALLEE = UINT8_MAX };

static void require(const IntrinsicCall *call, bool holds, uint32_t index, const char *rule) {
  if (holds || check_has_error(call->checker))
    return;
  const Ref *argument = index == CALLEE ? NULL : call_ref(call, index);
  check_report(call->checker, DIAG_OPERATION_RULE, argument ? argument->span : call->callee, "%s",
               rule);
}

static uint64_t number(const IntrinsicCall *call, uint32_t index) {
  return item_unsigned(call_argument(call, index));
}

static bool is_power_of_two(uint64_t value) {
  return value && !(value & (value - 1));
}

static uint64_t length_of(const Term *type) {
  return llvm_is_vector(type) ? (uint64_t)llvm_size(type) : 1;
}

static uint64_t element_bits(const Term *type) {
  return llvm_bit_count(llvm_scalar(type));
}

static bool has_integers(const Term *type) {
  return llvm_scalar(type)->kind == LT_INTEGER;
}

static bool has_floats(const Term *type) {
  return llvm_is_float(llvm_scalar(type));
}

static bool is_named(const IntrinsicCall *call, const char *ending) {
  return str_ends_with(str_of(intrinsic_name(call->intrinsic)), ending);
}

// Whether the argument may be the result of an instruction with that code, or a global with it.
static bool may_come_from(const IntrinsicCall *call, uint32_t index, Opcode code) {
  ItemKind kind = call_argument(call, index).kind;
  const Op *definer = llvm_definer(call_ref(call, index));
  if (kind != ITEM_LOCAL && kind != ITEM_GLOBAL)
    return kind == ITEM_EXPRESSION;
  return !definer || definer->code == code;
}

// The same, through casts, which are not followed.
static bool may_point_to(const IntrinsicCall *call, uint32_t index, Opcode code) {
  const Op *definer = llvm_definer(call_ref(call, index));
  return may_come_from(call, index, code) ||
         (definer && (definer->code == LL_BITCAST || definer->code == LL_ADDRSPACECAST ||
                      definer->code == LL_GETELEMENTPTR));
}

static bool may_be_result_of(const IntrinsicCall *call, uint32_t index, const char *intrinsic) {
  const Op *definer = llvm_definer(call_ref(call, index));
  if (!definer)
    return call_argument(call, index).kind == ITEM_LOCAL;
  return definer->info && strcmp(intrinsic_name(definer->info), intrinsic) == 0;
}

static void require_word(const IntrinsicCall *call, uint32_t index, const char *words) {
  Item argument = call_argument(call, index);
  for (const char *rest = words; *rest && argument.kind == ITEM_STRING;)
    if (hash_str(llvm_next_word(&rest)) == (uint64_t)argument.value)
      return;
  require(call, false, index, check_format(call->checker, "expected a string, one of: %s", words));
}

// Each rule is given the number of its row, which is mostly the index of an argument.
typedef void IntrinsicRule(const IntrinsicCall *call, uint32_t index);

static void needs_element_type(const IntrinsicCall *call, uint32_t index) {
  require(call, call_argument(call, index).label & ARGUMENT_ELEMENTTYPE, index,
          "this argument needs 'elementtype'");
}

static void swaps_bytes(const IntrinsicCall *call, uint32_t index) {
  require(call, element_bits(call_type(call, index)) % 16 == 0, index,
          "expected an even number of bytes");
}

static void keeps_shape(const IntrinsicCall *call, uint32_t index) {
  require(call, llvm_same_shape(call_type(call, index), call_result(call)), index,
          "this has as many elements as the result");
}

static void compares_three_ways(const IntrinsicCall *call, uint32_t index) {
  require(call, element_bits(call_result(call)) >= 2, CALLEE, "the result has at least 2 bits");
  keeps_shape(call, index);
}

static void takes_integers(const IntrinsicCall *call, uint32_t index) {
  require(call, has_integers(call_type(call, index)), index, "expected a vector of integers");
}

static void takes_floats(const IntrinsicCall *call, uint32_t index) {
  require(call, has_floats(call_type(call, index)), index,
          "expected a vector of floating-point numbers");
}

// The row's number is 1 if there is a sign.
static void has_scale(const IntrinsicCall *call, uint32_t sign_bits) {
  uint64_t most = element_bits(call_result(call)) - sign_bits;
  require(call, number(call, 2) <= most, 2,
          check_format(call->checker, "the scale is %" PRIu64 " at most", most));
}

static void tests_classes(const IntrinsicCall *call, uint32_t index) {
  require(call, number(call, index) < 1024, index, "a mask of floating-point classes has 10 bits");
}

#define STATIC_ROUNDINGS                                                                           \
  "round.tonearest round.tonearestaway round.downward round.upward round.towardzero"
#define FLOAT_RELATIONS "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno"

static void rounds_statically(const IntrinsicCall *call, uint32_t index) {
  require_word(call, index, STATIC_ROUNDINGS);
}

static void converts(const IntrinsicCall *call, uint32_t index) {
  static const struct {
    const char *ending;
    Opcode cast;
  } CASTS[] = {
      {".fpext", LL_FPEXT},     {".fptosi", LL_FPTOSI},     {".fptoui", LL_FPTOUI},
      {".fptrunc", LL_FPTRUNC}, {".inttoptr", LL_INTTOPTR}, {".ptrtoint", LL_PTRTOINT},
      {"vp.sext", LL_SEXT},     {".sitofp", LL_SITOFP},     {"vp.trunc", LL_TRUNC},
      {".uitofp", LL_UITOFP},   {"vp.zext", LL_ZEXT},
  };
  const Term *from = call_type(call, index);
  EACH (row, CASTS, COUNT_OF(CASTS))
    if (is_named(call, row->ending) &&
        !llvm_rule_holds(RULE_CAST + row->cast, from, call_result(call)))
      require(call, false, index,
              check_format(call->checker, "this cast cannot turn '%s' into '%s'",
                           check_show(call->checker, from),
                           check_show(call->checker, call_result(call))));
}

static void is_constrained(const IntrinsicCall *call, uint32_t index) {
  uint32_t last = intrinsic_signature(call->intrinsic)->parameter_count - 1U;
  require_word(call, last, "fpexcept.ignore fpexcept.maytrap fpexcept.strict");
  if (is_named(call, ".fcmp") || is_named(call, ".fcmps"))
    require_word(call, last - 1, FLOAT_RELATIONS);
  else if (term_is(call_type(call, last - 1), LT_METADATA))
    require_word(call, last - 1, "round.dynamic " STATIC_ROUNDINGS);
  if (is_named(call, "lrint") || is_named(call, "lround"))
    require(call, !llvm_is_vector(call_type(call, index)) && !llvm_is_vector(call_result(call)),
            index, "this intrinsic takes and returns no vectors");
  converts(call, index);
}

static void is_predicated(const IntrinsicCall *call, uint32_t index) {
  if (is_named(call, ".fcmp"))
    require_word(call, 2, FLOAT_RELATIONS);
  else if (is_named(call, ".icmp"))
    require_word(call, 2, LLVM_INTEGER_PREDICATES);
  converts(call, index);
}

static void prefetches(const IntrinsicCall *call, uint32_t index) {
  require(call, number(call, index) < 2, index, "expected 0 to read or 1 to write");
  require(call, number(call, index + 1) < 4, index + 1, "the locality is from 0 to 3");
  require(call, number(call, index + 2) < 2, index + 2, "expected 0 for code or 1 for data");
}

// The row's number is that of the pointers.
static void copies_atomically(const IntrinsicCall *call, uint32_t pointers) {
  enum { ELEMENT_SIZE = 3 };
  uint64_t size = number(call, ELEMENT_SIZE);
  require(call, is_power_of_two(size), ELEMENT_SIZE, "the size of an element is a power of two");
  for (uint32_t i = 0; i < pointers; i++) {
    const Term *attributes = llvm_attributes_at(call->op, i);
    require(call, attributes && (uint64_t)attributes->numbers[ATTRIBUTES_ALIGNMENT] >= size, i,
            "this pointer needs an 'align' of at least the size of an element");
  }
}

// Older forms have the alignment as an argument. The row's number is 1 if that may be 0.
static void had_alignment(const IntrinsicCall *call, uint32_t may_be_zero) {
  Item alignment = node_item(call->arguments, call->dropped);
  bool fits = is_power_of_two(item_unsigned(alignment)) || (may_be_zero && !alignment.value);
  if (call->dropped != UINT32_MAX && (alignment.kind != ITEM_INTEGER || !fits))
    check_report(call->checker, DIAG_OPERATION_RULE,
                 llvm_argument_ref(call->op, call->dropped)->span,
                 "an alignment is a constant power of two");
}

static void marks_lifetime(const IntrinsicCall *call, uint32_t index) {
  require(call,
          call->dropped != UINT32_MAX || call_argument(call, index).kind == ITEM_POISON ||
              may_come_from(call, index, LL_ALLOCA),
          index, "expected an 'alloca', or 'poison'");
}

static void takes_alloca(const IntrinsicCall *call, uint32_t index) {
  require(call, may_point_to(call, index, LL_ALLOCA), index, "expected an 'alloca'");
}

static void takes_function(const IntrinsicCall *call, uint32_t index) {
  require(call, may_point_to(call, index, LL_FUNCTION), index, "expected a function");
}

static void recovers_local(const IntrinsicCall *call, uint32_t index) {
  const Op *function = llvm_definer(call_ref(call, index));
  takes_function(call, index);
  require(call, !function || function->code != LL_FUNCTION || llvm_has_fact(function, LLVM_DEFINED),
          index, "expected a function with a body");
}

static void escapes_locals(const IntrinsicCall *call, uint32_t first) {
  enum { MOST_CHECKED = 256 }; // finding an argument takes as long as there are before it
  for (uint32_t i = first; i < node_size(call->arguments) && i < MOST_CHECKED; i++)
    if (call_argument(call, i).kind != ITEM_ZERO)
      takes_alloca(call, i);
}

static void takes_catch_pad(const IntrinsicCall *call, uint32_t index) {
  require(call, may_come_from(call, index, LL_CATCHPAD), index, "expected a 'catchpad'");
}

static void takes_thread_local(const IntrinsicCall *call, uint32_t index) {
  const Op *global = llvm_definer(call_ref(call, index));
  ItemKind kind = call_argument(call, index).kind;
  require(call,
          kind == ITEM_EXPRESSION ||
              (kind == ITEM_GLOBAL && (!global || llvm_has_fact(global, LLVM_THREAD_LOCAL))),
          index, "expected a global that is 'thread_local'");
}

static void needs_collector(const IntrinsicCall *call, uint32_t index) {
  const Op *function = llvm_function_of(call->op);
  require(call, !function || llvm_has_fact(function, LLVM_COLLECTED), index,
          "this intrinsic needs a function with a 'gc'");
}

static void declares_root(const IntrinsicCall *call, uint32_t index) {
  takes_alloca(call, index);
  ItemKind data = call_argument(call, index + 1).kind;
  require(call, data != ITEM_LOCAL, index + 1, "expected a constant");
  const Op *slot = llvm_definer(call_ref(call, index));
  const Term *held = slot && slot->code == LL_ALLOCA ? llvm_subject(slot) : NULL;
  require(call, !term_is_certain(held) || held->kind == LT_POINTER || data != ITEM_ZERO, index + 1,
          "a root that is no pointer needs data that is not 'null'");
  needs_collector(call, CALLEE);
}

enum { STATEPOINT_TARGET = 2, STATEPOINT_COUNT, STATEPOINT_FLAGS, STATEPOINT_ARGUMENTS };

// The type of the function that a statepoint calls, or NULL.
static const Term *statepoint_target(Checker *checker, const Op *statepoint) {
  return check_resolve(checker, term_child(llvm_attributes_at(statepoint, STATEPOINT_TARGET), 0));
}

static void is_statepoint(const IntrinsicCall *call, uint32_t index) {
  needs_collector(call, CALLEE);
  needs_element_type(call, index);
  require(call, call_argument(call, 1).value >= 0, 1, "the number of bytes cannot be negative");
  require(call, number(call, STATEPOINT_FLAGS) < 4, STATEPOINT_FLAGS, "the flags are from 0 to 3");
  const Term *target = statepoint_target(call->checker, call->op);
  require(call, !target || target->kind == LT_FUNCTION, index, "its 'elementtype' is a function's");
  if (!term_is(target, LT_FUNCTION))
    return;
  uint64_t count = number(call, STATEPOINT_COUNT);
  uint32_t wanted = target->child_count - 1;
  require(call, llvm_size(target) ? count >= wanted : count == wanted, STATEPOINT_COUNT,
          check_format(call->checker, "the function that is called has %u parameters", wanted));
  require(call, node_size(call->arguments) == STATEPOINT_ARGUMENTS + count + 2, CALLEE,
          "a statepoint ends with the arguments of the call and then two zeros");
}

static void projects_result(const IntrinsicCall *call, uint32_t index) {
  ItemKind kind = call_argument(call, index).kind;
  needs_collector(call, CALLEE);
  if (kind == ITEM_UNDEFINED || kind == ITEM_POISON)
    return;
  require(call, may_be_result_of(call, index, "llvm.experimental.gc.statepoint"), index,
          "expected the token of a statepoint");
  const Op *statepoint = llvm_definer(call_ref(call, index));
  const Term *target = statepoint ? statepoint_target(call->checker, statepoint) : NULL;
  require(call, !term_differs(term_child(target, 0), call_result(call)), CALLEE,
          "this returns what the function of the statepoint returns");
}

static void relocates(const IntrinsicCall *call, uint32_t index) {
  require(call, llvm_scalar(call_result(call))->kind == LT_POINTER, CALLEE,
          "this returns a pointer or a vector of them");
  if (call_argument(call, index).kind == ITEM_LOCAL && !may_come_from(call, index, LL_LANDINGPAD))
    require(call, may_be_result_of(call, index, "llvm.experimental.gc.statepoint"), index,
            "expected the token of a statepoint or of its landing pad");
}

static void needs_deopt_bundle(const IntrinsicCall *call, uint32_t index) {
  require(call, llvm_has_fact(call->op, LLVM_DEOPT_BUNDLE), index,
          "this intrinsic needs a \"deopt\" bundle");
}

static void deoptimises(const IntrinsicCall *call, uint32_t index) {
  const Op *function = llvm_function_of(call->op);
  const Op *next = op_next_significant(call->op);
  const Term *result = function ? term_child(llvm_subject(function), 0) : NULL;
  needs_deopt_bundle(call, index);
  require(call, !term_differs(check_resolve(call->checker, result), call_result(call)), index,
          "this intrinsic returns the same type as its function");
  require(call, !llvm_is_trusted(next) || next->code == LL_RET, index,
          "'ret' must follow this intrinsic");
}

static void takes_preallocation(const IntrinsicCall *call, uint32_t index) {
  require(call, may_be_result_of(call, index, "llvm.call.preallocated.setup"), index,
          "expected the token of 'llvm.call.preallocated.setup'");
}

static void takes_constant(const IntrinsicCall *call, uint32_t index) {
  require(call, item_is_integer(call_argument(call, index)), index, "expected a constant");
}

static void is_preallocated(const IntrinsicCall *call, uint32_t index) {
  takes_preallocation(call, index);
  takes_constant(call, index + 1);
  require(call, attributes_have(call->attributes, ATTR_PREALLOCATED), CALLEE,
          "this call needs the attribute 'preallocated'");
}

static void declares_scope(const IntrinsicCall *call, uint32_t index) {
  Item argument = call_argument(call, index);
  Node list = llvm_node_of(call->checker, (Node){call->arguments, call->op, true}, argument);
  require(call, list.term ? node_size(list.term) == 1 : item_is_node(argument), index,
          "expected a list of one scope");
  const char *fault = list.term ? llvm_scope_list_fault(call->checker, call->op, list) : NULL;
  require(call, !fault, index, fault);
}

static void describes_variable(const IntrinsicCall *call, uint32_t index) {
  (void)index;
  if (call->dropped == UINT32_MAX)
    llvm_check_debug_call(call->checker, call->op, call->arguments);
}

static void returns_mask(const IntrinsicCall *call, uint32_t index) {
  require(call, llvm_is_vector(call_result(call)) && element_bits(call_result(call)) == 1, index,
          "this intrinsic returns a vector of 'i1'");
}

static void counts_up(const IntrinsicCall *call, uint32_t index) {
  require(call, has_integers(call_result(call)) && element_bits(call_result(call)) >= 8, index,
          "this intrinsic returns a vector of integers with at least 8 bits");
}

static void takes_positive(const IntrinsicCall *call, uint32_t index) {
  require(call, call_argument(call, index).value > 0, index, "expected a number above 0");
}

static void masks_pointer(const IntrinsicCall *call, uint32_t index) {
  require(call, llvm_scalar(call_type(call, 0))->kind == LT_POINTER, 0, "expected pointers");
  keeps_shape(call, index);
}

static void has_subvector(const IntrinsicCall *call, uint32_t index) {
  const Term *whole = call_type(call, 0);
  const Term *part = index == 1 ? call_result(call) : call_type(call, 1);
  uint64_t start = number(call, index);
  require(call, !term_differs(llvm_scalar(whole), llvm_scalar(part)), CALLEE,
          "both vectors have the same type of element");
  require(call, start % length_of(part) == 0, index,
          check_format(call->checker, "expected a multiple of %" PRIu64 ", the shorter length",
                       length_of(part)));
  require(call,
          whole->kind != part->kind ||
              (start < length_of(whole) && start + length_of(part) <= length_of(whole)),
          index, "from this index on, the shorter vector does not fit in the longer one");
}

static void is_matrix(const IntrinsicCall *call, const Term *type, uint32_t rows,
                      uint32_t columns) {
  const Term *element = llvm_scalar(type);
  require(call, has_integers(type) || has_floats(type) || element->kind == LT_POINTER, CALLEE,
          "a matrix has numbers or pointers");
  require(call, length_of(type) == number(call, rows) * number(call, columns), rows,
          check_format(call->checker,
                       "the rows times the columns must be the %" PRIu64 " elements of '%s'",
                       length_of(type), check_show(call->checker, type)));
}

static void multiplies_matrices(const IntrinsicCall *call, uint32_t rows) {
  is_matrix(call, call_type(call, 0), rows, rows + 1);
  is_matrix(call, call_type(call, 1), rows + 1, rows + 2);
  is_matrix(call, call_result(call), rows, rows + 2);
  for (uint32_t i = 0; i < 2; i++)
    require(call, !term_differs(llvm_scalar(call_type(call, i)), llvm_scalar(call_result(call))), i,
            "this has the same type of element as the result");
}

static void transposes_matrix(const IntrinsicCall *call, uint32_t rows) {
  is_matrix(call, call_result(call), rows, rows + 1);
}

static void accesses_matrix(const IntrinsicCall *call, uint32_t stride) {
  is_matrix(call, stride == 1 ? call_result(call) : call_type(call, 0), stride + 2, stride + 3);
  require(call,
          call_argument(call, stride).kind != ITEM_INTEGER ||
              number(call, stride) >= number(call, stride + 2),
          stride, "the stride is at least the number of rows");
}

typedef struct {
  const char *name; // without `llvm.`. One that ends with a dot stands for a family.
  IntrinsicRule *rule;
  uint8_t number;
} Row;

// In the order of the names.
static const Row ROWS[] = {
    {"aarch64.ldaxr", needs_element_type, 0},
    {"aarch64.ldxr", needs_element_type, 0},
    {"aarch64.stlxr", needs_element_type, 1},
    {"aarch64.stxr", needs_element_type, 1},
    {"arm.ldaex", needs_element_type, 0},
    {"arm.ldrex", needs_element_type, 0},
    {"arm.stlex", needs_element_type, 1},
    {"arm.strex", needs_element_type, 1},
    {"bswap", swaps_bytes, 0},
    {"call.preallocated.arg", is_preallocated, 0},
    {"call.preallocated.setup", takes_constant, 0},
    {"call.preallocated.teardown", takes_preallocation, 0},
    {"dbg.", describes_variable, 0},
    {"eh.exceptioncode", takes_catch_pad, 0},
    {"eh.exceptionpointer", takes_catch_pad, 0},
    {"experimental.constrained.", is_constrained, 0},
    {"experimental.deoptimize", deoptimises, CALLEE},
    {"experimental.gc.relocate", relocates, 0},
    {"experimental.gc.result", projects_result, 0},
    {"experimental.gc.statepoint", is_statepoint, STATEPOINT_TARGET},
    {"experimental.get.vector.length", takes_positive, 1},
    {"experimental.guard", needs_deopt_bundle, CALLEE},
    {"experimental.noalias.scope.decl", declares_scope, 0},
    {"fptrunc.round", rounds_statically, 1},
    {"gcread", needs_collector, CALLEE},
    {"gcroot", declares_root, 0},
    {"gcwrite", needs_collector, CALLEE},
    {"get.active.lane.mask", returns_mask, CALLEE},
    {"init.trampoline", takes_function, 1},
    {"is.fpclass", tests_classes, 1},
    {"lifetime.", marks_lifetime, 0},
    {"llrint", keeps_shape, 0},
    {"llround", keeps_shape, 0},
    {"localescape", escapes_locals, 0},
    {"localrecover", recovers_local, 0},
    {"lrint", keeps_shape, 0},
    {"lround", keeps_shape, 0},
    {"masked.gather", had_alignment, 1},
    {"masked.load", had_alignment, 0},
    {"masked.scatter", had_alignment, 1},
    {"masked.store", had_alignment, 0},
    {"matrix.column.major.load", accesses_matrix, 1},
    {"matrix.column.major.store", accesses_matrix, 2},
    {"matrix.multiply", multiplies_matrices, 2},
    {"matrix.transpose", transposes_matrix, 1},
    {"memcpy.element.unordered.atomic", copies_atomically, 2},
    {"memmove.element.unordered.atomic", copies_atomically, 2},
    {"memset.element.unordered.atomic", copies_atomically, 1},
    {"prefetch", prefetches, 1},
    {"preserve.array.access.index", needs_element_type, 0},
    {"preserve.struct.access.index", needs_element_type, 0},
    {"ptrmask", masks_pointer, 1},
    {"scmp", compares_three_ways, 0},
    {"sdiv.fix", has_scale, 1},
    {"sdiv.fix.sat", has_scale, 1},
    {"smul.fix", has_scale, 1},
    {"smul.fix.sat", has_scale, 1},
    {"stackprotector", takes_alloca, 1},
    {"stepvector", counts_up, CALLEE},
    {"threadlocal.address", takes_thread_local, 0},
    {"ucmp", compares_three_ways, 0},
    {"udiv.fix", has_scale, 0},
    {"udiv.fix.sat", has_scale, 0},
    {"umul.fix", has_scale, 0},
    {"umul.fix.sat", has_scale, 0},
    {"vector.extract", has_subvector, 1},
    {"vector.insert", has_subvector, 2},
    {"vector.reduce.add", takes_integers, 0},
    {"vector.reduce.and", takes_integers, 0},
    {"vector.reduce.fadd", takes_floats, 1},
    {"vector.reduce.fmax", takes_floats, 0},
    {"vector.reduce.fmin", takes_floats, 0},
    {"vector.reduce.fmul", takes_floats, 1},
    {"vector.reduce.mul", takes_integers, 0},
    {"vector.reduce.or", takes_integers, 0},
    {"vector.reduce.smax", takes_integers, 0},
    {"vector.reduce.smin", takes_integers, 0},
    {"vector.reduce.umax", takes_integers, 0},
    {"vector.reduce.umin", takes_integers, 0},
    {"vector.reduce.xor", takes_integers, 0},
    {"vp.", is_predicated, 0},
};

static int compare_row(const void *name, const void *entry) {
  const Row *row = entry;
  size_t size = strlen(row->name);
  return strncmp(name, row->name, row->name[size - 1] == '.' ? size : size + 1);
}

void llvm_apply_intrinsic_rules(const IntrinsicCall *call) {
  const char *name = intrinsic_name(call->intrinsic) + strlen("llvm.");
  const Row *row = bsearch(name, ROWS, COUNT_OF(ROWS), sizeof *ROWS, compare_row);
  if (row && term_is_certain(call->signature))
    row->rule(call, row->number);
}
