"""Cells as NumPy has them. Arrays are indexed by [y, x], as pictures are."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, Union

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import EXACT_FLOAT, Window, corner_and_size, spelt, within
from .errors import ArgumentError, RangeError
from .results import Cuboid

States = NDArray[numpy.uint8]
Places = NDArray[numpy.int64]
Cells = Union[NDArray[Any], Iterable[Sequence[int]]]
Shares = NDArray[numpy.float32]

FARTHEST_CELL = 2**59
MOST_CELLS = 2**32
MOST_LISTED = 2**28


def whole_numbers(values: ArrayLike, name: str, least: int, most: int) -> NDArray[Any]:
    array = numpy.asarray(values)
    is_sound = array.dtype.kind in "biu" or (
        array.dtype.kind == "f" and not ((array % 1).any() or (abs(array) >= EXACT_FLOAT).any()))
    if array.size and array.dtype not in (numpy.uint8, numpy.bool_) and not (
            is_sound and least <= array.min() and array.max() <= most):
        raise ArgumentError(f"{name} must be exact whole numbers from {least} to {most}")
    return array


def as_states(values: ArrayLike) -> States:
    array = whole_numbers(values, "states", 0, 255)
    if array.dtype == bool:  # whose bytes need not be 0 and 1: Pillow's are 0 and 255
        array = (array.view(numpy.uint8) != 0).view(numpy.uint8)
    return numpy.ascontiguousarray(array, numpy.uint8)


def as_cells(cells: Cells, states: ArrayLike) -> tuple[Places, States]:
    places = whole_numbers(cells if isinstance(cells, numpy.ndarray) else list(cells),
                           "coordinates", -FARTHEST_CELL, FARTHEST_CELL)
    if places.size and places.shape[1:] != (2,):
        raise ArgumentError("each cell is an x and a y")
    if numpy.shape(states) not in ((), (len(places),)):
        raise ArgumentError("there must be one state for each cell, or one for all")
    return (numpy.ascontiguousarray(places, numpy.int64),
            as_states(numpy.broadcast_to(states, len(places))))


def unfilled(*shape: int) -> States:
    if min(shape) < 0:
        raise ArgumentError("a window's sides must not be negative")
    if math.prod(shape) > MOST_CELLS or max(shape) >= MOST_CELLS:
        raise RangeError("an array has at most 2^32 cells; give a smaller window")
    return numpy.empty(shape, numpy.uint8)


def states_within(handle: _native.Handle, window: Window) -> States:
    x, y, width, height = corner_and_size(window)
    states = unfilled(height, width)
    _native.to_array(handle, spelt(x), spelt(y), width, states)
    return states


def densities_within(handle: _native.Handle, window: Window, scale: int) -> Shares:
    x, y, *sides = corner_and_size(window)
    scale = within(scale, "scale", 0)
    width, height = (within(-(-side >> scale), "the pixels of a side", 1, 2**16) for side in sides)
    shares = numpy.zeros((height, width), numpy.float32)
    _native.densities(handle, spelt(x), spelt(y), scale, width, shares)
    return shares


def live_cells(handle: _native.Handle) -> Places:
    """A row for each: x, y, and its state or else z."""
    if _native.population(handle, 0) > MOST_LISTED:
        raise RangeError("at most 2^28 cells can be listed; crop the pattern")
    runs = numpy.frombuffer(_native.runs(handle), numpy.int64).reshape(-1, 4)
    lengths = runs[:, 3]
    cells: Places = runs[:, :3].repeat(lengths, axis=0)
    cells[:, 0] += numpy.arange(len(cells)) - (lengths.cumsum() - lengths).repeat(lengths)
    return cells


def solid_states(handle: _native.Handle, box: Cuboid) -> States:
    states = unfilled(box.depth, box.height, box.width)
    states.fill(0)
    x, y, z = (live_cells(handle) - box[:3]).T
    states[z, y, x] = 1
    return states
