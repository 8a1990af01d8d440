"""Paths, URIs, streams and processes. scripts/release runs this on each platform that it can."""

import os
import subprocess
from urllib.parse import quote

from client import ON_WINDOWS, SERVER, TIMEOUT
from test_settings import SHOW, USES_TOY, VALID, FolderTest, toy_dialect

# How the server starts itself. Under Wine, SERVER is a script that only this side can run.
PROGRAM = os.environ["IR_LSP_SERVER"] if ON_WINDOWS else SERVER


def native(path):
    return "Z:" + str(path).replace("/", "\\") if ON_WINDOWS else str(path)


def uris(path):
    """The ways in which editors spell the URI of a file."""
    rest = quote(str(path))
    if ON_WINDOWS:
        return [f"file:///z%3A{rest}", f"file:///Z:{rest}", f"file:/Z:{rest}", f"file://localhost/z:{rest}"]
    return [f"file://{rest}", f"file:{rest}", f"FILE://localhost{rest}"]


class PlatformTest(FolderTest):
    def run_with(self, code, *arguments, data=b""):
        done = subprocess.run([SERVER, *arguments], input=data, capture_output=True, timeout=TIMEOUT)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout

    def write_project(self):
        self.write("方言/toy.json", toy_dialect("float"))
        self.write(".ir-lsp.json", '{"dialects": ["方言/toy.json"]}')

    def test_each_spelling_of_a_uri_finds_the_project(self):
        self.write_project()
        for uri in uris(self.folder / "a b" / "#1.mlir"):
            with self.subTest(uri):
                document = self.open(USES_TOY, uri=uri)
                self.assertEqual([error["code"] for error in document.errors], ["type-constraint"])
                document.close()

    def test_a_change_to_a_project_file_is_seen(self):
        self.write_project()
        document = self.open(USES_TOY, uri=uris(self.folder / "a.mlir")[0])
        self.write("方言/toy.json", toy_dialect("signless"))
        document.await_diagnostics()
        self.assertEqual(document.errors, [])

    def test_a_link_leads_to_a_file_beside_the_document(self):
        source = self.write("源 a.c", "int a;\n")
        document = self.open('a.b loc("源 a.c":1:1)\n', uri=uris(self.folder / "a.mlir")[0])
        (link,) = document.request("documentLink")
        self.assertIn(link["target"].split("#")[0].replace("/z:", "/Z:"), uris(source))

    def test_check_takes_a_native_path_in_any_script(self):
        self.write_project()
        path = native(self.write("深い/файл.mlir", USES_TOY))
        self.assertRegex(self.run_with(1, "check", path).decode(), r"файл\.mlir:1:\d+: error: .*type-constraint")

    def test_streams_and_files_keep_every_byte(self):
        # In text mode, Windows would change the line ends, and stop reading at Ctrl-Z.
        messy, neat = (b"module {\r\n// \x1a\r\n%sa.b\r\n}\r\n" % indent for indent in (b"", b"  "))
        self.assertEqual(self.run_with(0, "format", "--language", "mlir", "-", data=messy), neat)
        path = self.folder / "ü.mlir"
        path.write_bytes(messy)
        self.run_with(0, "format", native(path))
        self.assertEqual(path.read_bytes(), neat)
        self.assertEqual(list(self.folder.iterdir()), [path])

    def test_a_program_gets_its_arguments_and_is_read(self):
        # The server is the one program that is sure to run here. It says that the file is missing.
        self.configure({"verifier": {"llvm": [native(PROGRAM), "check"]}})
        document = self.open(VALID, "llvm", uris(self.folder / "a & 'b' é.ll")[0])
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
        self.assertRegex(self.client.notification(SHOW)["message"], "a & 'b' é.ll.*[Nn]o such file")

    def test_a_missing_program_is_named(self):
        self.configure({"verifier": {"llvm": ["no-such-verifier"]}})
        document = self.open(VALID, "llvm", uris(self.write("a.ll", VALID))[0])
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
        self.assertIn("cannot run no-such-verifier", self.client.notification(SHOW)["message"])
