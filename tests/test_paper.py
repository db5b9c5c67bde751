import re
import subprocess
import sys
from pathlib import Path

import pytest

from paper.typeset import stored_results, typeset


def test_one_command_builds_six_to_eight_pages(tmp_path):
    output = tmp_path / "new" / "paper.pdf"
    subprocess.run([sys.executable, "-m", "paper", "-o", output], check=True, cwd=Path(__file__).parents[1])
    assert 6 <= len(re.findall(rb"/Type\s*/Page\b", output.read_bytes())) <= 8


def test_results_that_contradict_the_text_stop_the_build():
    results = stored_results()
    results["evaluation"]["figures"]["table_5_1"]["met"] = False
    with pytest.raises(Exception, match="no longer support"):
        typeset(results)
