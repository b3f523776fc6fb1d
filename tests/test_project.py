"""The README, the manual's links, the committed output and the built package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, wiresmith

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_readme_works_as_written(tmp_path):
    (tmp_path / "shop.yaml").write_text(blocks("README.md", "yaml")[0])
    script = blocks("README.md", "sh")[0].replace("pip install .", "")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env={**os.environ, "PATH": path}, text=True
    )
    assert printed == "Order(status='paid', total_usd=5, coupon=ABSENT)\n"
    assert blocks("README.md", "python")[0] in (tmp_path / "shop/models.py").read_text()


@pytest.mark.parametrize("page", ["docs/python.md", "docs/commands.md"])
def test_a_pages_python_works_as_written(tmp_path, page):
    (tmp_path / "shop.yaml").write_text(blocks("docs/schema.md", "yaml")[0])
    assert wiresmith("generate", "shop.yaml", cwd=tmp_path).returncode == 0
    [example] = blocks(page, "python")
    subprocess.run([sys.executable, "-c", example], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https:)([\w./-]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_golden_evolve_output_is_current():
    result = wiresmith("generate", "--check", cwd=ROOT)
    assert result.returncode == 0, result.stdout[:3000] + result.stderr


def test_a_wheel_works_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    for folder in ("generator", "templates", "schema"):
        skipped = shutil.ignore_patterns("*.egg-info", "__pycache__")
        shutil.copytree(ROOT / folder, source / folder, ignore=skipped)
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    build = [
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "--outdir",
        tmp_path,
        source,
    ]
    subprocess.run(build, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    script = """
import wiresmith, wiresmith.templates, wiresmith.schema
for module in (wiresmith, wiresmith.templates, wiresmith.schema):
    assert "site" in module.__file__.split("/"), module
for target in ("python", "typescript"):
    wiresmith.generate(wiresmith.load("builtin:evolve"), target, target)
"""
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True
    )
    for built, golden in (
        ("python", "python/evolve_api"),
        ("typescript", "typescript"),
    ):
        for file in (tmp_path / built).rglob("*.*"):
            twin = ROOT / "generated" / golden / file.relative_to(tmp_path / built)
            assert file.read_bytes() == twin.read_bytes()
