[(function) (block) (details)] @indent.begin
"}" @indent.end @indent.branch
