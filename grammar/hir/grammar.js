// CinderX HIR: functions, blocks and instructions, and the lines of the JIT's log around them.

const pieces = require("../common/pieces.js");

const commaList = (rule) => seq(rule, repeat(seq(",", rule)));

module.exports = grammar({
  name: "irlsp_hir",

  externals: pieces.externals,
  extras: () => [/[\s\uFEFF]/],
  word: ($) => $.word,

  rules: {
    source_file: ($) => repeat(choice($._piece_statement, $.function, $.log_line)),
    ...pieces.rules,

    function: ($) =>
      seq(
        alias(/fun[ \t]/, "fun"),
        field("name", $.function_name),
        "{",
        repeat(choice($.block, $.instruction)),
        "}",
      ),

    block: ($) =>
      seq(
        "bb",
        alias($.number, $.block_definition),
        optional(seq("(", "preds", commaList($._block_name), ")")),
        "{",
        repeat($.instruction),
        "}",
      ),

    instruction: ($) =>
      seq(
        optional(seq(alias($.register, $.register_definition), optional(seq(":", $.type)), "=")),
        choice($._with_blocks, seq(alias($.word, $.opcode), optional($.immediates))),
        repeat(choice($.register, $.word)),
        optional($.details),
        $._line_end,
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
    immediates: () => token.immediate(/<[^\r\n]*>/),
    type: () => /[A-Za-z{][A-Za-z0-9_{}|]*(\[([^\]\r\n]|\][^ >\r\n])*\])?/,
    register: () => token(prec(1, /v[0-9]+/)),
    function_name: () => /[^\s{]([^\r\n{]*[^\s{])?/,
    word: () => /[A-Za-z_][A-Za-z0-9_]*/,
    number: () => /-?[0-9]+/,
    string: () => /'[^\r\n]*/,
    log_line: () => token(prec(-1, /[^\s\uFEFF][^\r\n]*/)),
    _line_end: () => /\r?\n/,
  },
});
