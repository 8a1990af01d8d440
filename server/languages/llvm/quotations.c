// Places the messages of LLVM's verifier. It prints what is at fault in its own way: with an
// alignment added, attributes sorted, and metadata and groups numbered anew. So a quoted statement
// is matched by its opcode, its names and the words that it shares.

#include "languages/llvm/quotations.h"

#include "analysis/lookup.h"
#include "common/piece.h"
#include "ir/place.h"
#include "ir/walk.h"
#include "languages/llvm/lexer.h"

enum { WORD_SET_WORDS = 8 };

// A Bloom filter, with one bit for each.
typedef struct {
  uint64_t bits[WORD_SET_WORDS];
} WordSet;

typedef struct {
  Opcode code; // LL_NONE if there is no statement
  WordSet names, words;
} Sketch;

static void add_word(WordSet *set, uint64_t hash) {
  set->bits[hash / 64 % WORD_SET_WORDS] |= (uint64_t)1 << hash % 64;
}

static void add_token(Sketch *sketch, const Token *token, Str text) {
  if (token->kind == LEX_METADATA || token->kind == LEX_GROUP) {
    add_word(&sketch->words, token->kind);
  } else if (token->kind == LEX_LOCAL || token->kind == LEX_GLOBAL) {
    uint64_t hash = hash_scramble(llvm_name(token->kind, str_from(text, 1)));
    // Numbers that leave gaps are printed without them, and an intrinsic may get another suffix.
    bool may_change = is_digit(text.data[1]) || llvm_is_intrinsic(text);
    add_word(may_change ? &sketch->words : &sketch->names, hash);
  } else if (token->kind > LEX_END) {
    add_word(&sketch->words, hash_str(text));
  }
}

static Sketch sketch_of(Str text) {
  // The lexer needs a NUL.
  char *copy = xstrndup(text.data, text.size);
  Lexer lexer = {copy, 0, (uint32_t)strlen(copy)};
  Sketch sketch = {0};
  Token token;
  llvm_lex(&lexer, &token);
  if (token.kind == LEX_METADATA || token.kind == LEX_RECORD)
    sketch.code = token.kind == LEX_METADATA ? LL_METADATA : LL_DEBUG_RECORD;
  for (; token.kind != LEX_END; llvm_lex(&lexer, &token)) {
    if (!sketch.code && token.word_class == WORD_OPCODE)
      sketch.code = token.value;
    add_token(&sketch, &token, str_slice(text, token.span));
  }
  free(copy);
  return sketch;
}

// 0 if `written` cannot be the statement that is quoted.
static int likeness(const Sketch *quoted, const Sketch *written) {
  int score = WORD_SET_WORDS * 2 * 64;
  if (quoted->code != written->code)
    return 0;
  for (int i = 0; i < WORD_SET_WORDS; i++) {
    if (quoted->names.bits[i] & ~written->names.bits[i])
      return 0;
    score -= __builtin_popcountll(quoted->names.bits[i] ^ written->names.bits[i]);
    score -= __builtin_popcountll(quoted->words.bits[i] ^ written->words.bits[i]);
  }
  return score;
}

// A type may be printed before an instruction, with no line break between them.
static Str statement_in(Str line) {
  size_t indent = str_find(line, STR("  "));
  if (str_starts_with(line, "!") || indent == STR_NOT_FOUND)
    return str_starts_with(line, "!") ? line : STR("");
  return line.data[0] == ' ' ? str_from(line, indent) : STR("");
}

// The `@f` of `ptr @f`, or nothing.
static Str global_in(Str line) {
  size_t sigil = str_find(line, STR(" @"));
  bool is_address = str_starts_with(str_trim(line), "ptr ") ||
                    (sigil != STR_NOT_FOUND && sigil > 0 && line.data[sigil - 1] == '*');
  return is_address && sigil != STR_NOT_FOUND ? str_trim(str_from(line, sigil)) : STR("");
}

// A type, perhaps with a value, as in `i32 %x` or `token undef`. A sentence can start with the
// name of a type too, but then goes on in plain words.
static bool is_operand(Str line) {
  char *copy = xstrndup(line.data, line.size);
  Lexer lexer = {copy, 0, (uint32_t)strlen(copy)};
  Token first, second, third;
  llvm_lex(&lexer, &first);
  llvm_lex(&lexer, &second);
  llvm_lex(&lexer, &third);
  free(copy);
  if (first.kind == LEX_WORD && first.word_class != WORD_TYPE)
    return false;
  if (first.kind == LEX_WORD || first.kind == LEX_INTEGER_TYPE)
    return second.kind != LEX_WORD || third.kind != LEX_WORD;
  return first.kind == LEX_LOCAL || first.kind == '<' || first.kind == '{' ||
         (first.kind == '[' && second.kind == LEX_INTEGER);
}

