// Reaching stores, never-stored warnings and trivial phis agree with naive solutions on random
// control-flow graphs.

#include "analysis/lookup.h"
#include "analysis/phis.h"
#include "analysis/stores.h"
#include "ir/place.h"
#include "languages/languages.h"
#include "support/expect.h"
#include "workspace/document.h"

enum { ROUNDS = 1500, MOST_BLOCKS = 9, STEPS = 3, SLOTS = 2 };
// A set of stores is a mask by `block * STEPS + step`, with this bit for "no store".
enum { UNSTORED = 1 << 30 };

typedef enum { NOTHING, LOAD, STORE } Action;

typedef struct {
  uint32_t targets[2], target_count;
  Action actions[STEPS];
  uint32_t slots[STEPS];
  uint32_t offsets[STEPS]; // of the instructions
  uint32_t passes;         // what it gives to the phis of its targets: see passes_phi
  uint32_t phi_offset;
  bool reachable;
} Block;

typedef struct {
  Block blocks[MOST_BLOCKS];
  uint32_t count;
} Function;

static Function random_function(Random *random) {
  Function function = {.count = 2 + random_below(random, MOST_BLOCKS - 1)};
  EACH (block, function.blocks, function.count) {
    block->target_count = random_below(random, 8) ? 1 + random_below(random, 2) : 0;
    EACH (target, block->targets, block->target_count)
      *target = 1 + random_below(random, function.count - 1);
    for (int step = 0; step < STEPS; step++) {
      block->actions[step] = random_below(random, 2) ? NOTHING : 1 + random_below(random, 2);
      block->slots[step] = random_below(random, SLOTS);
    }
    block->passes = random_below(random, block == function.blocks ? 2 : 7);
  }
  function.blocks[0].reachable = true;
  for (uint32_t round = 0; round < function.count; round++)
    EACH (block, function.blocks, function.count)
      EACH (target, block->targets, block->target_count)
        function.blocks[*target].reachable |= block->reachable;
  return function;
}

// A block passes on its own phi, unless it passes one of two constants or has no phi.
static bool passes_phi(const Function *function, uint32_t from) {
  return function->blocks[from].passes >= 2 && function->blocks[from].reachable;
}

static void print_phi(Function *function, uint32_t to, Buffer *out) {
  const char *separator = "";
  function->blocks[to].phi_offset = (uint32_t)out->size + 2;
  buffer_format(out, "  %%p%u = phi i32", to);
  for (uint32_t from = 0; from < function->count; from++) {
    EACH (target, function->blocks[from].targets, function->blocks[from].target_count) {
      if (*target != to)
        continue;
      buffer_format(out, passes_phi(function, from) ? "%s [ %%p%u, %%b%u ]" : "%s [ %u, %%b%u ]",
                    separator,
                    passes_phi(function, from) ? from : function->blocks[from].passes % 2, from);
      separator = ",";
    }
  }
  buffer_add_char(out, '\n');
}

static void print_block(Function *function, uint32_t index, Buffer *out) {
  static const char *const BRANCHES[] = {"  ret void\n", "  br label %%b%u\n",
                                         "  br i1 %%c, label %%b%u, label %%b%u\n"};
  Block *block = &function->blocks[index];
  buffer_format(out, "b%u:\n", index);
  for (int slot = 0; index == 0 && slot < SLOTS; slot++)
    buffer_format(out, "  %%s%d = alloca i32\n", slot);
  if (index > 0 && block->reachable)
    print_phi(function, index, out);
  for (int step = 0; step < STEPS; step++) {
    block->offsets[step] = (uint32_t)out->size + 2;
    if (block->actions[step] == LOAD)
      buffer_format(out, "  %%v%u.%d = load i32, ptr %%s%u\n", index, step, block->slots[step]);
    if (block->actions[step] == STORE)
      buffer_format(out, "  store i32 %d, ptr %%s%u\n", step, block->slots[step]);
  }
  buffer_format(out, BRANCHES[block->target_count], block->targets[0], block->targets[1]);
}

static uint32_t after_steps(const Function *function, uint32_t index, int steps, uint32_t slot,
                            uint32_t stores) {
  const Block *block = &function->blocks[index];
  for (int step = 0; step < steps; step++)
    if (block->actions[step] == STORE && block->slots[step] == slot)
      stores = 1U << (index * STEPS + step);
  return stores;
}

