import pytest

import evalkit as ek
from tests.figures.looking import assert_sound, shown, words


@pytest.fixture(scope="module")
def live():
    return ek.explore.spoiled_labels()


def test_it_is_sound_and_opens_on_a_few_random_errors(live):
    assert_sound(live)
    assert "true accuracy 0.800, measured accuracy 0.770" in shown(live, **live.start)


def test_random_errors_follow_the_formula_and_shared_errors_flatter(live):
    for spoiled in live.settings["spoiled"]:
        share = spoiled / 200
        expected = {False: 0.8 * (1 - share) + 0.2 * share, True: 0.8 + share}
        for shared, accuracy in expected.items():
            assert f"measured accuracy {accuracy:.3f}" in shown(
                live, spoiled=spoiled, shared=shared
            )


def test_the_marks_match_the_sum(live):
    assert "measured = (144 + 4) / 200 = 0.740" in words(live, spoiled=20, shared=False)
    assert [len(line.get_xdata()) for line in live.plots[0].axes.lines] == [148, 52, 20]
