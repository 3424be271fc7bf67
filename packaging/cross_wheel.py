"""Turns a wheel that was built here into one for Windows or for arm64 Linux, to try it emulated.

    python packaging/cross_wheel.py windows|arm64 WHEEL ITS_PYTHON OUT

It compiles the C that the build left in build/cython with Zig. Releases are built natively.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

C_FILES = Path("build/cython/engine/core")
AVX2_FLAGS = ("-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt")


def tool(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True)


def compile_core(system: str, python: Path, core: Path) -> None:
    version = "{}.{}".format(*sys.version_info)
    modules = ["_cpu", "_core_portable"]
    if system == "windows":
        modules.append("_core_avx2")
        flags = ["-target", "x86_64-windows-gnu", "-DMS_WIN64", f"-I{python}/include"]
        flags.append(f"{python}/libs/python{version.replace('.', '')}.lib")
    else:
        flags = ["-target", "aarch64-linux-gnu", "-fPIC", f"-I{python}/include/python{version}"]
    for name in modules:
        with tempfile.TemporaryDirectory() as scratch:  # which gets the linker's other files
            built = Path(scratch, name + (".pyd" if system == "windows" else ".so"))
            own = ("-O2", "-g0", "-shared", "-Iengine/core", *AVX2_FLAGS * name.endswith("avx2"))
            tool("ziglang", "cc", *own, C_FILES / f"{name}.c", *flags, "-o", built)
            shutil.copy(built, core)


def main(system: str, wheel: str, python: str, out: str) -> None:
    Path(out).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        tool("wheel", "unpack", "--dest", scratch, wheel)
        (folder,) = Path(scratch).iterdir()
        core = folder / "pawnstorm" / "engine" / "core"
        for native in core.glob("*.so"):
            native.unlink()
        compile_core(system, Path(python), core)
        tool("wheel", "pack", "--dest-dir", scratch, folder)
        (packed,) = Path(scratch).glob("*.whl")
        tag = {"windows": "win_amd64", "arm64": "linux_aarch64"}[system]
        tool("wheel", "tags", "--remove", f"--platform-tag={tag}", packed)
        shutil.copy(next(Path(scratch).glob("*.whl")), out)


if __name__ == "__main__":
    main(*sys.argv[1:])
