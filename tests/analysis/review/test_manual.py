import re

import pytest

from support.manual import follow


def uncounted(outputs):
    return [re.sub(r"\d+ files", "files", output) for output in outputs]


@pytest.mark.parametrize("page", ["review.md", "release.md"])
def test_the_commands_print_what_the_page_says(page, tmp_path):
    promised, printed = follow(page, tmp_path)
    # How many files a package has is not these pages' subject.
    assert uncounted(printed) == uncounted(promised)
