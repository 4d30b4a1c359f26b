"""The manual's examples run."""

import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["python.md", "research.md"])
def test_the_examples_run(page: str) -> None:
    text = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
