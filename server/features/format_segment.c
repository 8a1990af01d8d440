#include "features/format_segment.h"

#include "ir/place.h"
#include "ir/walk.h"
#include "syntax/segment_tree.h"

// The line is left as it is.
enum { KEEP = -1 };

// The indent of a line before and after formatting.
typedef struct {
  int old, new;
} Indent;

typedef struct {
  const Op *op;
  int level;   // where its region's statements stand
  Indent line; // of its first line
  uint32_t first_bracket;
  uint32_t next_region;
  bool keeps_layout; // its further lines only move along with the first
  bool frozen;       // nothing more of it is touched
} OpenOp;

typedef struct {
  uint32_t closer; // a leaf
  Indent line;     // that it was opened on; for a region, where its closer goes
  bool is_region;
  bool ends_line; // it is a `[` or `{` whose content is a block of lines
  // These two also hold for all brackets inside it.
  bool keeps_spacing, frozen;
} OpenBracket;

typedef struct {
  Formatter *formatter;
  const Style *style;
  const SegmentModel *model;
  Respacings *out;

  Str text;
  Leaves leaves;
  TokenRule *rules;    // beside `leaves`
  VEC(const Op *) ops; // in the order of the text
  uint32_t next_op;
  Op stand_in; // for a statement that lowering makes no operation of

  VEC(OpenOp) open;
  VEC(OpenBracket) brackets;
  Indices comments;      // leaves on lines of their own, which wait for the next line of code
  Map hangs;             // as in Formatter, for the regions of this segment
  const Op *previous_op; // of the last token
  Indent line;
  bool line_hangs;
} Layout;

static int step_width(const Style *style) {
  return (int)style->step.size;
}

static int or_zero(int property) {
  return property == UNSET ? 0 : property;
}

static int hang_in(const Map *hangs, const Region *region) {
  const MapSlot *slot = map_find(hangs, (uintptr_t)region);
  return slot ? (int)slot->number : 0;
}

static int indent_with(const Formatter *formatter, const Map *own_hangs, const Region *region) {
  int indent = 0;
  for (; region && !(region->flags & REGION_ROOT); region = region_outer(region))
    indent += step_width(&formatter->style) +
              hang_in(region->in_hole ? &formatter->hangs : own_hangs, region);
  return indent;
}

int region_indent(const Formatter *formatter, const Region *region) {
  return indent_with(formatter, &(Map){0}, region);
}

static bool is_wanted(const Layout *layout, uint32_t document_offset) {
  return span_touches(layout->formatter->options.span, document_offset);
}

static uint32_t place_of(const Layout *layout, uint32_t offset) {
  return model_place(layout->model, (Span){offset, offset + 1}).start;
}

static char byte_at(const Layout *layout, uint32_t document_offset) {
  return text_byte(layout->formatter->text, document_offset);
}

// The blanks and tabs before an offset of the segment, as a span of the document: they may start in
// the segment before.
static Span blanks_before(const Layout *layout, uint32_t offset) {
  uint32_t end = place_of(layout, offset);
  uint32_t start = end;
  while (start > 0 && is_blank(byte_at(layout, start - 1)))
    start--;
  return (Span){start, end};
}

// The segment's own text has line breaks in the place of a byte order mark.
static bool starts_line(const Layout *layout, uint32_t offset) {
  uint32_t own = offset;
  while (own > 0 && is_blank(layout->text.data[own - 1]))
    own--;
  if (own > 0 &&
      (layout->model->segment->strips.count == 1 || is_line_break(layout->text.data[own - 1])))
    return is_line_break(layout->text.data[own - 1]);
  uint32_t start = blanks_before(layout, offset).start;
  return start == 0 || is_line_break(byte_at(layout, start - 1));
}

// Changes the blanks before `offset`. Returns whether they are in the wanted lines.
static bool respace(Layout *layout, uint32_t offset, int width, char fill) {
  Span run = blanks_before(layout, offset);
  if (!is_wanted(layout, run.end))
    return false;
  vec_push(layout->out, (Respacing){run, (uint32_t)width, fill});
  return true;
}

