"""Splits a text into sentences, matches them with patterns and follows the moves they name."""

import re

import chess

SAN = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
KIND = "(?:pawn|knight|bishop|rook|queen|king)"
MAN = rf"the (?:other )?{KIND}(?: on [a-h][1-8])?"
GOODS = rf"(?:an?|two|three|four|five) {KIND}s?"


def _list(item):
    return rf"{item}(?:, {item})*(?: and {item})?"


SLOTS = {
    "san": SAN,
    "line": rf"{SAN}(?: {SAN})*",
    "number": r"\d+\.(?:\.\.)?",
    "kind": KIND,
    "man": MAN,
    "taker": rf"(?:{MAN}|[a-z]+ on [a-h][1-8])",
    "men": _list(MAN),
    "square": "[a-h][1-8]",
    "squares": _list("[a-h][1-8]"),
    "file": "[a-h]",
    "side": "White|Black",
    "n": r"\d+",
    "gain": rf"material|{_list(GOODS)}(?: for {_list(GOODS)})?",
    "rest": ".+",
}
VALUES = {
    "kind": chess.PIECE_NAMES.index,
    "square": chess.parse_square,
    "squares": lambda text: [chess.parse_square(at) for at in re.findall("[a-h][1-8]", text)],
    "men": lambda text: re.findall(MAN, text),
    "file": chess.FILE_NAMES.index,
    "side": lambda name: name == "White",
    "n": int,
}


class Untrue(Exception):
    pass


class Unknown(Untrue):
    def __str__(self):
        return f"unknown wording: {self.args[0]}"


def need(truth, otherwise):
    if not truth:
        raise Untrue(otherwise)


def sentences(text):
    """The sentences, without their full stops. A move number ends none."""
    return re.split(r"(?<!'s \d)(?<!'s \d\d)(?<!'s \d\d\d)(?<!\.)[.?](?: |$)", text)[:-1] or [text]


class Grammar:
    """Patterns with `{slots}`, each with the function that checks what it says."""

    def __init__(self, *parents):
        self.rules = [rule for parent in parents for rule in parent.rules]

    def __call__(self, *patterns):
        def register(check):
            for pattern in patterns:
                regex = re.sub(r"\{(\w+)\}", lambda slot: f"(?P<>{SLOTS[slot[1]]})", pattern)
                slots = iter(re.findall(r"\{(\w+)\}", pattern))
                groups = re.findall(r"\(\?P<>|\((?!\?)", regex)
                readers = [VALUES.get(next(slots), str) if "P" in at else str for at in groups]
                self.rules.append((re.compile(regex.replace("?P<>", "")), readers, check))
            return check

        return register

    def find(self, words):
        """The check of these words as a function of their subject, or None."""
        for regex, readers, check in self.rules:
            if match := regex.fullmatch(words):
                pairs = zip(readers, match.groups(), strict=True)
                values = [None if text is None else read(text) for read, text in pairs]
                return lambda subject, check=check, values=values: check(subject, *values)
        return None

    def check(self, subject, words):
        """Checks one clause, or several that are joined by ", and"."""
        if check := self.find(words):
            return check(subject)
        for joint in re.finditer(", and ", words):
            if check := self.find(words[: joint.start()]):
                check(subject)
                return self.check(subject, words[joint.end() :])
        raise Unknown(words)


def pushed(board, move):
    after = board.copy(stack=12)
    after.push(move)
    return after


def passed(board):
    return pushed(board, chess.Move.null())


def find(board, words, color):
    """The square of "the king" or "the rook on a1", which must be there and of that colour."""
    kind, square = re.fullmatch(rf"the (?:other )?({KIND})(?: on (..))?", words).groups()
    squares = board.pieces(chess.PIECE_NAMES.index(kind), color)
    if square:
        squares &= chess.BB_SQUARES[chess.parse_square(square)]
    need(len(squares) == 1, f"{chess.COLOR_NAMES[color]} has no such piece as {words}")
    return squares.pop()


class Step:
    """A move, with the boards around it and the steps of the text that led to it."""

    def __init__(self, board, move, previous=None):
        if isinstance(move, str):
            try:
                san, move = move, board.parse_san(move)
            except ValueError:
                raise Untrue(f"{move} is no legal move in {board.fen()}") from None
            # After a pass in check the old check remains, and would mark every move.
            marks = "+#" if board.was_into_check() else ""
            written = board.san(move)
            need(written.rstrip(marks) == san.rstrip(marks), f"{san} is written {written}")
        self.before, self.move, self.after = board, move, pushed(board, move)
        self.us, self.them = board.turn, not board.turn
        self.origin, self.to = move.from_square, move.to_square
        self.kind = board.piece_type_at(self.origin)
        self.taken_on = self.to ^ 8 if board.is_en_passant(move) else self.to
        self.taken = board.piece_type_at(self.taken_on) if board.is_capture(move) else None
        self.path = [*(previous.path if previous else ()), self]
        self.answers = None
        """Where a clause foretells the reply: the moves that would bear it out."""

    def then(self, line):
        step = self
        for san in line.split():
            answers, step = step.answers, Step(step.after, san, step)
            need(answers is None or step.move in answers, f"{san} is not the reply foretold")
        return step

    def ours(self, words):
        return find(self.after, words, self.us)

    def theirs(self, words):
        return find(self.after, words, self.them)

    def moved(self, kind):
        need(self.kind == kind, f"the piece that moves is a {chess.piece_name(self.kind)}")

    def takes(self, words):
        square = find(self.before, words, self.them)
        need(self.taken and square == self.taken_on, f"it does not take {words}")
        return square

    def hits(self, square):
        """Whether the moved piece, or the rook in castling, now attacks or guards the square."""
        arrived = self.after.occupied_co[self.us] & ~self.before.occupied_co[self.us]
        return bool(self.after.attackers_mask(self.us, square) & arrived)

    def replies(self):
        return [Step(self.after, move) for move in self.after.legal_moves]


def follow(board, line):
    first, _, rest = line.partition(" ")
    return Step(board, first).then(rest)
