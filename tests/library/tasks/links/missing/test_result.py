import json
import shutil
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from pydantic import ConfigDict, TypeAdapter

from honestone.data.result import Result
from honestone.data.storage import MANIFEST
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.tasks.links.missing.predict import apply
from honestone.tasks.links.missing.result import LinksIndex, PairModel
from honestone.tasks.links.missing.summary import LinksSummary
from tests.support.graphs import from_networkx

FORMAT_1 = Path(__file__).parents[4] / "stored" / "format-1.tar.xz"
STORED_PARTS = TypeAdapter(tuple[LinksSummary, LinksIndex, PairModel], config=ConfigDict(arbitrary_types_allowed=True))


def read_content(manifest):
    def load_array(entry):
        return np.load(manifest.with_name(entry["$array"])) if "$array" in entry else entry

    return json.loads(manifest.read_text(), object_hook=load_array)["content"]


@pytest.mark.parametrize("pattern", ["LinkPredictor/result", "data/graphs/*/job_*"])
def test_results_of_format_1_fit_the_records_with_nothing_lost_and_apply(pattern, tmp_path):
    shutil.unpack_archive(FORMAT_1, tmp_path)
    contents = map(read_content, tmp_path.glob(f"{pattern}/{MANIFEST}"))
    (stored,) = (content for content in contents if "base_rate" in content["summary"])

    summary, index, model = STORED_PARTS.validate_python((stored["summary"], stored["index"], stored["model"]))
    assert summary.model_dump(mode="json") == stored["summary"] | {"split": "random", "warnings": []}
    assert vars(model) == stored["model"] | {
        "sides": [],
        "feature_names": None,
        "searches_vectors": True,
        "screen": None,
    }
    np.testing.assert_allclose(stored["index"]["scene"].pop("inverse_degrees"), 1 / index.node_features.degrees)
    np.testing.assert_equal(
        vars(index.node_features), stored["index"]["scene"] | {"embedding": None, "role_profiles": None}
    )
    np.testing.assert_equal(index.hubs, stored["index"]["hubs"])

    newer = from_networkx(nx.karate_club_graph())
    applied = apply(newer, Result(summary, {}, index, model), HoneRoleOptions(dimensions=8))
    assert (applied.summary.auc, len(applied.column("predictions", "score"))) == (summary.auc, 10 * 34)
    assert "no forecast" in applied.summary.verdict
