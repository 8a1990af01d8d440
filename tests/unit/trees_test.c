// A token tree has the statements that the scanner finds, and is the same after edits as afresh.
// Usage: trees_test [FILE...], for valid files to take instead of the marked documents.

#include "languages/languages.h"
#include "support/cases.h"
#include "support/expect.h"
#include "syntax/query.h"
#include "verify/catalogue.h"

enum { EDITED_EVERY = 2, EDITS_PER_CASE = 6 };

static const struct {
  const char *folder;
  const char *nodes; // that are statements
  bool one_to_one;   // else a piece may hold several, as a Slang label does its parameters
} STATEMENTS[] = {
    {"mlir", " operation label alias_definition fragment ", true},
    {"llvm", " function declaration instruction label type_definition definition fragment ", true},
    {"spirv", " function_header function_end label instruction ", true},
    {"hir", " function block instruction log_line ", false},
    {"slang", " definition label decoration instruction fragment body marker location debug_id ",
     false},
};

enum { BY_SCANNER = 1, BY_TREE = 2 };

static void mark_pieces(const Syntax *syntax, Str text, char *starts) {
  for (const char *at = text.data, *end = at + text.size; at < end;) {
    MemoryCursor cursor = {at, end, at, at + 1};
    Piece piece = syntax->scan_piece(&cursor);
    if (piece.kind == PIECE_CODE && *cursor.begin != '}')
      starts[cursor.begin - text.data] |= BY_SCANNER;
    // The header of a snapshot is a statement of the tree, unless it is a comment.
    if (piece.kind == PIECE_SNAPSHOT)
      starts[cursor.begin - text.data] = BY_SCANNER | BY_TREE;
    at = cursor.mark > at ? cursor.mark : at + 1;
  }
}

static void mark_nodes(const TSTree *tree, const char *statements, char *starts) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  for (bool more = true; more;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    char type[64];
    snprintf(type, sizeof type, " %s ", ts_node_type(node));
    if (ts_node_is_named(node) && strstr(statements, type)) {
      uint32_t start = ts_node_start_byte(node);
      starts[start] |= BY_TREE;
    }
    if (ts_tree_cursor_goto_first_child(&cursor))
      continue;
    while (more && !ts_tree_cursor_goto_next_sibling(&cursor))
      more = ts_tree_cursor_goto_parent(&cursor);
  }
  ts_tree_cursor_delete(&cursor);
}

static TSTree *parse(const Syntax *syntax, Str text) {
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, syntax->grammar());
  TSTree *tree = ts_parser_parse_string(parser, NULL, text.data, (uint32_t)text.size);
  ts_parser_delete(parser);
  return tree;
}

static void compare_statements(const Syntax *syntax, Str text, const char *title) {
  size_t row = 0;
  while (strcmp(STATEMENTS[row].folder, syntax->queries) != 0)
    row++;
  char *starts = xcalloc(text.size + 1, 1);
  TSTree *tree = parse(syntax, text);
  mark_pieces(syntax, text, starts);
  mark_nodes(tree, STATEMENTS[row].nodes, starts);
  size_t at = 0;
  while (at < text.size && starts[at] != BY_SCANNER &&
         !(starts[at] == BY_TREE && STATEMENTS[row].one_to_one))
    at++;
  EXPECT_MESSAGE(at == text.size, "%s: only the %s starts a statement at: %.*s", title,
                 starts[at] == BY_TREE ? "tree" : "scanner", (int)strcspn(text.data + at, "\n"),
                 text.data + at);
  ts_tree_delete(tree);
  free(starts);
}

static bool has_error(const Language *language, Str text) {
  Document *document = document_new(language, text, NULL, DEFAULT_SEGMENT_BYTES);
  document_update(document, NULL);
  bool found = false;
  VEC_EACH (diagnostic, &document->diagnostics)
    found |= diagnostic->kind == DIAG_SYNTAX || diagnostic->kind == DIAG_UNCLOSED_REGION ||
             diagnostic->kind == DIAG_UNOPENED_REGION;
  document_free(document);
  return found;
}

