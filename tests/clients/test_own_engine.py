"""Follows docs/driving.md as a newcomer would."""

import os
import re
import shutil
import subprocess
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "driving.md").read_text()


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_engine_without_the_package_passes_its_check_and_finishes_a_tournament(tmp_path):
    (tmp_path / "my_engine.py").write_text(blocks("python")[-1])
    (tmp_path / "nebuta").symlink_to(Path(shutil.which(os.environ["NEBUTA"])).resolve())
    environment = {**os.environ, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    check, tournament = (
        subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment, text=True)
        for script in blocks("sh")[-2:]
    )
    assert re.findall(r"^(?:fail|warn|skip) [\w-]+", check, re.MULTILINE) == ["warn infinite"]
    assert re.search(r"^\d +mine ", tournament, re.MULTILINE)
    assert "forfeits by cause: none" in tournament
    assert (tmp_path / "games.html").exists()
