"""Hostile sizes and shapes are answered, or refused with the name of a limit, in bounded memory."""

import json
import resource
import subprocess
import unittest

from client import SERVER, ServerTest

LANGUAGES = ("mlir", "llvm", "spirv", "cinderx-hir", "slang-ir")
MANY = 200_000
# Only there to end a hang: benchmark/run does the timing.
TIMEOUT = 600


def lines(template, count=MANY):
    return "".join(template.format(n=n, next=n + 1) for n in range(count))


class Limits(unittest.TestCase):
    def check(self, text, language="mlir"):
        command = [SERVER, "check", "--json", "--language", language, "-"]
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=TIMEOUT, check=False)
        self.assertIn(done.returncode, (0, 1), done.stderr[-2000:])
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 2 * 2**20)
        return [found for found in json.loads(done.stdout) if found["severity"] != "hint"]

    def assert_refused(self, text, limit, language="mlir"):
        found = self.check(text, language)
        self.assertEqual([diagnostic["code"] for diagnostic in found], ["limit"])
        self.assertIn(str(limit), found[0]["message"])

    def test_nested_regions(self):
        self.assert_refused('"a.b"() ({\n' * MANY + "}) : () -> ()\n" * MANY, 1000)
        self.assert_refused("module {" * MANY + "}" * MANY, 1000)
        self.assert_refused("module {\n" * MANY + "}\n" * 10 + " }\n" * (MANY - 10), 1000)

    def test_nesting_at_the_limit_is_analysed(self):
        found = self.check("a.b {\n" * 1000 + "a.c %x\n" + "}\n" * 1000)
        self.assertEqual([diagnostic["code"] for diagnostic in found], ["undefined-value"])

    def test_nested_types(self):
        self.assert_refused("!t = " + "tuple<" * MANY + "i32" + ">" * MANY, 256)
        self.assert_refused("#a = " + "[" * MANY + "]" * MANY, 256)
        self.assert_refused("#m = affine_map<(d) -> (" + "(" * MANY + "d" + ")" * MANY + ")>", 256)
        self.assert_refused("%t = type " + "[1 x " * MANY + "i32" + "]" * MANY, 256, "llvm")

    def test_a_chain_of_blocks(self):
        chain = lines("^b{n}(%a{n}: i32):\n  cf.br ^b{next}(%a{n} : i32)\n")
        head, tail = "func.func @f(%x: i32) {\n  cf.br ^b0(%x : i32)\n", f"^b{MANY}(%z: i32):\n  return\n}}\n"
        self.assertEqual(self.check(head + chain + tail), [])
        chain = lines("b{n}:\n  br label %b{next}\n")
        self.assertEqual(self.check(f"define void @f() {{\n{chain}b{MANY}:\n  ret void\n}}\n", "llvm"), [])

    def test_an_error_in_every_block(self):
        chain = lines("b{n}:\n  %v{n} = add i32 %v{next}, 1\n  br label %b{next}\n")
        found = self.check(f"define void @f() {{\n{chain}b{MANY}:\n  ret void\n}}\n", "llvm")
        self.assertEqual([diagnostic["code"] for diagnostic in found], ["dominance"] * 1000 + ["limit"])

    def test_aliases_that_double(self):
        aliases = "!t0 = i32\n" + lines("!t{next} = tuple<!t{n}, !t{n}>\n", 80)
        found = self.check(aliases + "func.func @f(%x: !t80) -> !t79 {\n  return %x : !t79\n}\n")
        self.assertEqual([diagnostic["code"] for diagnostic in found], ["type-mismatch"])
        self.assertLess(len(found[0]["message"]), 1000)

    def test_a_chain_of_aliases(self):
        aliases = "!t0 = i32\n" + lines("!t{next} = !t{n}\n")
        self.assertEqual(self.check(aliases + f"func.func @f(%x: !t{MANY}) -> i32 {{\n  return %x : i32\n}}\n"), [])

    def test_an_absurd_result_count(self):
        self.assert_refused('%r:4000000000 = "a.b"() : () -> i32\n', 65535)

    def test_unbalanced_delimiters(self):
        for language in LANGUAGES:
            for scrap in ('"\n', '"', "{\n", "}\n", "(\n", "<", "["):
                with self.subTest(language=language, scrap=scrap):
                    self.assertLessEqual(len(self.check(scrap * MANY, language)), 1001)

    def test_one_long_line(self):
        size = 100 * 2**20
        constant = f'%w = arith.constant dense<"0x{"ab" * (size // 2)}"> : tensor<{size // 2}xi8>'
        self.assertEqual(self.check(constant), [])
        self.assertEqual(self.check(f'@s = constant [{size} x i8] c"{"a" * size}"', "llvm"), [])
        elements = size // 6
        self.assertEqual(self.check(f"@g = constant [{elements + 1} x i8] [{'i8 1, ' * elements}i8 1]", "llvm"), [])

    def test_one_long_line_of_names_or_regions(self):
        for language in LANGUAGES:
            self.assert_refused("x " + "%x," * (100 * 2**20 // 3), 4_000_000, language)
        self.assert_refused("OpNop " * (100 * 2**20 // 6), 4_000_000, "spirv")
        self.assert_refused("a.b {} " * (100 * 2**20 // 7), 2_000_000)

    def test_many_variables_in_many_blocks(self):
        count = MANY // 4
        body = "b{n}:\n  %l{n} = load i8, ptr %s{n}\n  store i8 1, ptr %s{n}\n  br i1 %c, label %b{next}, label %b0\n"
        head = "define void @f(i1 %c) {\n" + lines("  %s{n} = alloca i8\n", count) + "  br label %b0\n"
        self.assertEqual(self.check(f"{head}{lines(body, count)}b{count}:\n  ret void\n}}\n", "llvm"), [])


class Shapes(ServerTest):
    def test_names_are_found_at_any_depth(self):
        def faults():
            return [(found["code"], found["range"]["start"]["line"]) for found in document.errors]

        def replace_line(line, text):
            document.edit(
                {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}, text + "\n"
            )

        depth = 300
        nest = lines("%v{n} = arith.constant true\nscf.if %v{n} {{\n", depth)
        body = "a.b\n" + "}\n" * depth
        document = self.open("func.func @f() {\n" + nest + body + "return\n}\n")
        last = 2 * depth + 1
        for level in [0, 30, 31, 32, 63, 64, 150, depth - 1]:
            with self.subTest(level):
                replace_line(last, f"%x = arith.addi %v{level}, %v{level} : i1")
                self.assertEqual(faults(), [])
                (place,) = document.request("definition", position={"line": last, "character": 18})
                self.assertEqual(place["range"]["start"]["line"], 2 * level + 1)
                replace_line(2 * level + 2, "func.func @g() {")
                self.assertIn(("isolation", last), faults())
                replace_line(2 * level + 2, f"scf.if %v{level} {{")
                replace_line(last, f"%v{level} = arith.constant true")
                self.assertEqual(faults(), [("redefined-value", last)])
        replace_line(last, "func.call @f() : () -> ()")
        self.assertEqual(faults(), [])

    def test_thousands_of_changes_in_one_statement(self):
        count = 5000
        document = self.open(
            f"@g = global i8 0\n@t = constant [{count} x ptr] [" + "ptr @g, " * (count - 1) + "ptr @g]\n", "llvm"
        )
        edits = document.request("rename", position={"line": 0, "character": 1}, newName="longer")["changes"][
            document.uri
        ]
        *changes, definition = ({"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits))
        self.assertEqual({found["code"] for found in document.send_changes(changes)}, {"undefined-symbol"})
        self.assertEqual(document.send_changes([definition]), [])


class Recovery(ServerTest):
    def test_a_refused_document_is_analysed_once_it_is_within_the_limit(self):
        document = self.open("a.b %y\n", "mlir")
        for excess in ("a.b " + "%x," * 5_000_000, "module {" * 2000 + "}" * 2000):
            for text, code in (("%y\n" + excess, "limit"), ("%z\n" + excess, "limit"), ("%z\n", "undefined-value")):
                document.replace_all("a.b " + text)
                self.assertEqual([found["code"] for found in document.errors], [code])
