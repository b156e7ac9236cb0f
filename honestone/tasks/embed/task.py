"""Embed a graph, and index the vectors."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from honestone.data.graph import Graph
from honestone.data.traits import NodeTraits
from honestone.embeddings import methods
from honestone.embeddings.methods import Embedding
from honestone.embeddings.summary import GraphstoneSummary
from honestone.motifs.census import Census, Counter, census_bytes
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
        indexing = index.peak_bytes(self.graph.node_count, self.method.dimensions) if self._wants_index else 0
        vectors = (
            vector_bytes(self.graph.node_count, self.method.dimensions) if self.method.method == "graphstone" else 0
        )
        measuring = vectors + census_bytes(self.graph) + measuring_bytes(self.graph)
        embedding = methods.peak_bytes(self.graph, self.method, available)
        return plain_traits_bytes(self.graph) + max(embedding, measuring, indexing)

    @staticmethod
    def describe(result: Embedding) -> Iterator[Line]:
        yield Paragraph("Made {:,} vectors of {} dimensions.".format(*result.vectors.shape))
        if report := result.summary.index:
            yield Paragraph(
                f"The index has a recall of {report.recall}." if report.used else f"No index. {report.reason}"
            )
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

    def _embed(self, embed: Callable[[Counter], Embedding]) -> Embedding:
        """Traits are measured while the method has the motif counts, which it then frees. GraphSTONE has none."""
        traits = None

        def count(graph: Graph) -> Census:
            nonlocal traits
            census = self.count_orbits(graph)
            traits = plain_traits(graph, census)
            return census

        embedding = embed(count)
        return self._finish(embedding, traits or plain_traits(self.graph, self.count_orbits(self.graph)))

    def _finish(self, embedding: Embedding, traits: NodeTraits) -> Embedding:
        approximate = report = None
        if self._wants_index:
            self.progress("indexing")
            approximate, report = index.build_index(embedding.vectors, embedding.index.norms)
        summary = embedding.summary.model_copy(update={"index": report, "space": self.space_of(embedding.vectors)})
        return replace(
            embedding, summary=summary, index=replace(embedding.index, approximate=approximate, traits=traits)
        )
