"""The server's CPU time for every request, on each of the shapes at one and ten times the size."""

from __future__ import annotations

import ctypes
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from client import CAPABILITIES, LANGUAGE_IDS, Connection, Message, span
from shapes import Shape

BOUND = 20
MORE_ROUNDS = 2
SETTINGS = {"toolchain": "/usr/lib/llvm-22"}
START = {"line": 0, "character": 0}
REQUEST_FAILED = -32803

ABOUT_A_PLACE: dict[str, Message] = {
    "definition": {},
    "typeDefinition": {},
    "references": {"context": {"includeDeclaration": True}},
    "documentHighlight": {},
    "hover": {},
    "completion": {},
    "signatureHelp": {},
    "prepareRename": {},
    "onTypeFormatting": {"ch": "\n"},
    "ir/dominance": {"other": START},
    "ir/controlFlow": {"instructions": 20, "search": "b"},
    "ir/dataFlow": {},
    "ir/sourceMap": {},
}
ABOUT_THE_DOCUMENT = ("documentSymbol", "foldingRange", "documentLink", "codeLens", "ir/snapshots")
ABOUT_A_RANGE = ("semanticTokens/range", "inlayHint", "rangeFormatting")
HIERARCHIES = {
    "prepareCallHierarchy": ("callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"),
    "prepareTypeHierarchy": ("typeHierarchy/supertypes", "typeHierarchy/subtypes"),
}


class Step(NamedTuple):
    request: str
    place: int  # the number of a mark, or -1


class Growth(NamedTuple):
    step: Step
    small: float  # ms
    large: float

    @property
    def factor(self) -> float:
        return self.large / self.small


