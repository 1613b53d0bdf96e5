import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from evalkit.own_model.reporting.inputs.ordering import sorted_by


@settings(max_examples=100, derandomize=True)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 2), st.integers(0, 30)), min_size=1))
def test_it_is_lexsort(rows):
    keys = list(np.transpose(rows))
    assert sorted_by(keys).tolist() == np.lexsort(keys).tolist()
