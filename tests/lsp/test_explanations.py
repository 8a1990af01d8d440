"""Hovers say what words mean and what metadata holds; completion and signature help know LLVM's own names."""

import json
import re
from pathlib import Path

from client import ROOT, ServerTest
from samples import SPIRV_HEADER
from test_compiler_output import clang, run
from test_hover import markdown

LANGUAGES = ROOT / "server" / "languages"
INCLUDE = Path("/usr/include/llvm-22/llvm/IR")


def glossary_words(path):
    """The first string of each entry, which may be written in several parts."""
    entries = re.findall(r'^    \{((?:\s*"(?:[^"\\]|\\.)*")+),', path.read_text(), re.MULTILINE)
    return [word for entry in entries for word in "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', entry)).split()]


def function(*lines):
    return "define void @f(i32 %x, ptr %p, i1 %c) {\n" + "".join(f"  {line}\n" for line in lines) + "  ret void\n}\n"


class ExplanationTest(ServerTest):
    def says(self, text, *expected, language="llvm"):
        found = markdown(self.open(text, language))
        for part in expected:
            self.assertIn(part, found)
        return found

    def unexplained(self, words, template, language="llvm", around="%s"):
        """`template` makes a line of each word, with the cursor on it."""
        lines = [template % word for word in words]
        document = self.open(around % "\n".join(lines).replace("‸", ""), language)
        first = around[: around.index("%s")].count("\n")
        places = [{"line": first + number, "character": line.index("‸")} for number, line in enumerate(lines)]
        hovers = [document.request("hover", position=place) for place in places]
        self.assertGreater(len(words), 10)
        return [word for word, hover in zip(words, hovers, strict=True) if "[Reference](https://" not in str(hover)]

    def included(self, name):
        if not (INCLUDE / name).exists():
            self.skipTest("llvm-22-dev is not installed")
        return (INCLUDE / name).read_text()


class WordTest(ExplanationTest):
    def test_every_instruction(self):
        opcodes = re.findall(r'^  X\(\w+, +"(\w+)"', (LANGUAGES / "llvm" / "keywords.h").read_text(), re.MULTILINE)
        self.assertEqual(self.unexplained(opcodes, "  ‸%s", around="define void @f() {\n%s\n}"), [])

    def test_every_attribute(self):
        names = re.findall(
            r'^def \w+\s*:\s*(?:Enum|Int|Type|ConstantRange\w*)Attr<\s*"(\w+)"',
            self.included("Attributes.td"),
            re.MULTILINE,
        )
        self.assertEqual(self.unexplained(names, "attributes #0 = { ‸%s }"), [])

    def test_every_intrinsic_of_no_target(self):
        names = re.findall(r"// (llvm\.\S+)", self.included("IntrinsicEnums.inc"))
        self.assertEqual(self.unexplained(names, "declare void ‸@%s()"), [])

    def test_every_linkage_and_flag(self):
        linkages = (
            "private internal external available_externally linkonce linkonce_odr weak weak_odr common "
            "appending extern_weak"
        )
        self.assertEqual(self.unexplained(linkages.split(), "@g = ‸%s global i8 0"), [])
        flags = (
            "nsw nuw exact disjoint nneg samesign fast nnan ninf nsz arcp contract reassoc afn unordered "
            "monotonic acquire release acq_rel seq_cst"
        )
        self.assertEqual(self.unexplained(flags.split(), "  add ‸%s i8 0, 0", around="define void @f() {\n%s\n}"), [])

    def test_a_word_is_read_in_its_place(self):
        for line, expected in [
            ("%a = add ‸nuw i32 %x, 1", "No unsigned wrap"),
            ("%a = shl ‸nuw i32 %x, 1", "set bit is shifted out"),
            ("%a = getelementptr ‸nuw i8, ptr %p, i64 1", "address cannot go down"),
            ("store ptr getelementptr ‸inbounds (i8, ptr @f, i64 1), ptr %p", "leaves the allocated object"),
            ("store ptr getelementptr (i8, ptr @f, i64 1), ptr %p, ‸align 8", "Promises that the address"),
            ("%a = icmp ‸ult i32 %x, 1", "read as unsigned"),
            ("%a = fcmp ‸ult float 0.0, 0.0", "either is a NaN"),
            ("%a = atomicrmw ‸add ptr %p, i32 1 seq_cst", "Stores the old value plus"),
            ("%a = call ‸ninf float @g()", "is an infinity"),
            ("%a = call nofpclass(‸ninf) float @g()", "floating-point classes"),
            ("%a = ‸freeze i32 %x", "#freeze-instruction)"),
            ("%a = call i32 @llvm.‸fshl.i32(i32 %x, i32 %x, i32 3)", "rotates left"),
            ("%a = ‸call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 3)", "#llvm-fshl-intrinsic)"),
            ("call void @llvm.‸vp.add.v4i32()", "Adds integers"),
            ("%a = load i32, ptr %p, ‸!range !{i32 0, i32 2}", "half-open"),
        ]:
            with self.subTest(line):
                self.says(function(line), expected)
        self.says("declare void @f(ptr ‸noalias)", "`restrict`")
        self.says("define void @f(ptr ‸noalias %p) {\n  ret void\n}", "`restrict`")
        self.says("@g = ‸weak global i8 0", "strong definition")
        self.says(function("%a = cmpxchg ‸weak ptr %p, i8 0, i8 1 seq_cst seq_cst"), "may fail")

    def test_strings_and_comments_are_no_words(self):
        self.assertNotIn("signed wrap", self.says('@g = global [3 x i8] c"‸nsw"'))
        self.assertNotIn("signed wrap", self.says(function("switch i32 %x, label %0 [ ; ‸nsw", "]")))

    def test_mlir(self):
        names = glossary_words(LANGUAGES / "mlir" / "ide" / "glossary.c")
        self.assertEqual(self.unexplained(names, '‸"%s"() : () -> ()', "mlir"), [])
        self.says("func.func @f() {\n  ‸return\n}", "Leaves the function", "/Dialects/Func/", language="mlir")
        files = [json.loads(path.read_text()) for path in (ROOT / "dialects" / "built-in").glob("scf.json")]
        self.assertLessEqual({"scf." + op["name"] for op in files[0]["dialects"][0]["operations"]}, set(names))

    def test_spirv(self):
        names = [name for name in glossary_words(LANGUAGES / "spirv" / "glossary.c") if "OpFunction" not in name]
        self.assertEqual(self.unexplained(names, "‸%s", "spirv"), [])
        self.says(SPIRV_HEADER + "%f = ‸OpFunction %void None %fn\nOpFunctionEnd", "#OpFunction)", language="spirv")


class MetadataTest(ExplanationTest):
    def test_attribute_groups(self):
        group = 'attributes #3 = { nounwind memory(argmem: read) "[x](y)"="`z" }'
        self.says(
            f"declare void @g() #‸3\n{group}", "- `nounwind`: It never throws", "- `memory`:", r"\[x\](y): `` `z ``"
        )
        self.says(function("‸call void @g() #3") + group, "Attributes #3: `` nounwind memory(argmem: read)")

    def test_tbaa_of_clang(self):
        source = (
            "struct In { char c; int n; }; struct Out { long l; struct In in; }; int f(struct Out *o) { return "
            "o->in.n; }"
        )
        for options in ([], ["-Xclang", "-new-struct-path-tbaa"]):
            text = run(
                "clang-22",
                "-xc",
                "-S",
                "-emit-llvm",
                "-O1",
                "--target=x86_64-linux-gnu",
                "-o-",
                "-",
                *options,
                text=source,
            ).stdout
            path = "TBAA path: `Out at 12 → In at 4 → int → omnipotent char → Simple C/C++ TBAA`"
            for old, new in [("load", "‸load"), (", !tbaa", ", ‸!tbaa"), (", !tbaa !", ", !tbaa !‸")]:
                self.says(text.replace(old, new, 1), path)

    def test_cycles_end(self):
        self.assertNotIn("TBAA", self.says('!‸0 = !{!1, !1, i64 0}\n!1 = !{!"a", !1, i64 0}'))
        nodes = (
            "!0 = !DILocation(line: 1, scope: !1, inlinedAt: !0)\n!1 = !DILexicalBlock(scope: !1, file: !2)\n"
            '!2 = !DIFile(filename: "a.c", directory: "")'
        )
        self.assertEqual(self.says(function("‸fence seq_cst, !dbg !0") + nodes).count("Inlined at"), 256)

    def test_branch_weights(self):
        weights = (
            '!0 = !{!"branch_weights", !"expected", i32 2000, i32 1}\n'
            '!1 = !{!"branch_weights", i32 1, i32 -1073741824, i32 1073741823}'
        )
        self.says(
            function("‸br i1 %c, label %a, label %b, !prof !0", "a: unreachable", "b:") + weights,
            "`true → %a: 99.95%`",
            "`false → %b: 0.05%`",
        )
        switch = "‸switch i32 %x, label %a [ i32 4, label %a i32 5, label %a ], !prof !1"
        self.says(function(switch, "a:") + weights, "`default → %a: <0.01%`", "`4 → %a: 75%`", "`5 → %a: 25%`")
        self.says(function("%s = select i1 %c, i8 0, i8 1, !prof ‸!0") + weights, "Weight: `99.95%`")

    def test_variables(self):
        nodes = "".join(f'!{n} = !DILocalVariable(name: "{name}", scope: !9)\n' for n, name in enumerate("abcd"))
        records = ["", "DW_OP_plus_uconst, 1, DW_OP_stack_value", "DW_OP_LLVM_fragment, 0, 32", "DW_OP_deref"]
        text = (
            function(*(f"#dbg_value(i32 %x, !{n}, !DIExpression({each}), !8)" for n, each in enumerate(records)))
            + nodes
        )
        rows = "\nVariable: `a`", "Used to compute variable: `b`", "Part of variable: `c`", "Address of variable: `d`"
        self.says(text.replace("%x", "%‸x", 1), *rows)
        self.says(text.replace("#dbg", "‸#dbg", 1), "From here on", "Variable: `a`")

    def test_inlined_calls(self):
        source = (
            "int g(int);\nstatic int inner(int n) { return g(n); }\n"
            "static int middle(int n) { return inner(n); }\nint outer(int n) { return middle(n); }"
        )
        text = run("clang-22", "-xc", "-S", "-emit-llvm", "-O1", "-g", "-o-", "-", text=source).stdout
        found = self.says(text.replace("call i32 @g", "‸call i32 @g"))
        chain = re.findall(r"(Source|Inlined at): `<stdin>:(\d):\d+` in `(\w+)`", found)
        self.assertEqual(chain, [("Source", "2", "inner"), ("Inlined at", "3", "middle"), ("Inlined at", "4", "outer")])
        mlir = '‸my.op loc(callsite(callsite("a.py":1:2 at "b.py":3:4) at fused[unknown, "f"("c.py":5:6), "d.py":7:8]))'
        found = self.says(mlir, language="mlir")
        self.assertEqual(re.findall(r"(\w+): `(\w).py", found), [("Source", "a"), ("at", "b"), ("at", "c")])

    def test_every_word_of_real_output_can_be_hovered(self):
        text = clang("-emit-llvm", "-O2", "-g").stdout
        document = self.open(text, "llvm")
        for number, line in list(enumerate(text.split("\n")))[::3]:
            for word in re.finditer(r"\b\w|[\[<{]", line):
                hover = document.request("hover", position={"line": number, "character": word.start()})
                self.assertTrue(hover is None or hover["contents"]["value"].count("```") % 2 == 0)


class BuiltinTest(ServerTest):
    def labels(self, text):
        return [item["label"] for item in self.open(text, "llvm").request("completion")["items"]]

    def signature(self, text):
        answer = self.open(text, "llvm").request("signatureHelp")
        [signature] = answer["signatures"]
        label = signature["parameters"][answer["activeParameter"]]["label"]
        return label if isinstance(label, str) else signature["label"][slice(*label)], signature["documentation"][
            "value"
        ]

    def test_intrinsics(self):
        self.assertEqual(self.labels(function("call void @llvm.fsh‸")), ["@llvm.fshl", "@llvm.fshr"])
        folded = self.labels(function("call void @llvm.‸"))
        self.assertIn("@llvm.amdgcn.", folded)
        self.assertIn("@llvm.memcpy", folded)
        self.assertIn("@llvm.x86.rdtsc", self.labels(function("call void @llvm.x86.rd‸")))

    def test_fields_and_their_values(self):
        self.assertEqual(
            self.labels('!0 = !DIFile(filename: "a, b:", ‸)'), ["directory", "checksumkind", "checksum", "source"]
        )
        self.assertIn("DW_ATE_signed", self.labels("!0 = !DIBasicType(encoding: DW_ATE_s‸"))
        self.assertIn("DIFlagVirtual", self.labels("!0 = !DISubprogram(flags: DIFlagPublic | ‸"))
        self.assertIn("DW_OP_deref", self.labels("!0 = !DIExpression(‸)"))
        self.assertIn("!DILocation", self.labels("!0 = !DILo‸"))
        self.assertIn("!1", self.labels("!1 = !{}\n!0 = !DILocation(scope: !‸"))

    def test_signatures(self):
        parameter, meaning = self.signature(function("call i32 @llvm.ctlz.i32(i32 %x, ‸"))
        self.assertEqual(parameter, "i1 immarg")
        self.assertIn("zero bits", meaning)
        declared = "declare i32 @llvm.ctlz.i32(i32, i1)\n" + function("call i32 @llvm.ctlz.i32(‸")
        self.assertEqual(self.signature(declared), ("i32", meaning))
        self.assertEqual(self.signature("!0 = !DILocation(line: 1, ‸"), ("column?", "`column`: a number"))
        self.assertEqual(self.signature("!0 = !DILocation(scope: ‸)")[0], "scope")
