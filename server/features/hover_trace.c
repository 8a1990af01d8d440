// What a hover says about the values that pass through phis and local variables.
#include "analysis/aliases.h"
#include "analysis/phis.h"
#include "analysis/stores.h"
#include "features/hover_card.h"
#include "features/markdown.h"
#include "ir/place.h"
#include "ir/walk.h"

static void add_operand(Card *card, const Op *op, const Ref *ref) {
  if (!ref) {
    buffer_add_string(card->out, "an unnamed value");
    return;
  }
  op_text(op, ref->span, &card->code);
  const Def *def = ref_definition(ref);
  if (def && def->count > 1)
    buffer_format(&card->code, "#%u", ref->result);
  card_code(card);
}

static void start_list(Card *card, const char *heading) {
  markdown_paragraph(card->out);
  buffer_add_string(card->out, heading);
}

static void end_list(Card *card, uint32_t count) {
  if (count > CARD_LIST_LIMIT)
    buffer_add_string(card->out, "\n-");
  card_list_end(card, count);
  markdown_paragraph(card->out);
}

static void add_only_value_label(Card *card) {
  markdown_paragraph(card->out);
  card_field(card, "Always");
}

void card_add_incoming(Card *card, const Def *def) {
  if (def->kind != NAME_VALUE || !def_is_phi(def))
    return;
  IncomingList list = {0};
  analysis_incoming(card->analysis, def, &list);
  start_list(card, list.count ? "Incoming values:" : "Incoming values: none");
  EACH (incoming, list.items, list.count < CARD_LIST_LIMIT ? list.count : CARD_LIST_LIMIT) {
    buffer_add_string(card->out, "\n- ");
    add_operand(card, incoming->op, incoming->ref);
    buffer_add_string(card->out, " from ");
    if (incoming->block == NO_BLOCK)
      buffer_add_string(card->out, "an undefined block");
    else
      card_block_link(card, op_region(def->op), incoming->block);
  }
  end_list(card, list.count);
  vec_free(&list);

  const char *only = phi_only_value(def);
  if (only) {
    add_only_value_label(card);
    markdown_code(card->out, str_of(only));
  }
}

static bool same_operand(const Ref *a, const Ref *b) {
  if (!a || !b || a->name != b->name || a->binding != b->binding || a->result != b->result)
    return false;
  return a->kind == NAME_LITERAL ? a->name != 0 : ref_target(a) != NULL;
}

static bool stores_agree(const ReachingStores *reaching) {
  if (reaching->maybe_unstored || !reaching->stores.count)
    return false;
  const Ref *first = op_ref_with(reaching->stores.items[0], REF_STORED);
  VEC_EACH (store, &reaching->stores)
    if (!same_operand(first, op_ref_with(*store, REF_STORED)))
      return false;
  return true;
}

// A load of another type reads the bits of the value, or some of them.
static bool loads_stored_type(Analysis *analysis, const Op *load, const Op *store) {
  const Def *result = op_def_of_kind(load, NAME_VALUE);
  const Term *stored = analysis_resolve(analysis, store, op_ref_with(store, REF_STORED)->type);
  return !result || !term_differs(stored, analysis_resolve(analysis, load, result->type));
}

void card_add_reaching_stores(Card *card, const Op *op) {
  ReachingStores reaching = {0};
  if (!(op->flags & OP_LOAD) || !analysis_reaching_stores(card->analysis, op, &reaching))
    return;
  const Op **stores = reaching.stores.items;
  uint32_t count = reaching.stores.count;
  if (stores_agree(&reaching) && loads_stored_type(card->analysis, op, stores[0])) {
    add_only_value_label(card);
    add_operand(card, stores[0], op_ref_with(stores[0], REF_STORED));
  }
  start_list(card, count ? "Reaching stores:" : "Reaching stores: none");
  EACH (store, stores, count < CARD_LIST_LIMIT ? count : CARD_LIST_LIMIT) {
    buffer_add_string(card->out, "\n- ");
    add_operand(card, *store, op_ref_with(*store, REF_STORED));
    buffer_add_string(card->out, " on ");
    card_line_link(card, op_place(*store, (*store)->span).start);
  }
  end_list(card, count);
  if (count && reaching.maybe_unstored)
    buffer_add_string(card->out, "On some path nothing is stored.");
  vec_free(&reaching.stores);
}
