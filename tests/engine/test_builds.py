"""Every build of the core that this processor can run searches alike."""

import functools
import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

BENCH_NODES = [500_866, 580_585]
"""With the large network and the small one. They change with the search or a network alone."""

AVX512_NEEDS = {"avx512f", "avx512bw", "avx512vl", "avx512_vnni"}
AVX2_NEEDS = {"abm", "avx", "avx2", "bmi1", "bmi2", "fma", "movbe", "popcnt", "sse4_2"}
PROBE = """
import json, pathlib, runpy, sys
import pawnstorm

six = pawnstorm.PawnWarsBoard(start="six")
proof = pawnstorm.solve(six, time=600, hash_mb=16, book=False, result_only=True)
runpy.run_module("pawnstorm", run_name="__main__")
files = {pathlib.Path(getattr(each, "__file__", None) or "").name for each in sys.modules.values()}
cores = {name.split(".")[0] for name in files} & {"_core_avx2", "_core_portable"}
print(json.dumps({"cores": sorted(cores), "proof": [proof.result, proof.nodes]}))
"""
COMMANDS = """bench
setoption name EvalFile value small
bench
go perft 4
position fen 8/1pppppp1/8/8/8/8/1PPPPPP1/8 b
go perft 5
"""


def require_avx2():
    """By the system's word, so that a fault in the engine's own detection cannot hide."""
    if platform.machine() != "x86_64" or not Path("/proc/cpuinfo").exists():
        pytest.skip("needs Linux on x86-64")
    if not set(Path("/proc/cpuinfo").read_text().split()) >= AVX2_NEEDS:
        pytest.skip("needs a processor with AVX2")


@functools.cache
def run_on(build, avx512=False):
    """The lines that answer COMMANDS, and the proof, from a process with only this build."""
    if build != "portable":
        require_avx2()
    switches = {"PAWNSTORM_PORTABLE": build == "portable", "PAWNSTORM_AVX512": avx512}
    environment = os.environ | {name: str(int(is_on)) for name, is_on in switches.items()}
    command = [sys.executable, "-c", PROBE]
    text = subprocess.check_output(command, input=COMMANDS, env=environment, text=True)
    *lines, last = text.splitlines()
    facts = json.loads(last)
    assert facts["cores"] == [f"_core_{build}"]
    is_wide = avx512 and set(Path("/proc/cpuinfo").read_text().split()) >= AVX512_NEEDS
    for line in [f"Core: {build}", f"AVX-512: {'on' if is_wide else 'off'}"] * 2:
        lines.remove(line)
    return [line.split(" nodes ")[0] if line.endswith(" nps") else line for line in lines], facts


@pytest.mark.parametrize("build", ["portable", "avx2"])
def test_bench_count(build):
    lines, _ = run_on(build)
    assert [int(line) for line in lines if line.isdecimal()] == BENCH_NODES


def test_the_builds_agree_on_moves_and_proofs():
    (fast_lines, fast), (portable_lines, portable) = run_on("avx2"), run_on("portable")
    assert fast_lines == portable_lines and "Nodes searched: 197281" in fast_lines
    assert fast["proof"] == portable["proof"] and fast["proof"][0] == "win"
    assert run_on("avx2", avx512=True) == run_on("avx2")
