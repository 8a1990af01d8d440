"""The sizes, alignments, offsets and floating-point values in hovers are those that LLVM computes."""

import math
import random
import re
import struct

from client import ServerTest
from test_compiler_output import opt
from test_hover import markdown

LAYOUTS = [
    "",
    "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
    "e-m:e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128",
    "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
    "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64",
    "e-p:64:64-p1:64:64-p3:32:32-p7:160:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256",
    "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8-a:8",
    "E-p:64:64:64:32-p1:24:32-i1:32-i24:64-i32:16-i32:32-f16:64-a:128",
]
SPACES = [0, 0, 1, 3, 7, 270]
INTEGERS = ["i1", "i7", "i8", "i16", "i24", "i32", "i33", "i64", "i128", "i200"]
SCALARS = [*INTEGERS, "half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128"]


class Types:
    """Random types. Each is its text and the types that an index can pick in it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.definitions = []

    def pointer(self):
        return f"ptr addrspace({self.random.choice(SPACES)})"

    def make(self, depth):
        kind = self.random.choice(["scalar", "vector", "array", "struct", "struct"] if depth else ["scalar"])
        scalar = self.random.choice([*SCALARS, self.pointer(), self.pointer()])
        if kind == "scalar":
            return scalar, []
        if kind == "vector":
            return f"<{self.random.choice([1, 2, 3, 4, 9])} x {scalar}>", []
        if kind == "array":
            element = self.make(depth - 1)
            return f"[{self.random.choice([0, 1, 5, 1000])} x {element[0]}]", [element]
        members = [self.make(depth - 1) for _ in range(self.random.randint(0, 4))]
        text = self.random.choice(["{ %s }", "{ %s }", "<{ %s }>"]) % ", ".join(member[0] for member in members)
        if self.random.random() < 0.5:
            self.definitions.append(f"%t{len(self.definitions)} = type {text}")
            text = f"%t{len(self.definitions) - 1}"
        return text, members

    def index(self):
        return self.random.choice(["i64 0", "i64 3", "i32 -2", "i8 200", "i64 5000000000"])

    def path(self, text, parts):
        indices = [self.index()]
        while parts and self.random.random() < 0.9:
            member = self.random.randrange(len(parts))
            indices.append(self.index() if text.startswith("[") else f"i32 {member}")
            text, parts = parts[member]
        return ", ".join(indices)


class LayoutTest(ServerTest):
    def compare(self, seed, layout):
        types = Types(seed)
        addresses = []
        for _ in range(60):
            text, parts = types.make(3)
            pointer = types.pointer()
            # The second is the size, and the third the alignment.
            addresses += [(text, pointer, types.path(text, parts)), (text, "ptr", "i32 1")]
            addresses.append((f"{{ i8, {text} }}", "ptr", "i32 0, i32 1"))
        head = [f'target datalayout = "{layout}"', *types.definitions, "@s = global i8 0"]
        head += [f"@g{space} = external addrspace({space}) global i8" for space in set(SPACES)]
        body = []
        for number, (text, pointer, path) in enumerate(addresses):
            base = "@g" + ("".join(re.findall(r"\d+", pointer)) or "0")
            body += [f"%p{number} = getelementptr {text}, {pointer} {base}, {path}"]
            body += [f"store volatile {pointer} %p{number}, ptr @s"]
        module = "\n".join([*head, "define void @f() {", *body, "ret void", "}"])
        stores = [line for line in opt("-passes=instcombine", text=module).stdout.split("\n") if " store " in line]
        folded = [int((re.findall(r", i\d+ (-?\d+)\)", line) or [0])[0]) for line in stores]
        self.assertEqual(len(folded), len(addresses))

        document = self.open(module, "llvm")

        def hover(number, column):
            return markdown(document, position={"line": len(head) + 1 + 2 * number, "character": column})

        for number, address in enumerate(addresses):
            offset = re.search(r"Offset in bytes: `(-?\d+)`", hover(number, 1))
            self.assertEqual(int(offset[1]), folded[number], address)
            if number % 3 == 1:
                found = re.search(
                    r"Size: `(\d+) bytes?, aligned to (\d+)", hover(number, len(f"%p{number} = getelementptr "))
                )
                # An offset wraps around at the width of an index, which is 16 bits at least.
                self.assertEqual(
                    (int(found[1]) % 2**16, int(found[2])), (folded[number] % 2**16, folded[number + 1]), address
                )

    def test_random_types(self):
        for seed, layout in enumerate(LAYOUTS):
            with self.subTest(layout):
                self.compare(seed, layout)

    def says(self, text, *expected, language="llvm"):
        found = markdown(self.open(text, language))
        for part in expected:
            self.assertIn(part, found)
        return found

    def instruction(self, line, *expected):
        head = f'target datalayout = "{LAYOUTS[1]}"\n%s = type {{ i8, [4 x i32], ptr }}\n'
        return self.says(f"{head}define void @f(ptr %p, i64 %i) {{\n  {line}\n  ret void\n}}", *expected)

    def test_members(self):
        rows = "Field 0 at offset 0: `i8`", "Field 1 at offset 4: `[4 x i32]`", "Field 2 at offset 24: `ptr`"
        self.instruction("%a = alloca %‸s", "Size: `32 bytes, aligned to 8`", *rows)
        self.instruction("%‸a = alloca %s", "Size: `32 bytes, aligned to 8`")
        self.assertNotIn("Size", self.instruction("%‸a = alloca %s, i64 %i"))
        self.instruction("%a = alloca <{ i8‸, i1 }>", "<{ i8, i1 }>\n", "Field 1 at offset 1")
        self.instruction("%a = alloca [‸3 x i1]", "[3 x i1]\n", "`3 bytes, aligned to 1`")
        self.instruction("%a = alloca [3 x i‸1]", "`1 byte, aligned to 1, 1 bit used`")
        self.instruction("%a = alloca ‸<vscale x 4 x i32>", "`vscale × 16 bytes, aligned to 16`")

    def test_offsets_with_variables(self):
        self.instruction(
            "%a = ‸getelementptr inbounds nuw %s, ptr %p, i64 %i, i32 1, i64 %i",
            "`4 + 32 × %i + 4 × %i`",
            "Points to: `i32`",
        )
        self.instruction("%‸a = getelementptr i8, ptr %p, i64 %i, !foo !{}", "Offset in bytes: `%i`")
        self.instruction("%‸a = getelementptr <vscale x 2 x i64>, ptr %p, i64 -2", "`vscale × -32`")
        self.instruction(
            "store ptr ‸getelementptr inrange(-8, 8) (%s, ptr @f, i32 0, i32 2), ptr %p", "Offset in bytes: `24`"
        )
        self.assertNotIn("Offset", self.instruction("%‸a = getelementptr i8, ptr %p, <2 x i64> <i64 1, i64 2>"))

    def test_a_missing_layout_is_owned_up_to_and_a_broken_one_gives_no_size(self):
        self.says("@‸g = global i64 0", "no data layout", "`8 bytes, aligned to 4`")
        self.assertNotIn("Size", self.says('target datalayout = "i64:7"\n@‸g = global i64 0'))

    def test_huge_types(self):
        doubled = "%t0 = type { i64 }\n" + "".join(f"%t{n + 1} = type {{ %t{n}, %t{n} }}\n" for n in range(70))
        self.says(doubled + "@g = external global %‸t50", f"`{8 * 2**50} bytes")
        self.assertNotIn("Size", self.says(doubled + "@g = external global %‸t70"))
        self.assertNotIn("Size", self.says("@‸g = external global [18446744073709551615 x i64]"))

    def value(self, text, language="llvm"):
        return re.search(r"Value[^:]*: `(.*)`", markdown(self.open(text, language)))[1]

    def test_floats(self):
        for literal, expected in [
            ("float 0x3FB99999A0000000", "0.1"),
            ("double 0x3FB99999A0000000", "0.10000000149011612"),
            ("double 0x4059000000000000", "100"),
            ("double 0x8000000000000000", "-0"),
            ("double 0x1", "5e-324"),
            ("float 0xFFF0000000000000", "-infinity"),
            ("double 0x7FF8000000000000", "NaN"),
            ("half 0xH2E66", "0.1"),
            ("half 0xH7BFF", "65504"),
            ("bfloat 0xRC049", "-3.14"),
            ("x86_fp80 0xK4000C90FDAA22168C235", "3.14159265359"),
            ("x86_fp80 0xK7FFEFFFFFFFFFFFFFFFF", "1.1897315e+4932"),
            ("fp128 0xL0000000000000000C000400000000000", "-2.5"),
            ("ppc_fp128 0xM3FF00000000000003C90000000000000", "1 + 5.551115123125783e-17"),
        ]:
            self.assertEqual(self.value("@g = global " + literal.replace("0x", "0‸x"))[:21], expected[:21], literal)
        self.assertEqual(self.value("%a = arith.constant 0x‸FF800000 : f32", "mlir"), "-infinity")
        self.assertEqual(self.value("%a = arith.constant dense<[‸0x3C00, 1.0]> : tensor<2xf16>", "mlir"), "1")
        for other in ("%a = arith.constant 0x‸FF : i32", "%a = my.op dense<1> : tensor<‸0xf32> : f32"):
            self.assertNotIn(
                "Value",
                self.says(other, language="mlir") if "arith" in other else str(self.open(other).request("hover")),
            )

    def test_floats_of_spirv(self):
        for width, literal, expected in [
            (16, "0x1.8p+1", "3"),
            (32, "-0x1p+128", "-infinity"),
            (16, "0x1.8p+16", "NaN"),
        ]:
            text = f"%f = OpTypeFloat {width}\n%‸c = OpConstant %f {literal}"
            self.says(text, f"Decimal: `{expected}`", language="spirv")

    def test_random_doubles_read_back(self):
        generator = random.Random(16)
        numbers = [generator.getrandbits(64) for _ in range(100)]
        document = self.open(
            "\n".join(f"@g{n:03} = global double 0x{bits:016X}" for n, bits in enumerate(numbers)), "llvm"
        )
        for line, bits in enumerate(numbers):
            [expected] = struct.unpack(">d", bits.to_bytes(8, "big"))
            if math.isfinite(expected):
                found = markdown(document, position={"line": line, "character": 25})
                self.assertEqual(float(re.search(r"Value: `(.*)`", found)[1]), expected)
