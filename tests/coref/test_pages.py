import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["coreference.md", "conjoined-vps.md"])
def test_examples_print_what_their_comments_say(page, capsys):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    code = "".join(re.findall(r"^```python\n(.*?)^```", text, flags=re.M | re.S))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, flags=re.M) != []
