import re

import numpy as np
import pytest
from scipy.stats import beta

import evalkit as ek
from tests.figures.looking import assert_sound, shown


def jeffreys(right, cases):
    return np.array(beta.interval(0.95, right + 0.5, cases - right + 0.5))


@pytest.fixture(scope="module")
def studies():
    return ek.explore.repeated_studies()


def drawn(live):
    """The ends of the intervals that hold the truth, those that do not, and all the dots."""
    held_lines, held_dots, other_lines, other_dots, _ = live.plots[0].axes.lines
    held, others = (line.get_ydata().reshape(-1, 3).T[:2] for line in (held_lines, other_lines))
    return held, others, np.vstack([held_dots.get_xydata(), other_dots.get_xydata()])


@pytest.mark.parametrize("positives", [50, 200])
def test_the_tally_counts_the_intervals_that_are_drawn(studies, positives):
    caption = shown(studies, positives=positives, studies=100)
    held, others, dots = drawn(studies)
    assert ((held[0] <= 0.8) & (held[1] >= 0.8)).all()
    assert ((others[0] > 0.8) | (others[1] < 0.8)).all()
    expected = jeffreys(dots[:, 1] * positives, positives)
    assert np.hstack([held, others]) == pytest.approx(expected, abs=0.015)
    assert 88 <= len(held[0]) < 100 and f"in {len(held[0])} of 100" in caption
    assert float(caption[-5:-1]) == pytest.approx(np.mean(expected[1] - expected[0]), abs=0.01)


def test_studies_pile_up_and_the_earlier_ones_stay(studies):
    before = set()
    for count in studies.settings["studies"]:
        shown(studies, studies=count)
        now = set(map(tuple, drawn(studies)[2]))
        assert before < now and len(now) == count
        before = now


@pytest.mark.parametrize("negatives", [100, 10_000])
@pytest.mark.parametrize("positives", [10, 2000])
def test_each_rate_gets_the_interval_of_its_own_class(positives, negatives):
    live = ek.explore.positives_needed()
    caption = shown(live, positives=positives, negatives=negatives)
    ends = jeffreys(0.8 * positives, positives), jeffreys(0.9 * negatives, negatives)
    expected = [number for low, high in ends for number in (low, high, high - low)]
    said = [float(number) for number in re.findall(r"\d\.\d\d", caption)]
    assert said == pytest.approx(expected, abs=0.012)
    for plot, interval in zip(live.plots, ends, strict=True):
        assert plot.axes.lines[0].get_ydata() == pytest.approx(interval, abs=0.01)


@pytest.mark.parametrize("rate", [0, 1 / 3, 1])
def test_a_learners_own_rates_give_a_sound_picture(rate):
    assert_sound(ek.explore.repeated_studies(recall=rate))
    assert_sound(ek.explore.positives_needed(recall=rate, specificity=1 - rate))


@pytest.mark.parametrize("bad", [80, -0.1, float("nan"), "0.8", None])
def test_a_rate_must_be_a_share(bad):
    with pytest.raises(ValueError, match="recall is a share"):
        ek.explore.repeated_studies(recall=bad)
    with pytest.raises(ValueError, match="specificity is a share"):
        ek.explore.positives_needed(specificity=bad)
