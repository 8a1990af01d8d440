// Holds the tables of server/languages/mlir/dialects to the built-in dialects, and to the marked
// documents: so a new release of MLIR shows here as a list of what has to change.

#include "base/words.h"
#include "languages/mlir/checks/op_check.h"
#include "languages/mlir/parse/op_parser.h"
#include "support/cases.h"
#include "support/expect.h"

#include <stdatomic.h>

// Stands between an operation and its hooks, and notes what the cases make them do.
typedef struct {
  const OpInfo *op;
  OpHooks hooks;
  atomic_bool has_read, has_passed, has_rejected;
  _Atomic(const char *) undeclared;
} OpSpy;

typedef struct {
  Directive stand_in; // first, so that a format's pointer to it is one to the spy
  const Directive *directive;
  atomic_bool has_read;
} DirectiveSpy;

static Arena arena;
static Map op_spies, directive_spies;

static OpSpy *spy_of(const OpInfo *op) {
  return map_get(&op_spies, (uintptr_t)op);
}

static void spy_read(Parser *p) {
  OpSpy *spy = spy_of(op_info(p));
  spy->hooks.read(p);
  if (!p->failed)
    spy->has_read = true;
}

static void spy_check(OpCheck *check) {
  OpSpy *spy = spy_of(check->info);
  bool had_failed = check->failed;
  check->undeclared = NULL;
  spy->hooks.check(check);
  if (!check->failed)
    spy->has_passed = true;
  else if (!had_failed)
    spy->has_rejected = true;
  if (check->undeclared)
    spy->undeclared = check->undeclared;
}

static void spy_read_directive(Parser *p, const FormatElement *element) {
  DirectiveSpy *spy = (DirectiveSpy *)element->directive;
  spy->directive->read(p, element);
  if (!p->failed)
    spy->has_read = true;
}

// `used` gets the names of the directives.
static void watch_format(FormatElement *element, Map *used) {
  if (element->directive) {
    MapSlot *slot = map_insert(&directive_spies, (uintptr_t)element->directive);
    if (!slot->pointer) {
      DirectiveSpy *spy = slot->pointer = ARENA_NEW(&arena, DirectiveSpy, 1);
      spy->stand_in.read = spy_read_directive;
      spy->directive = element->directive;
    }
    element->directive = slot->pointer;
    map_insert(used, hash_str(element->text) | 1);
  }
  EACH (child, (FormatElement *)element->children, element->child_count)
    watch_format(child, used);
}

static void watch_op(OpInfo *op, Map *used) {
  OpSpy *spy = ARENA_NEW(&arena, OpSpy, 1);
  spy->op = op;
  spy->hooks = op->hooks;
  map_insert(&op_spies, (uintptr_t)op)->pointer = spy;
  op->hooks.read = op->hooks.read ? spy_read : NULL;
  op->hooks.check = op->hooks.check ? spy_check : NULL;
  if (op->format)
    watch_format((FormatElement *)op->format, used);
}

static void test_names_and_watch(const DialectHooks *hooks) {
  const DialectInfo *dialect = registry_dialect(NULL, str_of(hooks->name));
  if (!EXPECT_MESSAGE(dialect, "there is no dialect %s", hooks->name))
    return;
  for (const OpHooks *entry = hooks->ops; entry && entry->names; entry++) {
    for (const char *names = entry->names; *names;) {
      Str name = next_word(&names);
      const OpInfo *op = registry_op(NULL, name);
      EXPECT_MESSAGE(str_ends_with(name, ".*") || (op && op->hooks.names == entry->names),
                     "%.*s is no operation of %s, or has two entries", STR_ARG(name), hooks->name);
    }
  }
  Map used = {0};
  EACH (op, (OpInfo *)dialect->ops, dialect->op_count)
    watch_op(op, &used);
  for (const Directive *entry = hooks->directives; entry && entry->names; entry++) {
    for (const char *names = entry->names; *names;) {
      Str name = next_word(&names);
      EXPECT_MESSAGE(map_find(&used, hash_str(name) | 1),
                     "no format of %s has custom<%.*s> with %u arguments", hooks->name,
                     STR_ARG(name), entry->least_arguments);
    }
  }
  map_free(&used);
}

static void run_cases(void) {
  Cases cases = cases_read("mlir/");
  VEC_EACH (one, &cases.list) {
    Buffer text = {0};
    Marks marks = {0};
    case_unmark(&cases, one, "\n", &text, &marks);
    Document *document =
        document_new(one->language, buffer_str(&text), NULL, DEFAULT_SEGMENT_BYTES);
    document_update(document, NULL);
    document_free(document);
    vec_free(&marks);
    buffer_free(&text);
  }
  cases_free(&cases);
}

// A hook that serves many operations needs a case for one of them.
static bool some_op_shows(const OpHooks *entry, bool rejection) {
  EACH (slot, op_spies.slots, op_spies.capacity) {
    const OpSpy *spy = slot->key ? slot->pointer : NULL;
    if (spy && (rejection ? spy->hooks.check == entry->check && spy->has_rejected
                          : spy->hooks.read == entry->read && spy->has_read))
      return true;
  }
  return false;
}

static void test_entry_has_cases(const OpHooks *entry) {
  EXPECT_MESSAGE(!entry->read || some_op_shows(entry, false), "no case reads %s", entry->names);
  EXPECT_MESSAGE(!entry->check || some_op_shows(entry, true), "no case breaks the rule of %s",
                 entry->names);
  // A reader gives up at a part that its operation lacks, so each operation must get through.
  for (const char *names = entry->names; *names;) {
    const OpSpy *spy = spy_of(registry_op(NULL, next_word(&names)));
    if (!spy)
      continue;
    const char *name = spy->op->name.data;
    EXPECT_MESSAGE(!entry->read || spy->has_read, "no case has the syntax of %s", name);
    EXPECT_MESSAGE(!entry->check || spy->has_passed, "no case meets the rule of %s", name);
  }
}

static void test_directives_have_cases(const Directive *table) {
  for (const Directive *entry = table; entry && entry->names; entry++) {
    const DirectiveSpy *spy = map_get(&directive_spies, (uintptr_t)entry);
    EXPECT_MESSAGE(spy && spy->has_read, "no case reads custom<%s>", entry->names);
  }
}

static void test_rules_ask_for_declared_names(void) {
  EACH (slot, op_spies.slots, op_spies.capacity) {
    const OpSpy *spy = slot->key ? slot->pointer : NULL;
    if (spy && spy->hooks.check)
      EXPECT_MESSAGE(!spy->undeclared, "the rule of %s asks for `%s`, which it does not declare",
                     spy->op->name.data, spy->undeclared);
  }
}

int main(void) {
  for (const DialectHooks *const *hooks = DIALECT_HOOKS; *hooks; hooks++)
    test_names_and_watch(*hooks);
  run_cases();
  for (const DialectHooks *const *hooks = DIALECT_HOOKS; *hooks; hooks++) {
    for (const OpHooks *entry = (*hooks)->ops; entry && entry->names; entry++)
      test_entry_has_cases(entry);
    test_directives_have_cases((*hooks)->directives);
  }
  test_directives_have_cases(COMMON_DIRECTIVES);
  test_rules_ask_for_declared_names();
  map_free(&op_spies);
  map_free(&directive_spies);
  arena_free(&arena);
  return test_result();
}
