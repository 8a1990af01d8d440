// A snapshot of a function does not say which module that is in, and many modules have no name.
// Where several units have one name, the partner is chosen by how alike the texts are, and by the
// order of passes: each of them goes through the same pipeline.
#include "logs/units.h"

#include "base/hash.h"
#include "logs/lines.h"
#include "logs/shape.h"

// Passes visit namesakes in order, and threads a few at a time, so only those around the latest
// are tried. Scores are in percent of lines in common.
enum {
  NAMESAKES_AHEAD = 8,
  NAMESAKES_BEHIND = 4,
  MOST_CANDIDATES = 2 * (1 + NAMESAKES_AHEAD + NAMESAKES_BEHIND),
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

static Candidates namesakes(const Units *units, uint64_t key) {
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
  Candidates held = namesakes(units, part_key(shown, part));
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

static int likeness(Units *units, const Shown *shown, const Part *part, const Unit *unit) {
  if (!unit->is_module && unit->hash == part_hash(shown, part))
    return SCORE_SAME;
  PassLog *log = units->log;
  uint32_t kept_excerpts = log->excerpts.count;
  Slice slice = {0};
  unit_add_text(log, unit, part->indent, &slice);
  Listing listing = {0};
  ListingOptions options = {SIDE_AFTER, log->snapshots.items[shown->index].aliases};
  read_listing(&units->reader, log_excerpts(log, slice), options, &listing);
  log->excerpts.count = kept_excerpts;

  LogFormat format = shown->header->format;
  Map counts = {0};
  for (uint32_t line = 0; line < listing.lines.count; line++)
    map_insert(&counts, line_shape(format, listing_line(&listing, line), NULL) | 1)->number++;
  uint64_t shared = 0;
  uint64_t total = listing.lines.count;
  for (Str rest = str_slice(shown->body, part->span); rest.size; total++) {
    MapSlot *slot = map_find(&counts, line_shape(format, take_line(&rest), NULL) | 1);
    if (slot && slot->number) {
      slot->number--;
      shared++;
    }
  }
  map_free(&counts);
  listing_free(&listing);
  return total ? (int)(2 * shared * SCORE_SAME / total) : SCORE_SAME;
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
  const MapSlot *next = map_find(&units->step_after_trail, unit->trail);
  if (!next)
    return unit->last_step == shown_step(shown) ? SCORE_UNEXPECTED_PASS : 0;
  if (next->number != shown_step(shown))
    return SCORE_UNEXPECTED_PASS;
  // A pass makes the same of the same.
  return map_find(&units->outcomes, outcome(unit, shown, part)) ? SCORE_SAME : SCORE_EXPECTED_PASS;
}

static Partner best_of(Units *units, const Shown *shown, const Part *part,
                       const Candidates *candidates, bool in_module) {
  if (candidates->count <= 1)
    return (Partner){candidates->count ? candidates->units[0] : NULL, false};
  int scores[MOST_CANDIDATES];
  uint32_t best = 0;
  for (uint32_t i = 0; i < candidates->count; i++) {
    const Unit *unit = candidates->units[i];
    scores[i] = likeness(units, shown, part, unit);
    if (!in_module)
      scores[i] += score_by_order(units, unit, shown, part);
    if (scores[i] > scores[best])
      best = i;
  }
  Partner partner = {candidates->units[best], false};
  for (uint32_t i = 0; i < candidates->count; i++)
    partner.is_guess |=
        scores[i] + SCORE_CLOSE > scores[best] && candidates->units[i]->hash != partner.unit->hash;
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
static bool is_another(Units *units, const Shown *shown, const Part *part, const Unit *unit,
                       bool shares_names) {
  if (shown->header->timing == TAKEN_AT_START)
    return true;
  if (awaits_this_pass(units, unit, shown))
    return false;
  bool starts_again = !unit->parent && unit->first_step == shown_step(shown);
  bool is_strange = unit->is_module && !shares_names && shown->header->format == LOG_MLIR;
  if (is_strange && holds_namesake(shown, part))
    return true;
  return (starts_again || is_strange) && likeness(units, shown, part, unit) < SCORE_UNLIKE;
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
  Candidates candidates = namesakes(units, key);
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

void unit_note_step(Units *units, Unit *unit, const Shown *shown, const Part *part) {
  uint64_t step = shown_step(shown);
  if (unit->next_namesake != unit && unit->trail) {
    MapSlot *next = map_insert(&units->step_after_trail, unit->trail);
    next->number = next->number ? next->number : step;
    map_insert(&units->outcomes, outcome(unit, shown, part));
  }
  unit->first_step = unit->first_step ? unit->first_step : step;
  unit->last_step = step;
  unit->trail = hash_combine(unit->trail, step) | 1;
  map_insert(&units->latest_by_key, unit->key)->pointer = unit;
}
