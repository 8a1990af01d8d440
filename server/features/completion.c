#include "features/completion.h"

#include "features/edits.h"
#include "features/scope.h"
#include "features/subject.h"
#include "ir/place.h"

#include <ctype.h>

enum {
  MOST_NAMES = 200,
  MOST_SUGGESTIONS = 500,
  MOST_GROUP_RESULTS = 16,
  LONGEST_CONTEXT = 4096,
  DETAIL_BYTES = 120,
};

typedef struct {
  Analysis *analysis;
  const Language *language;
  Arena *arena;
  Cursor cursor;
  Str before, word;
  char sigil;    // that the word starts with, or 0
  NameKind only; // see Suggestions
  unsigned unfit;
  Buffer scratch;
  Completions out;
} Completer;

static bool is_word_byte(char byte) {
  return isalnum((unsigned char)byte) || (byte && strchr("_.$-", byte));
}

static size_t start_of_word(Str line, size_t at, const char *sigils) {
  while (at > 0 && is_word_byte(line.data[at - 1]))
    at--;
  return at - (at > 0 && line.data[at - 1] && strchr(sigils, line.data[at - 1]));
}

static void read_word(Completer *completer, uint32_t offset) {
  const Text *text = analysis_text(completer->analysis);
  uint32_t start = text_line(text, text_line_of(text, offset)).start;
  start = offset - start > LONGEST_CONTEXT ? offset - LONGEST_CONTEXT : start;
  Str line = text_in_arena(text, (Span){start, offset}, LONGEST_CONTEXT, completer->arena);
  const char *sigils = completer->language->sigils ? completer->language->sigils : "";
  size_t at = start_of_word(line, line.size, sigils);
  size_t value = at < line.size && line.data[at] == '#' ? start_of_word(line, at, sigils) : at;
  at = value < at && line.data[value] == '%' ? value : at; // as in `%r#1`
  completer->before = (Str){line.data, at};
  completer->word = str_from(line, at);
  completer->sigil = at < line.size && strchr(sigils, line.data[at]) ? line.data[at] : '\0';
  completer->out.word = (Span){start + (uint32_t)at, offset};
}

// Whether the line before the word ends in a comment or a string.
static bool is_in_prose(const Completer *completer) {
  Str line = completer->before;
  const char *comment = completer->language->comment;
  bool quoted = false;
  for (size_t at = 0; at < line.size; at++) {
    if (!quoted && comment && str_starts_with(str_from(line, at), comment))
      return true;
    if (line.data[at] == '"')
      quoted = !quoted;
    else if (quoted && str_starts_with(str_from(line, at), "\\\""))
      at++;
  }
  return quoted;
}

// Whether the line carries on a list or an assignment from the one above.
static bool continues_statement(const Completer *completer) {
  const Op *op = completer->cursor.located.op;
  const Text *text = analysis_text(completer->analysis);
  uint32_t line_start = text_line(text, text_line_of(text, completer->cursor.offset)).start;
  uint32_t start = op ? op_place(op, op->span).start : line_start;
  uint32_t end = line_start;
  while (end > start && isspace((unsigned char)text_byte(text, end - 1)))
    end--;
  return end > start && strchr(",([=", text_byte(text, end - 1));
}

// A statement starts with the names that it defines, as in `%a, %b:2 =`.
static bool is_among_results(const Completer *completer) {
  Str before = str_trim(completer->before);
  bool is_list = str_starts_with(before, "%") && str_ends_with(before, ",");
  EACH (byte, before.data, before.size)
    is_list &= is_word_byte(*byte) || strchr("%:, ", *byte);
  return completer->sigil && (before.size == 0 || is_list) && !continues_statement(completer);
}

// Nothing is written directly behind a closing bracket or quote.
static bool follows_closer(const Completer *completer) {
  Str before = completer->before;
  if (completer->word.size > 0 || before.size == 0 || str_ends_with(before, "->"))
    return false;
  char last = before.data[before.size - 1];
  return last == '"' ? !is_in_prose(completer) : last && strchr(")]}>", last);
}

