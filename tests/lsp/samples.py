"""Control-flow graphs, written out in each language."""

from client import Marked

# A loop with a branch inside, a block after it, and an unreachable one.
LOOP = {0: [1], 1: [2, 3], 2: [4], 3: [4], 4: [1, 5], 5: [], 6: [5]}
IRREDUCIBLE = {0: [1, 2], 1: [2], 2: [1, 3], 3: []}
ENDLESS = {0: [1, 2], 1: [1], 2: []}

SPIRV_HEADER = """\
OpCapability Kernel
OpCapability Addresses
OpCapability Linkage
OpMemoryModel Physical32 OpenCL
%void = OpTypeVoid
%bool = OpTypeBool
%true = OpConstantTrue %bool
%signature = OpTypeFunction %void
"""


class Syntax:
    """`name` is how hovers write a block, and `branches` has a terminator for each number of edges."""

    def __init__(self, function, start, name, label, value, branches, end, block_end=""):
        self.function, self.start, self.name, self.label = function, start, name, label
        self.value, self.branches, self.end, self.block_end = value, branches, end, block_end


SYNTAX = {
    "mlir": Syntax(
        "@f",
        '"func.func"() <{sym_name = "f", function_type = () -> ()}> ({\n',
        "^b{}",
        "«label{0}|^b{0}»:",
        "%v{0} = «op{0}|arith.constant» true",
        ["func.return", "cf.br ^b{1}", "cf.cond_br %v{0}, ^b{1}, ^b{2}"],
        "}) : () -> ()\n",
    ),
    "llvm": Syntax(
        "@f",
        "define void @f(i1 %c) {\n",
        "%b{}",
        "«label{0}|b{0}»:",
        "%v{0} = «op{0}|xor» i1 %c, true",
        ["ret void", "br label %b{1}", "br i1 %v{0}, label %b{1}, label %b{2}"],
        "}\n",
    ),
    "spirv": Syntax(
        "%f",
        SPIRV_HEADER + "%f = OpFunction %void None %signature\n",
        "%b{}",
        "«label{0}|%b{0}» = OpLabel",
        "%v{0} = «op{0}|OpLogicalNot» %bool %true",
        ["OpReturn", "OpBranch %b{1}", "OpBranchConditional %v{0} %b{1} %b{2}"],
        "OpFunctionEnd\n",
    ),
    "cinderx-hir": Syntax(
        "f",
        "fun f {\n",
        "{}",
        "bb «label{0}|{0}» {{",
        "v{0} = «op{0}|LoadConst»<NoneType>",
        ["Return v{0}", "Branch<{1}>", "CondBranch<{1}, {2}> v{0}"],
        "}\n",
        "}\n",
    ),
    "slang-ir": Syntax(
        "%f",
        "func %f : Func(Void)\n{\n",
        "%b{}",
        "block «label{0}|%b{0}»:",
        "let %v{0} : Bool = «op{0}|not»(true)",
        ["return_val(void_constant)", "unconditionalBranch(%b{1})", "conditionalBranch(%v{0}, %b{1}, %b{2})"],
        "}\n",
    ),
}


def render(graph, language):
    """Marked text in which block N has the ranges `labelN`, `opN` and `branchN`."""
    syntax = SYNTAX[language]
    text = syntax.start
    for block, targets in graph.items():
        branch = syntax.branches[len(targets)].format(block, *targets)
        text += f"{syntax.label.format(block)}\n  {syntax.value.format(block)}\n  «branch{block}|{branch}»\n"
        text += syntax.block_end
    return text + syntax.end


def plain(graph, language):
    return Marked(render(graph, language)).text


def block_name(language, block):
    return SYNTAX[language].name.format(block)


def at(document, mark):
    return document.named[mark]["start"]