static int present_indent(const Layout *layout, uint32_t offset) {
  Span run = blanks_before(layout, offset);
  int width = 0;
  for (uint32_t at = run.start; at < run.end; at++)
    width += byte_at(layout, at) == '\t' ? step_width(layout->style) : 1;
  return width;
}

static Indent set_indent(Layout *layout, uint32_t offset, int width) {
  int old = present_indent(layout, offset);
  char fill = layout->style->step.size ? layout->style->step.data[0] : ' ';
  bool changes = width != KEEP && respace(layout, offset, width, fill);
  return (Indent){old, changes ? width : old};
}

// Empties the lines of a gap that hold only blanks. Its first line ends a token's, and is not one.
static void trim_blank_lines(Layout *layout, Span gap) {
  const char *text = layout->text.data;
  for (uint32_t at = gap.start + 1; at < gap.end; at++)
    if (is_line_break(text[at]) && is_blank(text[at - 1]) && starts_line(layout, at))
      respace(layout, at, 0, ' ');
}

// The end of the line may lie in the next segment, so this reads the document.
static void trim_line_end(Layout *layout, Span token) {
  const Formatter *formatter = layout->formatter;
  uint32_t start = model_place(layout->model, token).end;
  uint32_t end = start;
  while (is_blank(byte_at(layout, end)))
    end++;
  if (end == start || !is_wanted(layout, start))
    return;
  if (end < text_size(formatter->text) && !is_line_break(byte_at(layout, end)))
    return;
  bool may_be_printed =
      layout->style->longest_gap > 1 && end == start + 1 && byte_at(layout, start) == ' ';
  if (!may_be_printed || formatter->options.trims_line_ends)
    vec_push(layout->out, (Respacing){{start, end}, 0, ' '});
}

static Str leaf_text(const Layout *layout, uint32_t leaf) {
  return str_slice(layout->text, layout->leaves.items[leaf].span);
}

static bool has_line_break(Str text) {
  return memchr(text.data, '\n', text.size) || memchr(text.data, '\r', text.size);
}

// `CHECK-NEXT:`, `RUN:` and the like, which tests align by their colons.
static bool holds_directive(Str comment) {
  for (size_t i = 2; i < comment.size; i++) {
    char last = comment.data[i - 1];
    if (comment.data[i] == ':' && (is_digit(last) || last == '}' || (last >= 'A' && last <= 'Z')))
      return true;
  }
  return false;
}

// A comment at the margin was put there on purpose.
static void note_comment(Layout *layout, uint32_t leaf) {
  uint32_t start = layout->leaves.items[leaf].span.start;
  Str comment = leaf_text(layout, leaf);
  if (layout->style->continuation != UNSET && span_size(blanks_before(layout, start)) &&
      !holds_directive(comment) && !has_line_break(comment))
    vec_push(&layout->comments, leaf);
}

static void indent_comments(Layout *layout, int width) {
  VEC_EACH (leaf, &layout->comments)
    set_indent(layout, layout->leaves.items[*leaf].span.start, width);
  layout->comments.count = 0;
}

static OpenOp *innermost_op(const Layout *layout) {
  return layout->open.count ? &vec_last(&layout->open) : NULL;
}

// Of the innermost operation.
static OpenBracket *innermost_bracket(const Layout *layout) {
  const OpenOp *open = innermost_op(layout);
  return open && layout->brackets.count > open->first_bracket ? &vec_last(&layout->brackets) : NULL;
}

static bool is_frozen(const Layout *layout) {
  const OpenOp *open = innermost_op(layout);
  const OpenBracket *bracket = innermost_bracket(layout);
  return (open && open->frozen) || (bracket && bracket->frozen);
}

static bool is_unclosed_string(Str string) {
  const char *quote = memchr(string.data, '"', string.size);
  const char *last = string.data + string.size - 1;
  return quote == last || *last != '"';
}

// After such a token it is not sure what is code, and what is the content of a string.
static bool hides_what_follows(const Layout *layout, uint32_t leaf) {
  unsigned flags = layout->rules[leaf].flags;
  return layout->leaves.items[leaf].in_error || flags & RULE_KEEP_REST ||
         (flags & RULE_STRING && is_unclosed_string(leaf_text(layout, leaf)));
}

