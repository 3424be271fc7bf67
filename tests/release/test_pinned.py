"""The comparisons that the other tests rely on let additions through, and nothing else."""

import pytest
from release.pinned import Each, check, differences, signature_breaks

PIN = {"ok": True, "count": int, "name": str | None, "line": ["e4"], "rows": Each({"ply": 1})}
REPLY = {"ok": True, "count": 3, "name": None, "line": ["e4"], "rows": [{"ply": 1}]}


def released(fen, ply=1, *, start="classic", book=True, **settings): ...


def test_a_reply_may_grow():
    assert differences(PIN, REPLY | {"new": 1, "rows": [{"ply": 1, "new": 1}] * 2}) == []


@pytest.mark.parametrize(
    "change",
    [
        {"ok": 1},
        {"count": True},
        {"count": 3.0},
        {"name": 5},
        {"line": ["d4"]},
        {"line": ["e4", "e5"]},
        {"rows": []},
        {"rows": [{"ply": 1}, {}]},
        {"rows": None},
    ],
    ids=str,
)
def test_a_changed_reply_is_noticed(change):
    with pytest.raises(AssertionError, match=next(iter(change))):
        check(PIN, REPLY | change)


def test_a_signature_may_grow():
    def grown(fen, ply=1, new=0, *, start="classic", newer=0, book=True, **options): ...

    assert signature_breaks(released, grown) == []


@pytest.mark.parametrize(
    "changed",
    [
        lambda board, ply=1, *, start="classic", book=True, **settings: None,
        lambda fen, new=0, ply=1, *, start="classic", book=True, **settings: None,
        lambda fen, *, ply=1, start="classic", book=True, **settings: None,
        lambda fen, /, ply=1, *, start="classic", book=True, **settings: None,
        lambda fen, ply=True, *, start="classic", book=True, **settings: None,
        lambda fen, ply=1, *, start=None, book=True, **settings: None,
        lambda fen, ply=1, *, book=True, **settings: None,
        lambda fen, ply=1, *, book=True, start="classic", **settings: None,
        lambda fen, ply=1, *, start="classic", book=True, new, **settings: None,
        lambda fen, ply=1, *, start="classic", book=True: None,
    ],
)
def test_a_changed_signature_is_noticed(changed):
    assert signature_breaks(released, changed)
