"""What the kinds that build on an embedding share. They use the one that they are given, or else make one."""

from dataclasses import dataclass

from honestone.embeddings import methods
from honestone.embeddings.methods import Embedding, EmbeddingModel
from honestone.errors import InputError
from honestone.motifs.census import Counter
from honestone.tasks.task import OptionsT, ResultT, Task


@dataclass(frozen=True, kw_only=True)
class TaskOnEmbedding(Task[OptionsT, ResultT]):
    """The result's model has an `embedding`, and its summary has a `space`."""

    def check_apply(self, fitted: ResultT) -> None:
        if self.embedding is None:
            methods.check_transfers(fitted.model.embedding, self.graph)
        elif self.embedding.summary.space != fitted.summary.space:
            raise InputError(
                "`embedding` is from another fit than the one that the model was trained on, so their vectors cannot "
                "be compared. Leave it out, or embed this graph with the original as `model`."
            )

    def fitted_embedding(self, count: Counter | None = None) -> Embedding:
        return self.embedding or methods.embed(self.graph, self.method, self.progress, count or self.count_orbits)

    def applied_embedding(self, model: EmbeddingModel, count: Counter | None = None) -> Embedding:
        return self.embedding or methods.apply(self.graph, model, self.progress, count or self.count_orbits)

    def embedding_bytes(self, available: float) -> float:
        """The peak while the embedding is made. One that is given is mapped from its file, and costs nothing."""
        return 0 if self.embedding else methods.peak_bytes(self.graph, self.method, available)
