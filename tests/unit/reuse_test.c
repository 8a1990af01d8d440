// The work after an edit follows the edit, and not the size of the document or of its function.

#include "analysis/flow.h"
#include "analysis/lookup.h"
#include "features/semantic_tokens.h"
#include "ir/walk.h"
#include "languages/languages.h"
#include "support/expect.h"
#include "support/snapshot.h"
#include "verify/catalogue.h"

enum { COUNT = 3000 };
// An edit reaches the operations of its own segment, and a few around it.
enum { NEARBY = 300 };

static Document *open_text(const char *language, Buffer *text) {
  Document *document =
      document_new(language_with_id(language), buffer_str(text), NULL, DEFAULT_SEGMENT_BYTES);
  document_update(document, NULL);
  buffer_free(text);
  return document;
}

// Replaces the first `old`, and returns what that rebuilt.
static Counters replace(Document *document, const char *old, const char *replacement) {
  Buffer text = {0};
  text_copy(document->text, (Span){0, text_size(document->text)}, &text);
  size_t at = str_find(buffer_str(&text), str_of(old));
  buffer_free(&text);
  if (!EXPECT_MESSAGE(at != STR_NOT_FOUND, "no '%s' to replace", old))
    return (Counters){0};
  Counters before = *analysis_counters(document->analysis);
  document_replace(document, (Span){(uint32_t)at, (uint32_t)(at + strlen(old))},
                   str_of(replacement));
  document_update(document, NULL);
  Counters after = *analysis_counters(document->analysis);
  char *difference = differences_from_fresh(document, DEFAULT_SEGMENT_BYTES);
  EXPECT_MESSAGE(!difference, "after '%s': %s", replacement, difference);
  free(difference);
  return (Counters){.segments_lowered = after.segments_lowered - before.segments_lowered,
                    .ops_checked = after.ops_checked - before.ops_checked,
                    .dominator_trees = after.dominator_trees - before.dominator_trees,
                    .phi_analyses = after.phi_analyses - before.phi_analyses,
                    .module_parts_checked =
                        after.module_parts_checked - before.module_parts_checked};
}

static bool is_local(Counters work) {
  return work.segments_lowered <= 3 && work.ops_checked < NEARBY;
}

static uint32_t error_count(const Document *document) {
  uint32_t errors = 0;
  VEC_EACH (diagnostic, &document->diagnostics)
    errors += diagnostic->severity == SEVERITY_ERROR;
  return errors;
}

static void test_one_large_function(void) {
  Buffer text = {0};
  buffer_add_string(&text, "func.func @f(%x: i32, %c: i1) -> i32 {\n  cf.br ^b0(%x : i32)\n");
  for (int i = 0; i < COUNT; i++)
    buffer_format(&text,
                  "^b%d(%%a%d: i32):\n  %%v%d = arith.addi %%a%d, %%x : i32\n"
                  "  cf.cond_br %%c, ^b%d(%%v%d : i32), ^b0(%%a%d : i32)\n",
                  i, i, i, i, i + 1, i, i);
  buffer_format(&text, "^b%d(%%r: i32):\n  return %%r : i32\n}\n", COUNT);
  Document *document = open_text("mlir", &text);

  Counters work = replace(document, "addi %a1500,", "addi %nowhere,");
  EXPECT(is_local(work) && !work.dominator_trees && !work.phi_analyses &&
         error_count(document) == 1);
  work = replace(document, "%nowhere", "%a1500");
  EXPECT(is_local(work) && error_count(document) == 0);
  work = replace(document, "  %v7 =", "  %new = arith.muli %x, %x : i32\n  %v7 =");
  EXPECT(is_local(work) && !work.dominator_trees);
  work = replace(document, "^b2001(%v2000", "^b2002(%v2000");
  EXPECT(is_local(work) && work.dominator_trees == 1);
  document_free(document);
}

