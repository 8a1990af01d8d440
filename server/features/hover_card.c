#include "features/hover_card.h"

#include "features/markdown.h"
#include "features/subject.h"

void card_field(Card *card, const char *label) {
  markdown_line(card->out);
  markdown_text(card->out, str_of(label));
  buffer_add_string(card->out, ": ");
}

void card_code(Card *card) {
  shorten(&card->code, 0, TERM_PRINT_LIMIT);
  markdown_code(card->out, buffer_str(&card->code));
  buffer_truncate(&card->code, 0);
}

static uint32_t line_number(const Card *card, uint32_t offset) {
  return text_line_of(analysis_text(card->analysis), offset) + 1;
}

static void start_link(Card *card) {
  if (card->uri)
    buffer_add_char(card->out, '[');
}

static void end_link(Card *card, uint32_t line) {
  if (card->uri)
    markdown_link_end(card->out, card->uri, line);
}

void card_line_link(Card *card, uint32_t offset) {
  uint32_t line = line_number(card, offset);
  start_link(card);
  buffer_format(card->out, "line %u", line);
  end_link(card, line);
}

void card_block_link(Card *card, const Region *region, uint32_t block) {
  start_link(card);
  block_print(card->language, region, block, &card->code);
  card_code(card);
  end_link(card, line_number(card, block_place(region, block).span.start));
}

void card_list_end(Card *card, uint32_t count) {
  if (count > CARD_LIST_LIMIT)
    buffer_format(card->out, " and %u more", count - CARD_LIST_LIMIT);
}
