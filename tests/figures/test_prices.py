import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evalkit as ek
from evalkit.explore.prices import LEVEL_AT_EACH_RATIO
from evalkit.explore.ratios import least_costs
from tests.figures.looking import assert_sound, shown, words
from tests.figures.own_scores import OWN_SCORES, TRUTH, A, B, own_scores


@own_scores
def test_own_scores_give_sound_pictures(scores):
    assert_sound(ek.explore.cheapest_threshold(scores))
    assert_sound(ek.explore.cost_curves({"$x$ and a very long name": scores}))


@pytest.mark.parametrize("ratio", [1e-4, 7.3, 1e4])
def test_three_models_at_any_ratio(ratio):
    models = {name: OWN_SCORES[name] for name in ("any range", "whole numbers", "inverted")}
    live = ek.explore.cost_curves(models, ratio=ratio, prevalence=0.001)
    assert live.start == {"ratio": ratio}
    assert_sound(live)
    assert_sound(ek.explore.auc_weights(models, ratio=ratio))


def test_the_cheapest_threshold_at_both_ends():
    live = ek.explore.cheapest_threshold(ek.Scores([0, 1, 0, 1, 0], [0.1, 0.3, 0.4, 0.6, 0.8]))
    assert shown(live, ratio=0.1) == (
        "At 1 : 10 the baseline is to flag nobody, at 0.04 a case. Thresholds: the formula (0.909) "
        "costs 0.04; cheapest here (flag none) costs 0.04; the default (0.5) costs 0.22."
    )
    assert shown(live, ratio=100) == (
        "At 100 : 1 the baseline is to flag everyone, at 0.6 a case. Thresholds: the formula "
        "(0.0099) costs 0.6; cheapest here (0.2) costs 0.4; the default (0.5) costs 20.2."
    )
    assert "cost = (100 × 0 + 2) / 5 = 0.4" in words(live, ratio=100)
    assert "■ the default: 0.5 (off the chart)" in words(live, ratio=100)


def test_the_formula_is_not_offered_for_scores_that_are_not_probabilities():
    assert "formula" not in shown(ek.explore.cheapest_threshold(OWN_SCORES["any range"]))


@pytest.mark.parametrize("prevalence", [None, 0.1])
def test_a_winner_is_named_only_where_compare_finds_one(prevalence):
    truth = np.tile(TRUTH, 3)  # enough cases for each model to win somewhere
    models = {n: ek.Scores(truth, np.tile(s.values, 3)) for n, s in [("A", A), ("B", B)]}
    live = ek.explore.cost_curves(models, prevalence=prevalence)
    share, verdicts = prevalence or 0.2, set()
    for ratio in live.settings["ratio"]:
        prices = {"miss": ratio, "false_alarm": 1}
        on_these = {"miss": ratio * share / 0.2, "false_alarm": (1 - share) / 0.8}
        flags = {n: s.values >= s.best_threshold(**on_these) for n, s in models.items()}
        flags["baseline"] = np.full(len(truth), ratio * share > 1 - share)

        def beats(one, other, prices=prices):
            settings = {"prevalence": prevalence, "level": LEVEL_AT_EACH_RATIO, **prices}
            gap = ek.compare(truth, one, other, metric="cost", **settings)
            return gap.verdict == "a is better"

        winners = [n for n in "AB" if all(beats(flags[n], flags[o]) for o in flags if o != n)]
        verdict = f"{winners[0]} is cheapest" if winners else "cannot tell"
        assert shown(live, ratio=ratio).endswith(f"Verdict: {verdict}."), ratio
        verdicts.add(verdict)
    assert verdicts == {"A is cheapest", "B is cheapest", "cannot tell"}


@pytest.mark.slow
def test_equally_good_models_seldom_get_a_winner_at_any_ratio():
    random, truth, studies = np.random.default_rng(0), np.arange(1000) < 300, 60
    false_winners = 0
    for _ in range(studies):
        models = {name: ek.Scores(truth, truth + random.normal(size=1000)) for name in "AB"}
        about = ek.explore.cost_curves(models).about
        false_winners += "A from" in about or "B from" in about
    assert false_winners <= 0.1 * studies


def test_another_prevalence_moves_the_crossing():
    # A misses half of the positives, and B flags half of the negatives.
    assert "cross near 4 : 1" in words(ek.explore.cost_curves({"A": A, "B": B}))
    live = ek.explore.cost_curves({"A": A, "B": B}, prevalence=0.1)
    assert "cross near 9 : 1" in words(live)
    assert "A 0.05, B 0.1; baseline 0.1 (flag nobody)" in shown(live, ratio=1)


def test_a_model_that_only_matches_a_constant_decision_does_not_win():
    assert "no saving from 1 : 10 to 2 : 1" in ek.explore.cost_curves({"B": B}).about
    assert "no saving from 8 : 1 to 100 : 1" in ek.explore.cost_curves({"A": A}).about


def test_equal_models_have_no_winner_and_no_crossing():
    about = ek.explore.cost_curves({"one": A, "other": A}).about
    assert about.endswith("cannot tell from 1 : 10 to 6 : 1; no saving from 8 : 1 to 100 : 1.")


def test_rows_from_a_few_people_name_no_winner():
    grouped = ek.Scores(TRUTH, A.values, groups=np.arange(100) // 10)
    assert shown(ek.explore.cost_curves({"A": A}), ratio=1).endswith("A is cheapest.")
    assert shown(ek.explore.cost_curves({"A": grouped}), ratio=1).endswith("cannot tell.")


@settings(max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4)), max_size=25), st.integers(1, 30))
def test_the_least_cost_agrees_with_trying_every_threshold(rows, ratio):
    truth, score = np.array([(1, 2), (0, 1), *rows]).T
    flags = score >= np.arange(6)[:, None]
    least = min(ratio * (~flags[:, truth == 1]).sum(axis=1) + flags[:, truth == 0].sum(axis=1))
    _, caption = least_costs({"model": ek.Scores(truth, score)}, ratio)
    assert caption.endswith(f"model {least}.")


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        (A, {}, "named models"),
        ({}, {}, "named models"),
        (dict.fromkeys("abcd", A), {}, "one to three"),
        ({"A": [0.1, 0.9]}, {}, "needs scores"),
        ({"A": A, "other": OWN_SCORES["perfect"]}, {}, "same cases"),
        ({"A": A, "other": ek.Scores(TRUTH[::-1], B.values[::-1])}, {}, "same order"),
        ({"A": A}, {"ratio": 0}, "ratio is"),
        ({"A": A}, {"ratio": "5:1"}, "ratio is"),
        ({"A": A}, {"prevalence": 2}, "prevalence"),
        ({"A": A}, {"prevalence": 0}, "prevalence"),
    ],
)
def test_bad_input_is_explained(models, options, message):
    with pytest.raises(ValueError, match=message):
        ek.explore.cost_curves(models, **options)


def test_presets_work_when_the_opening_ratio_reads_like_one_of_them():
    scores = ek.Scores([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
    live = ek.explore.cheapest_threshold(scores, ratio=49.99)
    assert shown(live, **live.presets["50 : 1"]).startswith("At 50 : 1")
