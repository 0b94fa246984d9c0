"""The architecture: includes point down the layers, and no folder's files depend in a circle."""

import graphlib
import re
import unittest

from program import SOURCE

# From the top. A folder may include those in later rows, but not its neighbours in a row.
LAYERS = ("cli/commands", "view", "cli python", "draw solver", "api", "survey",
          "inverse identify question theorem", "growth", "analysis", "format", "advance",
          "streamlife grid", "periodic step", "geometry", "store", "space",
          "game kernel pool rulefile verify", "rule", "base")
DEPTH = {folder: depth for depth, row in enumerate(LAYERS) for folder in row.split()}
# These see less than all that is below them. The program has the public header besides.
SHARED = {"draw", "solver", "base"}
NARROWED = {"verify": {"rule", "base"}, "draw": {"base"}, "solver": {"base"}, "python": SHARED,
            "cli": SHARED, "view": {"cli", *SHARED}, "cli/commands": {"view", "cli", *SHARED}}


def read_sources():
    """By name within src, without comments and strings, other than those of includes."""
    noise = re.compile(r'(#include "[^"]*")|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
    root = SOURCE / "src"
    return {str(path.relative_to(root)): noise.sub(lambda match: match[1] or "", path.read_text())
            for path in root.rglob("*.[ch]")}


def folder_of(name):
    return name.rpartition("/")[0]


def includes(text):
    return re.findall(r'^#include "(\S+/\S+)"', text, re.MULTILINE)


def stray_includes(sources):
    def is_allowed(own, other):
        return own == other or DEPTH[other] > DEPTH[own] and other in NARROWED.get(own, DEPTH)

    return [(name, header) for name, text in sources.items() for header in includes(text)
            if not is_allowed(folder_of(name), folder_of(header))]


def find_circle(sources):
    """A source and its header are one part. It depends on the parts that it includes or calls."""
    definition = re.compile(r"^(?!static|typedef|[A-Z_]+ static)\w[^(;=\n]*?(\w+)\([^;{]*\) \{",
                            re.MULTILINE)
    homes = {function: name for name, text in sources.items() if name.endswith(".c")
             for function in definition.findall(text)}
    graph = {}
    for name, text in sources.items():
        used = set(includes(text))
        if name.endswith(".c"):
            words = set(re.findall(r"(?<![.>\w])\w+", text))
            used |= {homes[word] for word in words & homes.keys()
                     if folder_of(homes[word]) == folder_of(name)}
        graph.setdefault(name[:-2], set()).update({other[:-2] for other in used} - {name[:-2]})
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Layers(unittest.TestCase):
    def test_includes_point_down(self):
        self.assertEqual(stray_includes(read_sources()), [])

    def test_there_is_no_circle(self):
        self.assertIsNone(find_circle(read_sources()))

    def test_faults_are_noticed(self):
        for name, header in (("store/a.c", "step/b.h"), ("verify/a.c", "store/b.h"),
                             ("grid/a.c", "streamlife/b.h"), ("cli/a.c", "store/b.h")):
            self.assertEqual(stray_includes({name: f'#include "{header}"'}), [(name, header)])
        self.assertIsNotNone(find_circle({"api/a.c": "void one(void) {\n    two();\n}",
                                          "api/b.c": "bool *two(int x) {\n    one();\n}"}))


if __name__ == "__main__":
    unittest.main()
