import numpy as np
import pandas as pd
import pytest
from pandas._libs.hashing import hash_object_array

from honestone import InputError, Stitcher, example_log, load
from honestone.data.digests import digests_of
from honestone.kernels.siphash import siphash

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LOG = {"session_column": "session", "user_column": "user"}


def test_siphash_equals_the_published_vector_and_pandas():
    counting = np.frombuffer(bytes(range(16)), "<u8").copy()
    assert siphash(counting[:1], counting).tolist() == [0x93F5F5799A932462]
    words, key = np.random.default_rng(0).integers(2**64, size=50, dtype=np.uint64), "sixteen letters!"
    expected = hash_object_array(np.array([word.tobytes() for word in words], object), key)
    np.testing.assert_array_equal(siphash(words, np.frombuffer(key.encode(), "<u8").copy()), expected)


def three_logs(monkeypatch, secrets):
    events, stitcher = example_log(people=150, seed=1), None
    thirds = events.groupby("session")["time"].transform("min").dt.day // 11
    for third, secret in enumerate(secrets):
        monkeypatch.setenv("HONESTONE_DIGEST_SECRET", secret)
        stitcher = Stitcher().fit(events[thirds == third], previous=stitcher, **LOG)
    return stitcher


def test_a_secret_hides_the_digests_and_changes_no_answer(monkeypatch):
    plain, keyed = three_logs(monkeypatch, ["", "", ""]), three_logs(monkeypatch, ["", "one", "one"])
    pd.testing.assert_frame_equal(plain.table("matches"), keyed.table("matches"))
    assert plain.summary_["returning_visitors"] > 10
    guesses, (plain_values, keyed_values) = (
        digests_of(plain._fitted.input.graph.ids),
        (stitcher._fitted.result.index.memory.values for stitcher in (plain, keyed)),
    )
    assert np.isin(plain_values, guesses).mean() > 0.5
    assert not np.isin(keyed_values, plain_values).any()


@pytest.mark.parametrize("later", ["two", ""])
def test_another_secret_is_refused_and_none_is_saved(monkeypatch, tmp_path, later):
    log = pd.DataFrame({"session": ["s1", "s2"], "cookie": "a", "user": ["ann", None]})
    monkeypatch.setenv("HONESTONE_DIGEST_SECRET", "the-first-secret")
    Stitcher().fit(log, **LOG).save(tmp_path / "saved")
    assert not any(b"the-first-secret" in path.read_bytes() for path in tmp_path.rglob("*.*"))
    monkeypatch.setenv("HONESTONE_DIGEST_SECRET", later)
    with pytest.raises(InputError, match="keyed with another secret"):
        Stitcher().fit(log, previous=load(tmp_path / "saved"), **LOG)
