"""Life for two. doc/variants.md has the rules."""

from dataclasses import dataclass

from . import _native
from ._arguments import seconds, within
from ._display import Record

SIDES = (None, "white", "black", "draw")
LARGEST_SEED = 2**64 - 1


@dataclass(frozen=True, repr=False)
class Position(Record):
    """`next` is None once the game is over. `placements` come before the first move."""

    board: int
    white: tuple[str, ...]
    black: tuple[str, ...]
    moves: int
    placements: int
    next: str | None
    winner: str | None


class Game:
    """Unlike a pattern, it changes. Squares are named as in chess, and joined by commas."""

    def __init__(self, white: str = "", black: str = "", *, board: int = 8, pieces: int = 1,
                 turns: int | None = None) -> None:
        self._handle = _native.new_game(within(board, "board", 1), within(pieces, "pieces", 1),
                                        0 if turns is None else within(turns, "turns", 1))
        _native.set_up(self._handle, white, black)

    def deal(self, count: int, seed: int = 0) -> None:
        """Starts afresh with so many pieces each, at random and in mirror image."""
        _native.deal(self._handle, within(count, "count", 1), within(seed, "seed", 0, LARGEST_SEED))

    def await_pieces(self, count: int) -> None:
        """Starts afresh with an empty board, on which the players first place so many each."""
        _native.deal(self._handle, within(count, "count", 1))

    def play(self, move: str) -> None:
        """The move is squares, or "pass"."""
        _native.play(self._handle, move)

    def undo(self) -> bool:
        """Tells whether there was a move to take back."""
        return _native.undo(self._handle)

    def choose(self, depth: int = 5, *, seed: int = 0, time_limit: float | None = None) -> str:
        """The computer's move. Without a time limit, it is repeatable."""
        return _native.choose(self._handle, within(depth, "depth", 1), seconds(time_limit),
                              within(seed, "seed", 0, LARGEST_SEED))

    @property
    def position(self) -> Position:
        fields = _native.position(self._handle)
        for side in ("white", "black"):
            fields[side] = tuple(filter(None, fields[side].split(",")))
        fields.update(next=SIDES[fields["next"]], winner=SIDES[fields["winner"]])
        return Position(**fields)
