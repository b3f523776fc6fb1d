"""Time wiresmith beside its peers, and print a Markdown table."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from . import (
    calls,
    commands,
    compiled,
    growth,
    models,
    report,
    servers,
    startup,
    typescript,
    workloads,
)
from .measuring import Row
from .workloads import Workload

Section = Callable[[list[Workload], Path], Iterator[Row]]


def time_models(public: list[Workload], scratch: Path) -> Iterator[Row]:
    rows = []
    for workload in [workloads.evolve(), *public]:
        if workload.payloads:
            for row in models.beside_pydantic(models.Contest(workload, scratch)):
                rows.append(row)
                yield row
    yield from models.summary(rows)
    evolve = models.Contest(workloads.evolve(), scratch)
    yield from models.drifted(evolve)
    yield from models.beside_jsonschema(evolve)


def time_startup(public: list[Workload], scratch: Path) -> Iterator[Row]:
    for workload in public:
        if workload.name == "github":
            yield from startup.startup(workload, scratch / "startup")


def time_compiled(public: list[Workload], scratch: Path) -> Iterator[Row]:
    yield from compiled.beside_msgspec(models.Contest(workloads.evolve(), scratch))


def time_typescript(public: list[Workload], scratch: Path) -> Iterator[Row]:
    times = typescript.measure()
    ours = times.pop("wiresmith")
    for peer, theirs in times.items():
        yield Row("Evolve: TypeScript parse", ours, "µs", peer, theirs)


def time_generation(public: list[Workload], scratch: Path) -> Iterator[Row]:
    for workload in public:
        yield from commands.generation(workload, scratch)


def time_commands(public: list[Workload], scratch: Path) -> Iterator[Row]:
    yield from commands.other_commands(scratch)
    yield from commands.schema_commands("Evolve", "builtin:evolve", scratch)
    for workload in public[:1]:
        yield from commands.schema_commands(workload.name, workload.source, scratch)


SECTIONS: dict[str, Section] = {
    "models": time_models,
    "startup": time_startup,
    "servers": lambda public, scratch: servers.requests(scratch),
    "calls": lambda public, scratch: calls.calls(scratch),
    "transfers": lambda public, scratch: calls.transfers(scratch),
    "compiled": time_compiled,
    "typescript": time_typescript,
    "generation": time_generation,
    "commands": time_commands,
    "growth": lambda public, scratch: growth.growth(),
}


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks", description=__doc__)
    parser.add_argument("--section", action="append", choices=SECTIONS)
    parser.add_argument("--corpus", type=Path, help="a folder of NAME/schema.*")
    parser.add_argument("--entries", help="the NAMEs to take from it, with commas")
    parser.add_argument("--chart", type=Path, help="where to write an SVG")
    arguments = parser.parse_args()
    rows = []
    print(report.HEADING)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        public = (
            list(workloads.corpus(arguments.corpus, scratch))
            if arguments.corpus
            else []
        )
        if arguments.entries:
            public = [w for w in public if w.name in arguments.entries.split(",")]
        public.sort(key=lambda workload: -Path(workload.source).stat().st_size)
        for section in arguments.section or SECTIONS:
            for row in SECTIONS[section](public, scratch):
                print(report.line(row), flush=True)
                rows.append(row)
    if arguments.chart:
        arguments.chart.write_text(report.chart(rows), encoding="utf-8")


main()
