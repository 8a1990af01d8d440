[(function) (block) (details)] @fold
