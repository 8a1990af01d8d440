// The rules that every grammar shares: statements and regions made of pieces (see piece.h).
// Only a scanner built with IR_LSP_PIECES, as the server's is, returns these tokens.

// Goes first in `externals`.
exports.externals = ($) => [$.piece_whole, $.piece_head, $.piece_middle, $.piece_tail];

// `$._piece_statement` is one choice of the start rule's repetition.
exports.rules = {
  _piece_statement: ($) => choice($.piece_whole, $.piece_compound),
  piece_compound: ($) =>
    seq($.piece_head, repeat(choice($._piece_statement, $.piece_middle)), $.piece_tail),
};
