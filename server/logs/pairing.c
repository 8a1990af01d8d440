#include "logs/pairing.h"

#include "base/hash.h"
#include "logs/lines.h"
#include "logs/loops.h"

// What is found out about each part before any unit changes.
typedef struct {
  Unit *unit;      // its partner, or NULL
  bool is_earlier; // it is new, but an earlier pass whose snapshot could not show it made it
} Match;

typedef struct {
  Pairing *pairing;
  Units *units;
  PassLog *log;
  const Shown *shown;
  const Part *parts;
  Match *matches;
  LogSnapshot *snapshot;
  uint32_t latest; // the last earlier snapshot that showed any of this
} Pairer;

Pairing pairing_start(PassLog *log) {
  return (Pairing){.units = {.log = log, .reader = {.log = log}}};
}

static uint32_t later(uint32_t a, uint32_t b) {
  return a == NO_SNAPSHOT || (b != NO_SNAPSHOT && b > a) ? b : a;
}

static void judge(Pairer *pairer, ChangeKind kind) {
  verdict_add(&pairer->snapshot->verdict, (Verdict){.kind = kind});
}

static void add_difference(Pairer *pairer, Difference difference) {
  Slice *slice = &pairer->snapshot->differences;
  if (!slice->count)
    slice->first = pairer->log->differences.count;
  slice->count++;
  difference.snapshot = pairer->shown->index;
  vec_push(&pairer->log->differences, difference);
}

static void add_part(Pairer *pairer, const Part *part, Slice *slice) {
  log_add_excerpt(pairer->log, slice, part_excerpt(pairer->shown, part));
}

static bool has_name(const Part *part) {
  return part->kind > PART_TABLE;
}

static LogName function_name(Pairer *pairer, const Part *part) {
  return part->kind == PART_FUNCTION ? log_intern(pairer->log, part->name) : 0;
}

static void note_function(Pairer *pairer, LogName function) {
  LogNameEntry *name = &pairer->log->names.items[function];
  if (function && name->first == NO_SNAPSHOT)
    name->first = pairer->shown->index;
  name->last = pairer->shown->index;
}

// Finding the partners.

// The unit is marked as shown, so that no second part takes it.
static void match(Pairer *pairer, uint32_t index, Unit *unit) {
  pairer->matches[index].unit = unit;
  if (!unit)
    return;
  pairer->latest = later(pairer->latest, unit->last);
  unit->last = pairer->shown->index;
}

static bool is_matched(const Pairer *pairer, const Unit *unit) {
  return unit->last == pairer->shown->index;
}

// Namesakes in one module are told apart by their order.
static void index_entries(const Unit *module, Map *index_by_key) {
  Map occurrences = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const Unit *unit = module->entries.items[i].unit;
    if (unit)
      map_insert(index_by_key,
                 hash_combine(unit->key, map_insert(&occurrences, unit->key)->number++) | 1)
          ->number = i;
  }
  map_free(&occurrences);
}

// LLVM's function passes add declarations and constants to the module, and its inliner deletes
// functions, all of which shows only when the module is next printed.
static bool changed_unseen(const Pairer *pairer, const Unit *module, uint32_t change) {
  return pairer->shown->header->format == LOG_LLVM && module && change > module->last_whole;
}

static bool was_added_earlier(const Pairer *pairer, const Unit *module, const Part *part) {
  Str text = str_slice(pairer->shown->body, part->span);
  return changed_unseen(pairer, module, pairer->pairing->last_change) &&
         part->kind == PART_SYMBOL && (text.data[0] != '@' || str_holds(text, "= private "));
}

static bool was_deleted_earlier(const Pairer *pairer, const Unit *module, const Unit *unit) {
  Str pass = pairer->shown->header->pass;
  return changed_unseen(pairer, module, pairer->pairing->last_inlining) && unit->function &&
         !str_holds(pass, "GlobalDCE") && !str_holds(pass, "GlobalOpt");
}

