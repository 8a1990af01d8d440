func.func @collatz(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  cf.br ^loop(%start, %c0 : i32, i32)
^loop(%n: i32, %steps: i32):
  %finished = arith.cmpi eq, %n, %c1 : i32
  cf.cond_br %finished, ^done, ^step
^step:
  %is_odd = arith.trunci %n : i32 to i1
  cf.cond_br %is_odd, ^odd, ^even
^odd:
  %triple = arith.muli %n, %c3 : i32
  %up = arith.addi %triple, %c1 : i32
  cf.br ^latch(%up : i32)
^even:
  %half = arith.shrui %n, %c1 : i32
  cf.br ^latch(%half : i32)
^latch(%next: i32):
  %more = arith.addi %steps, %c1 : i32
  cf.br ^loop(%half, %more : i32, i32)
^done:
  return %steps : i32
}
