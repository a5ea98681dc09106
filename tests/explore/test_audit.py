import re

import pytest
from numpy.testing import assert_allclose


def claim_and_truth(state):
    return [int(number) for number in re.findall(r"(\d+)%", state.readout)]


def test_the_claim_meets_the_truth_only_with_both_real_mends(built):
    states = built("audit").states
    assert len({claim_and_truth(state)[1] for state in states.values()}) == 1
    for (_, select_inside, by_bird), state in states.items():
        claimed, true = claim_and_truth(state)
        assert (abs(claimed - true) <= 4) == (select_inside and by_bird)


def test_both_panels_draw_the_numbers_of_the_sentence(built, drawn):
    state = built("audit").states[False, False, True]
    claims = drawn(state, "claim", starts=True)[:, 1]
    truths = drawn(state, "truth", starts=True)[:, 1]
    assert [claims.mean(), truths.mean()] == pytest.approx(claim_and_truth(state), abs=0.7)
    assert_allclose(drawn(state, "one table", panel=1, starts=True).T, [truths, claims], atol=0.5)