static void match_inside(Pairer *pairer, uint32_t module_index) {
  const Unit *module = pairer->matches[module_index].unit;
  Map index_by_key = {0};
  Map occurrences = {0};
  if (module)
    index_entries(module, &index_by_key);
  uint32_t next_in_order = 0;
  for (uint32_t i = module_index + 1; i < pairer->parts[module_index].end;
       i = pairer->parts[i].end) {
    const Part *part = &pairer->parts[i];
    if (!has_name(part))
      continue;
    uint64_t key = part_key(pairer->shown, part);
    const MapSlot *slot =
        map_find(&index_by_key, hash_combine(key, map_insert(&occurrences, key)->number++) | 1);
    if (module && slot) {
      if (slot->number < next_in_order)
        judge(pairer, CHANGE_CODE);
      next_in_order = (uint32_t)slot->number;
      match(pairer, i, module->entries.items[slot->number].unit);
    } else if (pairer->shown->header->timing != TAKEN_AT_START) {
      match(pairer, i, find_partner(pairer->units, pairer->shown, part, true).unit);
    }
    pairer->matches[i].is_earlier =
        !slot && (pairer->matches[i].unit || was_added_earlier(pairer, module, part));
    if (part->kind == PART_MODULE)
      match_inside(pairer, i);
  }
  map_free(&index_by_key);
  map_free(&occurrences);
}

// The text before the pass. Where that is not known, it is taken to be the text after.

static void add_before(Pairer *pairer, uint32_t index, Slice *before);

// Adds the parts from `*next` on that earlier passes made, up to one that the module had.
static void add_earlier_parts(Pairer *pairer, uint32_t *next, uint32_t end, Slice *before) {
  for (uint32_t i = *next; i < end; i = *next = pairer->parts[i].end) {
    const Match *found = &pairer->matches[i];
    if (found->unit && !found->is_earlier) {
      *next = pairer->parts[i].end;
      return;
    }
    if (!found->is_earlier)
      continue;
    if (pairer->parts[i - 1].kind == PART_TEXT && span_size(pairer->parts[i - 1].span) <= 2)
      add_part(pairer, &pairer->parts[i - 1], before);
    add_before(pairer, i, before);
  }
}

static void add_tables(Pairer *pairer, uint32_t module_index, Slice *slice) {
  for (uint32_t i = module_index + 1; i < pairer->parts[module_index].end; i = pairer->parts[i].end)
    if (pairer->parts[i].kind == PART_TABLE)
      add_part(pairer, &pairer->parts[i], slice);
}

static void add_module_before(Pairer *pairer, uint32_t index, Slice *before) {
  const Part *part = &pairer->parts[index];
  const Unit *module = pairer->matches[index].unit;
  bool has_stale_tables = changed_unseen(pairer, module, pairer->pairing->last_change);
  uint32_t next = index + 1;
  VEC_EACH (entry, &module->entries) {
    Excerpt text = entry->text;
    text.shift = (int16_t)((int64_t)part->indent - module->indent);
    if (entry->unit && !is_matched(pairer, entry->unit) &&
        was_deleted_earlier(pairer, module, entry->unit))
      continue;
    if (entry->unit)
      unit_add_text(pairer->log, entry->unit, part->indent + entry->indent, before);
    else if (!entry->is_table || !has_stale_tables)
      log_add_excerpt(pairer->log, before, text);
    if (entry == module->entries.items || (entry->unit && is_matched(pairer, entry->unit)))
      add_earlier_parts(pairer, &next, part->end, before);
  }
  if (has_stale_tables)
    add_tables(pairer, index, before);
}

static void add_before(Pairer *pairer, uint32_t index, Slice *before) {
  const Part *part = &pairer->parts[index];
  const Unit *unit = pairer->matches[index].unit;
  if (part->kind == PART_MODULE && unit)
    add_module_before(pairer, index, before);
  else if (part->kind == PART_MODULE)
    for (uint32_t i = index + 1; i < part->end; i = pairer->parts[i].end)
      add_before(pairer, i, before);
  else if (unit)
    unit_add_text(pairer->log, unit, part->indent, before);
  else
    add_part(pairer, part, before);
}

// Listing the differences, and taking the new text.

static Unit *take_part(Pairer *pairer, uint32_t index, const Unit *old_parent);

static void remove_unit(Pairer *pairer, const Unit *module, Unit *unit) {
  if (was_deleted_earlier(pairer, module, unit)) {
    judge(pairer, CHANGE_NUMBERS);
  } else {
    Difference difference = {.function = unit->function};
    unit_add_text(pairer->log, unit, 0, &difference.before);
    add_difference(pairer, difference);
    if (unit->function)
      note_function(pairer, unit->function);
  }
  unit_retire(pairer->units, unit);
}

