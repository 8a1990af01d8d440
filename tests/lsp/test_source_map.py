"""The way from IR to its source and back, over ir/sourceMap."""

import tempfile
from pathlib import Path

from client import ResponseError, ServerTest, position_of
from test_compiler_output import run
from test_hir_and_slang import slang_function

SOURCE = """\
int g(int);
static int inner(int n) {
  return g(n) * 3;
}
int outer(int n) {
  int a = inner(n);
  return a + inner(n + 1);
}
"""


class SourceMapTest(ServerTest):
    def setUp(self):
        super().setUp()
        folder = tempfile.TemporaryDirectory(prefix="ir lsp é")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.source = self.folder / "a.c"
        self.source.write_text(SOURCE)

    def open_here(self, text, language):
        return self.open(text, language, (self.folder / f"{id(text)}.ir").as_uri())

    def compiled(self, *options):
        text = run("clang-22", "-S", "-emit-llvm", "-O1", "-g", "-o-", str(self.source), *options, text="").stdout
        return self.open_here(text, "llvm")

    def sources(self, document, word):
        matches = document.request("ir/sourceMap", position=position_of(document.text, document.text.index(word)))
        return [(match["uri"], match["line"], match["depth"]) for match in matches]

    def ir(self, document, line, path=None):
        matches = document.request("ir/sourceMap", source={"uri": (path or self.source).as_uri(), "line": line})
        return [(document.text_of(match["range"]), match["depth"]) for match in matches]

    def test_both_ways_through_inlined_calls(self):
        document = self.compiled()
        uri = self.source.as_uri()
        self.assertEqual(self.sources(document, "call i32 @g"), [(uri, 2, 0), (uri, 5, 1)])
        self.assertEqual(self.sources(document, "  ret i32"), [(uri, 6, 0)])
        self.assertEqual(self.sources(document, "%0)"), [(uri, 4, 0)])
        self.assertEqual(self.sources(document, "target triple"), [])
        self.assertEqual([depth for text, depth in self.ir(document, 2) if "call" in text], [0, 0])
        self.assertEqual([depth for text, depth in self.ir(document, 5) if "call" in text], [1])
        [(header, _)] = self.ir(document, 4)
        self.assertRegex(header, r"^define .*@outer\(.*\{$")
        self.assertEqual(self.ir(document, 3), [])
        self.assertEqual(self.ir(document, 2, self.folder / "other.c"), [])

    def test_an_edit_is_followed(self):
        document = self.compiled()
        before = self.ir(document, 2)
        document.replace_all("; moved\n" + document.text.replace("line: 3,", "line: 4,"))
        self.assertEqual((self.ir(document, 2), self.ir(document, 3)), ([], before))

    def test_a_link_to_the_source_is_the_same_file(self):
        (self.folder / "link.c").symlink_to(self.source)
        self.assertTrue(self.ir(self.compiled(), 2, self.folder / "link.c"))

    def test_prefixes_are_mapped(self):
        document = self.compiled(f"-fdebug-prefix-map={self.folder}=/build/src")
        [missing] = document.request("ir/sourceMap", position=position_of(document.text, document.text.index("ret ")))
        self.assertEqual((missing["uri"], missing["path"], self.ir(document, 2)), (None, "/build/src/a.c", []))
        paths = {"/build": "/nowhere", "/build/src/": str(self.folder), "/build/src/a": "/nowhere"}
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"ir-lsp": {"sourcePaths": paths}}})
        self.assertEqual(self.sources(document, "ret "), [(self.source.as_uri(), 6, 0)])
        self.assertTrue(self.ir(document, 2))
        self.assertTrue(document.request("documentLink")[0]["target"].startswith(self.source.as_uri()))

    def test_paths_of_windows_and_relative_ones_are_mapped(self):
        self.client = self.start(settings={"sourcePaths": {"C:\\work": str(self.folder), "": str(self.folder)}})
        for name in ("C:\\\\work\\\\a.c", "a.c"):
            document = self.open(f'my.op loc("{name}":2:1)')
            self.assertEqual(self.sources(document, "my.op"), [(self.source.as_uri(), 1, 0)], name)

    def test_mlir(self):
        text = 'my.loop {\n  my.op loc(callsite(#a at "a.c":7:1))\n} loc("./a.c":7:1)\n#a = loc("a.c":3:5)'
        document = self.open_here(text, "mlir")
        [inner, _] = document.request("ir/sourceMap", position={"line": 1, "character": 0})
        self.assertEqual((inner["uri"], inner["line"], inner["column"]), (self.source.as_uri(), 2, 4))
        self.assertEqual(
            [(text[:9], depth) for text, depth in self.ir(document, 6)], [("my.loop {", 0), ("my.op loc", 1)]
        )

    def test_the_text_of_a_binary_file_is_in_its_folder(self):
        uri = (self.folder / "a.mlirbc.mlir").as_uri().replace("file://", "ir-binary:")
        self.assertEqual(self.sources(self.open('my.op loc("a.c":1:1)', uri=uri), "my"), [(self.source.as_uri(), 0, 0)])

    def test_spirv(self):
        text = (
            '%s = OpString "a.c"\n%f = OpFunction %v None %t\n%a = OpLabel\nOpLine %s 3 1\nOpNop\nOpBranch %b\n'
            "%b = OpLabel\nOpKill\n%c = OpLabel\nOpLine %s 3 1\nOpNoLine\nOpReturn\nOpFunctionEnd"
        )
        document = self.open_here(text, "spirv")
        self.assertEqual(self.ir(document, 2), [("OpNop", 0), ("OpBranch %b", 0)])
        self.assertEqual(self.sources(document, "OpBranch"), [(self.source.as_uri(), 2, 0)])
        self.assertEqual(self.sources(document, "OpKill") + self.sources(document, "OpReturn"), [])

    def test_slang(self):
        text = slang_function("discard loc: 3,2 a.c", "discard loc: 3,4 b.c", "discard loc: 1,1 a.c", "yield loc: 3,6")
        document = self.open_here(text, "slang-ir")
        self.assertEqual([found[:7] for found, _ in self.ir(document, 2)], ["discard", "yield l"])

    def test_bad_parameters(self):
        document = self.open("my.op")
        for params in ({}, {"source": {"uri": "file:///a.c"}}, {"source": 1}):
            self.assertRaises(ResponseError, document.request, "ir/sourceMap", **params)
        self.assertEqual(document.request("ir/sourceMap", source={"uri": "untitled:1", "line": 0}), [])