// As opposed to the sizes before an element type, as in `4x8xf`.
static bool is_number(Str word) {
  size_t sign = str_starts_with(word, "-");
  return word.size > sign && isdigit((unsigned char)word.data[sign]) &&
         !memchr(word.data, 'x', word.size);
}

// The typed text may be anywhere in a label, in either case, but the sigil must be the same.
static bool matches(const Completer *completer, Str label) {
  Str typed = str_from(completer->word, completer->sigil ? 1 : 0);
  size_t result_number = str_find(typed, STR("#"));
  if (result_number != STR_NOT_FOUND)
    return str_equal(label, (Str){completer->word.data, result_number + 1});
  if (completer->sigil && (label.size == 0 || *label.data != completer->sigil))
    return false;
  for (size_t at = 0; at + typed.size <= label.size; at++)
    if (str_starts_ignoring_case(str_from(label, at), typed))
      return true;
  return false;
}

static bool accepts_name(void *context, const Def *def) {
  Completer *completer = context;
  buffer_truncate(&completer->scratch, 0);
  def_print(completer->language, def, &completer->scratch);
  return matches(completer, buffer_str(&completer->scratch));
}

static const char *type_detail(const Completer *completer, const Def *def, uint32_t result) {
  const Term *type = type_to_show(completer->analysis, def->op, def_type(def, result));
  if (!type)
    return NULL;
  Buffer detail = {0};
  term_print(completer->language, type, &detail);
  shorten(&detail, 0, DETAIL_BYTES);
  return keep_in_arena(completer->arena, &detail);
}

static CompletionKind kind_of_def(const Def *def) {
  if (def->kind == NAME_BLOCK)
    return COMPLETION_BLOCK;
  if (def->kind == NAME_ALIAS)
    return COMPLETION_ALIAS;
  if (op_is_function(def->op))
    return COMPLETION_FUNCTION;
  return def->kind == NAME_SYMBOL ? COMPLETION_SYMBOL : COMPLETION_VALUE;
}

static void add_name(Completer *completer, const Def *def) {
  uint32_t count = def->count > 1 ? def->count : 1;
  for (uint32_t result = 0; result < count && result < MOST_GROUP_RESULTS; result++) {
    Buffer label = {0};
    def_print(completer->language, def, &label);
    if (count > 1)
      buffer_format(&label, "#%u", result);
    vec_push(&completer->out.items,
             (Completion){kind_of_def(def), keep_in_arena(completer->arena, &label),
                          type_detail(completer, def, result), NULL});
  }
}

static bool is_on_empty_line(const Completer *completer) {
  return completer->word.size == 0 && str_trim(completer->before).size == 0;
}

static bool wants_kind(const Completer *completer, NameKind kind) {
  const Ref *ref = completer->cursor.located.ref;
  const char *sigil = completer->language->sigil[kind] ? completer->language->sigil[kind] : "";
  if (completer->only != NAME_ANY)
    return kind == completer->only && (completer->sigil || !*sigil || !completer->word.size);
  if (completer->unfit & 1U << kind && !(ref && ref->kind == kind))
    return false;
  if (ref && ref->kind == NAME_ALIAS && !(completer->cursor.located.op->flags & OP_BROKEN))
    return kind == NAME_ALIAS && completer->sigil;
  if (ref && (ref->kind == NAME_BLOCK || ref->flags & REF_INCOMING) &&
      (kind == NAME_BLOCK) != (ref->kind == NAME_BLOCK))
    return false;
  if (ref && ref->kind == NAME_VALUE && kind == NAME_BLOCK &&
      !(completer->cursor.located.op->flags & OP_BROKEN))
    return false;
  // Aliases of types and of attributes may differ in their sigils.
  if (completer->sigil)
    return kind == NAME_ALIAS || *sigil == completer->sigil;
  if (is_on_empty_line(completer))
    return kind == NAME_VALUE && !(completer->cursor.located.region->flags & REGION_ROOT);
  bool is_operand =
      str_trim(completer->before).size > 0 && !str_ends_with(str_trim(completer->before), "=");
  return is_operand && (*sigil == '\0' || (kind == NAME_VALUE && completer->word.size == 0));
}

