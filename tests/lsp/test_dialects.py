"""A user's own MLIR dialect, from TableGen to the editor, and the comments of lit tests."""

import json
import shutil
import re
import subprocess
import unittest
from pathlib import Path

from client import ROOT, SERVER, TIMEOUT, ServerTest, apply_edits
from test_settings import FolderTest

EXAMPLE = ROOT / "examples" / "signal"
VERSION_1 = ROOT / "tests" / "fixtures" / "dialect-version-1.json"
MANUAL = "".join((ROOT / "docs" / name).read_text() for name in ("dialect-files.md", "dialects.md"))
INCLUDE = Path("/usr/lib/llvm-22/include")
TBLGEN = ["--tblgen", "llvm-tblgen-22", "-I", str(INCLUDE)]
HINT = 4
SPLIT = "\n// -----\n"

needs_mlir_opt = unittest.skipUnless(shutil.which("mlir-opt-22"), "mlir-opt-22 is not installed")
needs_tblgen = unittest.skipUnless(
    shutil.which("llvm-tblgen-22") and (INCLUDE / "mlir").is_dir(), "llvm-22 and libmlir-22-dev are not installed"
)


class CommandTest(FolderTest):
    def run_with(self, code, *arguments):
        result = subprocess.run(
            [SERVER, *map(str, arguments)], capture_output=True, encoding="utf-8", cwd=self.folder, timeout=TIMEOUT
        )
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        return result

    def use(self, dialect_file):
        self.write(".ir-lsp.json", json.dumps({"dialects": [str(dialect_file)]}))

    def assert_errors(self, marked):
        """The errors and warnings are just the ranges that are marked with their codes."""
        document = self.open(marked, uri=(self.folder / f"{hash(marked)}.mlir").as_uri())
        found = [(d["code"], d["range"]) for d in document.diagnostics if d["severity"] < HINT]
        self.assertEqual(found, list(document.named.items()), document.diagnostics)