// Compares the module's own lines, or else its tables.
static void compare_own_lines(Pairer *pairer, const Unit *module, const ModuleEntries *entries,
                              bool tables) {
  Difference difference = {0};
  VEC_EACH (entry, &module->entries)
    if (!entry->unit && entry->is_table == tables)
      log_add_excerpt(pairer->log, &difference.before, entry->text);
  VEC_EACH (entry, entries)
    if (!entry->unit && entry->is_table == tables)
      log_add_excerpt(pairer->log, &difference.after, entry->text);
  add_difference(pairer, difference);
}

static void take_module(Pairer *pairer, uint32_t index, Unit *module, bool is_known) {
  const Part *whole = &pairer->parts[index];
  ModuleEntries entries = {0};
  uint64_t hashes[2] = {0}; // of its own lines, and of its tables
  for (uint32_t i = index + 1; i < whole->end; i = pairer->parts[i].end) {
    const Part *part = &pairer->parts[i];
    ModuleEntry entry = {.text = part_excerpt(pairer->shown, part),
                         .indent = part->indent - whole->indent,
                         .is_table = part->kind == PART_TABLE};
    if (has_name(part)) {
      entry.unit = take_part(pairer, i, is_known ? module : NULL);
      entry.unit->parent = module;
      unit_note_module_step(pairer->units, entry.unit, pairer->shown);
    } else if (str_trim(str_slice(pairer->shown->body, part->span)).size) {
      hashes[entry.is_table] = hash_combine(hashes[entry.is_table], part_hash(pairer->shown, part));
    }
    vec_push(&entries, entry);
  }
  VEC_EACH (entry, &module->entries)
    if (entry->unit && !is_matched(pairer, entry->unit))
      remove_unit(pairer, module, entry->unit);
  if (is_known && hashes[0] != module->hash)
    compare_own_lines(pairer, module, &entries, false);
  if (is_known && hashes[1] != module->tables_hash) {
    if (changed_unseen(pairer, module, pairer->pairing->last_change))
      judge(pairer, CHANGE_NUMBERS);
    else
      compare_own_lines(pairer, module, &entries, true);
  }
  vec_free(&module->entries);
  module->entries = entries;
  module->hash = hashes[0];
  module->tables_hash = hashes[1];
}

static void take_leaf(Pairer *pairer, const Part *part, Unit *unit, bool is_known, bool is_added) {
  uint64_t hash = part_hash(pairer->shown, part);
  if (part->kind != PART_FUNCTION)
    unit->function = 0;
  else if (!unit->function)
    unit->function = function_name(pairer, part);
  if (unit->function)
    note_function(pairer, unit->function);
  bool differs = is_known && hash != unit->hash;
  if (differs && may_be_unchanged_namesake(pairer->units, pairer->shown, part, unit)) {
    pairer->snapshot->has_guessed_partner = true;
  } else if (differs || is_added) {
    Difference difference = {.function = unit->function};
    if (is_known)
      unit_add_text(pairer->log, unit, part->indent, &difference.before);
    add_part(pairer, part, &difference.after);
    add_difference(pairer, difference);
    pairer->snapshot->suspect = later(pairer->snapshot->suspect, unit->suspect);
  }
  unit_drop_blocks(unit);
  unit->text = part_excerpt(pairer->shown, part);
  unit->hash = hash;
  unit->suspect = NO_SNAPSHOT;
}

// `old_parent` is the module around the part, if the log has shown that before.
static Unit *take_part(Pairer *pairer, uint32_t index, const Unit *old_parent) {
  const Part *part = &pairer->parts[index];
  Match found = pairer->matches[index];
  bool is_module = part->kind == PART_MODULE;
  Unit *unit =
      found.unit ? found.unit : unit_new(pairer->units, part_key(pairer->shown, part), is_module);
  bool is_added = !found.unit && old_parent && !found.is_earlier;
  if (!found.unit && !is_added)
    judge(pairer, old_parent ? CHANGE_NUMBERS : CHANGE_UNKNOWN);
  if (is_module)
    take_module(pairer, index, unit, found.unit || is_added);
  else
    take_leaf(pairer, part, unit, found.unit, is_added);
  unit_drop_sketches(unit);
  unit->indent = part->indent;
  unit->last = unit->last_whole = pairer->shown->index;
  return unit;
}