static void add_names(Completer *completer) {
  NameSearch search = {.accepts = accepts_name, .context = completer};
  for (NameKind kind = NAME_VALUE; kind < NAME_ANY; kind++) {
    search.limit = search.found.count + MOST_NAMES;
    if (wants_kind(completer, kind))
      search_names(completer->analysis, &completer->cursor, kind, &search);
  }
  VEC_EACH (found, &search.found)
    add_name(completer, *found);
  vec_free(&search.found);
}

// A snippet leaves the cursor at its end, unless it names another place.
static const char *with_final_stop(const char *snippet, Arena *arena) {
  return !snippet || strstr(snippet, "$0") ? snippet : arena_format(arena, "%s$0", snippet);
}

// Those that start with the word come first, so that the limit drops the others.
static void add_suggestions(Completer *completer, const Suggestions *suggestions) {
  static const CompletionKind KINDS[] = {[SUGGEST_OPERATION] = COMPLETION_OPERATION,
                                         [SUGGEST_TYPE] = COMPLETION_TYPE,
                                         [SUGGEST_KEYWORD] = COMPLETION_KEYWORD};
  uint32_t limit = completer->out.items.count + MOST_SUGGESTIONS;
  for (int leading = 1; leading >= 0; leading--) {
    VEC_EACH (each, &suggestions->found) {
      Str label = str_of(each->label);
      if (str_starts_with(label, completer->word.data) != leading || !matches(completer, label))
        continue;
      if (completer->out.items.count < limit)
        vec_push(&completer->out.items,
                 (Completion){KINDS[each->kind], each->label, each->detail,
                              with_final_stop(each->snippet, completer->arena)});
    }
  }
}

static void add_items(Completer *completer) {
  Suggestions suggestions = {.arena = completer->arena,
                             .region = completer->cursor.located.region,
                             .op = completer->cursor.located.op,
                             .word_start = completer->out.word.start,
                             .before = completer->before,
                             .word = completer->word,
                             .only = NAME_ANY};
  if (completer->language->suggest)
    completer->language->suggest(completer->analysis, &suggestions);
  completer->only = suggestions.only;
  completer->unfit = suggestions.unfit;
  if (is_in_prose(completer)) {
    if (suggestions.is_quoted)
      add_suggestions(completer, &suggestions);
  } else if (!suggestions.is_new_name) {
    // An empty line takes an operation first. The values show what there is to work with.
    if (is_on_empty_line(completer))
      add_suggestions(completer, &suggestions);
    add_names(completer);
    if (!is_on_empty_line(completer) && !is_number(completer->word))
      add_suggestions(completer, &suggestions);
  }
  vec_free(&suggestions.found);
}

// Whether the word is all that its item would insert, or the statement is whole without the rest.
static bool is_word_finished(const Completer *completer) {
  const Op *op = completer->cursor.located.op;
  bool is_whole = op && !(op->flags & OP_BROKEN);
  VEC_EACH (item, &completer->out.items)
    if (str_is(completer->word, item->label) && (!item->snippet || is_whole))
      return true;
  return false;
}

Completions complete_at(Analysis *analysis, uint32_t offset, Arena *arena) {
  Completer completer = {.analysis = analysis,
                         .language = analysis_language(analysis),
                         .arena = arena,
                         .cursor = cursor_at(analysis, offset)};
  read_word(&completer, offset);
  const Def *def = completer.cursor.located.def;
  if ((!def || def->flags & DEF_TENTATIVE) && !is_among_results(&completer) &&
      !follows_closer(&completer))
    add_items(&completer);
  // An open list would take the Enter or Tab that is meant to go on.
  if (is_word_finished(&completer))
    completer.out.items.count = 0;
  buffer_free(&completer.scratch);
  return completer.out;
}
