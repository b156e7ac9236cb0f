import numpy as np
import pytest
from scipy.special import expit, softmax

from honestone.tasks.classify.examples import Classes
from honestone.tasks.classify.linear import Linear, Squash
from honestone.tasks.node_inputs.columns import Block, Column

INPUTS = 100 + 10 * np.random.default_rng(0).standard_normal((20_000, 3), np.float32)  # far from zero and unit scale
BLOCK = Block([Column("features", "own", name) for name in "xyz"], INPUTS)
SQUASHED = Squash.fit(BLOCK).apply(INPUTS).astype(np.float64)


def fitted_probabilities(flags, exclusive):
    classes = Classes(list("abcd"[: flags.shape[1]]), exclusive)
    return classes.probabilities(Linear.fit(BLOCK, classes.outputs(flags), classes).scores(INPUTS))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_probabilities_of_exclusive_classes_are_recovered(classes):
    true = softmax(2 * SQUASHED[:, :classes], axis=1)
    flags = np.random.default_rng(1).multinomial(1, true).astype(bool)
    np.testing.assert_allclose(fitted_probabilities(flags, True), true, atol=0.05)
    never_seen = np.insert(flags, 1, False, axis=1)
    np.testing.assert_allclose(fitted_probabilities(never_seen, True), np.insert(true, 1, 0, axis=1), atol=0.05)


def test_the_probabilities_of_independent_classes_are_recovered():
    true = np.column_stack([expit(2 * SQUASHED[:, :2]), np.zeros(len(INPUTS)), np.ones(len(INPUTS))])
    flags = np.random.default_rng(1).random(true.shape) < true
    np.testing.assert_allclose(fitted_probabilities(flags, False), true, atol=0.05)


def test_a_block_of_noise_is_shrunk_far_more_than_a_telling_one():
    rng = np.random.default_rng(0)
    values = rng.standard_normal((200, 101), np.float32)
    columns = [Column("features", "own", "signal"), *Block.of_axes("role_vectors", "own", values[:, 1:]).columns]
    targets = rng.random((200, 1)) < expit(3 * values[:, :1])
    signal, *noise = Linear.fit(Block(columns, values), targets, Classes(["a", "b"], True)).coefficients[:, 0]
    assert signal > 3
    assert np.linalg.norm(noise) < signal / 5


def test_an_empty_or_constant_column_gives_zero():
    values = np.array([[np.nan, 5, 1], [np.nan, 5, np.nan], [np.nan, 5, 3]], np.float32)
    squashed = Squash.fit(Block(BLOCK.columns, values)).apply(values)
    np.testing.assert_allclose(squashed, np.arcsinh([[0, 0, -0.5], [0, 0, 0], [0, 0, 0.5]]), rtol=1e-6)
