"""The viewer's time for a frame, at every zoom."""

import http.client
import json
import os
import statistics
import subprocess
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from timing import measure

WIDTH, HEIGHT = 1920, 1080


def slowest_frame(program: str, pattern: str, runs: int) -> tuple[float, int, int]:
    """Milliseconds, scale and bytes. It looks at the middle and at each edge of the bounds."""
    with subprocess.Popen([program, "view", pattern, "--no-browser", "--json"],
                          stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        url = urlsplit(json.loads(server.stdout.readline())["url"])
        connection = http.client.HTTPConnection(url.netloc)

        def get(route: str, **query: int) -> tuple[float, bytes]:
            connection.request("GET", f"{url.path}{route}?{urlencode(query)}")
            response = connection.getresponse()
            return float(response.headers["Server-Timing"].partition("=")[2]), response.read()

        x, y, width, height = map(int, json.loads(get("state")[1])["bounds"].values())
        frames = []
        for scale in range(max(width, height).bit_length() + 8):
            for across, down in ((0, 0), (1, 1), (2, 2), (1, 0), (1, 2), (0, 2), (2, 0)):
                times, bodies = zip(*(get("frame", scale=scale, width=WIDTH, height=HEIGHT,
                                          x=x + (across * width - (WIDTH << scale)) // 2,
                                          y=y + (down * height - (HEIGHT << scale)) // 2)
                                      for _ in range(runs)))
                frames.append((statistics.median(times), scale, len(bodies[0])))
        server.terminate()
    return max(frames)


def frames(program: str, golly: Path, folder: Path, runs: int) -> None:
    print(f"\nThe viewer's slowest frame of {WIDTH}×{HEIGHT}, against one run of render\n\n"
          "| Pattern | ms | At scale | KiB | render ms |\n|---|--:|--:|--:|--:|")
    gemini = Path(os.environ["EXTRA"]) / "gemini.mc.gz"
    for name, pattern in (("The breeder at 10^9", "breeder@+1e9"), ("Gemini", str(gemini)),
                          ("A soup of 8192×8192", "soup:8192x8192")):
        if pattern == str(gemini) and not gemini.exists():
            continue
        milliseconds, scale, size = slowest_frame(program, pattern, runs)
        peer = measure([program, "render", pattern, "--size", f"{WIDTH}x{HEIGHT}", "-o",
                        str(folder / "frame.png")])
        print(f"| {name} | {milliseconds:.1f} | {scale} | {size / 1024:.0f} "
              f"| {1000 * peer.seconds:.0f} |", flush=True)