@needs_tblgen
class ImportTest(CommandTest):
    def import_text(self, text):
        self.write("Ops.td", f'include "SignalOps.td"\n{text}')
        self.use("ops.json")
        return self.run_with(0, "dialect", "import", "Ops.td", f"-I{EXAMPLE}", *TBLGEN, "-o", "ops.json").stderr

    def test_the_example_goes_as_the_manual_says(self):
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("signal.json"))
        report = self.run_with(0, "dialect", "import", "SignalOps.td", *TBLGEN, "-o", "signal.json").stderr
        self.assertIn(f"signal.json\n{report}```", MANUAL)
        self.assertIn(f"chime.mlir\n{self.run_with(1, 'check', 'chime.mlir').stdout}```", MANUAL)

        chime = self.folder / "chime.mlir"
        document = self.open(chime.read_text().replace("signal.gain", "signal.‸gain"), uri=chime.as_uri())
        self.assertEqual(
            [(e["code"], document.text_of(e["range"])) for e in document.errors], [("type-constraint", "%volume")]
        )
        hover = document.request("hover")["contents"]["value"]
        for words in ["Makes a stream louder or softer", "Multiplies each sample by `factor`.", "floating-point"]:
            self.assertIn(words, hover)
        self.assertEqual(document.replace_all(document.text.replace("i32", "f32")), [])

    def test_formats_attributes_and_traits_arrive(self):
        self.import_text("")
        self.assert_errors("%t = signal.tone «operation-syntax|saw» at 440")
        self.assert_errors("%t = «attribute|signal.tone» sine at 0")
        self.assert_errors("%t = signal.tone sine at 1\n%u = arith.negf «type-mismatch|%t» : f32")
        self.assert_errors("func.func @f(%x: f32) {\n  «placement|signal.sample» %x\n}")
        self.assert_errors("%t = «unknown-operation|signal.tune» sine at 1")

    def test_syntax_that_depends_on_cpp_gives_no_false_error(self):
        self.import_text("""
          def Count : Signal_Op<"count"> {
            let arguments = (ins UI32Attr:$count);
            let assemblyFormat = "$count attr-dict";
          }
          def Alike : Signal_Op<"alike", [TypesMatchWith<"", "a", "b", "$_self", "areAlike">]> {
            let arguments = (ins AnyType:$a);
            let results = (outs AnyType:$b);
            let assemblyFormat = "$a attr-dict `:` type($a) `to` type($b)";
          }
          def Loop : Signal_Op<"loop"> {
            let regions = (region SizedRegion<1>:$body);
            let assemblyFormat = "attr-dict custom<BodyWithoutEnd>($body)";
          }""")
        self.assert_errors("signal.loop {\n  signal.count 3\n}")
        self.assert_errors('%a = "my.op"() : () -> i8\n%b = signal.alike %a : i8 to si8')

    def test_upstream_dialects_that_it_includes_or_extends_stay_whole(self):
        report = self.import_text("""
          include "mlir/Dialect/Func/IR/FuncOps.td"
          def Func_HaltOp : Func_Op<"halt"> { let assemblyFormat = "attr-dict"; }""")
        self.assertIn("func: 1 operation,", report)
        self.assertIn("5 left out, as they are built in", report)
        self.assert_errors("func.func @f() -> i8 {\n  func.halt\n  «return-mismatch|return»\n}")
        offered = self.open("func.‸", uri=(self.folder / "a.mlir").as_uri()).request("completion")["items"]
        self.assertLessEqual({"func.halt", "func.call"}, {item["label"] for item in offered})

    def test_built_in_operations_are_imported_on_request(self):
        command = ["dialect", "import", INCLUDE / "mlir/Dialect/UB/IR/UBOps.td", *TBLGEN]
        self.assertIn("--with-built-in", self.run_with(1, *command).stderr)
        self.assertIn('"summary"', self.run_with(0, *command, "--with-built-in").stdout)
        self.assertNotIn('"summary"', self.run_with(0, *command, "--with-built-in", "--facts-only").stdout)

    def test_a_dump_gives_the_same_as_its_source(self):
        command = ["llvm-tblgen-22", "--dump-json", "-I", INCLUDE, EXAMPLE / "SignalOps.td", "-o", "dump"]
        subprocess.run(command, cwd=self.folder, check=True)
        from_source = self.run_with(0, "dialect", "import", EXAMPLE / "SignalOps.td", *TBLGEN, "--facts-only").stdout
        self.assertEqual(self.run_with(0, "dialect", "import", "dump", "--facts-only").stdout, from_source)

    def test_a_bad_source_leaves_the_output_alone(self):
        output = self.write("ops.json", "as it was")
        for text, words in [
            ("def X : Missing;", r"Ops\.td:1:9: error(.|\n)*failed on Ops\.td"),
            ("def X;", "no operations"),
        ]:
            self.write("Ops.td", text)
            self.assertRegex(self.run_with(1, "dialect", "import", "Ops.td", *TBLGEN, "-o", output).stderr, words)
        self.assertEqual(output.read_text(), "as it was")
        unwritable = self.run_with(2, "dialect", "import", EXAMPLE / "SignalOps.td", *TBLGEN, "-o", "no/ops.json")
        self.assertIn("no/ops.json: no such file", unwritable.stderr)