static bool has_lone_quote(Str text) {
  bool is_open = false;
  EACH (c, text.data, text.size)
    if (*c == '"')
      is_open = !is_open;
  return is_open;
}

static bool is_damaged(const Op *op) {
  return region_enclosing(op->region_count ? op->regions : op_region(op), REGION_DAMAGED);
}

static bool stays_in_place(const Layout *layout, const Op *op) {
  bool is_outermost = op_region(op)->flags & REGION_ROOT;
  // A snapshot may be part of a function, and a message may quote a line that opens a region.
  if (op_model(op)->root->flags & REGION_IN_LOG &&
      (is_damaged(op) || (is_outermost && !op->region_count)))
    return true;
  if (!(op->flags & OP_BROKEN) || op->region_count)
    return false;
  // It may be a message or the rest of a string, or its indent may decide where it ends.
  return is_outermost || has_lone_quote(str_slice(layout->text, op->span)) ||
         (layout->style->continuation == UNSET &&
          has_line_break(str_slice(layout->text, op->span)));
}

static void enter_op(Layout *layout, const Op *op, uint32_t leaf) {
  int level = indent_with(layout->formatter, &layout->hangs, op_region(op));
  bool starts_in_token = op->span.start != layout->leaves.items[leaf].span.start;
  bool keeps_layout = op->flags & OP_BROKEN || layout->rules[leaf].flags & RULE_KEEP_LAYOUT;
  vec_push(&layout->open, (OpenOp){.op = op,
                                   .level = level,
                                   .line = {level, level},
                                   .first_bracket = layout->brackets.count,
                                   .keeps_layout = keeps_layout,
                                   .frozen = starts_in_token || stays_in_place(layout, op)});
}

// Leaves the operations that end before the leaf, and enters those that start by then. Returns
// whether one starts just there.
static bool advance_ops(Layout *layout, uint32_t leaf) {
  const Leaf *leaves = layout->leaves.items;
  uint32_t offset = leaves[leaf].span.start;
  for (;;) {
    while (layout->open.count && vec_last(&layout->open).op->span.end <= offset)
      layout->brackets.count = vec_pop(&layout->open).first_bracket;
    if (layout->next_op == layout->ops.count ||
        layout->ops.items[layout->next_op]->span.start > offset)
      break;
    enter_op(layout, layout->ops.items[layout->next_op++], leaf);
  }
  if (!layout->open.count && layout->rules[leaf].flags & RULE_STATEMENT &&
      leaves[leaf].partner != NO_LEAF && layout->model->top.region) {
    layout->stand_in = (Op){.run = (Run *)&layout->model->top,
                            .span = {offset, leaves[leaves[leaf].partner].span.end}};
    enter_op(layout, &layout->stand_in, leaf);
  }
  return layout->open.count && vec_last(&layout->open).op->span.start == offset;
}

static int at_least_zero(int width) {
  return width > 0 ? width : 0;
}

// KEEP unless the query gives the token a column.
static int fixed_indent(const Layout *layout, uint32_t leaf) {
  const TokenRule *rule = &layout->rules[leaf];
  if (rule->end_column != UNSET)
    return at_least_zero(rule->end_column - (int)leaf_text(layout, leaf).size);
  return rule->column == UNSET ? KEEP : rule->column;
}

static int statement_indent(const Layout *layout, const OpenOp *open, const TokenRule *rule) {
  const Style *style = layout->style;
  if (!style->step.size)
    return KEEP;
  if (open->op->flags & OP_LABEL)
    return style->label_column != UNSET ? style->label_column
                                        : at_least_zero(open->level + or_zero(style->label_offset));
  if (op_region(open->op)->flags & REGION_ROOT)
    return 0;
  int level = rule->flags & RULE_DOUBLED ? open->level * 2 : open->level;
  return level + or_zero(style->statement_offset) + or_zero(rule->offset);
}

