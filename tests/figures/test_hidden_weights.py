import numpy as np
import pytest

import evalkit as ek
from tests.figures.looking import assert_sound, shown, words
from tests.figures.own_scores import A, B, own_scores


@own_scores
def test_own_scores_give_sound_pictures(scores):
    assert_sound(ek.explore.auc_weights({"$x$ and a very long name": scores}))
    assert_sound(ek.explore.f1_weight(scores))


def test_the_teaching_pair_has_different_weights():
    live = ek.explore.auc_weights({"A": A, "B": B})
    circles = live.plots[0].axes.collections
    assert np.allclose([each.get_offsets()[:, 0] for each in circles], [[0.1, 8], [2, 1000]])
    weights = [each.get_sizes() / each.get_sizes().sum() for each in circles]
    assert np.allclose(weights, [[0.1, 0.9], [0.6, 0.4]])
    assert live.about.endswith("For A, 90% lies at 8 : 1. For B, 60% lies at 2 : 1.")
    assert shown(live, ratio=1000).endswith("1,000 : 1: A 80, B 40.")


def test_weight_off_the_scale_is_said_to_be():
    about = ek.explore.auc_weights({"perfect": ek.Scores([1, 1, 1, 0], [1, 1, 1, 0])}).about
    assert about.endswith("75% lies at 1 : 10 or less.")
    about = ek.explore.auc_weights({"perfect": ek.Scores([1, 0, 0, 0], [1, 0, 0, 0])}).about
    assert about.endswith("75% lies at 1,000 : 1 or more.")


@pytest.mark.parametrize(
    ("threshold", "weight", "average"),
    [
        (0.1, "100 / (100 + 1,000) = 0.09", "0.09 × 1.00 + 0.91 × 0.10 = 0.18"),
        (0.3, "100 / (100 + 200) = 0.33", "0.33 × 0.90 + 0.67 × 0.45 = 0.60"),
        (0.7, "100 / (100 + 50) = 0.67", "0.67 × 0.45 + 0.33 × 0.90 = 0.60"),
        (np.inf, "100 / (100 + 0) = 1.00", "1.00 × 0.00 + 0.00 × undefined = 0.00"),
    ],
)
def test_the_weight_in_f1_follows_the_number_flagged(threshold, weight, average):
    sizes = [45, 45, 10, 5, 105, 790]
    scores = ek.Scores(np.repeat([1, 1, 1, 0, 0, 0], sizes), np.repeat([0.7, 0.3, 0.1] * 2, sizes))
    live = ek.explore.f1_weight(scores)
    on_view = words(live, threshold=threshold)
    assert {f"weight on recall = {weight}", f"F1 = {average}"} <= set(on_view)
    area = sum(bar.get_width() * bar.get_height() for bar in live.plots[1].axes.patches)
    assert area == pytest.approx(float(average[-4:]), abs=0.005)
