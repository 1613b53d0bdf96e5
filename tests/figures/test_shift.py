import numpy as np
import pytest

import evalkit as ek
from tests.figures.looking import assert_sound, shown, words


def group(positives, negatives):
    truth = [True] * len(positives) + [False] * len(negatives)
    return ek.Scores(truth, [*positives, *negatives])


HIGH = group([0.9] * 15 + [0.4] * 5, [0.6] * 10 + [0.2] * 30)
LOW = group([0.5] * 4 + [0.3] * 6, [0.1] * 20)
TINY = group([0.8] * 12, [0.7, 0.1])


def test_one_threshold_gives_each_subgroup_its_own_rates():
    live = ek.explore.subgroups({"men": HIGH, "women": LOW}, start=0, presets={"Odd": 0.33})
    assert_sound(live)
    low, high = LOW.at(0.5).interval("recall")
    caption = shown(live, threshold=0.5)
    assert f"women: recall 0.40 ({low:.2f} to {high:.2f}), specificity 1.00" in caption
    assert " men: recall 0.75" in caption
    assert "women: recall 1.00" in shown(live, threshold=0.3)
    assert "women: 10 positive, 20 negative" in words(live)


def test_the_areas_on_the_flagged_side_are_the_rates():
    live = ek.explore.subgroups({"men": HIGH, "women": LOW})
    shown(live, threshold=0.5)
    *_, positives, negatives = (patch.get_xy() for patch in live.plots[0].axes.patches)
    areas = [10 * np.trapezoid(y, x.clip(min=0.5)) for x, y in (positives.T, negatives.T)]
    assert areas == pytest.approx([15 / 20, -10 / 40])


def dots(plot):
    lines = [line for line in plot.axes.lines if line.get_visible() and line.get_marker() == "o"]
    return [line.get_xdata()[0] for line in lines]


def test_a_site_is_shown_beside_home_and_the_rest_stay_hidden():
    live = ek.explore.sites({"away": LOW, "tiny": TINY, "home": HIGH}, home="home")
    assert_sound(live)
    recall = live.plots[1]
    assert "away" not in shown(live, **live.start) and dots(recall) == [0.75]
    assert "away: recall 0.40" in shown(live, site="away", threshold=0.5)
    assert dots(recall) == [0.75, 0.4]


def test_a_rate_from_a_handful_of_cases_is_not_quoted():
    live = ek.explore.sites({"home": HIGH, "tiny": TINY}, home="home")
    assert "too few cases (2) to quote specificity" in shown(live, site="tiny", threshold=0.5)
    assert dots(live.plots[2]) == [0.75]


def test_long_names_fit_and_stay_text():
    live = ek.explore.subgroups({"<b>St Mary's, " + "north " * 9: HIGH, "$x$": LOW})
    assert_sound(live)
    assert "<b>St" not in live.html


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ek.explore.subgroups(HIGH), "two named Scores"),
        (lambda: ek.explore.subgroups({"a": HIGH, "b": LOW, "c": TINY}), "two named Scores"),
        (lambda: ek.explore.subgroups({"a": HIGH, "b": group([3], [1])}), "from 0 to 1"),
        (lambda: ek.explore.subgroups({"a": HIGH, "b": LOW}, start=50), "threshold"),
        (lambda: ek.explore.sites({"a": HIGH, "b": LOW}, home="c"), "home must be one of"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
