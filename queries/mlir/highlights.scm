(comment) @comment @spell
(string) @string
(number) @number
(dimensions) @number
(word) @keyword
(dictionary (word) @property)
((word) @boolean (#any-of? @boolean "true" "false" "unit"))

(operation_name) @function.builtin
(symbol) @function
(value) @variable
(value_definition) @variable
(parameter) @variable.parameter
[(block) (block_definition)] @label
(builtin_type) @type.builtin
(type) @type
(attribute) @attribute
(alias_name) @type.definition

["(" ")" "[" "]" "<" ">" "{" "}"] @punctuation.bracket
["," ":"] @punctuation.delimiter
["=" "->"] @operator