static bool is_quoted(Str line) {
  llvm_keywords_prepare();
  return is_operand(line) || sketch_of(statement_in(line)).code;
}

typedef struct {
  int score;
  uint32_t count; // of those with that score
  uint32_t offset;
} Best;

static void offer(Best *best, Best other) {
  if (other.score > best->score)
    *best = other;
  else if (other.score == best->score && other.score)
    best->count += other.count;
}

// The last instruction that a message quotes is the one at fault. The rest tell the function.
typedef struct {
  Sketch culprit, witness, node;
  Name global;
  Best culprit_here, witness_here; // in the present function
  Best best_instruction, best_node;
} Search;

static Search search_for(Str quoted) {
  Search search = {0};
  while (quoted.size) {
    size_t end = str_find(quoted, STR("\n"));
    Str line = {quoted.data, end == STR_NOT_FOUND ? quoted.size : end + 1};
    quoted = str_from(quoted, line.size);
    Sketch sketch = sketch_of(statement_in(line));
    if (sketch.code == LL_METADATA) {
      search.node = search.node.code ? search.node : sketch;
    } else if (sketch.code) {
      search.witness = search.culprit;
      search.culprit = sketch;
    } else if (!search.global && global_in(line).size) {
      search.global = llvm_name(SPACE_GLOBAL, str_from(global_in(line), 1));
    }
  }
  return search;
}

static void compare(const Op *op, Search *searches, uint32_t count) {
  Sketch written = {0};
  uint32_t offset = op_place(op, op->name).start;
  EACH (search, searches, count) {
    if (op->code != search->culprit.code && op->code != search->witness.code &&
        op->code != search->node.code)
      continue;
    if (!written.code) {
      Buffer text = {0};
      op_text(op, op->span, &text);
      written = sketch_of(buffer_str(&text));
      buffer_free(&text);
    }
    offer(&search->culprit_here, (Best){likeness(&search->culprit, &written), 1, offset});
    offer(&search->witness_here, (Best){likeness(&search->witness, &written), 1, offset});
    offer(&search->best_node, (Best){likeness(&search->node, &written), 1, offset});
  }
}

static void search_function(const Op *function, Search *searches, uint32_t count) {
  enum { NAMED_FUNCTION = 1 << 16 };
  for (const Op *op = region_first(function->regions); op; op = op_next(op))
    if (op->code != LL_NONE)
      compare(op, searches, count);
  EACH (search, searches, count) {
    Best here = search->culprit_here;
    bool is_named = function->def_count && function->defs->name == search->global;
    if (here.score)
      here.score += search->witness_here.score + (is_named ? NAMED_FUNCTION : 0);
    offer(&search->best_instruction, here);
    search->culprit_here = search->witness_here = (Best){0};
  }
}

static Best answer(const Region *root, const Search *search) {
  if (search->best_instruction.score)
    return search->best_instruction;
  const Binding *global = search->global ? lookup_name(root, NAME_SYMBOL, search->global) : NULL;
  if (global && global->defs && !search->culprit.code)
    return (Best){1, 1, def_place(global->defs).start};
  return search->culprit.code ? (Best){0} : search->best_node;
}

static void place(Analysis *analysis, Quotation *quotations, uint32_t count) {
  const Region *root = region_root(analysis_locate(analysis, 0).region);
  Search *searches = xcalloc(count, sizeof *searches);
  for (uint32_t i = 0; i < count; i++)
    searches[i] = search_for(quotations[i].quoted);
  for (const Op *op = region_first(root); op; op = op_next(op)) {
    if (op->code == LL_METADATA)
      compare(op, searches, count);
    else if (op->region_count)
      search_function(op, searches, count);
  }
  for (uint32_t i = 0; i < count; i++) {
    Best best = answer(root, &searches[i]);
    quotations[i].matches = best.count;
    quotations[i].offset = best.offset;
  }
  free(searches);
}

const QuotationReader LLVM_QUOTATIONS = {is_quoted, place, NULL, NULL};
