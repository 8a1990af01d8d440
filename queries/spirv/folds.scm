[(function) (block)] @fold
