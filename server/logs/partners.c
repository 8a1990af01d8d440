// A snapshot of a function does not say which module that is in, and many modules have no name.
// Where several units have one name, the partner is chosen by how alike the texts are, and by the
// order of passes: each of them goes through the same pipeline.
#include "logs/units.h"

#include "base/hash.h"
#include "logs/lines.h"
#include "logs/sketch.h"
#include "logs/trails.h"

// Passes visit namesakes in order, so those around the latest are tried. So are those that await
// the pass, since one thread may fall far behind another. Scores are in percent of text in common.
enum {
  NAMESAKES_AHEAD = 8,
  NAMESAKES_BEHIND = 4,
  NAMESAKES_AWAITING = 64,
  MOST_CANDIDATES = 2 * (1 + NAMESAKES_AHEAD + NAMESAKES_BEHIND + NAMESAKES_AWAITING),
  SCORE_SAME = 100,
  SCORE_UNLIKE = 40,
  SCORE_EXPECTED_PASS = 15,
  SCORE_UNEXPECTED_PASS = -30,
  SCORE_CLOSE = 10,
};

typedef struct {
  Unit *units[MOST_CANDIDATES];
  uint32_t count;
} Candidates;

static void add_candidate(Candidates *candidates, Unit *unit) {
  EACH (other, candidates->units, candidates->count)
    if (*other == unit)
      return;
  candidates->units[candidates->count++] = unit;
}

static Candidates namesakes(const Units *units, const Shown *shown, uint64_t key) {
  Candidates found = {.count = 0};
  Unit *latest = map_get(&units->latest_by_key, key);
  Unit *unit = latest;
  for (int i = 0; latest && i <= NAMESAKES_AHEAD; i++, unit = unit->next_namesake)
    add_candidate(&found, unit);
  unit = latest;
  for (int i = 0; latest && i < NAMESAKES_BEHIND; i++) {
    unit = unit->previous_namesake;
    add_candidate(&found, unit);
  }
  Unit *awaiting[NAMESAKES_AWAITING];
  uint32_t count = units_awaiting(units, key, shown_step(shown), awaiting, NAMESAKES_AWAITING);
  EACH (other, awaiting, count)
    add_candidate(&found, *other);
  return found;
}

// The modules of this name that hold a namesake of the first thing in the part.
static void add_holders(const Units *units, const Shown *shown, const Part *module, uint64_t key,
                        Candidates *candidates) {
  const Part *part = module + 1;
  const Part *end = shown->layout->parts.items + module->end;
  while (part < end && part->kind != PART_FUNCTION && part->kind != PART_SYMBOL)
    part++;
  if (part == end)
    return;
  Candidates held = namesakes(units, shown, part_key(shown, part));
  EACH (unit, held.units, held.count) {
    Unit *holder = (*unit)->parent;
    while (holder && holder->key != key)
      holder = holder->parent;
    if (holder)
      add_candidate(candidates, holder);
  }
}

// How many of the parts directly in `module` the unit has too, by name.
static uint32_t shared_names(const Shown *shown, const Part *module, const Unit *unit) {
  Map keys = {0};
  VEC_EACH (entry, &unit->entries)
    if (entry->unit)
      map_insert(&keys, entry->unit->key);
  const Part *parts = shown->layout->parts.items;
  uint32_t shared = 0;
  for (const Part *part = module + 1; part < parts + module->end; part = parts + part->end)
    shared += part->kind > PART_TABLE && map_find(&keys, part_key(shown, part));
  map_free(&keys);
  return shared;
}

// The unit keeps it, as it is tried against many snapshots before its own comes.
static const Sketch *sketch_unit(Units *units, const Shown *shown, Unit *unit) {
  if (unit->sketch)
    return unit->sketch;
  PassLog *log = units->log;
  uint32_t kept_excerpts = log->excerpts.count;
  Slice slice = {0};
  unit_add_text(log, unit, unit->indent, &slice);
  unit->sketch = xcalloc(1, sizeof *unit->sketch);
  *unit->sketch = sketch_of(&units->reader, shown->header->format, log_excerpts(log, slice));
  log->excerpts.count = kept_excerpts;
  return unit->sketch;
}

static Sketch sketch_part(Units *units, const Shown *shown, const Part *part) {
  Excerpt text = part_excerpt(shown, part);
  return sketch_of(&units->reader, shown->header->format, (Excerpts){&text, 1});
}

