"""The signs of oddness of one node with new edges. Each array of nodes has only that node."""

from dataclasses import replace

import numpy as np

from honestone.data.arrival import Arrival
from honestone.motifs.arrival import Members
from honestone.tasks.anomalies.oddness.features import ExtremeValues, WholeRows
from honestone.tasks.anomalies.oddness.groups import Groups
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.neighbours import Strangers
from honestone.tasks.anomalies.oddness.peers import position_of_type
from honestone.tasks.anomalies.oddness.score import Findings, Oddness, OddnessModel
from honestone.tasks.anomalies.oddness.traits import trait_totals


def oddness_of(arrival: Arrival, model: OddnessModel, stored: Findings) -> Oddness:
    model.requirements.check_signs(arrival.after)
    members = Members.of(arrival, arrival.neighbours)
    shared = members.shared(members.is_neighbour)
    motifs = MotifCounts(shared.partners.astype(np.float32), shared.squares.astype(np.float32))
    far_paths = members.walks + shared.partners - members.degrees
    from_both_ends = replace(motifs, triangles=np.tile(motifs.triangles, 2))
    totals = trait_totals(arrival.after, from_both_ends, model.requirements)
    norms, features = model.features, arrival.features
    findings = Findings(
        Groups.around(arrival, motifs),
        Strangers.around(arrival, motifs, far_paths),
        stored.obscure_neighbours.around(arrival),
        {name: of_star[:1] for name, of_star in totals.items()},
        stored.bursts and stored.bursts.around(arrival),
        ExtremeValues.find(features, norms) if norms and features else None,
        WholeRows.around(arrival, norms) if norms and features else None,
    )
    strengths = model.peers[position_of_type(arrival)].strengths(findings, slice(1), np.array([arrival.degree]))
    return Oddness(findings, {sign: values.astype(np.float32) for sign, values in strengths.items()})