// The region of the innermost operation that the leaf opens, or NULL.
static const Region *region_opened_by(const Layout *layout, uint32_t leaf) {
  if (!str_is(leaf_text(layout, leaf), "{"))
    return NULL;
  uint32_t offset = layout->leaves.items[leaf].span.end;
  OpenOp *open = innermost_op(layout);
  const Op *op = open->op;
  while (open->next_region < op->region_count && op->regions[open->next_region].span.start < offset)
    open->next_region++;
  const Region *region =
      open->next_region < op->region_count ? &op->regions[open->next_region] : NULL;
  return region && region->span.start == offset ? region : NULL;
}

// For a further line of a statement. Printers and people align such lines in many ways, so one that
// is indented at all keeps its distance, unless its place is beyond doubt.
static int continuation_indent(const Layout *layout, const OpenOp *open, uint32_t leaf, int old) {
  const Style *style = layout->style;
  const OpenBracket *bracket = innermost_bracket(layout);
  bool closes = bracket && bracket->closer == leaf;
  Indent base = bracket ? bracket->line : open->line;
  int in_bracket = closes ? base.new : base.new + step_width(style);
  if (bracket && bracket->is_region)
    return closes ? in_bracket : KEEP;
  if (open->op->flags & OP_BROKEN)
    return at_least_zero(open->line.new + old - open->line.old);
  if (bracket && bracket->ends_line && !open->keeps_layout)
    return in_bracket + or_zero(layout->rules[leaf].offset);
  if (!bracket && region_opened_by(layout, leaf))
    return open->level;
  if (layout->rules[leaf].continued != UNSET)
    return open->level + layout->rules[leaf].continued;
  if (style->continuation == UNSET)
    return KEEP;
  if (old > base.old)
    return base.new + old - base.old;
  return bracket ? in_bracket : base.new + style->continuation;
}

static int wanted_indent(const Layout *layout, uint32_t leaf, bool starts_statement) {
  const OpenOp *open = innermost_op(layout);
  const TokenRule *rule = &layout->rules[leaf];
  const Region *outer = layout->model->top.region;
  if (is_frozen(layout) || rule->flags & RULE_KEEP_LINE)
    return KEEP;
  if (!open && (!outer || outer->flags & REGION_ROOT))
    return KEEP;
  int fixed = fixed_indent(layout, leaf);
  if (fixed != KEEP || !open)
    return fixed;
  if (starts_statement)
    return statement_indent(layout, open, rule);
  return continuation_indent(layout, open, leaf,
                             present_indent(layout, layout->leaves.items[leaf].span.start));
}

static void start_line(Layout *layout, uint32_t leaf, bool starts_statement) {
  const OpenBracket *bracket = innermost_bracket(layout);
  int width = wanted_indent(layout, leaf, starts_statement);
  bool closes = bracket && bracket->closer == leaf;
  indent_comments(layout, closes && width != KEEP ? width + step_width(layout->style) : width);
  layout->line = set_indent(layout, layout->leaves.items[leaf].span.start, width);
  layout->line_hangs = !starts_statement && !bracket && layout->rules[leaf].flags & RULE_HANGING;
}

// How an unknown operation is printed is not known, apart from its results.
static bool may_respace(const Layout *layout, uint32_t leaf) {
  const OpenOp *open = innermost_op(layout);
  const OpenBracket *bracket = innermost_bracket(layout);
  if (layout->style->longest_gap == UNSET || open->keeps_layout || is_frozen(layout) ||
      layout->rules[leaf - 1].flags & RULE_COMMENT)
    return false;
  if (bracket && (bracket->is_region || bracket->keeps_spacing))
    return false;
  return !(open->op->flags & OP_UNKNOWN) ||
         layout->leaves.items[leaf].span.start <= open->op->name.start;
}

static bool needs_space(const Layout *layout, uint32_t leaf) {
  unsigned before = layout->rules[leaf - 1].flags;
  unsigned after = layout->rules[leaf].flags;
  if (before & RULE_OPTIONAL_AFTER || after & RULE_OPTIONAL_BEFORE)
    return false;
  if (before & RULE_SPACE_AFTER || after & RULE_SPACE_BEFORE)
    return true;
  // Two of a kind, as in `::`, are one operator.
  return (before ^ after) & RULE_SPACE_OUTERMOST && !(before & RULE_KEY) &&
         !innermost_bracket(layout);
}

