"""Features as users have them, from the upload to a model that is applied to another graph."""

import numpy as np

from tests.support.client import as_csv, refusal

EDGES = as_csv((hub, f"{hub}{leaf}") for hub in "pq" for leaf in range(3))
FEATURES = """node,email,country,verified,joined,age
p,p@x.org,DE,yes,2021-03-04,30
q,q@x.org,NA,no,2022-01-01,NA
p0,p0@x.org,DE,yes,,41
p1,p1@x.org,FR,,2020-05-06,
q0,q0@x.org,NA,no,2020-05-06,52
"""


def test_an_upload_says_how_its_features_were_read(api):
    graph = api.upload(EDGES, tables={"features": FEATURES})
    read_as = graph["read_as"]["features"]
    assert graph["features"] == 4
    assert [read_as[f"{kind}_columns"] for kind in ("category", "flag", "date")] == [
        ["country"],
        ["verified"],
        ["joined"],
    ]
    assert graph["warnings"] == [
        "In `features`: 3 of the 8 nodes had no row, so their features are empty. The first is 'p2'.",
        "In `features`: Text that is unique to each node, or nearly, was left out: column 'email'.",
    ]


def test_a_model_reads_another_graph_by_names_and_text(api):
    def upload(features, **options):
        return api.upload(EDGES, tables={"features": features}, **options)["id"]

    job = api.run(upload(FEATURES), use_features=True)
    fitted = api.vectors(job)
    assert api.scores(job, ["p", "q"])[0] < 0.9

    # The columns are in another order, and `country` has so few rows that it counts as unique to each node.
    other = "age;joined;verified;country;node\n30;04.03.2021;TRUE;de;p\n41;;TRUE;AT;q0\n"
    same = "age,joined,verified,country,node\n30,2021-03-04,1,DE,p\n41,,1,FR,q0\n,,,FR,q1\n"
    applied = api.vectors(api.run(upload(other, date_order="day-first"), model=job))
    expected = api.vectors(api.run(upload(same), model=job))
    np.testing.assert_allclose(applied["p"], expected["p"], atol=1e-5)  # `p` is not linked to `q0` or `q1`
    assert not np.allclose(applied["p"], fitted["p"], atol=1e-3)

    wrong_kind = upload(FEATURES, category_columns="verified")
    assert "'verified' held true and false" in refusal(api.try_job(wrong_kind, model=job), 422)
