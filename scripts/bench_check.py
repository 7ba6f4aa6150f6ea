#!/usr/bin/env python3
"""Times `stonehop check` on single Python solutions and on classes of 50 and 200. Needs Linux.

The solutions are the tests' samples. Give the path of a binary to skip the release build.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "crates/stonehop-cli/tests/solutions"
SINGLES = "greedy quadratic frog_memo frog_sets full_distance by_stone leak frog_no_memo"
RUNS = 5


@dataclass
class Sample:
    name: str
    verdicts: list[str]
    text: str


def samples(file: str) -> list[Sample]:
    found = []
    for part in (SAMPLES / file).read_text(encoding="utf-8").split("\n=== ")[1:]:
        heading, text = part.split("\n", 1)
        name, expected = heading.split(" | ")[:2]
        verdicts = re.findall(r"\b(?:pass|wrong|slow|crash|invalid|unchecked)\b(?!-)", expected)
        found.append(Sample(name, verdicts, text))
    return found


def grade(binary: Path, submissions: list[Sample]) -> tuple[float, float]:
    """The seconds that a folder of these takes, and the grader's own peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        for number, sample in enumerate(submissions):
            Path(folder, f"{number:03}_{sample.name}").write_text(sample.text, encoding="utf-8")
        began, peak = time.perf_counter(), 0
        process = subprocess.Popen([binary, "check", folder, "--json"], stdout=output)
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])
            time.sleep(0.02)
        seconds = time.perf_counter() - began
        output.seek(0)
        verdicts = [json.loads(line)["verdict"] for line in output]
    if verdicts != [verdict for sample in submissions for verdict in sample.verdicts]:
        sys.exit(f"unexpected verdicts: {verdicts}")
    return seconds, peak * 1024 / 1e6


def main() -> None:
    binary = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "target/release/stonehop"
    if not sys.argv[1:]:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    ordinary = samples("python.txt")
    by_name = {sample.name: sample for sample in ordinary}

    print(f"| Solution | Verdict | Seconds, median of {RUNS} |\n|---|---|---|")
    for sample in (by_name[f"{name}.py"] for name in SINGLES.split()):
        seconds = statistics.median(grade(binary, [sample])[0] for _ in range(RUNS))
        print(f"| {sample.name} | {sample.verdicts[0]} | {seconds:.2f} |", flush=True)

    # One in ten loops for ever, sleeps, floods or the like.
    print("\n| Submissions | Seconds | Grader's peak memory, MB |\n|---|---|---|")
    for size in (50, 200):
        usual, unruly = cycle(ordinary), cycle(samples("unruly.txt"))
        mixed = (next(unruly if index % 10 == 9 else usual) for index in range(size))
        seconds, megabytes = grade(binary, list(mixed))
        print(f"| {size} | {seconds:.0f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
