"""Documents that are wide, deep or on one line, for any number `n` of parts.

`‸` marks the places that requests ask about. Locations name `source.c` or `sourcé.c`, which must lie beside
the document.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class Shape(NamedTuple):
    family: str
    name: str  # a file name
    make: Callable[[int], str]
    parts: int = 1000  # of the smaller document
    has_errors: bool = False


def repeat(template: str, n: int, separator: str = "") -> str:
    """`$i` counts from 0 and `$j` from 1. Only the middle part keeps its marks."""
    plain = template.replace("‸", "")
    parts = (template if i == n // 2 else plain for i in range(n))
    return separator.join(part.replace("$i", str(i)).replace("$j", str(i + 1)) for i, part in enumerate(parts))


class Syntax(NamedTuple):
    """How a language spells a function `$f` that has an entry block and the truth value `%c` or `v0`."""

    head: str
    function: str
    block: str  # ends the block before, and starts the one numbered `$b`
    value: str  # number `$v`, from the truth value
    call: str  # of the function 0
    jump: str  # to `$t`
    branch: str  # to `$t` or `$e`
    end: str

    def start(self, number: str) -> str:
        return self.function.replace("$f", number)

    def step(self, number: str, then: str, otherwise: str = "") -> str:
        terminator = self.branch.replace("$e", otherwise) if otherwise else self.jump
        return self.block.replace("$b", number) + self.value.replace("$v", number) + terminator.replace("$t", then)

    def enter(self, number: str) -> str:
        return self.head + self.start("0") + self.jump.replace("$t", number)

    def chain(self, n: int) -> str:
        """Each of `n` blocks leads to the next, and to the block `n`."""
        last = self.step(str(n - 1), str(n)).replace("‸", "")
        return self.enter("0") + repeat(self.step("$i", "$j", str(n)), n - 1) + last

    def leave(self, number: str) -> str:
        return self.block.replace("$b", number) + self.end


SPIRV_HEAD = """\
OpCapability Kernel
OpCapability Addresses
OpCapability Linkage
OpMemoryModel Physical32 OpenCL
%file = OpString "source.c"
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 0
%zero = OpConstant %int 0
%c = OpConstantTrue %bool
%signature = OpTypeFunction %void
"""

SYNTAXES = {
    "mlir": Syntax(
        "",
        "func.func @‸f$f(%c: i1) {\n",
        "^‸b$b:\n",
        '  %v$v = arith.xori %‸c, %c : i1 loc("source.c":1:1)\n',
        "  func.call @‸f0(%c) : (i1) -> ()\n",
        "  cf.br ^b$t\n",
        "  cf.cond_br %c, ^b$t, ^b$e\n",
        "  return\n}\n",
    ),
    "ll": Syntax(
        "",
        "define void @‸f$f(i1 %c) {\nentry:\n",
        "b‸$b:\n",
        "  %v$v = xor i1 %‸c, %c\n",
        "  call void @‸f0(i1 %c)\n",
        "  br label %b$t\n",
        "  br i1 %c, label %b$t, label %b$e\n",
        "  ret void\n}\n",
    ),
    "spvasm": Syntax(
        SPIRV_HEAD,
        "%‸f$f = OpFunction %void None %signature\n%entry$f = OpLabel\n",
        "%‸b$b = OpLabel\n",
        "OpLine %file 1 1\n%v$v = OpLogicalNot %bool %‸c\n",
        "%r$i = OpFunctionCall %void %‸f0\n",
        "OpBranch %b$t\n",
        "OpBranchConditional %c %b$t %b$e\n",
        "OpReturn\nOpFunctionEnd\n",
    ),
    "hir": Syntax(
        "",
        "fun ‸f$f {\n  bb 0 {\n    v0:Object = LoadArg<0>\n",
        "  }\n  bb ‸1$b {\n",
        "    v1$v:Object = UnaryOp<Negate> v‸0\n",
        "    Incref v‸0\n",
        "    Branch<1$t>\n",
        "    CondBranch<1$t, 1$e> v0\n",
        "    Return v0\n  }\n}\n",
    ),
    "slangir": Syntax(
        "let %c : Bool = not(true)\n",
        "func %‸f$f : Func(Void)\n{\nblock %entry$f:\n",
        "block %‸b$b:\n",
        "\tlet %v$v : Bool = not(%‸c)\n",
        "\tcall %‸f0()\n",
        "\tunconditionalBranch(%b$t)\n",
        "\tconditionalBranch(%c, %b$t, %b$e)\n",
        "\treturn_val(void_constant)\n}\n",
    ),
}


def in_any_language(extension: str, syntax: Syntax) -> list[Shape]:
    def uses(n: int) -> str:
        return syntax.head + syntax.start("0") + repeat(syntax.value.replace("$v", "$i"), n) + syntax.end

    def callers(n: int) -> str:
        return syntax.head + repeat(syntax.start("$i") + syntax.call + syntax.end, n)

    def exits(n: int) -> str:
        return syntax.chain(n) + syntax.leave(str(n))

    def loops(n: int) -> str:
        """Each of the later blocks closes a loop around all that are nearer to the middle."""
        half = n // 2
        latches = [syntax.step(str(half + i), str(half + i + 1), str(half - 1 - i)) for i in range(half)]
        heads = repeat(syntax.step("$i", "$j"), half)
        return syntax.enter("0") + heads + latches[0] + "".join(latches[1:]).replace("‸", "") + syntax.leave(str(n))

    return [
        Shape("wide", f"uses.{extension}", uses),
        Shape("wide", f"callers.{extension}", callers),
        Shape("wide", f"exits.{extension}", exits),
        Shape("deep", f"loops.{extension}", loops),
    ]


def join(extension: str, tail: Callable[[int], str]) -> Shape:
    """All blocks branch to the last, whose phi has an entry for each."""
    syntax = SYNTAXES[extension]

    def make(n: int) -> str:
        return (syntax.chain(n) + syntax.block.replace("$b", str(n))).replace("‸", "") + tail(n) + syntax.end

    return Shape("wide", f"phi.{extension}", make)


def llvm_phi(n: int) -> str:
    return f"  %‸p = phi i1 {repeat('[ %‸v$i, %‸b$i ]', n, ', ')}‸\n"


def spirv_phi(n: int) -> str:
    return f"%‸p = OpPhi %bool {repeat('%‸v$i %‸b$i', n, ' ')}‸\n"


def hir_phi(n: int) -> str:
    return f"    v‸2:Object = Phi<{repeat('‸1$i', n, ', ')}> {repeat('v‸1$i', n, ' ')}‸\n"


def mlir_switch(n: int) -> str:
    cases = repeat("    $i: ^‸b$i(%‸x : i32)", n, ",\n")
    blocks = repeat("^b$i(%a$i: i32):\n  cf.br ^end(%‸a$i : i32)\n", n)
    head = "func.func @f(%x: i32) -> i32 {\n  cf.switch %x : i32, [\n    default: ^end(%x : i32),\n"
    return f"{head}{cases}\n  ]‸\n{blocks}^end(%‸r: i32):\n  return %r : i32\n}}\n"


def mlir_cases(n: int) -> str:
    cases = repeat("  case $i {\n    %‸v = arith.addi %‸x, %x : index\n    scf.yield\n  }\n", n)
    return f"func.func @f(%x: index) {{\n  scf.index_‸switch %x\n{cases}  default {{\n  }}\n  return\n}}\n"


def mlir_results(n: int) -> str:
    attributes = repeat("k‸ey$i = $i", n, ", ")
    source = f'{repeat("%‸r$i", n, ", ")} = "a.b"() {{{attributes}}} : () -> ({repeat("i32", n, ", ")})\n'
    return source + repeat('"a.c"(%‸r$i) : (i32) -> ()\n', n)


def llvm_switch(n: int) -> str:
    cases = repeat("    i32 $i, label %‸b$i\n", n)
    blocks = repeat("b$i:\n  br label %end\n", n)
    return f"define void @f(i32 %x) {{\n  switch i32 %‸x, label %end [\n{cases}  ]‸\n{blocks}e‸nd:\n  ret void\n}}\n"


def spirv_switch(n: int) -> str:
    head = (SPIRV_HEAD + SYNTAXES["spvasm"].start("0")).replace("‸", "")
    blocks = repeat("%b$i = OpLabel\nOpBranch %end\n", n)
    return (
        f"{head}OpSwitch %‸zero %end {repeat('$i %‸b$i', n, ' ')}‸\n{blocks}%‸end = OpLabel\nOpReturn\nOpFunctionEnd\n"
    )


def slang_switch(n: int) -> str:
    blocks = repeat("block %b$i:\n\tunconditionalBranch(%end, %‸x)\n", n)
    head = "func %f : Func(Int, Int)\n{\nblock %entry(\n\t\tparam %x : Int):\n"
    switch = f"\tswitch(%x, %end, %b0, {repeat('$i : Int, %‸b$i', n, ', ')}‸)\n"
    return f"{head}{switch}{blocks}block %end(\n\t\tparam %‸r : Int):\n\treturn_val(%r)\n}}\n"


def mlir_arguments(n: int) -> str:
    head = f"func.func @‸f({repeat('%‸a$i: i32', n, ', ')}) {{\n"
    return f"{head}  func.call @f({repeat('%‸a$i', n, ', ')}‸) : ({repeat('i32', n, ', ')}) -> ()\n  return\n}}\n"


def llvm_arguments(n: int) -> str:
    arguments = repeat("i32 %‸a$i", n, ", ")
    return f"define void @‸f({arguments}) {{\n  call void @f({arguments}‸)\n  ret void\n}}\n"


def llvm_table(n: int) -> str:
    return f"@g = global i8 0\n@‸table = constant [{n} x ptr] [{repeat('ptr @‸g', n, ', ')}‸]\n"


def llvm_variables(n: int) -> str:
    body = repeat("b$i:\n  store i8 1, ptr %‸s\n  %‸l$i = load i8, ptr %s\n  br i1 %c, label %b$j, label %end\n", n)
    tail = f"b{n}:\n  br label %end\nend:\n  %‸r = load i8, ptr %s\n  ret void\n}}\n"
    return "define void @f(i1 %c) {\n  %s = alloca i8\n  br label %b0\n" + body + tail


def llvm_numbers(n: int) -> str:
    """The first number is skipped, so renumbering changes every name."""
    return (
        "define void @f(i32 %x) {\n0:\n  %10 = add i32 %x, 1\n"
        + repeat("  %1$j = add i32 %‸1$i, 1\n", n)
        + "  ret void\n}\n"
    )


def llvm_debug(scope: str) -> Callable[[int], str]:
    def make(n: int) -> str:
        return (
            "define void @f(i32 %x) !dbg !2 {\n"
            + repeat("  %‸v$i = add i32 %x, 1, !dbg !‸1$j\n", n)
            + "  ret void\n}\n!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!3}\n"
            + "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)\n"
            + '!1 = !DIFile(filename: "source.c", directory: "")\n'
            + '!‸2 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)\n'
            + '!3 = !{i32 2, !"Debug Info Version", i32 3}\n'
            + "!10 = !DILocation(line: 1, scope: !2)\n!20 = distinct !DILexicalBlock(scope: !2)\n"
            + repeat(f"!1$j = !DILocation(line: 1, {scope})\n!2$j = distinct !DILexicalBlock(scope: !‸2$i)\n", n)
        )

    return make


def mlir_call_sites(n: int) -> str:
    aliases = '#l0 = loc("source.c":1:1)\n' + repeat("#l$j = loc(callsite(#l0 at #‸l$i))\n", n)
    body = repeat("  %‸v$i = arith.constant 1 : i32 loc(#‸l$j)\n", n)
    return f"{aliases}func.func @f() {{\n{body}  return\n}}\n"


def mlir_aliases(n: int) -> str:
    aliases = "!t0 = i32\n" + repeat("!t$j = !‸t$i\n", n)
    return aliases + repeat("func.func private @‸f$i(!‸t$j)\n", n)


def mlir_regions(n: int) -> str:
    body = "".join(f'%v$i_{k} = arith.xori %c, %c : i1 loc("source.c":1:1)\n' for k in range(4))
    nest = repeat("scf.if %c {\n" + body, n)
    return f"func.func @‸f(%‸c: i1) {{\n{nest}%‸last = arith.xori %‸c, %v0_0 : i1\n" + "}\n" * n + "return\n}\n"


def mlir_modules(n: int) -> str:
    function = "func.func @f() {\nfunc.call @‸f() : () -> ()\nreturn\n}\n"
    return repeat("module @‸m$i {\n" + function, n) + "}\n" * n


def mlir_types(n: int) -> str:
    nested = "tuple<" * n + "‸i32" + ">" * n
    return repeat(f"func.func @f$i(%x: {nested}) {{\n  func.call @‸f$i(%‸x) : ({nested}) -> ()\n  return\n}}\n", 100)


def llvm_types(n: int) -> str:
    nested = "[1 x " * n + "‸i32" + "]" * n
    return repeat(f"define void @f$i({nested} %x) {{\n  call void @‸f$i({nested} %‸x)\n  ret void\n}}\n", 100)


def slang_generics(n: int) -> str:
    opening = "generic %‸g$i : Generic\n{\nblock %b$i(\nparam %‸t$i : Type):\nlet %v$i : Type = Ptr(%t0)\n"
    return repeat(opening, n) + "return_val(%‸t0)\n}\n" + "return_val(%t0)\n}\n" * (n - 1)


def hir_frames(n: int) -> str:
    frames = repeat("FrameState {\nCurInstrOffset 2\nLocals<1> v‸0\n", n) + "}\n" * n
    return f"fun f {{\nbb 0 {{\nv‸0:Object = LoadArg<0>\nSnapshot {{\n{frames}}}\nReturn v0\n}}\n}}\n"


def undefined(shape: Shape) -> Shape:
    """The shape with an error in each part."""

    def make(n: int) -> str:
        return shape.make(n).replace("%c, %c", "%d, %c").replace("%‸c, %c", "%‸d, %c")

    return Shape(shape.family, "errors-" + shape.name, make, shape.parts // 10, has_errors=True)


def on_one_line(shape: Shape) -> Shape:
    """Letters outside ASCII make a column in UTF-16 differ from an offset."""

    def make(n: int) -> str:
        text = shape.make(n).replace("source.c", "sourcé.c").replace("ret void\n}", 'ret void, !a !{!"é"}\n}')
        return " ".join(text.split()) + "\n"

    return Shape("one line", "line-" + shape.name, make, shape.parts, shape.has_errors)


RUN = "; RUN: opt -S %s | FileCheck %s\n"


def lit_functions(n: int) -> str:
    checks = "; CHECK-LABEL: @‸f$i(\n; CHECK: [[‸V:%.*]] = add\n; CHECK-NEXT: ret i32 [[V]]\n"
    return RUN + repeat(checks + "define i32 @‸f$i(i32 %x) {\n  %‸v = add i32 %x, 1\n  ret i32 %v\n}\n", n)


def lit_variables(n: int) -> str:
    checks = repeat("; CHECK-NEXT: [[‸V$j:%.*]] = add i32 [[V$i]], [[‸V0]]\n", n)
    body = repeat("  %‸v$j = add i32 %v$i, %v0\n", n)
    return f"{RUN}define void @‸f(i32 %v0) {{\n; CHECK: @f(i32 [[V0:%.*]])\n{checks}{body}  ret void\n}}\n"


def lit_line(n: int) -> str:
    check = f"; CHECK: @‸f({repeat('i32 [[‸A$i:%a$i]]', n, ', ')}‸)\n"
    return f"{RUN}{check}define void @‸f({repeat('i32 %a$i', n, ', ')}) {{\n  ret void\n}}\n"


def lit_runs(n: int) -> str:
    runs = repeat("; RUN: opt -S %s | FileCheck %s --check-prefix=‸P$i\n", n)
    return runs + "define void @‸f() {\n" + repeat("; ‸P$i: ret void\n", n) + "  ret void\n}\n"


def lit_parts(n: int) -> str:
    runs = "; RUN: split-file %s %t\n" + repeat("; RUN: opt -S %t/‸p$i.ll\n", n)
    return runs + repeat(";--- p$i.ll\ndefine i32 @‸f(i32 %x) {\n  ret i32 %‸x\n}\n", n)


def lit_modules(n: int) -> str:
    module = "// CHECK-LABEL: @‸f$i\nfunc.func @f$i() {\n  // expected-error @+1 {{undeclared}}\n  return %‸x : i1\n}\n"
    run = "// RUN: mlir-opt --split-input-file --verify-diagnostics %s | FileCheck %s\n"
    return run + repeat(module + "// -----\n", n)


def snapshot(number: int, function: str, body: str) -> str:
    header = f"; *** IR Dump After Pass{number} on {function} ***\n"
    return f"{header}define i32 @{function}(i32 %v0) {{\n{body}  ret i32 %v0\n}}\n"


def log_of_passes(n: int) -> str:
    return repeat(snapshot(1, "f", "  %‸v1 = add i32 %v0, $i\n"), n)


def log_of_functions(n: int) -> str:
    return "".join(repeat(snapshot(k, "f$i", f"  %‸v1 = add i32 %v0, {k}\n"), n // 2) for k in range(2))


def log_of_one_function(n: int) -> str:
    """The second pass changes every line."""
    return "".join(
        snapshot(k, "f", repeat(f"  %‸v$j = {name} i32 %v$i, $i\n", n)) for k, name in enumerate(("add", "mul"))
    )


def all_shapes() -> list[Shape]:
    shapes = [shape for extension, syntax in SYNTAXES.items() for shape in in_any_language(extension, syntax)]
    shapes += [
        join("ll", llvm_phi),
        join("spvasm", spirv_phi),
        join("hir", hir_phi),
        Shape("wide", "switch.mlir", mlir_switch),
        Shape("wide", "cases.mlir", mlir_cases),
        Shape("wide", "switch.ll", llvm_switch),
        Shape("wide", "switch.spvasm", spirv_switch),
        Shape("wide", "switch.slangir", slang_switch),
        Shape("wide", "variables.ll", llvm_variables),
        Shape("wide", "numbers.ll", llvm_numbers),
        Shape("wide", "locations.ll", llvm_debug("scope: !2")),
        Shape("deep", "scopes.ll", llvm_debug("scope: !2$i")),
        Shape("deep", "inlined.ll", llvm_debug("scope: !2, inlinedAt: !1$i")),
        Shape("deep", "call-sites.mlir", mlir_call_sites),
        Shape("deep", "aliases.mlir", mlir_aliases, 190),
        Shape("deep", "regions.mlir", mlir_regions, 99),
        Shape("deep", "modules.mlir", mlir_modules, 99),
        Shape("deep", "generics.slangir", slang_generics, 99),
        Shape("deep", "frames.hir", hir_frames, 99),
        Shape("deep", "types.mlir", mlir_types, 24),
        Shape("deep", "types.ll", llvm_types, 24),
        Shape("one line", "arguments.mlir", mlir_arguments),
        Shape("one line", "results.mlir", mlir_results),
        Shape("one line", "arguments.ll", llvm_arguments),
        Shape("one line", "table.ll", llvm_table),
        Shape("lit test", "test-functions.ll", lit_functions, 500),
        Shape("lit test", "test-variables.ll", lit_variables, 500),
        Shape("lit test", "test-line.ll", lit_line, 100),
        Shape("lit test", "test-runs.ll", lit_runs, 99),
        Shape("lit test", "test-parts.ll", lit_parts, 99),
        Shape("lit test", "test-modules.mlir", lit_modules, 500),
        Shape("pass log", "log-passes.ll", log_of_passes),
        Shape("pass log", "log-functions.ll", log_of_functions),
        Shape("pass log", "log-function.ll", log_of_one_function),
    ]
    named = {shape.name: shape for shape in shapes}
    broken = [undefined(named[name]) for name in ("uses.mlir", "exits.ll")]
    flattened = ("uses.mlir", "callers.mlir", "exits.mlir", "regions.mlir", "callers.ll", "exits.ll", "exits.spvasm")
    return shapes + broken + [on_one_line(shape) for shape in (*(named[name] for name in flattened), *broken)]
