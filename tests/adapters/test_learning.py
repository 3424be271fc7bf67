"""Lessons, endings to play out, and exercises on a screen."""

import chess
import chess.syzygy
import pytest
from support import data

import pawnstorm
from pawnstorm import Session
from pawnstorm.variants import VARIANTS, make_variant
from pawnstorm.variants.course import Question

LESSONS = [lesson for kind in VARIANTS.values() for lesson in kind.course().lessons]
STAGES = [(lesson.id, *stage) for lesson in LESSONS for stage in enumerate(lesson.stages)]


def send(**message):
    reply = Session().handle(message)
    assert reply["ok"], reply
    return reply


@pytest.mark.parametrize(("lesson", "number", "stage"), STAGES, ids=lambda part: str(part)[:12])
def test_each_stage_can_be_done_and_a_question_can_be_failed(lesson, number, stage):
    def after(moves):
        return send(op="lesson", lesson=lesson, stage=number, moves=moves)

    start = after([])
    assert start["outcome"] == "open" and start["text"] == stage.text
    if isinstance(stage, Question):
        outcomes = {after([move])["outcome"] for move in start["legal"]}
        assert outcomes == ({"right", "wrong"} if stage.wrong else {"right"})
        return
    waiting, seen = [([], start)], set()
    while (now := waiting[0][1])["outcome"] != "right":
        moves = waiting.pop(0)[0]
        for move in now["legal"]:
            later = after([*moves, move])
            if (key := (later["fen"].split()[0], *later["stars"])) not in seen:
                seen.add(key)
                waiting.append(([*moves, move], later))
        waiting.sort(key=lambda pair: (len(pair[1]["stars"]), len(pair[0])))
    assert now["stars"] == now["legal"] == [] and start["stars"]


def test_a_pawn_that_has_passed_its_star_is_told_so():
    reply = send(op="lesson", lesson="pawn", stage=3, moves=["d4", "d5"])
    assert (reply["outcome"], reply["legal"]) == ("wrong", [])


def test_the_races_and_the_breakthrough_have_only_the_answer_taught():
    for lesson in make_variant("pawnwars").course().lessons[1:]:
        for stage in lesson.stages:
            board = pawnstorm.PawnWarsBoard(stage.fen)
            results = pawnstorm.solve(board).as_json()["moves"]
            wins = [board.san(board.parse_uci(move)) for move in results if results[move] == "win"]
            assert wins == [stage.right], stage.text


def test_each_ending_has_the_result_that_it_asks_for():
    with chess.syzygy.open_tablebase(str(data("syzygy-4"))) as tables:
        tables.add_directory(str(data("syzygy")))
        for drill in make_variant().course().drills:
            for fen in drill.fens:
                assert tables.probe_wdl(chess.Board(fen)) == {"win": 2, "draw": 0}[drill.goal], fen


@pytest.mark.parametrize("variant", ["chess", "pawnwars"])
def test_exercises_follow_the_rating_and_can_be_solved(variant):
    ratings = []
    for rating in (600, 1100, 1600):
        reply, moves = send(op="practice", variant=variant, rating=rating), []
        ratings.append(reply["exercise"]["rating"])
        assert reply["exercise"]["reason"]
        while not reply["attempt"]["solved"]:
            moves.append(reply["attempt"]["move"])
            reply = send(op="practice", variant=variant, name=reply["name"], moves=moves)
            assert reply["attempt"]["right"]
        assert abs(ratings[-1] - rating) < 250
    assert ratings == sorted(set(ratings))


def test_no_exercise_of_a_theme_repeats_while_there_are_others():
    names = list(make_variant().practice_ratings("hangingPiece"))
    assert send(op="practice", theme="hanging piece", seen=names[1:])["name"] == names[0]
    assert send(op="practice", theme="hanging piece", seen=names)["name"] in names


@pytest.mark.parametrize("name", ["easy-1", "medium-2", "hard-3"])
def test_in_a_race_exactly_the_moves_that_keep_the_win_are_right(name):
    asking, moves = {"op": "practice", "variant": "pawnwars", "name": name}, []
    while not (now := send(**asking, moves=moves)["attempt"])["solved"]:
        results = pawnstorm.solve(pawnstorm.PawnWarsBoard(now["fen"])).as_json()["moves"]
        tried = {move: send(**asking, moves=[*moves, move])["attempt"] for move in now["legal"]}
        right = [move for move in tried if tried[move]["right"]]
        assert right == sorted(move for move in results if results[move] == "win")
        assert all(tried[move]["refutation"] for move in tried.keys() - right)
        moves.append(right[-1])
    assert pawnstorm.PawnWarsBoard(now["fen"]).is_game_over()


def test_a_sheet_of_own_mistakes_comes_in_slices():
    session, games = Session(), ["1. e4 e5 2. Nf3 Qg5 3. d3 Qg6", "1. f3 e5 2. g4 d6"]
    message = {"op": "own_sheet", "pgns": games, "colors": ["white", "black"], "slice": 0.001}
    replies = [session.handle(message)]
    while not replies[-1]["done"]:
        replies.append(session.handle(message))
    exercises = replies[-1]["sheet"]["exercises"]
    assert len(replies) > 1 and [one["move"] for one in exercises] == ["f3g5", "d8h4"]
    assert exercises[1]["reason"].endswith("(Game 2)")
    refused = session.handle({"op": "own_sheet", "pgns": games[1:], "number": 2})
    assert "1 mistake with one clear answer, too few" in refused["error"]["message"]


def test_a_stalemate_and_a_swapped_piece_are_named():
    assert "stalemate" in send(op="lesson", lesson="stalemate", stage=2, moves=["Qg6"])["remark"]
    swapped = send(op="lesson", lesson="set-up", stage=3, moves=["Qe2", "Qe1"])
    assert swapped["remark"] == "The queen on e1 is in another piece's place."
