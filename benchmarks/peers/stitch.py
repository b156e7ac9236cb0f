"""Runs in the peers' environment: stitch.py FILE THRESHOLD. Replaces the log in FILE by Splink's visitors.

Splink compares records, so a session becomes its rarest value of each column. Each column is an exact match with a
term-frequency adjustment, trained on the logins, and blocks on its values that at most 100 sessions have.
"""

import sys
import time

import pandas as pd
from splink import DuckDBAPI, Linker, SettingsCreator, block_on
from splink.comparison_library import ExactMatch

LARGEST_BLOCK = 100


def sessions_of(events: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    sessions = events.groupby("session")[["user"]].first()
    for column in columns:
        values = events[["session", column]].dropna().drop_duplicates()
        values["spread"] = values.groupby(column)["session"].transform("size")
        rarest = values[values["spread"] > 1].sort_values("spread").drop_duplicates("session").set_index("session")
        sessions[column], sessions[f"{column}_block"] = (
            rarest[column],
            rarest[column][rarest["spread"] <= LARGEST_BLOCK],
        )
    return sessions.reset_index()


def stitch(events: pd.DataFrame, threshold: float) -> pd.DataFrame:
    columns = [name for name in events if name not in ("session", "user", "time", "timestamp")]
    sessions = sessions_of(events.mask(events.isin(["", "-"])), columns)
    sizes = sessions["user"].value_counts()
    settings = SettingsCreator(
        link_type="dedupe_only",
        unique_id_column_name="session",
        comparisons=[ExactMatch(column).configure(term_frequency_adjustments=True) for column in columns],
        blocking_rules_to_generate_predictions=[block_on(f"{column}_block") for column in columns],
        probability_two_random_records_match=float((sizes * (sizes - 1)).sum() / sizes.sum() ** 2),
        additional_columns_to_retain=["user"],
    )
    database = DuckDBAPI()
    linker = Linker(database.register(sessions), settings)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e7, seed=0)
    linker.training.estimate_m_from_label_column("user")
    matches = linker.inference.predict(threshold_match_probability=threshold)
    found = linker.clustering.cluster_pairwise_predictions_at_threshold(matches, threshold).as_pandas_dataframe()
    # A known person keeps their sessions, and a cluster's anonymous sessions go to its first known person.
    owners = found.groupby("cluster_id")["user"].transform("first")
    return found.assign(visitor=found["user"].fillna(owners).fillna(found["cluster_id"]))[["session", "visitor"]]


if __name__ == "__main__":
    log, started = pd.read_parquet(sys.argv[1]), time.perf_counter()
    stitch(log, float(sys.argv[2])).to_parquet(sys.argv[1])
    print(time.perf_counter() - started)
