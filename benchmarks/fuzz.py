"""Fuzz one parser with atheris, which is installed by hand: python -m benchmarks.fuzz pajek --minutes 10

Any input may be refused with an `InputError`. Any other exception is a fault, and so is a slow input. The first input
that shows each fault is saved, and the run goes on. To add a parser, give it a line in `TARGETS`.
"""

import argparse
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import atheris

with atheris.instrument_imports(include=["honestone"], exclude=["honestone.kernels"]):
    from honestone.errors import InputError
    from honestone.readers.detect import edges_in_file, format_of
    from honestone.readers.file_format import InputFile
    from honestone.readers.files.source import unpacked
    from honestone.readers.options import ReadLimits, ReadOptions

MAX_INPUT_BYTES = 2048
SLOW_CPU_SECONDS = 5

# An input's first byte chooses among these.
EDGE_OPTIONS = [
    {},
    {"directed": True},
    {"weight_column": "weight"},
    {"weight_column": "weight", "directed": True},
    {"time_column": "time", "directed": True},
    {"source_type": "user", "target_type": "item"},
    {"skip_lines": 1},
    {"header": True},
]


class Target(NamedTuple):
    read: Callable[[Path, int], object]  # given the file, and a byte to choose options by
    seeds: list[str]


def edges_as(file_format: str | None) -> Callable[[Path, int], object]:
    def read(path: Path, choice: int) -> None:
        options = ReadOptions(format=file_format, **EDGE_OPTIONS[choice % len(EDGE_OPTIONS)])
        with unpacked(path, "graph", ReadLimits()) as source:
            file = InputFile(source, options)
            if (found := format_of(file)).is_log:
                return
            parsed = edges_in_file(file, found)
        columns = (parsed.sources, parsed.targets, parsed.weights, parsed.times)
        assert len({len(column) for column in columns if column is not None}) == 1, "the columns differ in length"
        assert all(parsed.sources.to_pylist() + parsed.targets.to_pylist()), "an id is empty"

    return read


