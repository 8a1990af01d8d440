"""Large inputs from real compilers: a C++ module in LLVM IR and in MLIR, and a pass log."""

from __future__ import annotations

import subprocess
from functools import cache

LOG_BYTES = 200 * 2**20

SOURCE = """
#include <algorithm>
#include <map>
#include <regex>
#include <sstream>
#include <unordered_map>

template <int N> struct Word { std::string text; bool operator<(const Word &w) const { return text < w.text; } };

template <int N> std::string tally(const std::string &input) {
  std::map<Word<N>, int> counts;
  std::regex word("[a-z]+");
  for (std::sregex_iterator at(input.begin(), input.end(), word), end; at != end; ++at)
    counts[{at->str()}]++;
  std::vector<std::pair<Word<N>, int>> sorted(counts.begin(), counts.end());
  std::stable_sort(sorted.begin(), sorted.end(), [](auto &a, auto &b) { return a.second > b.second; });
  std::ostringstream out;
  for (auto &entry : sorted)
    out << entry.first.text << ' ' << entry.second << '\\n';
  if constexpr (N > 0)
    out << tally<N - 1>(input);
  return out.str();
}

std::string run(const std::string &input) { return tally<8>(input); }
"""


def run(command: str, text: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command.split(), input=text, capture_output=True, text=True, check=True)


@cache
def cpp_llvm() -> str:
    return run("clang-22 -x c++ -std=c++17 -g -O0 -Xclang -disable-O0-optnone -S -emit-llvm -o - -", SOURCE).stdout


def cpp_mlir() -> str:
    return run("mlir-translate-22 --import-llvm --mlir-print-debuginfo", cpp_llvm()).stdout


def pass_log() -> str:
    # With debug information, opt numbers all metadata anew for each function that it prints.
    passes = "sroa,instcombine,simplifycfg,gvn"
    log = run(f"opt-22 -strip-debug -passes={passes} -print-after-all -disable-output", cpp_llvm()).stderr
    repeated = log * (LOG_BYTES // len(log) + 1)
    return repeated[: repeated.find("; *** IR Dump", LOG_BYTES)]