static bool is_unlike(Units *units, const Shown *shown, const Part *part, Unit *unit) {
  if (!unit->is_module && unit->hash == part_hash(shown, part))
    return false;
  const Sketch *before = sketch_unit(units, shown, unit);
  Sketch after = sketch_part(units, shown, part);
  int shared = lines_in_common(before, &after);
  sketch_free(&after);
  return shared < SCORE_UNLIKE;
}

static uint64_t text_key(const Unit *unit, uint64_t sketch_hash) {
  return hash_combine(unit->key, sketch_hash) | 1;
}

typedef struct {
  int score;
  uint64_t text; // the hash of its sketch
} Rating;

// Words count as well as lines, since a pass may touch every line of a small function.
static Rating rate_text(Units *units, const Shown *shown, const Sketch *after, Unit *unit) {
  const Sketch *before = sketch_unit(units, shown, unit);
  return (Rating){(lines_in_common(before, after) + words_in_common(before, after)) / 2,
                  before->hash};
}

static uint64_t outcome(const Unit *unit, const Shown *shown, const Part *part) {
  return hash_combine(hash_combine(unit->hash, shown_step(shown)), part_hash(shown, part)) | 1;
}

static bool awaits_this_pass(const Units *units, const Unit *unit, const Shown *shown) {
  const LogSnapshot *snapshots = units->log->snapshots.items;
  return shown->header->timing == TAKEN_AFTER && snapshots[unit->last].timing == TAKEN_BEFORE &&
         snapshots[unit->last].pass == snapshots[shown->index].pass;
}

static int score_by_order(const Units *units, const Unit *unit, const Shown *shown,
                          const Part *part) {
  if (awaits_this_pass(units, unit, shown))
    return SCORE_SAME;
  uint64_t next = trail_next_step(units, unit);
  if (!next)
    return unit->last_step == shown_step(shown) ? SCORE_UNEXPECTED_PASS : 0;
  if (next != shown_step(shown))
    return SCORE_UNEXPECTED_PASS;
  // A pass makes the same of the same.
  return map_find(&units->outcomes, outcome(unit, shown, part)) ? SCORE_SAME : SCORE_EXPECTED_PASS;
}

static void mark_twins(const Candidates *candidates, const Rating *ratings) {
  Map first_by_text = {0};
  for (uint32_t i = 0; i < candidates->count; i++) {
    MapSlot *slot = map_insert(&first_by_text, ratings[i].text | 1);
    Unit *first = slot->pointer;
    if (first) {
      first->has_twin = true;
      candidates->units[i]->has_twin = true;
    } else {
      slot->pointer = candidates->units[i];
    }
  }
  map_free(&first_by_text);
}

// Once a pass has changed one twin, what it makes of the next looks like the first, unchanged.
static bool may_be_changed_twin(Units *units, const Shown *shown, const Unit *unit, uint64_t before,
                                uint64_t after) {
  if (shown->header->format != LOG_MLIR || awaits_this_pass(units, unit, shown))
    return false;
  uint64_t result = hash_combine(text_key(unit, after), shown_step(shown)) | 1;
  if (before != after)
    map_insert(&units->contested, result);
  return before == after && unit->has_twin && map_find(&units->contested, result);
}

static Partner best_of(Units *units, const Shown *shown, const Part *part,
                       const Candidates *candidates, bool in_module) {
  if (candidates->count <= 1)
    return (Partner){candidates->count ? candidates->units[0] : NULL, false};
  Rating ratings[MOST_CANDIDATES];
  uint32_t best = 0;
  uint64_t hash = part_hash(shown, part);
  Sketch text = sketch_part(units, shown, part);
  for (uint32_t i = 0; i < candidates->count; i++) {
    Unit *unit = candidates->units[i];
    bool is_same = !unit->is_module && unit->hash == hash;
    ratings[i] = is_same ? (Rating){SCORE_SAME, text.hash} : rate_text(units, shown, &text, unit);
    map_insert(&units->contested, unit->key);
    map_insert(&units->contested, text_key(unit, ratings[i].text));
    if (!in_module)
      ratings[i].score += score_by_order(units, unit, shown, part);
    if (ratings[i].score > ratings[best].score)
      best = i;
  }
  Partner partner = {candidates->units[best], false};
  EACH (rival, ratings, candidates->count)
    partner.is_guess |=
        rival->score + SCORE_CLOSE > ratings[best].score && rival->text != ratings[best].text;
  mark_twins(candidates, ratings);
  if (!in_module && may_be_changed_twin(units, shown, partner.unit, ratings[best].text, text.hash))
    partner.is_guess = true;
  sketch_free(&text);
  return partner;
}

