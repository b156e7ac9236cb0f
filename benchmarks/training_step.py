"""A GraphSTONE training step against the same network in PyTorch: python -m benchmarks.training_step DATA

Both sides draw the same batches with the same sampler, and start from the same weights.
"""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from benchmarks.common import data_arguments, load, print_table
from honestone.embeddings.graphstone import model, network, training
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.runtime.progress import silent

STEPS, ROUNDS, RATE = 100, 5, 0.005


def torch_loss(weights: dict[str, torch.Tensor], inputs: list[torch.Tensor], batch: network.Batch) -> torch.Tensor:
    touched, gather = torch.from_numpy(batch.touched), batch.gather
    columns, offsets, shares = map(torch.from_numpy, (gather.indices, gather.indptr[:-1], gather.data))
    outputs = []
    for view, rows in enumerate(inputs):
        hidden = torch.relu(rows.index_select(0, touched) @ weights[f"inner_{view}"])
        gathered = functional.embedding_bag(columns, hidden, offsets, mode="sum", per_sample_weights=shares)
        outputs.append(gathered.reshape(-1, 2 * network.HIDDEN) @ weights[f"outer_{view}"])
    fused = torch.tanh(torch.hstack(outputs)) @ weights["fusion"] + weights["bias"]
    vectors = torch.hstack([functional.normalize(outputs[0]), functional.normalize(fused)])
    nodes, partners = vectors.chunk(2)
    others = functional.normalize((1 - torch.eye(len(nodes))).repeat(1, 2) * torch.from_numpy(batch.importance), p=1)
    negatives = (others * functional.softplus(nodes @ vectors.T)).sum(1)
    return (functional.softplus(-(nodes * partners).sum(1)) + network.NEGATIVE_WEIGHT * negatives).mean()


def train_in_torch(
    start: network.Weights, views: list[network.View], batches: Iterator[network.Batch]
) -> tuple[float, float]:
    weights = {name: torch.tensor(values, requires_grad=True) for name, values in start.items()}
    inputs, adam = [torch.from_numpy(np.hstack(view)) for view in views], torch.optim.Adam(weights.values(), RATE)
    started = time.perf_counter()
    for step in range(1, STEPS + 1):
        loss = sum(torch_loss(weights, inputs, batch) for batch in islice(batches, training.BATCHES_PER_STEP))
        adam.param_groups[0]["lr"] = RATE * training.rate_share(step, STEPS)
        adam.zero_grad()
        loss.backward()
        adam.step()
    return time.perf_counter() - started, loss.item() / training.BATCHES_PER_STEP


def train_here(
    start: network.Weights, views: list[network.View], batches: Iterator[network.Batch]
) -> tuple[float, float]:
    weights, started = {name: values.copy() for name, values in start.items()}, time.perf_counter()
    losses = training.train(weights, views, batches, STEPS, RATE, silent)
    return time.perf_counter() - started, losses[-1]


def compare(folder: Path) -> list[object]:
    graph = load(folder / "edges.csv", features=folder / "features.parquet")
    fitted = model.fit(graph, GraphstoneOptions(training_steps=1)).model
    aggregator, views = model.network_inputs(graph, fitted, *fitted.topics.describe(graph, silent))
    start = network.initial_weights([view.shape[1] for view, _ in views], 128, np.random.default_rng(0), False)
    rounds = [
        [
            train(start, views, training.batches(aggregator, np.random.default_rng(0)))
            for train in (train_here, train_in_torch)
        ]
        for _ in range(ROUNDS)
    ]
    (ours, our_loss), (theirs, their_loss) = np.median(rounds, axis=0)
    return [folder.name, 1000 * ours / STEPS, 1000 * theirs / STEPS, theirs / ours, our_loss, their_loss]


if __name__ == "__main__":
    data = data_arguments(__doc__).parse_args().data / "graphstone"
    header = ["Data", "honestone ms", "PyTorch ms", "Times faster", "Last loss", "PyTorch's"]
    print_table(header, (compare(data / name) for name in ("cora", "pubmed")), digits=2)