// Between two tokens of one statement on one line.
static void space_tokens(Layout *layout, uint32_t leaf, Span gap) {
  unsigned before = layout->rules[leaf - 1].flags;
  unsigned after = layout->rules[leaf].flags;
  Str blanks = str_slice(layout->text, gap);
  bool is_wide =
      (int)blanks.size > layout->style->longest_gap || memchr(blanks.data, '\t', blanks.size);
  bool is_tight = before & RULE_TIGHT_AFTER || after & RULE_TIGHT_BEFORE;
  if (is_tight && blanks.size > 0)
    respace(layout, gap.end, 0, ' ');
  else if (!is_tight && (is_wide || (!blanks.size && needs_space(layout, leaf))))
    respace(layout, gap.end, 1, ' ');
}

// Returns where the region's closer goes.
static int open_region(Layout *layout, const Region *region) {
  const OpenOp *open = innermost_op(layout);
  int hang = layout->line.new - open->line.new;
  if (!layout->line_hangs || region->flags & REGION_ISOLATED || hang <= 0)
    return open->level;
  Map *hangs = region->in_hole ? &layout->formatter->hangs : &layout->hangs;
  map_insert(hangs, (uintptr_t)region)->number = (uint64_t)hang;
  return open->level + hang;
}

static bool ends_its_line(const Layout *layout, uint32_t leaf) {
  uint32_t next = leaf + 1;
  return layout->rules[next].flags & RULE_COMMENT ||
         starts_line(layout, layout->leaves.items[next].span.start);
}

// The model knows better than the tree, where a broken statement may have taken the brace.
static uint32_t region_closer(const Layout *layout, const Region *region) {
  uint32_t low = 0;
  uint32_t high = layout->leaves.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (layout->leaves.items[middle].span.start < region->span.end)
      low = middle + 1;
    else
      high = middle;
  }
  while (low < layout->leaves.count && layout->rules[low].flags & RULE_COMMENT)
    low++;
  return low < layout->leaves.count && str_is(leaf_text(layout, low), "}") ? low : NO_LEAF;
}

static void open_bracket(Layout *layout, uint32_t leaf) {
  const Leaf *opener = &layout->leaves.items[leaf];
  char c = layout->text.data[opener->span.start];
  const Region *region = region_opened_by(layout, leaf);
  int closer_indent = region ? open_region(layout, region) : 0;
  bool is_opaque = c == '<' && leaf > 0 && layout->rules[leaf - 1].flags & RULE_KEEP_BRACKETS;
  uint32_t closer = region ? region_closer(layout, region) : opener->partner;
  if (closer == NO_LEAF) {
    innermost_op(layout)->frozen |= is_opaque;
    return;
  }
  const OpenBracket *outer = innermost_bracket(layout);
  bool keeps_spacing = layout->rules[leaf].flags & RULE_KEEP_SPACING;
  vec_push(&layout->brackets,
           (OpenBracket){.closer = closer,
                         .line = region ? (Indent){closer_indent, closer_indent} : layout->line,
                         .is_region = region != NULL,
                         .ends_line = (c == '[' || c == '{') && ends_its_line(layout, leaf),
                         .keeps_spacing = keeps_spacing || (outer && outer->keeps_spacing),
                         .frozen = is_opaque || (outer && outer->frozen)});
}

static void pass_bracket(Layout *layout, uint32_t leaf, bool is_first_in_line) {
  const OpenBracket *bracket = innermost_bracket(layout);
  Str text = leaf_text(layout, leaf);
  if (bracket && bracket->closer == leaf) {
    // The line may have started with a statement of the region, in another segment.
    if (bracket->is_region && !is_first_in_line) {
      layout->line = bracket->line;
      layout->line_hangs = false;
    }
    layout->brackets.count--;
  } else if (text.size == 1 && text.data[0] && strchr("([{<", text.data[0])) {
    open_bracket(layout, leaf);
  }
}