def position_after(text: str) -> Message:
    return {"line": text.count("\n"), "character": len(text[text.rfind("\n") + 1 :].encode("utf-16-le")) // 2}


def cpu_clock(pid: int) -> int:
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise RuntimeError("cannot read the server's CPU time")
    return clock.value


class Probe(Connection):
    """A server with one document, and the CPU time in ms that each step has cost it."""

    def __init__(self, command: list[str], path: Path, marked: str) -> None:
        super().__init__(command, CAPABILITIES, SETTINGS)
        self.clock = cpu_clock(self.process.pid)
        self.costs: dict[Step, float] = {}
        self.place = -1
        self.path, self.version = path, 1
        self.document = {"uri": path.as_uri()}
        parts = marked.split("‸")
        self.text = "".join(parts)
        self.marks = [position_after("".join(parts[:count])) for count in range(1, len(parts))]
        path.write_text(self.text, encoding="utf-8")

    def cpu_ms(self) -> float:
        """The kernel counts a thread's time when that stops running, which may be just after the answer."""
        before, now = -1, time.clock_gettime_ns(self.clock)
        while now != before:
            time.sleep(0.0005)
            before, now = now, time.clock_gettime_ns(self.clock)
        return now / 1e6

    def timed(self, request: str, message: Message) -> Message:
        before = self.cpu_ms()
        answer = self.exchange(message)
        if request:
            self.costs[Step(request, self.place)] = self.cpu_ms() - before
        return answer

    def ask(self, method: str, params: Message, title: str = "") -> Any:
        name = method if method.split("/")[0].endswith(("ir", "Hierarchy", "workspace")) and "/" in method else None
        message = {
            "id": 1,
            "method": name or "textDocument/" + method,
            "params": {"textDocument": self.document} | params,
        }
        answer = self.timed(title or method, message)
        # A rename is refused where there is no name.
        if "error" in answer and answer["error"]["code"] != REQUEST_FAILED:
            raise SystemExit(f"{self.path.name}: {method}: {answer['error']['message']}")
        return answer.get("result")

    def notify(self, method: str, params: Message, title: str) -> list[Message]:
        answer = self.timed(title, {"method": "textDocument/" + method, "params": params})
        return [found for found in answer["params"]["diagnostics"] if found["severity"] == 1]

    def open(self) -> list[Message]:
        item = {"languageId": LANGUAGE_IDS[self.path.suffix[1:]], "version": 1, "text": self.text}
        return self.notify("didOpen", {"textDocument": self.document | item}, "didOpen")

    def change(self, changes: list[Message], title: str = "") -> list[Message]:
        self.version += 1
        item = self.document | {"version": self.version}
        return self.notify("didChange", {"textDocument": item, "contentChanges": changes}, title)

    def apply(self, edits: list[Message], title: str) -> None:
        """Sends edits as an editor does, the last first and all in one message, and then takes them back."""
        edits.sort(key=lambda edit: (edit["range"]["start"]["line"], edit["range"]["start"]["character"]))
        self.change([{"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits)], title)
        self.change([{"text": self.text}])


def ask_about_document(probe: Probe) -> None:
    whole = {"range": {"start": START, "end": position_after(probe.text)}}
    for method in (*ABOUT_THE_DOCUMENT, "semanticTokens/full"):
        probe.ask(method, {})
    for method in ("inlayHint", "codeAction"):
        probe.ask(method, whole)
    probe.ask("workspace/symbol", {"query": "f"})
    probe.ask("ir/sourceMap", {"source": {"uri": probe.path.with_name("source.c").as_uri(), "line": 0}})
    # A small document still has the token trees of the requests before, and a large one does not.
    probe.open()
    if edits := probe.ask("formatting", {}):
        probe.apply(edits, "didChange, many changes")


def ask_about_place(probe: Probe, position: Message) -> None:
    place = {"position": position}
    for method, params in ABOUT_A_PLACE.items():
        probe.ask(method, place | params)
    for method in ABOUT_A_RANGE:
        probe.ask(method, {"range": span((position["line"], 0), (position["line"] + 1, 0))})
    probe.ask("selectionRange", {"positions": [position]})
    probe.ask("codeAction", {"range": {"start": position, "end": position}})
    for prepare, methods in HIERARCHIES.items():
        for item in probe.ask(prepare, place) or []:
            for method in methods:
                probe.ask(method, {"item": item})


def edit_at_place(probe: Probe, position: Message) -> None:
    here = {"start": position, "end": position}
    if renaming := probe.ask("rename", {"position": position, "newName": "renamed"}):
        probe.apply(renaming["changes"][probe.document["uri"]], "didChange, many changes")
    # That makes a name undefined, or a statement broken.
    probe.change([{"range": here, "text": "9"}], "didChange, one key")
    probe.ask("codeAction", {"range": here}, "codeAction, on an error")
    probe.change([{"text": probe.text}])


def ask_about_log(probe: Probe) -> None:
    log = probe.document
    probe.ask("ir/log", log)
    probe.ask("ir/passes", log)
    probe.ask("ir/firstError", log)
    for number, position in enumerate(probe.marks):
        probe.place = number
        for method in ("ir/passDiff", "ir/history"):
            probe.ask(method, log | {"logLine": position["line"]})


def run_test(probe: Probe) -> None:
    """Only the server's own time counts, and not that of the tools."""
    for action in ("showOutput", "generateChecks", "run"):
        target = {"textDocument": probe.document, "position": START if action != "generateChecks" else probe.marks[-1]}
        params = {"command": "ir-lsp.lit." + action, "arguments": [target | {"quiet": True}]}
        probe.ask("workspace/executeCommand", params, "ir-lsp.lit." + action)


def costs_of(command: list[str], shape: Shape, parts: int) -> dict[Step, float]:
    with tempfile.TemporaryDirectory() as folder:
        for source in ("source.c", "sourcé.c"):
            Path(folder, source).touch()
        with Probe(command, Path(folder, shape.name), shape.make(parts)) as probe:
            errors = probe.open()
            if bool(errors) != shape.has_errors:
                raise SystemExit(f"wrong answer: {shape.name} has the errors {errors[:3]}")
            ask_about_document(probe)
            for number, position in enumerate(probe.marks):
                probe.place = number
                ask_about_place(probe, position)
                edit_at_place(probe, position)
            probe.place = -1
            if shape.family == "pass log":
                ask_about_log(probe)
            if shape.family == "lit test":
                run_test(probe)
            probe.exchange({"id": 1, "method": "shutdown"})
            return probe.costs


def growth_of(command: list[str], shape: Shape) -> list[Growth]:
    """Noise only ever adds time. So a shape that grows too much is measured again, and the least times count."""
    small, large = (costs_of(command, shape, shape.parts * scale) for scale in (1, 10))
    steps = [step for step in large if step in small]
    for _ in range(MORE_ROUNDS):
        if all(large[step] < BOUND * small[step] for step in steps):
            break
        for least, scale in ((small, 1), (large, 10)):
            for step, cost in costs_of(command, shape, shape.parts * scale).items():
                least[step] = min(cost, least.get(step, cost))
    return [Growth(step, small[step], large[step]) for step in steps]
