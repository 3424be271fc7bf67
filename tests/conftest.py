import os
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"a skip fails in CI: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Building the page takes a minute, and npm's registry."""
    for item in items:
        if "built_page" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(scope="session")
def built_page():
    from pawnstorm.adapters.web.build import page_folder

    return page_folder()


@pytest.fixture(scope="module")
def browser():
    from browsing import chromium

    with chromium() as launched:
        yield launched
