"""The forms of a review. The schema's text stays text in each of them."""

from .changelog import changelog_report
from .github import github_report
from .json import json_report
from .markdown import markdown_report
from .text import text_report

__all__ = [
    "changelog_report",
    "github_report",
    "json_report",
    "markdown_report",
    "text_report",
]
