"""What is proved, or else measured, of a population. doc/growth.md defines the fields."""

from __future__ import annotations

import os
from dataclasses import InitVar, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from . import _native
from ._arguments import AnyPath, Number, seconds, whole
from ._display import Record, brief
from .errors import ArgumentError
from .results import ANSWERS, LIMITS, Fields

if TYPE_CHECKING:
    from .pattern import Pattern


@dataclass(frozen=True, repr=False)
class Law(Record):
    """From generation `start` on, the difference of this order over a period is constant."""

    order: int
    period: int
    start: int
    difference: int | None
    proved: bool
    checked_to: int | None
    sampled_to: int | None
    formula: str
    pattern: InitVar[Pattern]

    def __post_init__(self, pattern: Pattern) -> None:
        vars(self).update(_pattern=pattern, _known={})

    def coefficients(self, residue: Number) -> tuple[Fraction, Fraction, Fraction]:
        """c0, c1 and c2, such that p(t) = c0 + c1 t + c2 t² at the generations of that residue."""
        first = self.start + (whole(residue) - self.start) % self.period
        known: dict[int, tuple[Fraction, Fraction, Fraction]] = vars(self)["_known"]
        if first not in known:
            one, two, three = vars(self)["_pattern"].curve(
                first + 2 * self.period, start=first, every=self.period).populations
            square = Fraction(three - 2 * two + one, 2 * self.period**2)
            linear = Fraction(two - one, self.period) - square * (2 * first + self.period)
            known[first] = one - (linear + square * first) * first, linear, square
        return known[first]

    def __call__(self, generation: Number) -> int:
        """The population that the law gives."""
        time = whole(generation)
        if time < self.start:
            raise ArgumentError(f"the law holds only from generation {brief(self.start)} on")
        constant, linear, square = self.coefficients(time)
        return int(constant + (linear + square * time) * time)


@dataclass(frozen=True, repr=False)
class Trough(Record):
    """The population is this at generation `first`, and at factor * t + plus for each such t."""

    population: int
    first: int
    factor: int
    plus: int


@dataclass(frozen=True, repr=False)
class Anatomy(Record):
    """What a proof consists of."""

    factor: int | None
    side: int | None
    tiles: int
    blocks: int
    separate_from: int | None
    periodic_parts: int
    growing_parts: int


@dataclass(frozen=True, repr=False)
class Growth(Record):
    """Unless `proved`, the class and the exponent are only measured, and `unbounded` is None."""

    proved: bool
    unbounded: bool | None
    tends_to_infinity: bool | None
    growth_class: str
    exponent: float | None
    log_power: int | None
    exponent_error: float | None
    coefficient: Fraction | None
    lower_exponent: float | None
    upper_exponent: float | None
    law: Law | None
    returns: Trough | None
    generations: str | None
    method: str | None
    limit: str | None
    anatomy: Anatomy | None = field(repr=False)
    offset: int | None = field(repr=False)
    first_measured: int = field(repr=False)
    last_measured: int = field(repr=False)
    pattern: Pattern = field(repr=False)
    _proof: _native.Handle | None = field(repr=False, compare=False)

    def save_certificate(self, path: AnyPath) -> None:
        """For verify(), here or on the command line."""
        self._save(path, False, None)

    def save_theorem(self, path: AnyPath, *, time_limit: float | None = None) -> None:
        """A file in which Coq proves the law, or what else it can of this result."""
        self._save(path, True, time_limit)

    def _save(self, path: AnyPath, is_theorem: bool, time_limit: float | None) -> None:
        if self._proof is None:
            raise ArgumentError("a copy of a result has no proof; call growth() on its pattern")
        _native.save_proof(self._proof, os.fsencode(path), is_theorem, seconds(time_limit))

    def __getstate__(self) -> Fields:
        return {**vars(self), "_proof": None}


def growth_of(fields: Fields, proof: _native.Handle, pattern: Pattern) -> Growth:
    for key in ("exponent", "log_power", "exponent_error", "lower_exponent", "upper_exponent"):
        fields[key] = fields[key] if fields[key] >= 0 else None
    name, law, trough, anatomy, coefficient = map(
        fields.pop, ("class_name", "law", "trough", "anatomy", "coefficient"))
    fields["limit"] = LIMITS[fields["limit"]]
    if law:
        law["start"] = law.pop("from")
    for key in ("unbounded", "tends_to_infinity"):
        fields[key] = ANSWERS[fields[key]]
    return Growth(
        **fields, growth_class=name,
        coefficient=coefficient and Fraction(*map(whole, coefficient.split("/"))),
        law=law and Law(**law, pattern=pattern), returns=trough and Trough(**trough),
        anatomy=anatomy and Anatomy(**anatomy), pattern=pattern, _proof=proof)
