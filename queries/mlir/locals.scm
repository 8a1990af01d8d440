[(source_file) (region)] @local.scope

(value_definition) @local.definition.var
(parameter) @local.definition.parameter
(block_definition) @local.definition
(alias_name) @local.definition.type

[(value) (block) (attribute) (type)] @local.reference
