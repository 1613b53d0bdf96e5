import numpy as np
import pytest
from sklearn.metrics import roc_curve

import evalkit as ek
from tests.figures.looking import assert_sound, shown, words
from tests.figures.own_scores import OWN_SCORES, A, B, own_scores


@own_scores
def test_own_scores_give_sound_pictures(scores):
    assert_sound(ek.explore.roc(scores))
    assert_sound(ek.explore.equal_cost({"$x$ and a very long name": scores}))


def test_the_dot_visits_the_points_of_scikit_learn():
    truth, score = [1, 1, 0, 1, 0, 0, 1, 0], [9, 8, 8, 6, 5, 5, 3, 1]
    live = ek.explore.roc(ek.Scores(truth, score))
    across, up, thresholds = roc_curve(truth, score, drop_intermediate=False)
    assert live.settings["threshold"] == list(thresholds[::-1])
    for x, y, threshold in zip(across, up, thresholds, strict=True):
        caption = shown(live, threshold=threshold)
        assert caption.endswith(f"True positive rate {y:.2f}, false positive rate {x:.2f}.")
        (trail,) = live.plots[0].marks()
        assert trail.get_xydata()[-1] == pytest.approx([x, y])
    assert trail.get_xydata() == pytest.approx(np.c_[across, up])


@pytest.mark.parametrize("name", ["any range", "far from zero", "whole numbers"])
def test_a_thinned_curve_keeps_its_area(name):
    live = ek.explore.roc(OWN_SCORES[name])
    shown(live, **live.presets["Flag everyone"])
    x, y = live.plots[0].axes.lines[-1].get_data()
    assert len(x) <= 400 and len(live.settings["threshold"]) <= 80
    assert np.trapezoid(y, x) == pytest.approx(OWN_SCORES[name].auc, abs=1e-3)


@pytest.mark.parametrize(
    ("ratio", "costs"), [(0.1, (1, 2)), (1, (10, 20)), (4, (40, 40)), (100, (80, 40))]
)
def test_every_point_on_the_line_has_the_least_cost(ratio, costs):
    live = ek.explore.equal_cost({"A": A, "B": B})
    assert shown(live, ratio=ratio).endswith("A {}, B {}.".format(*costs))
    false_rate, true_rate = live.plots[0].axes.lines[-1].get_xydata().T
    assert ratio * 20 * (1 - true_rate) + 80 * false_rate == pytest.approx([min(costs)] * 2)


def test_the_sums_show_their_counts():
    live = ek.explore.equal_cost({"A": A, "B": B})
    assert {"A = 10 × 0 + 80 = 80", "B = 10 × 0 + 40 = 40"} <= set(words(live, ratio=10))


@pytest.mark.parametrize("figure", ["roc", "f1_weight", "cheapest_threshold"])
def test_bad_input_is_explained(figure):
    with pytest.raises(ValueError, match="needs scores"):
        getattr(ek.explore, figure)([0.1, 0.9])
    with pytest.raises(ValueError, match="both classes"):
        getattr(ek.explore, figure)(ek.Scores([1, 1], [0.1, 0.9]))
