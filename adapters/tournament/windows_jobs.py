"""Windows has no process group to kill. It has jobs, which end all that is in them when closed."""

import sys

if sys.platform == "win32":
    import ctypes
    import subprocess
    from collections.abc import Callable
    from ctypes import wintypes

    _SUSPENDED, _ALL_ACCESS = 0x4, 0x1FFFFF
    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    CREATION_FLAGS = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    """It can start nothing before it is in its job, and Ctrl-C does not reach it."""

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags matter here."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    def confine(pid: int) -> Callable[[], object]:
        """Lets a suspended process run, and gives what ends it. So does the end of this process."""
        job, limits = (
            wintypes.HANDLE(_kernel.CreateJobObjectW(None, None)),
            _Limits(flags=_KILL_ON_CLOSE),
        )
        process = wintypes.HANDLE(_kernel.OpenProcess(_ALL_ACCESS, False, pid))
        _kernel.SetInformationJobObject(
            job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        _kernel.AssignProcessToJobObject(job, process)
        ctypes.WinDLL("ntdll").NtResumeProcess(process)

        def end() -> None:
            _kernel.TerminateProcess(process, 1)  # in case it was refused a job
            for handle in (job, process):
                _kernel.CloseHandle(handle)

        return end
