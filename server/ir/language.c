#include "ir/language.h"

#include "ir/place.h"
#include "ir/walk.h"

void term_print(const Language *language, const Term *term, Buffer *out) {
  if (out->size > TERM_PRINT_LIMIT)
    return;
  if (!term) {
    buffer_add_char(out, '?');
  } else if (term->kind == TERM_ALIAS) {
    buffer_add(out, term->text);
  } else if (term->kind == TERM_LIST) {
    for (uint32_t i = 0; i < term->child_count && out->size <= TERM_PRINT_LIMIT; i++) {
      buffer_add_string(out, i ? ", " : "");
      term_print(language, term->children[i], out);
    }
  } else {
    language->print_term(language, term, out);
  }
}

bool is_sigil_of(const Language *language, NameKind kind, char first) {
  // A label may be written without its sigil, and then start with that of another kind.
  const char *sigils = kind == NAME_BLOCK ? language->sigil[kind] : language->sigils;
  return first && sigils && strchr(sigils, first);
}

void def_print(const Language *language, const Def *def, Buffer *out) {
  const char *sigil = language->sigil[def->kind] ? language->sigil[def->kind] : "";
  if (def->flags & DEF_IMPLICIT) {
    buffer_format(out, "%s%u", sigil, name_number(def->name));
    return;
  }
  if (!is_sigil_of(language, def->kind, op_byte(def->op, def->span.start)))
    buffer_add_string(out, sigil);
  op_text(def->op, def->span, out);
}

void block_print(const Language *language, const Region *region, uint32_t block, Buffer *out) {
  const Def *name = block_name(region, block);
  if (name)
    def_print(language, name, out);
  else if (block == 0)
    buffer_add_string(out, "entry");
  else
    buffer_format(out, "block %u", block);
}
