(marker) @markup.heading
[(location) (debug_id)] @comment
(string) @string
(number) @number
[(type) (word)] @type
((word) @boolean (#any-of? @boolean "true" "false"))

[(keyword) "let" "block" "param"] @keyword
(rate) @keyword.modifier
(opcode) @function.builtin
(decoration (opcode) @attribute)
[(name) (value_definition)] @variable
(parameter_definition) @variable.parameter
(symbol_definition) @function
(block_definition) @label

["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," ":" ";"] @punctuation.delimiter
"=" @operator
