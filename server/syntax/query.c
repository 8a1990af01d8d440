#include "syntax/query.h"

#include <assert.h>
#include <stdatomic.h>

// `(#name @capture "argument" ...)`. A #set! has no capture.
typedef struct {
  Str name;
  uint32_t capture;
  VEC(Str) arguments;
} Predicate;

typedef VEC(Predicate) Predicates;

struct Query {
  TSQuery *query;
  Predicates *predicates; // for each pattern
};

static Str string_at(const TSQuery *query, uint32_t id) {
  uint32_t size = 0;
  const char *data = ts_query_string_value_for_id(query, id, &size);
  return (Str){data, size};
}

static Predicates read_predicates(const TSQuery *query, uint32_t pattern) {
  Predicates predicates = {0};
  Predicate predicate = {0};
  uint32_t count = 0;
  const TSQueryPredicateStep *steps = ts_query_predicates_for_pattern(query, pattern, &count);
  EACH (step, steps, count) {
    if (step->type == TSQueryPredicateStepTypeDone) {
      vec_push(&predicates, predicate);
      predicate = (Predicate){0};
    } else if (step->type == TSQueryPredicateStepTypeCapture) {
      predicate.capture = step->value_id;
    } else if (!predicate.name.data) {
      predicate.name = string_at(query, step->value_id);
    } else {
      vec_push(&predicate.arguments, string_at(query, step->value_id));
    }
  }
  vec_free(&predicate.arguments);
  return predicates;
}

static Query *compile(const Syntax *syntax, const QueryFile *file) {
  uint32_t error_offset = 0;
  TSQueryError error = TSQueryErrorNone;
  Query *query = xmalloc(sizeof *query);
  query->query = ts_query_new(syntax->grammar(), file->text, (uint32_t)strlen(file->text),
                              &error_offset, &error);
  if (!query->query) {
    fprintf(stderr, "ir-lsp: queries/%s/%s.scm does not fit its grammar at byte %u\n", file->folder,
            file->name, error_offset);
    abort();
  }
  query->predicates = xcalloc(query_pattern_count(query), sizeof *query->predicates);
  for (uint32_t pattern = 0; pattern < query_pattern_count(query); pattern++)
    query->predicates[pattern] = read_predicates(query->query, pattern);
  return query;
}

static void query_free(Query *query) {
  EACH (predicates, query->predicates, query_pattern_count(query)) {
    VEC_EACH (predicate, predicates)
      vec_free(&predicate->arguments);
    vec_free(predicates);
  }
  free(query->predicates);
  ts_query_delete(query->query);
  free(query);
}

// Of threads that ask at once, the first to finish wins.
const Query *query_named(const Syntax *syntax, const char *name) {
  QueryFile *file = query_files;
  while (strcmp(file->folder, syntax->queries) != 0 || strcmp(file->name, name) != 0)
    file++;
  Query *known = file->compiled;
  if (known)
    return known;
  Query *query = compile(syntax, file);
  if (atomic_compare_exchange_strong(&file->compiled, &known, query))
    return query;
  query_free(query);
  return known;
}

uint32_t query_capture_count(const Query *query) {
  return ts_query_capture_count(query->query);
}

Str query_capture_name(const Query *query, uint32_t capture) {
  uint32_t size = 0;
  const char *data = ts_query_capture_name_for_id(query->query, capture, &size);
  return (Str){data, size};
}

uint32_t query_pattern_count(const Query *query) {
  return ts_query_pattern_count(query->query);
}

Str query_property(const Query *query, uint32_t pattern, const char *key) {
  VEC_EACH (predicate, &query->predicates[pattern])
    if (str_is(predicate->name, "set!") && predicate->arguments.count == 2 &&
        str_is(predicate->arguments.items[0], key))
      return predicate->arguments.items[1];
  return (Str){0};
}

static Span node_span(TSNode node) {
  return (Span){ts_node_start_byte(node), ts_node_end_byte(node)};
}

static bool accepts(const Predicate *predicate, Str captured) {
  if (str_is(predicate->name, "match?")) {
    Str pattern = predicate->arguments.items[0];
    assert(str_starts_with(pattern, "^"));
    return str_common_prefix(captured, str_from(pattern, 1)) == pattern.size - 1;
  }
  assert(str_is(predicate->name, "eq?") || str_is(predicate->name, "any-of?"));
  VEC_EACH (argument, &predicate->arguments)
    if (str_equal(captured, *argument))
      return true;
  return false;
}

static bool predicates_hold(const Query *query, const TSQueryMatch *match, Str text) {
  VEC_EACH (predicate, &query->predicates[match->pattern_index]) {
    if (str_is(predicate->name, "set!"))
      continue;
    EACH (capture, match->captures, match->capture_count)
      if (capture->index == predicate->capture &&
          !accepts(predicate, str_slice(text, node_span(capture->node))))
        return false;
  }
  return true;
}

static int compare_captures(const void *a, const void *b) {
  const Capture *left = a;
  const Capture *right = b;
  if (left->span.start != right->span.start)
    return left->span.start < right->span.start ? -1 : 1;
  if (left->pattern != right->pattern)
    return left->pattern - right->pattern;
  return left->capture - right->capture;
}

void query_captures(const Query *query, const TokenTree *tree, Captures *out) {
  TSQueryCursor *cursor = ts_query_cursor_new();
  ts_query_cursor_exec(cursor, query->query, ts_tree_root_node(tree->tree));
  for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
    if (!predicates_hold(query, &match, buffer_str(&tree->text)))
      continue;
    EACH (capture, match.captures, match.capture_count)
      vec_push(out,
               (Capture){node_span(capture->node), (uint16_t)capture->index, match.pattern_index});
  }
  ts_query_cursor_delete(cursor);
  vec_sort(out, compare_captures);
}
