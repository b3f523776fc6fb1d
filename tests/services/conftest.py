import sys
from importlib import import_module
from pathlib import Path

import pytest

import wiresmith
from services import drivers
from services.server import Server
from typescript import harness

HERE = Path(__file__).parent
SOURCES = {
    "evolve_client": "builtin:evolve",
    "library_client": HERE / "library.yaml",
    "awkward_client": HERE / "awkward.yaml",
}


@pytest.fixture(scope="session")
def schemas():
    return {name: wiresmith.load(source) for name, source in SOURCES.items()}


@pytest.fixture(scope="session")
def python_folder(schemas, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    sys.path.append(str(folder))
    for name, schema in schemas.items():
        wiresmith.generate(schema, folder / name)
        import_module(name)
    yield folder
    sys.path.remove(str(folder))


@pytest.fixture(scope="session")
def typescript_folder(schemas, tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    harness.build(folder, schemas, lib=("es2020", "dom"))
    return folder


@pytest.fixture(scope="session")
def node(typescript_folder):
    with drivers.start_node(typescript_folder) as process:
        yield process


@pytest.fixture
def server(monkeypatch):
    with Server() as running:
        # No test may fall back on the real address, or go through a proxy.
        monkeypatch.setenv("EVOLVE_DASHBOARD_URL", running.url)
        monkeypatch.delenv("EVOLVE_API_KEY", raising=False)
        monkeypatch.setenv("no_proxy", "*")
        yield running


@pytest.fixture(params=["python", "blocking", "typescript"])
def connect(request, server):
    """Makes a driver of each client: Python's two, and TypeScript's."""

    def make(package, factory):
        settings = {"api_key": drivers.KEY, "base_url": server.url}
        if make.language == "python":
            request.getfixturevalue("python_folder")
            kind = (
                drivers.Python if request.param == "python" else drivers.BlockingPython
            )
            return kind(package, factory, settings)
        driver = drivers.TypeScript(package, factory, settings)
        driver.node = request.getfixturevalue("node")
        return driver

    make.language = "typescript" if request.param == "typescript" else "python"
    return make


@pytest.fixture
def checks(connect):
    return connect("evolve_client", "checks")