TARGETS = {
    "pajek": Target(
        edges_as("pajek"),
        [
            'title\n*Network n\n*Vertices 3\n1 "a b" 0.1\n2 c\n% note\n*Arcs\n1 2 2.5\n*Edges\n2 3\n*Arcslist\n1 2 3\n',
            "*Vertices 3 1\n*Matrix\n1 0.0e+00\n",
            "*Vertices 2\n0 a\n1 b\n*Matrix\n0 2\n2 0\n",
        ],
    ),
    "matrix-market": Target(
        edges_as("matrix-market"),
        [
            "%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 3\n2 1 +2.5\n3 1 0\n3 3 1e3\n",
            "%%MatrixMarket matrix coordinate complex general\n2 3 2\n1 2 1 0\n2 1 0 -1\n",
            "%MatrixMarket matrix coordinate pattern skew-symmetric\n3 3 2\n1 2\n2 1\n",
        ],
    ),
    "node-link": Target(
        edges_as("node-link"),
        [
            '{"directed":true,"nodes":[{"id":"a"},{"id":1}],"links":[{"source":"a","target":1,"weight":2,"time":[5]}]}',
            '{"nodes":[{"name":"a"},{"name":"b"}],"edges":[{"from":0,"to":1,"undirected":true}],"options":{"type":0}}',
            '{"elements":{"nodes":[{"data":{"id":"a"}},"b"],"edges":[{"data":{"source":{"id":"a"},"target":"b"}}]}}',
            '[["a",[0,1],2.5],[1,null]]',
        ],
    ),
    "graphml": Target(
        edges_as("graphml"),
        [
            '<?xml version="1.0"?><graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key>'
            '<graph edgedefault="directed"><node id="a"><data key="g"><y:NodeLabel>A</y:NodeLabel></data></node>'
            '<edge source="a" target="b" directed="false"><data key="w">3</data><data key="time">5</data></edge>'
            '<edge source="b" target="c"><data key="time">6</data></edge></graph></graphml>'
        ],
    ),
    "gexf": Target(
        edges_as("gexf"),
        [
            '<gexf><graph defaultedgetype="directed"><attributes class="edge"><attribute id="0" title="time">'
            '<default>1</default></attribute></attributes><nodes><node id="a" label="A"/></nodes><edges>'
            '<edge source="a" target="b" type="mutual" weight="2"><attvalues><attvalue for="0" value="5"/></attvalues>'
            '<spells><spell start="1"/></spells></edge><edge source="b" target="c" timestamps="[1, 2]"/></edges>'
            "</graph></gexf>"
        ],
    ),
    "gml": Target(
        edges_as("gml"),
        [
            '# note\nCreator "x"\ngraph [ directed 1 node [ id 1 label "&#233;\nb" score NaN ] node [ id 2 g [ x 1 ] ]'
            "\nedge [ source 1 target 2 weight 1e-05 time 5 time 6 ] edge [ source 2 target 1 directed 0 time 7 ] ]"
        ],
    ),
    "tgf": Target(edges_as("tgf"), ["1 Ann Lee\n2 Bo\n3\n#\n1 2 knows\n2 3 2.5\n"]),
    "lgl": Target(edges_as("lgl"), ["# a\nb 1\nc 2.5\n# b\nc\n\n# d\n"]),
    "sif": Target(edges_as("sif"), ["a pp b c\nd\nb pd e\n", "Ann Lee\tinteracts with\tBo\n"]),
    "adjacency-list": Target(
        edges_as("adjacency-list"), ["# note\na b c\nb: c\nd\n", 'a;b;;\n"b;x";c;d\ne\n', "(0, 0) (0, 1)\n(0, 1)\n"]
    ),
    "adjacency-matrix": Target(
        edges_as("adjacency-matrix"),
        [",a,b,c\na,0,1,\nb,1,0,2.5\nc,0,2.5,0\n", "0 1 0\n1 0 1\n", "x;y\na;1,5;0\nb;0;2\n"],
    ),
    "table": Target(  # the choice of a format, and a delimited table's layout, header and shape
        edges_as(None),
        [
            '# note\nFriends, as of May\n\nsource,target,weight,time\na,b,1,2026-03-14\n"b, c",d,2,2026-03-15\n',
            "+---+---+\n| u | v |\n+---+---+\n| a | b |\n+---+---+\n(1 row)\n",
            "5 4\n0 1\n1 2\n2 3\n3 4\n",
            "(0, 0) (1, 0) {'weight': 2}\n(0, 0) (0, 1) {}\n",
            "a 2\nb {}\nc {}\nb 0\n",
            "a\tlikes\tx\nb\tlikes\ty\n",
            "id;label\n1;a\n2;b\n",
            ",a,b\na,0,1\nb,1,0\n",
            "0,1,1,2,2\n1,0,2,1,3\n",
            "a,b,,\nb,c,a,\nc,a,b,d\n",
            "/* x */ digraph G { a -> b }",
            "1 a\n2 b\n#\n1 2\n",
            "# a\nb 1\n# b\nc 2\n",
        ],
    ),
}


def fuzz(name: str, minutes: float, folder: Path) -> None:
    corpus, faults, path = folder / name / "corpus", folder / name / "faults", folder / name / "input"
    for subfolder in (corpus, faults):
        subfolder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds):
        for choice in range(len(EDGE_OPTIONS)):
            (corpus / f"seed-{number}-{choice}").write_bytes(bytes([choice]) + seed.encode())

    def save(fault: str, data: bytes, details: str) -> None:
        if not (faults / fault).exists():
            (faults / fault).write_bytes(data)
            print(f"FAULT {fault}: {data!r}\n{details}", flush=True)

    def try_input(data: bytes) -> None:
        path.write_bytes(data[1:])
        started = time.process_time()
        try:
            TARGETS[name].read(path, data[0] if data else 0)
        except InputError:
            pass
        except Exception as error:
            *_, frame = (
                frame for frame in traceback.extract_tb(error.__traceback__) if "site-packages" not in frame[0]
            )
            save(f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}", data, traceback.format_exc())
        if (seconds := time.process_time() - started) > SLOW_CPU_SECONDS:
            save("slow", data, f"It took {seconds:.0f} s.")

    flags = [f"-max_total_time={round(60 * minutes)}", f"-max_len={MAX_INPUT_BYTES}", f"-artifact_prefix={faults}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "fuzz"), help="for the corpus and the faults"
    )
    arguments = parser.parse_args()
    fuzz(arguments.target, arguments.minutes, arguments.folder)