// The kinds of snapshots.

static void add_after(Pairer *pairer, uint32_t count) {
  for (uint32_t i = 0; i < count; i = pairer->parts[i].end)
    add_part(pairer, &pairer->parts[i], &pairer->snapshot->after);
}

static Unit *ir_function_named(const Pairer *pairer, Str name) {
  Shown as_ir = *pairer->shown;
  as_ir.layout = &(Layout){0};
  uint64_t key = part_key(&as_ir, &(Part){.kind = PART_FUNCTION, .name = name});
  Unit *unit = map_get(&pairer->units->latest_by_key, key);
  return unit && unit->function ? unit : NULL;
}

// The first machine code of a function is what became of its IR.
static bool pair_with_ir(Pairer *pairer) {
  Unit *function = ir_function_named(pairer, pairer->parts[0].name);
  if (!function)
    return false;
  LogSnapshot *snapshot = pairer->snapshot;
  unit_add_text(pairer->log, function, 0, &snapshot->before);
  snapshot->previous = function->last_whole;
  pairer->latest = function->last;
  add_difference(pairer, (Difference){.before = snapshot->before,
                                      .after = snapshot->after,
                                      .function = function->function});
  return true;
}

static void pair_units(Pairer *pairer, uint32_t count) {
  LogSnapshot *snapshot = pairer->snapshot;
  const Shown *shown = pairer->shown;
  uint32_t named = 0;
  for (uint32_t i = 0; i < count; i = pairer->parts[i].end) {
    const Part *part = &pairer->parts[i];
    if (!has_name(part))
      continue;
    Partner partner = find_partner(pairer->units, shown, part, false);
    snapshot->has_guessed_partner |= partner.is_guess;
    if (partner.unit)
      snapshot->previous = later(snapshot->previous, partner.unit->last_whole);
    match(pairer, i, partner.unit);
    if (part->kind == PART_MODULE)
      match_inside(pairer, i);
    snapshot->is_module |=
        part->kind != PART_FUNCTION && (part->kind == PART_MODULE || !part->name.size);
    named++;
  }
  if (snapshot->previous == NO_SNAPSHOT)
    snapshot->previous = pairer->latest;
  if (!snapshot->is_machine_code || pairer->matches[0].unit || !pair_with_ir(pairer))
    for (uint32_t i = 0; i < count; i = pairer->parts[i].end)
      add_before(pairer, i, &snapshot->before);
  for (uint32_t i = 0; i < count; i = pairer->parts[i].end) {
    const Part *part = &pairer->parts[i];
    if (!has_name(part))
      continue;
    if (pairer->matches[i].unit)
      unit_note_step(pairer->units, pairer->matches[i].unit, shown, part);
    Unit *unit = take_part(pairer, i, NULL);
    if (!pairer->matches[i].unit)
      unit_note_step(pairer->units, unit, shown, part);
    if (named == 1 && unit->function) {
      snapshot->function = unit->function;
      pairer->pairing->last_function = snapshot->is_machine_code ? NULL : unit;
    }
  }
}

// The old pass manager does not name a loop's function, but has just shown it.
static Unit *function_around(const Pairer *pairer) {
  Str name = pairer->shown->header->function;
  Unit *last = pairer->pairing->last_function;
  return name.size ? ir_function_named(pairer, name) : last;
}

