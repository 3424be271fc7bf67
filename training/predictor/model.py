"""The predictor in floating point. `engine/human/_predictor.pyx` is the same in integers."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from pawnstorm.engine.core import PREDICTOR_SHAPE as SHAPE

from ..compiling import compiled
from .games import SETTINGS
from .samples import Batch, Indices

_SOURCE = Path(__file__).with_name("_sums.pyx")
_NO_MOVE = -1e4
_LARGEST_BYTE = 127


class Widths(NamedTuple):
    board: int
    move: int
    direct: int
    hidden: int


FULL = Widths(*(SHAPE[name] for name in Widths._fields))
DRAFT = Widths(32, 32, 32, 32)


class _RowSums(torch.autograd.Function):
    """Adds its gradient straight to the table's."""

    @staticmethod
    def forward(context: Any, table: Tensor, batch: Batch, starts: Indices) -> Tensor:
        context.arguments = table, batch.rows, starts
        sums = torch.empty(len(starts), table.shape[1])
        compiled(_SOURCE).add_rows(table.detach().numpy(), batch.rows, starts, sums.numpy())
        return sums

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[None, None, None]:
        table, rows, starts = context.arguments
        if table.grad is None:
            table.grad = torch.zeros_like(table)
        given = slopes[0].contiguous().numpy()
        compiled(_SOURCE).spread_slopes(table.grad.numpy(), rows, starts, given)
        return None, None, None


def _row_sums(table: Tensor, batch: Batch, starts: Indices) -> Tensor:
    sums: Tensor = _RowSums.apply(table, batch, starts)  # type: ignore[no-untyped-call]
    return sums


class Predictor(nn.Module):
    def __init__(self, widths: Widths) -> None:
        super().__init__()
        board, move, direct, hidden = self.widths = widths
        self.board_rows = nn.Parameter(0.02 * torch.randn(SHAPE["board_rows"], board))
        self.move_rows = nn.Parameter(0.02 * torch.randn(SHAPE["move_rows"], move + direct))
        self.board_layer = nn.Linear(board, board)
        self.context = nn.Linear(board, move)
        self.tastes = nn.Linear(board, hidden + direct)
        self.move_layer = nn.Linear(move, hidden)
        nn.init.normal_(self.tastes.bias, std=0.2)
        # The target's setting has no row, so the engine needs none.
        self.settings = nn.Embedding.from_pretrained(  # type: ignore[no-untyped-call]
            torch.zeros(SETTINGS, board), freeze=False, padding_idx=0
        )

    def forward(self, batch: Batch) -> Tensor:
        """A row of log-probabilities for each position, with the played move first."""
        owners = torch.from_numpy(batch.owners)
        board = _row_sums(self.board_rows, batch, batch.boards)
        board = (board + self.settings(torch.from_numpy(batch.settings))).relu()
        board = board + self.board_layer(board).relu()
        sums = _row_sums(self.move_rows, batch, batch.moves)
        first, direct = sums.split_with_sizes([self.widths.move, self.widths.direct], 1)
        second = self.move_layer((first + self.context(board).index_select(0, owners)).relu())
        tastes = self.tastes(board).index_select(0, owners)
        logits = (torch.cat([second.relu(), direct], 1) * tastes).sum(1)
        logits = logits + torch.from_numpy(batch.log_weights)
        table = torch.full((len(batch.boards), int(batch.places.max()) + 1), _NO_MOVE)
        return table.index_put((owners, torch.from_numpy(batch.places)), logits).log_softmax(1)

    def _shipped(self) -> list[tuple[Tensor, int]]:
        """In the order of the engine's `Predictor`, each with its fixed-point 1."""
        row_one, weight_one = SHAPE["row_one"], SHAPE["weight_one"]
        parts: list[tuple[Tensor, int]] = [(self.board_rows, row_one), (self.move_rows, row_one)]
        for layer in (self.board_layer, self.context, self.tastes, self.move_layer):
            parts += [(layer.weight, weight_one), (layer.bias, row_one)]
        return parts

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for tensor, one in self._shipped():
            tensor.clamp_(-_LARGEST_BYTE / one, _LARGEST_BYTE / one)

    @torch.no_grad()
    def take(self, weights: bytes) -> None:
        """Those of `as_bytes`. Raises ValueError if they are of another shape."""
        parts = self._shipped()
        sizes = [tensor.numel() for tensor, _ in parts]
        if len(weights) != sum(sizes):
            raise ValueError(f"expected {sum(sizes)} bytes of weights, not {len(weights)}")
        given = torch.frombuffer(bytearray(weights), dtype=torch.int8).split_with_sizes(sizes)
        for (tensor, one), numbers in zip(parts, given, strict=True):
            tensor.copy_(numbers.view_as(tensor) / one)

    @torch.no_grad()
    def as_bytes(self) -> bytes:
        self.keep_in_range()
        rounded = ((tensor * one).round().to(torch.int8) for tensor, one in self._shipped())
        return b"".join(tensor.numpy().tobytes() for tensor in rounded)
