"""Rows as a Markdown table, and as a chart."""

from html import escape
from math import log2

from .measuring import MEAN, Row

HEADING = "| What | wiresmith | Peer | | Times better |\n|---|--:|---|--:|--:|"

_LABELS, _PER_DOUBLING, _LINE = 480, 50, 19
_LEVEL = _LABELS + 130


def line(row: Row) -> str:
    cells = [row.what, _amount(row.ours, row.unit), "", "", ""]
    if row.peer:
        cells[2:] = row.peer, _amount(row.theirs, row.unit), f"{row.ratio:.2f}"
    return f"| {' | '.join(cells)} |"


def chart(rows: list[Row]) -> str:
    """A bar for each row that has a peer, on a logarithmic scale. Means stand for schemas."""
    means = {row.what.partition(": ")[2] for row in rows if row.what.startswith(MEAN)}
    rows = [
        row
        for row in rows
        if row.peer
        if row.what.startswith(MEAN) or row.what.partition(": ")[2] not in means
    ]
    height = _LINE * (len(rows) + 2)
    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{_LEVEL}" y="14" text-anchor="middle">level with the peer</text>',
        f'<path d="M{_LEVEL} {_LINE}V{height}" stroke="#888"/>',
    ]
    for index, row in enumerate(rows):
        y, end = _LINE * (index + 1.5), _x(row.ratio)
        colour = "#2a7d4f" if row.ratio >= 1 else "#d98324"
        label = escape(f"{row.what} ({row.peer})")
        parts += [
            f'<text x="{_LABELS}" y="{y + 11}" text-anchor="end">{label}</text>',
            f'<path d="M{_LEVEL} {y + 7}H{end}" stroke="{colour}" stroke-width="13"/>',
            f'<text x="{max(end, _LEVEL) + 6}" y="{y + 11}">{row.ratio:.1f}x</text>',
        ]
    size = f'width="960" height="{height}" font-family="sans-serif" font-size="12"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"]
    )


def _x(ratio: float) -> int:
    return round(_LEVEL + _PER_DOUBLING * log2(ratio))


def _amount(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"
