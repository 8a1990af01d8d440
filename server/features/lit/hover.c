#include "features/lit/hover.h"

#include "features/lit/variables.h"
#include "features/markdown.h"
#include "features/subject.h"
#include "lit/directives.h"

enum { MOST_LISTED = 5, LONGEST_QUOTE = 400 };

static void quote(Str text, Buffer *out) {
  Buffer quoted = {0};
  buffer_add(&quoted, text);
  shorten(&quoted, 0, LONGEST_QUOTE);
  markdown_code_block(out, "text", buffer_str(&quoted));
  buffer_free(&quoted);
}

static void describe_definition(const LitTest *test, Span name, Buffer *out) {
  const VariableMention *mention = lit_mention_at(test, name.start);
  markdown_paragraph(out);
  buffer_format(out, "Defined on line %u", lit_line_number(test, name.start));
  if (!mention) {
    buffer_add_string(out, " by the option ");
    Str option = {0};
    for (uint32_t i = 0; !option.data && i < test->calls.count; i++)
      if (span_touches(test->calls.items[i].run->span, name.start))
        option = lit_option_for(&test->calls.items[i], lit_text(test, name));
    markdown_code(out, option.data ? option : STR("-D"));
    return;
  }
  Span regex = test->blocks.items[mention->block].regex;
  if (span_size(regex)) {
    buffer_add_string(out, " to match ");
    markdown_code(out, lit_text(test, regex));
  }
  const Check *check = &test->checks.items[mention->check];
  quote(lit_text(test, (Span){check->directive.start, check->pattern.end}), out);
}

static void describe_variable(const LitTest *test, const VariableMention *mention, Buffer *out) {
  Occurrences found = {0};
  variable_occurrences(test, mention, &found);
  uint32_t definitions = 0;
  VEC_EACH (occurrence, &found)
    definitions += occurrence->defines;
  uint32_t uses = found.count - definitions;
  markdown_code(out, lit_text(test, mention->name));
  buffer_format(out, ": %s variable of FileCheck, with %u use%s",
                mention->is_numeric ? "a numeric" : "a", uses, uses == 1 ? "" : "s");
  if (definitions == 0)
    buffer_add_string(out, " and no definition before");
  uint32_t listed = 0;
  VEC_EACH (occurrence, &found)
    if (occurrence->defines && listed++ < MOST_LISTED)
      describe_definition(test, occurrence->span, out);
  vec_free(&found);
}

static void describe_directive(const LitTest *test, const Check *check, Buffer *out) {
  if (check->kind == CHECK_COMMENT) {
    buffer_add_string(out, "FileCheck passes over the rest of this line.");
    return;
  }
  markdown_text(out, str_of(DIRECTIVES[check->kind].meaning));
  uint32_t listed = 0;
  VEC_EACH (call, &test->calls) {
    if (!call->run || !lit_call_has_prefix(call, check->prefix) || listed++ >= MOST_LISTED)
      continue;
    markdown_paragraph(out);
    buffer_format(out, "Checks the RUN on line %u",
                  lit_line_number(test, call->run->keyword.start));
    quote(call->run->text, out);
  }
}

Hover test_hover_at(const LitTest *test, uint32_t offset) {
  Hover hover = {0};
  uint32_t line = text_line_of(test->text, offset);
  const VariableMention *mention = lit_mention_at(test, offset);
  const Check *check = lit_check_on_line(test, line);
  const RunLine *run = lit_run_on_line(test, line);
  if (mention) {
    hover.span = mention->name;
    describe_variable(test, mention, &hover.markdown);
  } else if (run && span_touches(run->keyword, offset)) {
    hover.span = run->keyword;
    buffer_add_string(&hover.markdown, "lit runs this command. The test fails if it does.");
    quote(run->text, &hover.markdown);
  } else if (!run && check && span_touches(check->directive, offset)) {
    hover.span = check->directive;
    describe_directive(test, check, &hover.markdown);
  }
  return hover;
}
