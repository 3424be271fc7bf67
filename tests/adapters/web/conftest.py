import pytest
from browsing import Visitor, static_host
from support import output


@pytest.fixture(scope="session")
def site(built_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    output("web", "--export", folder / "club" / "pawnstorm")
    return folder


@pytest.fixture(scope="session")
def address(site):
    with static_host(site) as (_, root, _):
        yield f"{root}/club/pawnstorm/"


@pytest.fixture
def visitor(browser, address):
    with Visitor(browser) as person:
        person.open(address)
        yield person
