"""Surveys of many soups. doc/questions.md defines the fields."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._arguments import AnyPath, rule_text, seconds
from ._display import Record
from .errors import ArgumentError
from .results import LIMITS

MOST_UNCOUNTED_SEEDS = 100


class Longest(NamedTuple):
    seed: int
    settles: int


class Find(NamedTuple):
    apgcode: str
    total: int
    seed: int


@dataclass(frozen=True, repr=False)
class Survey(Record):
    """Surveys of one soup and rule, with different seeds, can be added with +."""

    soup: str
    rule: str
    seeds: tuple[range, ...]
    soups: int
    census: dict[str, int]
    longest: Longest | None
    uncounted: int
    uncounted_seeds: tuple[int, ...]
    limit: str | None
    first_seeds: dict[str, int] = field(repr=False)
    names: dict[str, str] = field(repr=False)

    @property
    def rarest(self) -> list[Find]:
        """Up to ten objects, the rarest first."""
        return [Find(code, self.census[code], self.first_seeds[code])
                for code in list(self.census)[:-11:-1]]

    def __add__(self, other: Survey) -> Survey:
        if not isinstance(other, Survey):
            return NotImplemented
        if (self.soup, self.rule) != (other.soup, other.rule):
            raise ArgumentError("the surveys are of different soups or rules")
        seeds: list[range] = []
        for part in sorted(self.seeds + other.seeds, key=lambda part: part.start):
            if seeds and part.start < seeds[-1].stop:
                raise ArgumentError(f"seed {part.start} is in both surveys")
            is_next = seeds and part.start == seeds[-1].stop
            seeds.append(range(seeds.pop().start, part.stop) if is_next else part)
        census = Counter(self.census) + Counter(other.census)
        lives = [one.longest for one in (self, other) if one.longest]
        lives.sort(key=lambda life: (-life.settles, life.seed))
        uncounted = sorted(self.uncounted_seeds + other.uncounted_seeds)[:MOST_UNCOUNTED_SEEDS]
        return Survey(
            self.soup, self.rule, tuple(seeds), self.soups + other.soups,
            dict(sorted(census.items(), key=lambda item: (-item[1], item[0]))),
            lives[0] if lives else None, self.uncounted + other.uncounted, tuple(uncounted), None,
            {code: min(one.first_seeds[code] for one in (self, other) if code in one.census)
             for code in census},
            self.names | other.names)


def survey(soup: str, seeds: range, *, rule: AnyPath | None = None, history: bool = False,
           time_limit: float | None = None) -> Survey:
    """Totals what a soup such as "soup:16x16" or "soup:20x20,D4,30%" leaves with each seed."""
    if not (isinstance(seeds, range) and seeds.step == 1
            and 0 <= seeds.start < seeds.stop <= 2**64):
        raise ArgumentError("the seeds are a range such as range(1, 1001), with steps of 1")
    fields, uncounted = _native.survey(soup, rule_text(rule), history, seeds.start, seeds.stop - 1,
                                       seconds(time_limit))
    finds, count, settles = fields["census"], fields["soups"], fields["longest_settles"]
    return Survey(
        fields["soup"], fields["rule"], (seeds[:count],) if count else (), count,
        {find["apgcode"]: find["count"] for find in finds},
        None if settles is None else Longest(fields["longest_seed"], settles), fields["uncounted"],
        tuple(uncounted), LIMITS[fields["limit"]],
        {find["apgcode"]: find["seed"] for find in finds},
        {find["apgcode"]: find["name"] for find in finds if find["name"]})