class DialectFileTest(CommandTest):
    def test_bad_arguments_of_import(self):
        self.write("Ops.td", "")
        self.write("text", "def X;")
        self.write("other.json", "{}")
        for code, line, words in [
            (2, "", "expected a file"),
            (2, "gone.td", "gone.td: No such file"),
            (2, "Ops.td -o", "-o needs a value"),
            (2, "Ops.td --fast", "unknown option"),
            (2, "Ops.td --tblgen ./none", "cannot run ./none: .*--tblgen"),
            (1, "text", "text: line 1: not valid JSON"),
            (1, "other.json", "not the output of"),
        ]:
            self.assertRegex(self.run_with(code, "dialect", "import", *line.split()).stderr, words)

    def test_a_file_that_cannot_be_read_is_named_with_the_cause(self):
        self.write("a.mlir", "")
        for content, words in [
            ('{"version": 3, "new": 1}', "it has version 3, and only versions up to 2"),
            ('{"version": 1,\n"dialects": [}', "line 2: not valid JSON"),
            (VERSION_1.read_text().replace('"slot"', '"slit"'), 'kept.cell: unknown trait "slit"'),
        ]:
            self.write("d.json", content)
            self.assertIn("d.json: " + words, self.run_with(2, "check", "--dialect", "d.json", "a.mlir").stderr)

    def test_version_1_keeps_its_meaning(self):
        self.use(VERSION_1)
        body = """func.func @f(%a: i8, %narrow: i4) {
          %picked, %changed = kept.pick left %a, %a mode <fast|small> exact : i8
          %box = kept.cell : <i8>
          kept.set %picked, %box : i8
          %out = kept.scope {
            %value = get %box : !kept.box<i8>
            leave %value : i8
          } : i8
          "loose.anything"() : () -> ()
          "kept.jump"(%changed)[^end] <{group_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (i1) -> ()
        ^end(%flag: i1):
          return
        }"""
        self.assert_errors(body)
        narrow = body.replace("%a, %a mode <fast|small> exact : i8", "«type-constraint|%narrow», %narrow : i4")
        self.assert_errors(narrow.replace("set %picked", "set %a"))
        self.assert_errors(body.replace("small", "«operation-syntax|slow»"))
        self.assert_errors(body.replace("leave %value : i8", "leave «return-mismatch|%narrow» : i4"))
        wider = body.replace("%flag: i1", "%flag: i2")
        self.assert_errors(wider.replace("(%changed)", "(«successor-arguments|%changed»)"))
        unset = body.replace("kept.set %picked, %box : i8", "")
        self.assert_errors(unset.replace("get %box", "get «never-stored|%box»"))

    def test_the_manual_has_every_word_of_version_1(self):
        def words(value, key=""):
            if isinstance(value, dict) and key not in ("enums", "cases"):
                return set(value).union(*(words(inner, name) for name, inner in value.items()))
            if isinstance(value, list):
                return set().union(*(words(inner, key) for inner in value))
            has_words = key in ("traits", "constraint", "transform", "conditions", "syntax", "arity")
            return set(re.findall(r"(?<![\w$!#.])[a-z_]{2,}\b", value)) if has_words else set()

        self.assertEqual([word for word in words(json.loads(VERSION_1.read_text())) if f"`{word}" not in MANUAL], [])

    def test_the_manual_s_dialect_file(self):
        self.use(self.write("d.json", re.search(r'```json\n(\{\n  "version".*?)```', MANUAL, re.DOTALL)[1]))
        self.assert_errors('%v = "my.op"() : () -> vector<2xi8>\n%sum = signal.mix «type-constraint|%v» : vector<2xi8>')


@needs_mlir_opt
class RuleCasesTest(ServerTest):
    """The marked documents of the rules, against MLIR's own verifier."""

    def mlir_opt(self, texts, *flags):
        """The output for each text, which is empty if it is rejected."""
        command = ["mlir-opt-22", "--split-input-file", "--allow-unregistered-dialect", *flags]
        result = subprocess.run(command, input=SPLIT.join(texts), capture_output=True, text=True, timeout=TIMEOUT)
        return [output.strip() for output in result.stdout.split(SPLIT.strip())]

    def test_mlir_opt_agrees_and_the_generic_form_does(self):
        cases = [
            case.split("\n", 1)
            for path in sorted((ROOT / "tests/cases/mlir").glob("rules_*.cases"))
            for case in re.split(r"^=== ", path.read_text(), flags=re.MULTILINE)[1:]
        ]
        self.assertGreater(len(cases), 200)
        texts = [re.sub(r"«[^|]*\||»", "", marked) for _, marked in cases]
        generic = self.mlir_opt(texts, "--mlir-print-op-generic", "--mlir-very-unsafe-disable-verifier-on-parsing")
        for (title, marked), output, generic_text in zip(cases, self.mlir_opt(texts), generic, strict=True):
            with self.subTest(title):
                self.assertEqual(not output, "«" in marked)
                if generic_text:
                    self.assertEqual(bool(self.open(generic_text).errors), "«" in marked, generic_text)


BAD = '"my.use"(%missing) : (i8) -> ()'
LONG = "func.func @f(%a: i8) -> f32 {\n  return\n    ‸%a : i8\n}\n"


