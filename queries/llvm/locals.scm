[(source_file) (function)] @local.scope

(value_definition) @local.definition.var
(parameter) @local.definition.parameter
(type_name) @local.definition.type
(definition name: (_) @local.definition)
((function_name) @local.definition.function (#set! definition.function.scope "parent"))

[(local) (global) (metadata) (comdat)] @local.reference
