import pytest

from evalkit.explore.live import Live
from evalkit.launch.cli import lessons
from tests.figures.looking import assert_sound
from tools.lessons import cell_values


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_control_works_to_both_ends(lesson):
    figures = [value for value in cell_values(lesson).values() if isinstance(value, Live)]
    assert any(control.slides for live in figures for control in live.controls.values())
    for live in figures:
        assert_sound(live)
        for name, control in live.controls.items():
            first, *_, last = control.options.values()
            ends = [live.frame({**live.start, name: value}) for value in (first, last)]
            assert ends[0][0] != ends[1][0], f"{control.label} does not change the picture"
            assert ends[0][1] != ends[1][1], f"{control.label} does not change the caption"