static void test_many_functions(void) {
  Buffer text = {0};
  for (int i = 0; i < COUNT; i++)
    buffer_format(&text,
                  "func.func @f%d(%%x: i32) {\n  call @f%d(%%x) : (i32) -> ()\n  return // %d\n}\n",
                  i, i % 10 ? i : 1, i);
  Document *document = open_text("mlir", &text);

  EXPECT(is_local(replace(document, "  return // 1\n", "  cf.br ^end\n^end:\n  return\n")));
  Counters work = replace(document, "@f1(%x: i32)", "@f1(%x: i32, %y: i32)");
  EXPECT(work.ops_checked < COUNT / 10 + NEARBY && error_count(document) == COUNT / 10 + 1);
  document_free(document);
}

static void test_module_header(void) {
  enum { FUNCTIONS = 100, OPERATIONS = 200 };
  Buffer text = {0};
  buffer_add_string(&text, "module {\n");
  for (int i = 0; i < FUNCTIONS; i++) {
    buffer_format(&text, "  func.func @f%d(%%v0: i32) {\n", i);
    for (int j = 0; j < (i % 2 ? OPERATIONS : 5); j++)
      buffer_format(&text, "    %%v%d = arith.addi %%v%d, %%v0 : i32\n", j + 1, j);
    buffer_add_string(&text, "    call @f0(%v0) : (i32) -> ()\n    return\n  }\n");
  }
  buffer_add_string(&text, "}\n");
  Document *document = open_text("mlir", &text);

  static const char *const HEADERS[] = {"module {", "\"module {", "module { {", "module @m {"};
  for (size_t i = 1; i < COUNT_OF(HEADERS); i++) {
    Counters work = replace(document, HEADERS[i - 1], HEADERS[i]);
    EXPECT(work.segments_lowered <= 3 && work.ops_checked < 5 * FUNCTIONS + NEARBY);
  }
  EXPECT(error_count(document) == 0);
  document_free(document);
}

static void test_aliases(void) {
  Buffer text = {0};
  buffer_add_string(&text, "!common = i32\n!rare = i8\n#place = loc(\"a.py\":1:1)\n");
  for (int i = 0; i < COUNT; i++)
    buffer_format(&text, "func.func @f%d(%%x: %s) -> i32 {\n  return %%x : i32\n}\n", i,
                  i % 10 ? "i32" : "!common");
  Document *document = open_text("mlir", &text);

  EXPECT(is_local(replace(document, "!rare = i8", "!rare = i16")));
  EXPECT(is_local(replace(document, "a.py", "b.py")));
  replace(document, "!common = i32", "!common = i64");
  EXPECT(error_count(document) == COUNT / 10);
  document_free(document);
}

static void test_numbered_function(void) {
  Buffer text = {0};
  buffer_add_string(&text, "define i32 @f(i32 %0) {\n  %2 = add i32 %0, 1\n");
  for (int i = 3; i < COUNT; i++)
    buffer_format(&text, "  %%%d = add i32 %%%d, 1\n", i, i - 1);
  buffer_format(&text, "  ret i32 %%%d\n}\n", COUNT - 1);
  Document *document = open_text("llvm", &text);

  EXPECT(is_local(replace(document, "  %1500 =", "  add i32 1, 1\n  %1500 =")));
  EXPECT(error_count(document) == 1);
  document_free(document);
}

static void colour(Document *document, Span span) {
  SemanticTokens tokens = {0};
  find_semantic_tokens(document->analysis, span, &tokens);
  EXPECT(tokens.count > 0);
  vec_free(&tokens);
}

static Document *open_chain_of_blocks(void) {
  Buffer text = {0};
  buffer_add_string(&text, "func.func @f(%x: i32) {\n");
  for (int i = 0; i < COUNT; i++)
    buffer_format(&text, "  my.use %%x, %d\n  cf.br ^b%d\n^b%d:\n", i, i, i);
  buffer_add_string(&text, "  return\n}\n");
  return open_text("mlir", &text);
}

static void test_trees_are_built_when_looked_at(void) {
  Document *document = open_chain_of_blocks();
  const Counters *counters = analysis_counters(document->analysis);
  Span shown = {100, 400};
  EXPECT(counters->trees_parsed == 0);
  colour(document, shown);
  EXPECT(counters->trees_parsed == 1);
  replace(document, "%x, 5\n", "%x, 55\n");
  colour(document, shown);
  colour(document, shown);
  EXPECT(counters->trees_parsed == 1 && counters->trees_reparsed == 1);
  document_free(document);
}

