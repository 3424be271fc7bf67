"""Compiles the core to WebAssembly, as an extension module for Pyodide.

It is built against the limited API, so the headers of whichever Python runs this will do. Only
`pyconfig.h` describes a machine, and it is replaced.
"""

import shutil
import sysconfig
from pathlib import Path

from ...engine import core
from ...engine.core.directives import cython_directives
from .tools import run_tool

MODULE = "_core_portable"
_CORE = Path(core.__file__).parent
_DIRECTIVES = ",".join(f"{name}={value}" for name, value in cython_directives().items())
_FEATURES = "mvp+bulk_memory+sign_ext+mutable_globals+nontrapping_fptoint+simd128"
_CONFIGURATION = {
    **dict.fromkeys(("SIZEOF_INT", "SIZEOF_LONG", "SIZEOF_VOID_P", "SIZEOF_SIZE_T"), 4),
    **dict.fromkeys(("SIZEOF_WCHAR_T", "SIZEOF_PID_T", "ALIGNOF_LONG", "ALIGNOF_SIZE_T"), 4),
    **dict.fromkeys(
        ("SIZEOF_LONG_LONG", "SIZEOF_DOUBLE", "SIZEOF_TIME_T", "ALIGNOF_MAX_ALIGN_T"), 8
    ),
    **dict.fromkeys(("HAVE_SSIZE_T", "HAVE_SYS_TYPES_H", "HAVE_WCHAR_H", "HAVE_STDDEF_H"), 1),
}


def compile_core(folder: Path) -> bytes:
    """The module's bytes. `folder` is for scratch files."""
    headers = shutil.copytree(sysconfig.get_path("include"), folder / "include")
    lines = (f"#define {name} {value}\n" for name, value in _CONFIGURATION.items())
    (headers / "pyconfig.h").write_text("".join(lines))
    source, objects, module = (folder / f"{MODULE}.{suffix}" for suffix in ("c", "o", "so"))
    naming = ("--module-name", f"{core.__name__}.{MODULE}", "-o", source)
    run_tool("cython", "-X", _DIRECTIVES, *naming, _CORE / f"{MODULE}.pyx")
    target = ("-target", "wasm32-wasi", f"-mcpu={_FEATURES}", "-DPy_LIMITED_API=0x030B0000")
    flags = ("-O3", "-g0", "-DNDEBUG", "-fPIC", "-fwrapv", f"-I{headers}", f"-I{_CORE}")
    run_tool("ziglang", "cc", *target, *flags, "-c", source, "-o", objects)
    linking = ("--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic")
    exports = ("--import-memory", f"--export=PyInit_{MODULE}", "--strip-debug")
    run_tool("ziglang", "wasm-ld", *linking, *exports, objects, "-o", module)
    return module.read_bytes()