static uint32_t naive_reaching(const Function *function, uint32_t index, int step) {
  uint32_t slot = function->blocks[index].slots[step];
  uint32_t entering[MOST_BLOCKS] = {UNSTORED};
  for (uint32_t round = 0; round < function->count; round++)
    for (uint32_t from = 0; from < function->count; from++)
      EACH (target, function->blocks[from].targets, function->blocks[from].target_count)
        if (function->blocks[from].reachable)
          entering[*target] |= after_steps(function, from, STEPS, slot, entering[from]);
  return after_steps(function, index, step, slot, entering[index]);
}

static uint32_t mask_of(const Function *function, const ReachingStores *found) {
  uint32_t mask = found->maybe_unstored ? UNSTORED : 0;
  VEC_EACH (store, &found->stores)
    for (uint32_t i = 0; i < function->count * STEPS; i++)
      if (function->blocks[i / STEPS].actions[i % STEPS] == STORE &&
          function->blocks[i / STEPS].offsets[i % STEPS] == op_place(*store, (*store)->span).start)
        mask |= 1U << i;
  return mask;
}

static bool is_warned(const Document *document, const Op *load) {
  VEC_EACH (diagnostic, &document->diagnostics)
    if (strcmp(diagnostic->kind->code, "never-stored") == 0 &&
        span_touches(op_place(load, load->span), diagnostic->span.start))
      return true;
  return false;
}

static bool load_agrees(const Function *function, const Document *document, uint32_t index,
                        int step) {
  const Op *load = analysis_locate(document->analysis, function->blocks[index].offsets[step]).op;
  ReachingStores found = {0};
  bool contained = analysis_reaching_stores(document->analysis, load, &found);
  uint32_t expected = naive_reaching(function, index, step);
  bool agrees = contained && mask_of(function, &found) == expected &&
                is_warned(document, load) == (expected == UNSTORED);
  vec_free(&found.stores);
  return agrees;
}

// The constants that can arrive at a phi, as a mask.
static uint32_t naive_constants(const Function *function, uint32_t index) {
  uint32_t arriving[MOST_BLOCKS] = {0};
  for (uint32_t round = 0; round < function->count; round++)
    for (uint32_t from = 0; from < function->count; from++)
      EACH (target, function->blocks[from].targets, function->blocks[from].target_count)
        arriving[*target] |=
            passes_phi(function, from) ? arriving[from] : 1U << function->blocks[from].passes % 2;
  return arriving[index];
}

// A phi that two constants reach may still be trivial, as a copy of another phi.
static bool phi_agrees(const Function *function, const Document *document, uint32_t index) {
  const Def *phi = analysis_locate(document->analysis, function->blocks[index].phi_offset).def;
  const char *value = phi_only_value(phi);
  uint32_t constants = naive_constants(function, index);
  if (constants == 3)
    return !value ||
           (value[0] == '%' && naive_constants(function, (uint32_t)(value[2] - '0')) == 3);
  return value && strcmp(value, constants == 1 ? "0" : "1") == 0;
}

static void test_function(uint64_t seed) {
  Function function = random_function(&(Random){seed});
  Buffer text = {0};
  buffer_add_string(&text, "define void @f(i1 %c) {\n");
  for (uint32_t index = 0; index < function.count; index++)
    print_block(&function, index, &text);
  buffer_add_string(&text, "}\n");
  Document *document = document_new(language_with_id("llvm"), buffer_str(&text), NULL, 100);
  document_update(document, NULL);
  VEC_EACH (diagnostic, &document->diagnostics)
    EXPECT_MESSAGE(diagnostic->severity != SEVERITY_ERROR, "%s in\n%s", diagnostic->message,
                   text.data);
  for (uint32_t index = 0; index < function.count; index++) {
    const Block *block = &function.blocks[index];
    if (index > 0 && block->reachable)
      EXPECT_MESSAGE(phi_agrees(&function, document, index), "%%p%u in\n%s", index, text.data);
    for (int step = 0; block->reachable && step < STEPS; step++)
      if (block->actions[step] == LOAD)
        EXPECT_MESSAGE(load_agrees(&function, document, index, step), "%%v%u.%d in\n%s", index,
                       step, text.data);
  }
  document_free(document);
  buffer_free(&text);
}

int main(void) {
  for (uint64_t seed = 1; seed <= ROUNDS; seed++)
    test_function(seed);
  return test_result();
}