static bool follows_hole(const Layout *layout, uint32_t leaf) {
  Span both = {layout->leaves.items[leaf - 1].span.start, layout->leaves.items[leaf].span.end};
  return layout->model->segment->strips.count > 1 &&
         span_size(model_place(layout->model, both)) != span_size(both);
}

static void format_leaf(Layout *layout, uint32_t leaf) {
  Span span = layout->leaves.items[leaf].span;
  Span gap = {leaf ? layout->leaves.items[leaf - 1].span.end : 0, span.start};
  bool starts_statement = advance_ops(layout, leaf);
  bool is_first_in_line = starts_line(layout, span.start);
  bool is_comment = layout->rules[leaf].flags & RULE_COMMENT;
  OpenOp *open = innermost_op(layout);
  if (!is_frozen(layout))
    trim_blank_lines(layout, gap);
  if (is_comment) {
    if (is_first_in_line && !is_frozen(layout))
      note_comment(layout, leaf);
    return;
  }
  if (is_first_in_line) {
    start_line(layout, leaf, starts_statement);
  } else if (starts_statement) {
    layout->line = open->line;
    layout->line_hangs = false;
  } else if (open && open->op == layout->previous_op && !follows_hole(layout, leaf) &&
             may_respace(layout, leaf)) {
    space_tokens(layout, leaf, gap);
  }
  layout->comments.count = 0;
  layout->previous_op = open ? open->op : NULL;
  if (!open)
    return;
  if (starts_statement)
    open->line = layout->line;
  open->frozen |= hides_what_follows(layout, leaf);
  pass_bracket(layout, leaf, is_first_in_line);
  bool may_end_line = span.end == layout->text.size || is_blank(layout->text.data[span.end]) ||
                      layout->model->segment->strips.count > 1;
  if (may_end_line && !is_frozen(layout))
    trim_line_end(layout, span);
}

static int compare_ops(const void *a, const void *b) {
  const Op *left = *(const Op *const *)a;
  const Op *right = *(const Op *const *)b;
  if (left->span.start != right->span.start)
    return left->span.start < right->span.start ? -1 : 1;
  return (left > right) - (left < right);
}

static void format_tokens(Layout *layout, const TokenTree *tree) {
  layout->text = buffer_str(&tree->text);
  token_tree_leaves(tree, &layout->leaves);
  layout->rules = token_rules(layout->style, tree, &layout->leaves);
  for (uint32_t leaf = 0; leaf < layout->leaves.count; leaf++)
    format_leaf(layout, leaf);
  uint32_t last_end = layout->leaves.count ? vec_last(&layout->leaves).span.end : 0;
  trim_blank_lines(layout, (Span){last_end, (uint32_t)layout->text.size});
}

// Such a statement is one large constant, so only its start matters.
static void format_without_tree(Layout *layout) {
  const Op *op = layout->ops.count ? layout->ops.items[0] : NULL;
  if (!op || op->flags & OP_BROKEN || op_region(op)->flags & REGION_ROOT)
    return;
  Buffer start = {0};
  op_text(op, (Span){0, op->span.start}, &start);
  layout->text = buffer_str(&start);
  OpenOp open = {.op = op, .level = region_indent(layout->formatter, op_region(op))};
  if (starts_line(layout, op->span.start))
    set_indent(layout, op->span.start,
               statement_indent(layout, &open, &(TokenRule){.offset = UNSET}));
  buffer_free(&start);
}

void format_segment(Formatter *formatter, const SegmentModel *model, const TokenTree *tree,
                    Respacings *out) {
  Layout layout = {.formatter = formatter, .style = &formatter->style, .model = model, .out = out};
  EACH (op, model->ops, model->op_count)
    if (!(op->flags & OP_HIDDEN) && span_size(op->span))
      vec_push(&layout.ops, op);
  vec_sort(&layout.ops, compare_ops);
  if (tree)
    format_tokens(&layout, tree);
  else
    format_without_tree(&layout);
  vec_free(&layout.leaves);
  free(layout.rules);
  vec_free(&layout.ops);
  vec_free(&layout.open);
  vec_free(&layout.brackets);
  vec_free(&layout.comments);
  map_free(&layout.hangs);
}