static void expect_leaves_cover_text(const TokenTree *tree, const char *title) {
  Leaves leaves = {0};
  token_tree_leaves(tree, &leaves);
  const char *text = tree->text.data;
  uint32_t at = 0;
  bool covered = true;
  VEC_EACH (leaf, &leaves) {
    covered &= leaf->span.start >= at && strspn(text + at, " \t\r\n") == leaf->span.start - at;
    at = leaf->span.end;
  }
  covered &= at + strspn(text + at, " \t\r\n") == tree->text.size;
  EXPECT_MESSAGE(covered, "%s: the leaves do not cover:\n%s", title, text);
  vec_free(&leaves);
}

// How the parser recovers from an error may depend on the old tree.
static void expect_same_as_fresh(const Syntax *syntax, const TokenTree *tree, const char *title) {
  TSTree *fresh = parse(syntax, buffer_str(&tree->text));
  if (!ts_node_has_error(ts_tree_root_node(fresh))) {
    char *wanted = ts_node_string(ts_tree_root_node(fresh));
    char *got = ts_node_string(ts_tree_root_node(tree->tree));
    EXPECT_MESSAGE(strcmp(wanted, got) == 0, "%s: edited:\n%s\nfresh:\n%s\nin:\n%s", title, got,
                   wanted, tree->text.data);
    free(wanted);
    free(got);
  }
  ts_tree_delete(fresh);
}

static uint64_t edit_at_random(const Syntax *syntax, Str content, Random *random,
                               const char *title) {
  static const char *const SCRAPS[] = {"", "x", " ", "\n", ",", "=", "(", "\"", "%a", "{", "}"};
  Text *text = text_new(content);
  SegmentTree segments;
  TokenTrees trees = {0};
  segment_tree_init(&segments, syntax, text, DEFAULT_SEGMENT_BYTES);
  for (int i = 0; i <= EDITS_PER_CASE; i++) {
    segment_tree_settle(&segments);
    segment_tree_finish(&segments);
    VEC_EACH (segment, &segments.segments) {
      (*segment)->dirty = false;
      const TokenTree *tree = token_tree_of(&trees, *segment);
      if (tree) {
        expect_same_as_fresh(syntax, tree, title);
        expect_leaves_cover_text(tree, title);
      }
    }
    uint32_t at = random_below(random, text_size(text) + 1);
    Span replaced = {at, at < text_size(text) ? at + random_below(random, 2) : at};
    Str scrap = str_of(SCRAPS[random_below(random, COUNT_OF(SCRAPS))]);
    text_replace(text, replaced, scrap);
    segment_tree_edit(&segments, replaced, (uint32_t)scrap.size);
  }
  uint64_t incremental_parses = trees.incremental_parses;
  token_trees_free(&trees);
  segment_tree_free(&segments);
  text_free(text);
  return incremental_parses;
}

static void test_cases(void) {
  Cases cases = cases_read("");
  Random random = {1};
  uint64_t incremental_parses = 0;
  VEC_EACH (one, &cases.list) {
    Buffer text = {0};
    Marks marks = {0};
    case_unmark(&cases, one, "\n", &text, &marks);
    const char *title = arena_format(&cases.arena, "%s: %s", one->path, one->title);
    if (!has_error(one->language, buffer_str(&text)))
      compare_statements(&one->language->syntax, buffer_str(&text), title);
    if (random_below(&random, EDITED_EVERY) == 0)
      incremental_parses +=
          edit_at_random(&one->language->syntax, buffer_str(&text), &random, title);
    vec_free(&marks);
    buffer_free(&text);
  }
  EXPECT(incremental_parses > 100);
  cases_free(&cases);
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    Buffer text = {0};
    if (EXPECT(buffer_read_file(&text, argv[i], SIZE_MAX / 2) == 0))
      compare_statements(&language_of_path(argv[i])->syntax, buffer_str(&text), argv[i]);
    buffer_free(&text);
  }
  if (argc < 2)
    test_cases();
  return test_result();
}
