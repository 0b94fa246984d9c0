"""The architecture: includes point down the layers, and no folder's files depend in a circle."""

import graphlib
import re
import unittest

from program import SOURCE

# From the top. A folder may include those in later rows, but not its neighbours in a row.
LAYERS = ("program python", "api", "analysis", "proof", "formats", "engine", "engine3d game",
          "rules", "base")
# The same within a folder, whose own files stand at the dot.
ROOMS = {
    "program": ("commands", "graphics view", ".", "draw"),
    "analysis": ("surveys", ". events objects predecessors"),
    "proof": ("coq", "search", "witness", "check"),
    "engine": ("count", "universe", "advance", "algorithms", "grid reactions front", "repeats step",
               "geometry",
               "store", "kernel"),
    "rules": ("files", ".")}
# These see less than all that is below them. The front ends have the public header besides.
NARROWED = {"proof/check": ("rules/", "base/"), "program": ("program/", "base/"),
            "python": ("program/draw/", "program/solver.h", "base/")}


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


def row_of(name, rows):
    return next(index for index, row in enumerate(rows) if name in row.split())


def depth_of(name):
    top, _, room = folder_of(name).partition("/")
    return row_of(top, LAYERS), row_of(room or ".", ROOMS.get(top, (".",)))


def may_include(name, header):
    if folder_of(name) == folder_of(header):
        return True
    for folder, seen in NARROWED.items():
        if name.startswith(folder + "/") and not header.startswith(seen):
            return False
    return name.startswith("python/") or depth_of(header) > depth_of(name)


def stray_includes(sources):
    return [(name, header) for name, text in sources.items() for header in includes(text)
            if not may_include(name, header)]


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

    def test_the_checker_is_as_the_manual_says(self):
        files = list((SOURCE / "src/proof/check").glob("*.[ch]"))
        manual = (SOURCE / "doc/certificates.md").read_text()
        self.assertLess(sum(path.read_text().count("\n") for path in files), 3400)
        self.assertEqual({path.name for path in files if path.suffix == ".c"},
                         set(re.findall(r"`(\w+\.c)`", manual)))

    def test_there_is_no_circle(self):
        self.assertIsNone(find_circle(read_sources()))

    def test_faults_are_noticed(self):
        for name, header in (("engine/store/a.c", "engine/step/b.h"),
                             ("proof/check/a.c", "engine/store/b.h"), ("game/a.c", "engine3d/b.h"),
                             ("program/view/a.c", "formats/b.h"), ("python/a.c", "program/b.h")):
            self.assertEqual(stray_includes({name: f'#include "{header}"'}), [(name, header)])
        self.assertIsNotNone(find_circle({"api/a.c": "void one(void) {\n    two();\n}",
                                          "api/b.c": "bool *two(int x) {\n    one();\n}"}))


if __name__ == "__main__":
    unittest.main()