class AnnouncementTest(ServerTest):
    def severities(self, document):
        return [d["severity"] for d in document.diagnostics if d["code"] != "unused-result"]

    def test_forms_that_announce(self):
        for text in [
            "BAD // expected-error {{x}}",
            "BAD // expected-error-re {{x{{.*}}}}",
            "BAD // expected-error@+0{{}}",
            "// expected-error@+1 {{x}}\nBAD",
            "// expected-error @+2 {{x}}\n\nBAD",
            "//expected-error-re @+12 {{x}}" + "\n" * 12 + "BAD",
            "BAD\n\n// expected-error @-2 {{x}}",
            "// expected-error @below {{x}}\nBAD",
            "BAD\n// expected-error-re@above {{x}}",
            "// expected-error @below {{x}}\n// expected-note @below {{y}}\nBAD",
            "BAD\n// expected-remark @above {{y}}\n// expected-error @above {{x}}",
            "\t// expected-error @below {{x}}\r\nBAD\r\n",
        ]:
            with self.subTest(text):
                self.assertEqual(self.severities(self.open(text.replace("BAD", BAD))), [HINT])

    def test_forms_that_do_not(self):
        for text in [
            "BAD // expected-warning {{x}}",
            "BAD // expected-error @+1 {{x}}",
            "BAD // expected-error @unknown {{x}}",
            "// expected-error {{x}}\nBAD",
            "// expected-error @+2 {{x}}\nBAD",
            "// expected-error @-1 {{x}}\nBAD",
            "// expected-error @below {{x}}\n\nBAD",
            "// expected-error @above {{x}}\nBAD",
            "BAD\n// expected-error @below {{x}}",
            "// expected-note @+1 {{x}}\nBAD",
            "BAD // no expected-error here",
            "// expected-errors @+1 {{x}}\nBAD",
        ]:
            with self.subTest(text):
                self.assertEqual(self.severities(self.open(text.replace("BAD", BAD))), [1])

    def test_an_error_that_is_not_found_is_not_reported(self):
        self.assertEqual(self.open('// expected-error @+1 {{from a pass}}\n"my.op"() : () -> ()').diagnostics, [])

    def test_the_line_of_the_operation_or_of_the_related_place(self):
        self.assertEqual(self.severities(self.open(LONG)), [1])
        self.assertEqual(self.severities(self.open(LONG.replace("return", "return // expected-error {{x}}"))), [HINT])
        self.assertEqual(self.severities(self.open("// expected-error @+1 {{x}}\n" + LONG)), [HINT])

    def test_edits_of_the_comment_and_of_the_lines_between(self):
        filler = '"my.op"() : () -> ()\n' * 1000
        document = self.open(filler + "// expected-error @+«offset|1» {{x}}«end|»\n" + BAD + "\n" + filler)
        start = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 0}}
        end, offset = document.named["end"], document.named["offset"]
        for span, new, severity in [(end, "\n", 1), (offset, "2", HINT), (start, "\n", HINT)]:
            document.edit(span, new)
            self.assertEqual(self.severities(document), [severity])
        document.replace_all(document.text.replace("expected-error", "expected-note"))
        self.assertEqual(self.severities(document), [1])

    def marked_as_expected(self, marked):
        document = self.open(marked)
        (error,) = document.errors
        actions = document.request("codeAction", range=error["range"], context={"diagnostics": [error]})
        (action,) = [action for action in actions if action["title"] == "Mark this error as expected"]
        (edit,) = action["edit"]["changes"][document.uri]
        wanted = apply_edits(document.text, [edit])
        document.edit(edit["range"], edit["newText"])
        self.assertEqual(self.severities(document), [HINT])
        return wanted

    def test_the_quick_fix(self):
        self.assertEqual(self.marked_as_expected(f"\r\n\t{BAD}"), f"\r\n\t// expected-error @below {{{{}}}}\r\n\t{BAD}")
        self.assertIn("  // expected-error @below {{}}\n  return\n", self.marked_as_expected(LONG))
        self.assertIn("expected-error @+1", self.marked_as_expected(BAD + " // expected-note {{x}}"))

    @needs_mlir_opt
    def test_mlir_opt_agrees_with_the_quick_fix(self):
        for text in [LONG, BAD.replace("(%", "(\n%")]:
            command = ["mlir-opt-22", "--verify-diagnostics", "--allow-unregistered-dialect"]
            result = subprocess.run(command, input=self.marked_as_expected(text), capture_output=True, encoding="utf-8")
            self.assertEqual(result.returncode, 0, result.stderr)
