// Ties the uses of FileCheck's variables to their definitions, once for each call of FileCheck.
#include "base/hash.h"
#include "lit/reading.h"
#include "lit/words.h"
#include "verify/catalogue.h"

typedef struct {
  LitTest *test;
  const FileCheckCall *call;
  Map locals, globals; // from a name to the mention that defined it last
  Indices waiting;     // -NOT checks, which are matched after the check that follows them
} Binder;

// The variables are a union-find forest until lit_bind_variables flattens it.
static uint32_t variable_of(LitTest *test, uint32_t mention) {
  VariableMention *mentions = test->mentions.items;
  while (mentions[mention].variable != mention) {
    mentions[mention].variable = mentions[mentions[mention].variable].variable;
    mention = mentions[mention].variable;
  }
  return mention;
}

static void join_variables(LitTest *test, uint32_t a, uint32_t b) {
  a = variable_of(test, a);
  b = variable_of(test, b);
  test->mentions.items[a > b ? a : b].variable = a > b ? b : a;
}

static bool is_global(Str name) {
  return str_starts_with(name, "$");
}

static void bind_mention(Binder *binder, uint32_t index) {
  LitTest *test = binder->test;
  VariableMention *mention = &test->mentions.items[index];
  Str name = lit_text(test, mention->name);
  Map *scope = is_global(name) ? &binder->globals : &binder->locals;
  uint64_t key = hash_str(name) | 1;
  if (mention->defines) {
    map_insert(scope, key)->number = index;
    return;
  }
  const MapSlot *definition = map_find(scope, key);
  uint32_t call = (uint32_t)(binder->call - test->calls.items);
  if (definition)
    join_variables(test, index, (uint32_t)definition->number);
  else if (lit_option_for(binder->call, name).data)
    mention->option_of = call;
  else if (binder->call->is_certain && mention->unbound_in == LIT_NONE)
    mention->unbound_in = call;
}

// In `[[#N:N+1]]`, the use comes before the definition.
static void bind_check(Binder *binder, const Check *check) {
  const VariableMention *mentions = binder->test->mentions.items;
  for (uint32_t i = check->mentions.start; i < check->mentions.end; i++)
    if (!mentions[i].is_numeric || !mentions[i].defines)
      bind_mention(binder, i);
  for (uint32_t i = check->mentions.start; i < check->mentions.end; i++)
    if (mentions[i].is_numeric && mentions[i].defines)
      bind_mention(binder, i);
}

static void bind_waiting(Binder *binder) {
  VEC_EACH (index, &binder->waiting)
    bind_check(binder, &binder->test->checks.items[*index]);
  binder->waiting.count = 0;
}

static void bind_call(LitTest *test, const FileCheckCall *call, const Indices *checks) {
  Binder binder = {.test = test, .call = call};
  VEC_EACH (index, checks) {
    const Check *check = &test->checks.items[*index];
    if (check->kind == CHECK_NOT) {
      vec_push(&binder.waiting, *index);
      continue;
    }
    bind_check(&binder, check);
    if (check->kind != CHECK_DAG)
      bind_waiting(&binder);
    if (check->kind == CHECK_LABEL && call->scopes_variables)
      map_free(&binder.locals);
  }
  bind_waiting(&binder);
  vec_free(&binder.waiting);
  map_free(&binder.locals);
  map_free(&binder.globals);
}

static void warn_of_unbound(LitTest *test, const VariableMention *mention) {
  const FileCheckCall *call = &test->calls.items[mention->unbound_in];
  Str name = lit_text(test, mention->name);
  const char *where =
      call->scopes_variables && !is_global(name) ? "since the last label" : "before";
  const char *run = "";
  if (test->calls.count > 1)
    run = arena_format(&test->arena, " for the RUN on line %u",
                       lit_line_number(test, call->run->keyword.start));
  lit_warn(test, DIAG_LIT_UNDEFINED_VARIABLE, mention->name,
           "the variable %.*s is not defined %s%s", STR_ARG(name), where, run);
}

static bool bind_alike(const FileCheckCall *a, const FileCheckCall *b) {
  return a->prefixes.count == b->prefixes.count &&
         memcmp(a->prefixes.items, b->prefixes.items, a->prefixes.count * sizeof(uint32_t)) == 0 &&
         a->checked.start == b->checked.start && a->scopes_variables == b->scopes_variables &&
         a->is_certain == b->is_certain && a->definitions.count + b->definitions.count == 0;
}

// Many RUN lines may differ only in the options of their tool.
static bool repeats_earlier_call(const LitTest *test, const FileCheckCall *call) {
  for (const FileCheckCall *earlier = test->calls.items; earlier < call; earlier++)
    if (bind_alike(earlier, call))
      return true;
  return false;
}

void lit_bind_variables(LitTest *test) {
  if (test->mentions.count == 0)
    return;
  Indices checks = {0};
  VEC_EACH (call, &test->calls) {
    if (repeats_earlier_call(test, call))
      continue;
    lit_checks_of(test, call, &checks);
    bind_call(test, call, &checks);
  }
  vec_free(&checks);
  for (uint32_t i = 0; i < test->mentions.count; i++) {
    VariableMention *mention = &test->mentions.items[i];
    mention->variable = variable_of(test, i);
    if (mention->unbound_in != LIT_NONE)
      warn_of_unbound(test, mention);
  }
}