// Keeps those that share the most names with the module.
static uint32_t keep_closest_modules(const Shown *shown, const Part *part, Candidates *candidates) {
  Candidates all = *candidates;
  uint32_t most = 0;
  candidates->count = 0;
  EACH (unit, all.units, all.count) {
    uint32_t shared = shared_names(shown, part, *unit);
    if (shared > most)
      candidates->count = 0;
    most = shared > most ? shared : most;
    if (shared == most)
      add_candidate(candidates, *unit);
  }
  return most;
}

static bool holds_namesake(const Shown *shown, const Part *module) {
  for (const Part *part = module + 1; part < shown->layout->parts.items + module->end; part++)
    if (part->kind == PART_MODULE && str_equal(part->name, module->name))
      return true;
  return false;
}

// A log may hold one compilation after another, or functions of modules that it never shows.
static bool is_another(Units *units, const Shown *shown, const Part *part, Unit *unit,
                       bool shares_names) {
  if (shown->header->timing == TAKEN_AT_START)
    return true;
  if (awaits_this_pass(units, unit, shown))
    return false;
  bool starts_again = !unit->parent && unit->first_step == shown_step(shown);
  bool is_strange = unit->is_module && !shares_names && shown->header->format == LOG_MLIR;
  if (is_strange && holds_namesake(shown, part))
    return true;
  return (starts_again || is_strange) && is_unlike(units, shown, part, unit);
}

static void keep_orphans(Candidates *candidates) {
  uint32_t kept = 0;
  EACH (unit, candidates->units, candidates->count)
    if (!(*unit)->parent)
      candidates->units[kept++] = *unit;
  candidates->count = kept;
}

// A unit that this snapshot has shown already cannot be shown by it again.
static void drop_shown(const Shown *shown, Candidates *candidates) {
  uint32_t kept = 0;
  EACH (unit, candidates->units, candidates->count)
    if ((*unit)->last < shown->index)
      candidates->units[kept++] = *unit;
  candidates->count = kept;
}

Partner find_partner(Units *units, const Shown *shown, const Part *part, bool in_module) {
  uint64_t key = part_key(shown, part);
  Candidates candidates = namesakes(units, shown, key);
  if (part->kind == PART_MODULE)
    add_holders(units, shown, part, key, &candidates);
  drop_shown(shown, &candidates);
  if (in_module)
    keep_orphans(&candidates);
  bool shares_names = part->kind == PART_MODULE && keep_closest_modules(shown, part, &candidates);
  Partner partner = best_of(units, shown, part, &candidates, in_module);
  if (!partner.unit || (in_module && part->kind != PART_MODULE))
    return partner;
  if (is_another(units, shown, part, partner.unit, shares_names)) {
    // A module that is compiled again has ended.
    if ((shown->header->timing == TAKEN_AT_START || shares_names) && !partner.unit->parent)
      unit_retire(units, partner.unit);
    return (Partner){0};
  }
  return partner;
}

bool may_be_unchanged_namesake(Units *units, const Shown *shown, const Part *part, Unit *unit) {
  if (shown->header->format != LOG_MLIR || !map_find(&units->contested, unit->key))
    return false;
  const Sketch *before = sketch_unit(units, shown, unit);
  Sketch after = sketch_part(units, shown, part);
  // Twins go through the same changes in the same passes, one after the other.
  uint64_t change =
      hash_combine(hash_combine(text_key(unit, before->hash), shown_step(shown)), after.hash) | 1;
  bool is_doubtful = before->hash != after.hash &&
                     map_find(&units->contested, text_key(unit, after.hash)) &&
                     !map_find(&units->contested, change);
  map_insert(&units->contested, text_key(unit, after.hash));
  if (!is_doubtful)
    map_insert(&units->contested, change);
  sketch_free(&after);
  return is_doubtful;
}

void unit_note_module_step(Units *units, Unit *unit, const Shown *shown) {
  uint64_t step = shown_step(shown);
  trail_learn_step(units, unit, step);
  unit->last_step = 0;
  trail_move(units, unit, hash_combine(step, unit->key) | 1);
}

void unit_note_step(Units *units, Unit *unit, const Shown *shown, const Part *part) {
  uint64_t step = shown_step(shown);
  trail_learn_step(units, unit, step);
  if (unit->next_namesake != unit && unit->trail)
    map_insert(&units->outcomes, outcome(unit, shown, part));
  unit->first_step = unit->first_step ? unit->first_step : step;
  unit->last_step = step;
  trail_move(units, unit, hash_combine(unit->trail ? unit->trail : unit->key, step) | 1);
  map_insert(&units->latest_by_key, unit->key)->pointer = unit;
}
