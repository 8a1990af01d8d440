"""The requests about a log on disk, and `ir-lsp passes`."""

import random
import tempfile
import unittest
from pathlib import Path

from client import SERVER, ResponseError, ServerTest, frame
from pass_logs import changed_lines, llc_log, opt_log, passes, passes_command, run
from test_settings import USES_TOY, toy_dialect


def llvm_log(*bodies):
    return "".join(
        f"; *** IR Dump After P{index} on f ***\ndefine i32 @f(i32 %0, ptr %1) {{\n"
        + "".join(f"  {line}\n" for line in body.split("; "))
        + "}\n"
        for index, body in enumerate(bodies)
    )


class LogTest(ServerTest):
    def setUp(self):
        super().setUp()
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "pass log"

    def write(self, log):
        self.log = log
        self.path.write_text(log)

    def ask(self, method, **params):
        return self.client.request(f"ir/{method}", {"uri": self.path.as_uri(), **params})

    def history(self, text, last=False):
        offset = self.log.rindex(text) if last else self.log.index(text)
        events = self.ask("history", logLine=self.log.count("\n", 0, offset))
        return [(event["kind"], event["pass"]["pass"], *([] if event["sure"] else ["unsure"])) for event in events]


class ListTest(LogTest):
    def test_functions_and_their_passes(self):
        self.write(opt_log("-print-after-all"))
        summary = self.ask("log")
        self.assertEqual({each["name"] for each in summary["functions"]}, {"sum", "square", "larger", "even", "odd"})
        for function in summary["functions"]:
            listed = self.ask("passes", function=function["name"], changed=True)["passes"]
            self.assertEqual(sum(each["change"] == "code" for each in listed), function["changes"])
        # A module pass is listed with the functions that it changed, and its diff is narrowed to them.
        row = next(each for each in self.ask("passes", function="square")["passes"] if each["pass"] == "GlobalOptPass")
        self.assertEqual((row["added"], row["removed"]), (1, 1))
        diff = self.ask("passDiff", snapshot=row["snapshot"], function="square")
        self.assertEqual(diff["after"].count("define "), 1)
        self.assertIn("fastcc", diff["after"].splitlines()[diff["focus"]["line"]])

    def test_pages_and_steps(self):
        self.write(llvm_log("ret i32 0", "ret i32 0", "ret i32 1", "ret i32 1", "ret i32 2"))

        def page(**params):
            answer = self.ask("passes", **params)
            return [each["snapshot"] for each in answer["passes"]], answer["next"]

        self.assertEqual(page(limit=2), ([0, 1], 2))
        self.assertEqual(page(changed=True, limit=1, **{"from": 1}), ([2], 4))
        self.assertEqual(page(changed=True, backward=True, **{"from": 3}), ([2, 0], None))

    def test_a_log_that_is_written_again_is_read_again(self):
        self.write(llvm_log("ret i32 0"))
        revision = self.ask("log")["revision"]
        self.write(llvm_log("ret i32 0", "ret i32 1"))
        self.assertEqual(len(self.ask("passes")["passes"]), 2)
        with self.assertRaisesRegex(ResponseError, "has changed"):
            self.ask("history", snapshot=0, line=2, revision=revision)

    def test_a_text_that_is_not_saved(self):
        self.client.request("ir/log", {"uri": "untitled:1", "text": llvm_log("ret i32 0", "ret i32 1")})
        self.assertIn("ret i32 1", self.client.request("ir/passDiff", {"uri": "untitled:1", "snapshot": 1})["after"])

    def test_bad_requests(self):
        with self.assertRaisesRegex(ResponseError, "no such file"):
            self.ask("log")
        self.write("only prose\n")
        with self.assertRaisesRegex(ResponseError, "not a pass log"):
            self.ask("log")
        self.write(llvm_log("ret i32 0"))
        for params, cause in (({"snapshot": 1}, "no such snapshot"), ({}, "expected"), ({"function": "g"}, "function")):
            with self.assertRaisesRegex(ResponseError, cause):
                self.ask("passDiff", **params)

    def test_cancelling(self):
        self.write(opt_log("-print-after-all"))
        request = frame({"id": "read", "method": "ir/log", "params": {"uri": self.path.as_uri()}})
        self.client.write(request + frame({"method": "$/cancelRequest", "params": {"id": "read"}}))
        with self.assertRaisesRegex(ResponseError, "cancelled"):
            self.client.response("read")
        self.assertEqual(self.ask("log")["snapshots"], self.log.count("IR Dump"))

    def test_a_snapshot_has_the_dialects_of_its_log(self):
        (self.path.parent / "toy.json").write_text(toy_dialect("float"))
        (self.path.parent / ".ir-lsp.json").write_text('{"dialects": ["toy.json"]}')
        uri = self.path.as_uri().replace("file://", "ir-lsp-pass:") + "/1-after.mlir?a/b"
        self.assertEqual(self.open(USES_TOY).errors, [])
        self.assertNotEqual(self.open(USES_TOY, uri=uri).errors, [])

    def test_logs_that_are_damaged_anywhere(self):
        rng = random.Random(13)
        logs = [opt_log("-print-after-all"), opt_log("-print-changed=diff"), llc_log("-print-after-all")]
        for _ in range(15):
            lines = rng.choice(logs).splitlines(keepends=True)
            start = rng.randrange(len(lines) - 1500)
            self.write("".join(line for line in lines[start : start + 1500] if rng.random() > 0.03))
            count = self.ask("log")["snapshots"]
            self.assertEqual(count, self.log.count("*** IR Dump"))
            for snapshot in rng.sample(range(count), min(count, 5)):
                diff = self.ask("passDiff", snapshot=snapshot)
                for event in self.ask("history", snapshot=snapshot, line=diff["focus"]["line"]):
                    self.assertIn(event["text"], self.log.splitlines()[event["logLine"]])


