import doctest
import runpy

from common import ROOT, blocks

import nebuta


def test_the_manuals_examples_run():
    examples = blocks("python.md", "python")
    assert examples
    exec("\n".join(examples), {})


def test_the_first_docstring_is_true():
    assert doctest.testmod(nebuta) == (0, 4)


def test_the_example_learns_to_beat_a_random_mover(capsys):
    runpy.run_path(ROOT / "examples/python/learn_hexachess.py")
    first, *_, last = (int(line.split()[5].rstrip("%")) for line in capsys.readouterr().out.splitlines())
    assert first < 70
    assert last >= 95
