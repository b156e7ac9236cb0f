"""Embed a graph, and index the vectors."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from honestone.data.graph import Graph
from honestone.data.traits import NodeTraits
from honestone.embeddings import methods
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.hone.role import profile_bytes
from honestone.embeddings.methods import Embedding
from honestone.embeddings.summary import GraphstoneSummary, HoneSummary, MotifWeight
from honestone.motifs.census import Census, Counter, census_bytes
from honestone.motifs.cost import CountingCost, counting_cost
from honestone.runtime.peak_memory import vector_bytes
from honestone.search import index
from honestone.tasks.console import Grid, Line, Paragraph
from honestone.tasks.embed.options import EmbedOptions
from honestone.tasks.task import Task
from honestone.tasks.traits.measure import measuring_bytes, plain_traits, plain_traits_bytes


class EmbedTask(Task[EmbedOptions, Embedding]):
    result_type = Embedding

    def check_apply(self, fitted: Embedding) -> None:
        methods.check_transfers(fitted.model, self.graph)

    def fit(self) -> Embedding:
        return self._embed(lambda count: methods.embed(self.graph, self.method, self.progress, count))

    def apply(self, fitted: Embedding) -> Embedding:
        return self._embed(lambda count: methods.apply(self.graph, fitted.model, self.progress, count))

    def peak_bytes(self, available: float) -> float:
        graph, width = self.graph, methods.vector_width(self.graph, self.method)
        filled = methods.filled_width(graph, self.method)
        with_index = index.peak_bytes(graph.node_count, width, filled, available) + profile_bytes(graph, self.method)
        indexing = with_index if self._wants_index else 0
        vectors = vector_bytes(graph.node_count, width) if self._counts_afterwards else 0
        measuring = vectors + census_bytes(graph) + measuring_bytes(graph)
        return plain_traits_bytes(graph) + max(methods.peak_bytes(graph, self.method, available), measuring, indexing)

    def least_stored_bytes(self) -> int:
        if self.model:
            return vector_bytes(self.graph.node_count, self.model.vectors.shape[1])
        bare = replace(self.graph, features=None)  # the columns that features add are known only once they are read
        return vector_bytes(bare.node_count, min(self.method.dimensions, methods.vector_width(bare, self.method)))

    def counting_cost(self) -> CountingCost | None:
        if isinstance(self.method, HoneOptions):
            return counting_cost(self.graph, self.method.max_sampled_degree, can_estimate=True)
        return super().counting_cost()

    @staticmethod
    def describe(result: Embedding) -> Iterator[Line]:
        yield Paragraph(f"Made {len(result.vectors):,} vectors of {result.dimensions} dimensions.")
        if report := result.summary.index:
            yield Paragraph(
                f"The index has a recall of {report.recall}." if report.used else f"No index. {report.reason}"
            )
        if isinstance(result.summary, HoneSummary):
            if result.summary.estimated:
                yield Paragraph(result.summary.estimated.in_words())
            if result.summary.motif_weights:
                yield _weights_grid(result.summary.motif_weights)
        if isinstance(result.summary, GraphstoneSummary):
            rows = [
                [topic.topic, topic.share, topic.anchor, ", ".join(topic.typical_nodes[:3])]
                for topic in result.summary.topics
            ]
            yield Grid(["Topic", "Share", "Anchor walk", "Typical nodes"], rows)

    @property
    def _wants_index(self) -> bool:
        if self.options.index is None:  # the service will be asked many queries, which repay the time to build it
            return self.job_id is not None and self.graph.node_count >= index.MIN_NODES
        return self.options.index

    @property
    def _counts_afterwards(self) -> bool:
        """GraphSTONE counts no motifs, and a count costs little beside its training."""
        return self.method.method == "graphstone"

    def _embed(self, embed: Callable[[Counter], Embedding]) -> Embedding:
        """Traits are measured while the method has the motif counts, which it then frees.

        If it samples them, an exact count would cost what the user asked to spare, so the traits have no motifs.
        """
        traits = None

        def count(graph: Graph) -> Census:
            nonlocal traits
            census = self.count_orbits(graph)
            traits = plain_traits(graph, census)
            return census

        embedding = embed(count)
        traits = traits or plain_traits(self.graph, self.count_orbits(self.graph) if self._counts_afterwards else None)
        return self._finish(embedding, traits)

    def _finish(self, embedding: Embedding, traits: NodeTraits) -> Embedding:
        approximate = report = None
        if self._wants_index:
            self.progress("indexing")
            approximate, report = index.build_index(embedding.vectors, embedding.index.norms)
        summary = embedding.summary.model_copy(update={"index": report, "space": self.space_of(embedding.vectors)})
        return replace(
            embedding, summary=summary, index=replace(embedding.index, approximate=approximate, traits=traits)
        )


def _weights_grid(weights: list[MotifWeight]) -> Grid:
    """A row for each motif, heaviest first, and a column for each step."""
    by_motif: dict[str, list[float]] = {}
    for entry in weights:
        by_motif.setdefault(entry.motif, []).append(entry.weight)
    steps = dict.fromkeys(f"Step {entry.step}" if entry.step else "Diffused" for entry in weights)
    rows = [[motif, *shares] for motif, shares in sorted(by_motif.items(), key=lambda item: -sum(item[1]))]
    return Grid(["Weight of motif", *steps], rows)