static void test_flow_is_kept_until_the_graph_changes(void) {
  Document *document = open_chain_of_blocks();
  Analysis *analysis = document->analysis;
  EXPECT(flow_is_at_hand(analysis, 0) && !flow_is_at_hand(analysis, 100));
  Flow *flow = analysis_flow(analysis, analysis_locate(analysis, 100).region);
  flow_post_dominators(flow);
  flow_loops(flow);
  EXPECT(flow_is_at_hand(analysis, 100));
  document_replace(document, (Span){26, 28}, STR("your"));
  document_update(document, NULL);
  EXPECT(flow_is_at_hand(analysis, 100));
  document_replace(document, (Span){26, 26}, STR("cf.br ^new\n^new:\n  "));
  document_update(document, NULL);
  EXPECT(!flow_is_at_hand(analysis, 100));
  document_free(document);
}

// The hints that are shown do not depend on where the cuts fall.
static void test_more_hints_than_are_shown(void) {
  Buffer text = {0};
  buffer_add_string(&text, "func.func @f(%x: i32) {\n  return\n");
  for (int i = 0; i < 300; i++)
    buffer_format(&text, "^dead%d:\n  %%v%d = arith.addi %%x, %%x : i32\n  return\n", i, i);
  buffer_add_string(&text, "}\n");
  Document *document = open_text("mlir", &text);
  static const uint32_t SIZES[] = {1, 100, 1 << 20};
  EACH (size, SIZES, COUNT_OF(SIZES)) {
    char *difference = differences_from_fresh(document, *size);
    EXPECT_MESSAGE(!difference, "segments of %u: %s", *size, difference);
    free(difference);
  }
  document_free(document);
}

static void test_what_a_check_may_read(void) {
#ifndef NDEBUG
  Buffer text = {0};
  buffer_add_string(&text, "module {\nfunc.func @f(%x: i32) {\n  my.a %x\n  my.b %x\n}\n}\n");
  Document *document = open_text("mlir", &text);
  const Op *op = analysis_locate(document->analysis, 37).op;
  const Op *next = op_next(op);
  const Op *function = op_parent(op);
  set_running_check((RunningCheck){op, false});
  EXPECT(may_read_target_of(op->refs) && !may_read_target_of(next->refs));
  EXPECT(may_read_siblings_of(op) && !may_read_siblings_of(next));
  EXPECT(may_read_parent_of(op) && !may_read_parent_of(function));
  EXPECT(!may_read_flow_of(op_region(op)));
  set_running_check((RunningCheck){op, true});
  EXPECT(may_read_flow_of(op_region(op)));
  set_running_check((RunningCheck){0});
  document_free(document);
#endif
}

static void test_parts_of_a_module(void) {
  Buffer text = {0};
  buffer_add_string(&text,
                    "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
                    "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n");
  for (int i = 0; i < COUNT; i++)
    buffer_format(&text,
                  "%%f%d = OpFunction %%void None %%fn\n%%a%d = OpLabel\nOpBranch %%b%d\n"
                  "%%b%d = OpLabel\nOpReturn ; %d\nOpFunctionEnd\n",
                  i, i, i, i, i);
  Document *document = open_text("spirv", &text);

  Counters work = replace(document, "OpReturn ; 1500", "OpBranch %b1500");
  EXPECT(work.module_parts_checked < NEARBY && error_count(document) == 1);
  replace(document, "OpCapability Shader", "OpCapability Kernel");
  EXPECT(error_count(document) == 1 &&
         document->diagnostics.items->kind == DIAG_MISSING_CAPABILITY);
  document_free(document);
}

int main(void) {
  test_trees_are_built_when_looked_at();
  test_flow_is_kept_until_the_graph_changes();
  test_more_hints_than_are_shown();
  test_what_a_check_may_read();
  test_one_large_function();
  test_parts_of_a_module();
  test_many_functions();
  test_module_header();
  test_aliases();
  test_numbered_function();
  return test_result();
}
