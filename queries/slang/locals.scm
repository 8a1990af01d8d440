[(source_file) (body)] @local.scope

(value_definition) @local.definition.var
(parameter_definition) @local.definition.parameter
(symbol_definition) @local.definition.function
(block_definition) @local.definition

(name) @local.reference
