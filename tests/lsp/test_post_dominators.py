"""Post-dominators agree with LLVM's, also where loops never end."""

import random
import re

from client import ServerTest
from test_compiler_output import opt


def function(name, graph):
    lines = [f"define void @{name}(i8 %x) {{", "b0:", "  br label %b1"]
    for block, targets in graph.items():
        cases = " ".join(f"i8 {value}, label %b{to}" for value, to in enumerate(targets[1:]))
        lines += [f"b{block}:", f"  switch i8 %x, label %b{targets[0]} [ {cases} ]" if targets else "  ret void"]
    return [*lines, "}"]


def random_graph(generator):
    blocks = range(1, generator.randint(2, 14))
    degrees = generator.choice([[0, 1, 1, 2, 2, 3], [1, 1, 2], [0] + [1] * 6 + [2] * 4])
    return {block: generator.choices(blocks, k=generator.choice(degrees)) for block in blocks}


def printed_trees(text):
    """For each function, each block's parent in what `print<postdomtree>` prints."""
    for tree in text.split("PostDominatorTree for function")[1:]:
        parents, path = {}, [None]
        for level, block in re.findall(r"\[(\d+)\] %b(\d+) ", tree):
            path[int(level) - 1 :] = [int(block)]
            parents[int(block)] = path[-2]
        yield parents


class PostDominatorTest(ServerTest):
    def trees(self, graphs):
        lines, starts = [], []
        for number, graph in enumerate(graphs):
            starts.append(len(lines))
            lines += function(f"f{number}", graph)
        document = self.open("\n".join(lines), "llvm")
        flows = [document.request("ir/controlFlow", position={"line": line, "character": 0}) for line in starts]
        return document.text, [{b["index"]: b["immediatePostDominator"] for b in flow["blocks"]} for flow in flows]

    def test_a_way_into_an_endless_loop_avoids_the_exit(self):
        _, [tree] = self.trees([{1: [2, 4], 2: [3], 3: [3], 4: []}])
        self.assertEqual(tree, {0: 1, 1: None, 2: 3, 3: None, 4: None})

    def test_random_graphs(self):
        generator = random.Random(16)
        text, ours = self.trees([random_graph(generator) for _ in range(600)])
        printed = opt("-passes=print<postdomtree>", "-disable-output", text=text).stderr
        self.assertEqual(ours, list(printed_trees(printed)))

    def test_many_endless_loops_that_share_a_long_way(self):
        count = 3000
        way = {block: [block + 1] for block in range(2 * count + 1, 3 * count)} | {3 * count: [3 * count]}
        forks = {block: [count + block, 2 * count + 1] for block in range(1, count + 1)}
        loops = {count + block: [count + block] for block in forks}
        _, [tree] = self.trees([forks | loops | way])
        self.assertEqual([tree[block] for block in forks | loops], [None] * 2 * count)
        self.assertEqual(tree[2 * count + 1], 2 * count + 2)
