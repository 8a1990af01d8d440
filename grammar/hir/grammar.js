// CinderX HIR: functions, blocks and instructions, and the lines of the JIT's log around them.
// The server parses parts of a large function by themselves, so all of it may stand at the top.

// A string constant in a type is not escaped, and may hold line breaks.
const CONSTANT = /\["([^"]|"+[^"\].])*"+(\.\.\.)?\]/;

const commaList = (rule) => seq(rule, repeat(seq(",", rule)));

module.exports = grammar({
  name: "irlsp_hir",

  externals: ($) => [$._log_message, $._instruction_start, $._end_of_text, $._error_recovery],
  extras: () => [/[\s\uFEFF]/],
  word: ($) => $.word,

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          $.function,
          $.block,
          seq($._instruction_start, $.instruction),
          "}",
          alias($._log_message, $.log_line),
          $.log_line,
        ),
      ),

    function: ($) =>
      seq(
        alias(/fun[ \t]/, "fun"),
        field("name", $.function_name),
        "{",
        repeat(choice($.block, $.instruction)),
        choice("}", $._end_of_text),
      ),

    block: ($) =>
      seq(
        alias(/bb[ \t]/, "bb"),
        alias($.number, $.block_definition),
        optional(seq("(", "preds", commaList($._block_name), ")")),
        "{",
        repeat($.instruction),
        choice("}", $._end_of_text),
      ),

    instruction: ($) =>
      seq(
        optional(seq(alias($.register, $.register_definition), optional(seq(":", $.type)), "=")),
        choice($._with_blocks, seq(alias($.word, $.opcode), optional($.immediates))),
        repeat(choice($.register, $.word)),
        optional($.details),
        choice($._line_end, $._end_of_text),
      ),
    _with_blocks: ($) =>
      seq(
        alias(
          choice("Phi", "Branch", "CondBranch", "CondBranchIterNotDone", "CondBranchCheckType"),
          $.opcode,
        ),
        "<",
        optional(commaList(choice($._block_name, $.type))),
        ">",
      ),
    _block_name: ($) => alias($.number, $.block_reference),

    details: ($) =>
      seq(
        "{",
        repeat(choice($.register, $.word, $.number, $.string, $.details, "<", ">", ":")),
        "}",
      ),

    // Free text, so it reaches to the line's last `>`.
    immediates: () => token.immediate(seq("<", repeat(choice(/[^\r\n]/, CONSTANT)), ">")),
    type: () =>
      token(
        seq(/[A-Za-z{][A-Za-z0-9_{}|]*/, optional(choice(CONSTANT, /\[([^\]\r\n]|\][^ >\r\n])*\]/))),
      ),
    register: () => token(prec(1, /v[0-9]+/)),
    function_name: () => /[^\s{]([^\r\n{]*[^\s{])?/,
    word: () => /[A-Za-z_][A-Za-z0-9_]*/,
    number: () => /-?[0-9]+/,
    string: () => /'[^\r\n]*/,
    log_line: () => token(prec(-1, /[^\s\uFEFF][^\r\n]*/)),
    _line_end: () => /\r?\n/,
  },
});