class HistoryTest(LogTest):
    def test_through_a_real_pipeline(self):
        for options in ("-print-after-all", "-print-before-all", "-print-changed", "-print-changed=diff"):
            with self.subTest(options):
                self.write(opt_log(options))
                self.assertIn(
                    ("replaced", "InstCombinePass"),
                    [event[:2] for event in self.history("call i32 @llvm.smax", last=True)],
                )
                load = self.history("load i32, ptr @scale")
                self.assertEqual(load[0][0], "first-seen")
                self.assertIn(("moved", "LICMPass"), [event[:2] for event in load])
                self.assertEqual(self.history("= alloca ptr")[-1][:2], ("removed", "SROAPass"))

    def test_by_structure_and_not_by_number(self):
        self.write(
            llvm_log(
                "%3 = add i32 %0, 1; %4 = mul i32 %3, %3; ret i32 %4",
                "%3 = load i32, ptr %1; %4 = add i32 %0, 1; %5 = mul i32 %4, %4; ret i32 %5",
                "%3 = add nsw i32 %0, 1; %4 = mul i32 %3, %3; ret i32 %4",
            )
        )
        self.assertEqual(self.history("%4 = add"), [("first-seen", "P0"), ("changed", "P2"), ("last-seen", "P2")])
        self.assertEqual(self.history("%3 = load"), [("introduced", "P1"), ("removed", "P2")])
        self.assertEqual(self.history("; ***"), [])

    def test_the_origin_is_the_last_replacement(self):
        self.write(
            llvm_log(*(f"%3 = {code}; ret i32 %3" for code in ("add i32 %0, %0", "mul i32 %0, 2", "shl i32 %0, 1")))
        )
        events = self.ask("history", snapshot=1, line=2)
        self.assertEqual(
            [(event["kind"], event["origin"]) for event in events],
            [("first-seen", False), ("replaced", True), ("replaced", False), ("last-seen", False)],
        )

    def test_one_of_two_alike_is_unsure(self):
        store = "store i32 %0, ptr %1; "
        self.write(llvm_log(store * 2 + "ret i32 0", store + "ret i32 0"))
        self.assertEqual(self.history("store", last=True)[0], ("first-seen", "P0", "unsure"))

    def test_from_a_line_of_the_text_before(self):
        self.write(llvm_log("ret i32 0", "%3 = add i32 %0, 1; ret i32 0", "ret i32 0"))
        line = self.ask("passDiff", snapshot=2)["before"].splitlines().index("  %old.3 = add i32 %0, 1")
        events = self.ask("history", snapshot=2, side="before", line=line)
        self.assertEqual([event["kind"] for event in events], ["introduced", "removed"])
        focus = self.ask("passDiff", snapshot=2, logLine=events[1]["logLine"])["focus"]
        self.assertEqual(focus, {"side": "before", "line": line})


class CommandTest(unittest.TestCase):
    LOG = llvm_log(
        "%3 = add i32 %0, 1; ret i32 %3",
        "%3 = add i32 %0, 1; ret i32 %3",
        "%3 = load i32, ptr %1; %4 = add i32 %0, 1; ret i32 %4",
        "%3 = add i32 %4, 1; %4 = load i32, ptr %1; ret i32 %3",
    )

    def test_the_list(self):
        self.assertEqual(
            [
                " ".join(line.split())
                for line in passes_command(self.LOG, "--changed", "--function", "@f").stdout.splitlines()
            ],
            ["1 ? P0 on f (no earlier snapshot to compare it with)", "3 +1 -0 P2 on f", "4 +1 -1 P3 on f"],
        )

    def test_a_diff(self):
        self.assertEqual(changed_lines(self.LOG, 3), ["+ %3 = load i32, ptr %1"])
        self.assertEqual(len(changed_lines(self.LOG, 3, "--keep-numbers")), 5)

    def test_each_diff_of_a_real_log_has_the_listed_size(self):
        log = opt_log("-print-after-all")
        for each in [each for each in passes(log, "--function", "sum") if each["change"] == "code"][:12]:
            marks = [line[0] for line in changed_lines(log, each["snapshot"], "--function", "sum")]
            self.assertEqual((marks.count("+"), marks.count("-")), (each["added"], each["removed"]), each)

    def test_the_first_error(self):
        result = passes_command(self.LOG, "--first-error")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"^-:19: error: .*'%4'.*\nin snapshot 4: P3 on f\n$")
        self.assertEqual(passes(self.LOG, "--first-error")["pass"]["snapshot"], 4)
        self.assertIsNone(passes(opt_log("-print-after-all"), "--first-error"))

    def test_mistakes(self):
        for result, cause in (
            (passes_command("prose"), "not a pass log"),
            (passes_command(self.LOG, "--diff", "9"), "only 4 snapshots"),
            (passes_command(self.LOG, "--function", "g"), "no function 'g'"),
            (run(SERVER, "passes", Path(__file__).parent), "not a regular file"),
            (run(SERVER, "passes"), "needs one log"),
        ):
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
