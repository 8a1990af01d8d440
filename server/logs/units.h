// The state of the program as far as the log has shown it: the latest text of each function, and
// the modules that hold them.
#pragma once

#include "logs/listing.h"
#include "logs/parts.h"
#include "logs/sketch.h"

typedef struct Unit Unit;
typedef struct Trail Trail;

// A module is a list of these.
typedef struct {
  Unit *unit;      // NULL for the module's own lines
  Excerpt text;    // those lines
  uint32_t indent; // beyond the module's
  bool is_table;
} ModuleEntry;

typedef VEC(ModuleEntry) ModuleEntries;

// A function, a module, or another part with a name.
struct Unit {
  uint64_t key;                            // of its name
  Unit *next_namesake, *previous_namesake; // a ring
  Unit *parent;                            // NULL if the log has shown it only alone
  Unit *next_made;
  bool is_module;
  bool has_twin;    // a namesake once had the same text
  LogName function; // its name, if it is one
  uint32_t indent;  // at which it was last printed
  // Of its text and aliases, or 0 if that is spliced and changed. For a module, of its own lines.
  uint64_t hash, tables_hash;

  Excerpt text;                 // unless it is a module
  struct SplicedBlocks *blocks; // stand for `text` once a loop of the function was shown
  ModuleEntries entries;
  Sketch *sketch; // of its latest text, once that was needed

  uint32_t last_whole, last; // snapshots that showed all of it, and any of it
  uint32_t suspect;          // see LogSnapshot

  // See trails.h. Only a unit with namesakes stands in its trail's queue.
  uint64_t first_step, last_step, trail;
  Trail *queue;
  Unit *ahead, *behind;
};

typedef struct {
  PassLog *log;
  LogReader reader;
  Map latest_by_key; // the unit of each name that was last shown
  Map trails, trails_by_next_step;
  Map outcomes; // a set of hashes of a text, a step, and the text after that
  // A set of hashes: the names for which a partner had to be chosen, the texts that were shown
  // under them, and the changes that led to those.
  Map contested;
  Unit *made;
  Arena arena;
} Units;

// The snapshot that is being read.
typedef struct {
  const Header *header;
  const Layout *layout;
  Str body;
  uint64_t offset; // of the body
  uint32_t index;
  uint64_t aliases_hash;
} Shown;

void units_free(Units *units);

uint64_t part_key(const Shown *shown, const Part *part);
uint64_t part_hash(const Shown *shown, const Part *part);
Excerpt part_excerpt(const Shown *shown, const Part *part);
uint64_t shown_step(const Shown *shown);

Unit *unit_new(Units *units, uint64_t key, bool is_module);
// The unit and all in it are no partners for later snapshots.
void unit_retire(Units *units, Unit *unit);
// For when the unit's text changes, and with it that of the modules around it.
void unit_drop_sketches(Unit *unit);
// Frees what the unit has beside `text`.
void unit_drop_blocks(Unit *unit);
// Adds its latest text, as if it were printed at `indent`.
void unit_add_text(PassLog *log, const Unit *unit, uint32_t indent, Slice *slice);

typedef struct {
  Unit *unit; // NULL if the part is new
  bool is_guess;
} Partner;

// The unit that a part shows again. One in a module can only be a unit that has no parent.
Partner find_partner(Units *units, const Shown *shown, const Part *part, bool in_module);
// After a wrong choice among namesakes, one unit holds another's text, and a pass that changes
// nothing would seem to change it back. So a change to a text that was shown before is in doubt.
bool may_be_unchanged_namesake(Units *units, const Shown *shown, const Part *part, Unit *unit);
// Notes that a snapshot shows `unit` in its module.
void unit_note_module_step(Units *units, Unit *unit, const Shown *shown);
// Notes that a snapshot shows `unit` alone, before the unit takes the part's text.
void unit_note_step(Units *units, Unit *unit, const Shown *shown, const Part *part);
