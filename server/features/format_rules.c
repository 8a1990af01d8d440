#include "features/format_rules.h"

static const struct {
  const char *capture;
  uint32_t flag;
} FLAGS[] = {
    {"comment", RULE_COMMENT},
    {"string", RULE_STRING},
    {"key", RULE_KEY},
    {"statement", RULE_STATEMENT},
    {"indent.doubled", RULE_DOUBLED},
    {"indent.hanging", RULE_HANGING},
    {"space.before", RULE_SPACE_BEFORE},
    {"space.after", RULE_SPACE_AFTER},
    {"space.outermost", RULE_SPACE_OUTERMOST},
    {"optional.before", RULE_OPTIONAL_BEFORE},
    {"optional.after", RULE_OPTIONAL_AFTER},
    {"tight.before", RULE_TIGHT_BEFORE},
    {"tight.after", RULE_TIGHT_AFTER},
    {"keep.line", RULE_KEEP_LINE},
    {"keep.spacing", RULE_KEEP_SPACING},
    {"keep.brackets", RULE_KEEP_BRACKETS},
    {"keep.layout", RULE_KEEP_LAYOUT},
    {"keep.rest", RULE_KEEP_REST},
};

// Tree-sitter ends the strings of a query with a NUL.
static int16_t number_of(const Query *query, uint32_t pattern, const char *key) {
  Str value = query_property(query, pattern, key);
  return value.data ? (int16_t)strtol(value.data, NULL, 10) : UNSET;
}

// The first pattern holds the properties of the whole language.
Style style_of(const Syntax *syntax) {
  const Query *query = query_named(syntax, "format");
  return (Style){.query = query,
                 .step = query_property(query, 0, "step"),
                 .statement_offset = number_of(query, 0, "statement_offset"),
                 .label_offset = number_of(query, 0, "label_offset"),
                 .label_column = number_of(query, 0, "label_column"),
                 .continuation = number_of(query, 0, "continuation"),
                 .longest_gap = number_of(query, 0, "longest_gap")};
}

static uint32_t flag_named(Str capture) {
  EACH (row, FLAGS, COUNT_OF(FLAGS))
    if (str_is(capture, row->capture))
      return row->flag;
  return 0;
}

static void set_place(TokenRule *rule, const Query *query, uint32_t pattern) {
  rule->column = number_of(query, pattern, "column");
  rule->end_column = number_of(query, pattern, "end_column");
  rule->offset = number_of(query, pattern, "offset");
  rule->continued = number_of(query, pattern, "continued");
}

// A capture of a larger node is one of its first token.
TokenRule *token_rules(const Style *style, const TokenTree *tree, const Leaves *leaves) {
  const Query *query = style->query;
  uint32_t *flags = xcalloc(query_capture_count(query), sizeof *flags);
  for (uint32_t i = 0; i < query_capture_count(query); i++)
    flags[i] = flag_named(query_capture_name(query, i));
  TokenRule *rules = xmalloc(leaves->count * sizeof *rules);
  EACH (rule, rules, leaves->count)
    *rule = (TokenRule){0, UNSET, UNSET, UNSET, UNSET};
  Captures captures = {0};
  query_captures(query, tree, &captures);
  uint32_t leaf = 0;
  VEC_EACH (capture, &captures) {
    while (leaf < leaves->count && leaves->items[leaf].span.start < capture->span.start)
      leaf++;
    if (leaf == leaves->count || leaves->items[leaf].span.start >= capture->span.end)
      continue;
    rules[leaf].flags |= flags[capture->capture];
    if (str_is(query_capture_name(query, capture->capture), "indent"))
      set_place(&rules[leaf], query, capture->pattern);
  }
  vec_free(&captures);
  free(flags);
  return rules;
}