static void pair_loop(Pairer *pairer) {
  LogSnapshot *snapshot = pairer->snapshot;
  Unit *function = function_around(pairer);
  if (!function) {
    snapshot->before = snapshot->after;
    judge(pairer, CHANGE_UNKNOWN);
    return;
  }
  const LogSnapshot *last = &pairer->log->snapshots.items[function->last];
  Splice splice = splice_loop(pairer->units, function, pairer->shown, &snapshot->before);
  unit_drop_sketches(function);
  snapshot->function = function->function;
  snapshot->previous =
      last->is_loop && last->scope == snapshot->scope ? function->last : function->last_whole;
  if (last->is_loop && last->timing == TAKEN_BEFORE && snapshot->timing == TAKEN_AFTER &&
      last->pass == snapshot->pass) {
    snapshot->before = last->after;
    snapshot->previous = function->last;
  } else if (splice.differs && !(last->is_loop && splice.is_current)) {
    snapshot->suspect = function->suspect;
  }
  pairer->latest = function->last;
  function->last = pairer->shown->index;
  if (!splice.differs)
    return;
  add_difference(pairer, (Difference){.before = snapshot->before,
                                      .after = snapshot->after,
                                      .function = function->function,
                                      .moved_values_are_code = splice.is_current});
  function->hash = 0;
  if (splice.changes_blocks || function->suspect == NO_SNAPSHOT)
    function->suspect = pairer->shown->index;
}

// The compiler prints a diff only for a change, though not always one of the lines that it shows.
static void pair_diff(Pairer *pairer) {
  LogSnapshot *snapshot = pairer->snapshot;
  snapshot->before = snapshot->after;
  add_difference(pairer, (Difference){.before = snapshot->after,
                                      .after = snapshot->after,
                                      .function = snapshot->function,
                                      .verdict = {.kind = CHANGE_CODE}});
}

static void pair_without_text(Pairer *pairer) {
  Content content = pairer->shown->header->content;
  if (content != CONTENT_UNCHANGED)
    judge(pairer, content == CONTENT_DELETED ? CHANGE_CODE : CHANGE_UNKNOWN);
  Unit *function = content == CONTENT_DELETED ? function_around(pairer) : NULL;
  if (function)
    function->suspect = pairer->shown->index;
}

static void note_aliases(PassLog *log, Shown *shown) {
  AliasTable table = {0};
  VEC_EACH (part, &shown->layout->parts) {
    if (part->kind != PART_TABLE || shown->header->format != LOG_MLIR)
      continue;
    table.hash = hash_combine(table.hash, hash_str(str_slice(shown->body, part->span))) | 1;
    log_add_excerpt(log, &table.excerpts, part_excerpt(shown, part));
  }
  shown->aliases_hash = table.hash;
  if (!table.hash)
    return;
  log->snapshots.items[shown->index].aliases = log->alias_tables.count;
  vec_push(&log->alias_tables, table);
}

// What a snapshot from before a pass shows is the work of the pass before that.
static LogName culprit_of(const Pairer *pairer) {
  const LogSnapshot *snapshot = pairer->snapshot;
  const LogSnapshot *all = pairer->log->snapshots.items;
  if (snapshot->timing == TAKEN_AFTER)
    return snapshot->pass;
  if (pairer->latest != NO_SNAPSHOT && all[pairer->latest].timing == TAKEN_BEFORE)
    return all[pairer->latest].pass;
  return snapshot->suspect == NO_SNAPSHOT ? 0 : all[snapshot->suspect].culprit;
}

void pair_snapshot(Pairing *pairing, Shown *shown) {
  PassLog *log = pairing->units.log;
  const Layout *layout = shown->layout;
  uint32_t count = layout->parts.count;
  LogSnapshot *snapshot = &log->snapshots.items[shown->index];
  Pairer pairer = {.pairing = pairing,
                   .units = &pairing->units,
                   .log = log,
                   .shown = shown,
                   .parts = layout->parts.items,
                   .matches = xcalloc(count + 1, sizeof(Match)),
                   .snapshot = snapshot,
                   .latest = NO_SNAPSHOT};
  note_aliases(log, shown);
  add_after(&pairer, count);
  if (!count || layout->is_cut) {
    snapshot->before = snapshot->after;
    pair_without_text(&pairer);
  } else if (layout->is_diff) {
    pair_diff(&pairer);
  } else if (layout->is_loop) {
    pair_loop(&pairer);
  } else {
    pair_units(&pairer, count);
  }
  if (snapshot->function)
    note_function(&pairer, snapshot->function);
  snapshot->culprit = culprit_of(&pairer);
  if (!snapshot->is_module && (snapshot->differences.count || snapshot->verdict.kind)) {
    pairing->last_change = shown->index;
    if (str_holds(shown->header->pass, "Inliner"))
      pairing->last_inlining = shown->index;
  }
  free(pairer.matches);
}
