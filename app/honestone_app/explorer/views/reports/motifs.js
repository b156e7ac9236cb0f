// The graphlets of the whole graph, and the nodes that are most often in one place of them.

import { GET } from "../../core/api.js";
import { capitalised, figure } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { go, usePlace } from "../../core/place.js";
import { GRAPHLET_NAMES, graphletPicture, NODE_ORBITS, orbitName, orbitPicture } from "../../figures/motif.js";
import { cautions } from "../parts/cautions.js";
import { nodeLink } from "../parts/choosing.js";
import { pages } from "../parts/ranked.js";
import { choice, note, panel } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

/** @param {ViewProps & {job: Job}} props */
export function MotifsReport(props) {
  const { job } = props;
  const summary = /** @type {Api<"MotifsSummary">} */ (summaryOf(job));
  const place = usePlace();
  const orbit = NODE_ORBITS.find((own) => own === place.orbit) ?? "triangle";

  const tile = (/** @type {[string, number]} */ [graphlet, count]) =>
    html`<li>${graphletPicture(graphlet)}<strong class="number">${figure(count)}</strong> <span>${GRAPHLET_NAMES[graphlet]}</span></li>`;
  const options = NODE_ORBITS.map((own) => /** @type {[string, string]} */ ([own, capitalised(orbitName(own) ?? own)]));
  const rowOf = (/** @type {Api<"Ranked">} */ { node, score }, /** @type {Api<"Ranked">} */ first) => ({
    id: node,
    name: nodeLink(node),
    score: figure(score),
    share: score / first.score,
  });
  return [
    panel(
      "Motifs in the whole graph",
      cautions(summary),
      html`<ul class="tiles">${Object.entries(summary.graphlets).map(tile)}</ul>`,
      note("Each counts the sets of nodes that have exactly these links among them, whatever their direction."),
    ),
    h(Pictures, { ...props, colour: `motifs:${orbit}` }),
    html`<section class="panel" aria-label="Nodes by motif">
      <div class="row heading">
        <h2>Nodes by motif</h2>
        <span class="row">${orbitPicture(orbit)}${choice("Place", orbit, options, (own) => go({ orbit: own, colour: null }))}</span>
      </div>
      ${pages({
        ask: (page) => GET("/jobs/{job}/ranking", { job: job.id, by: orbit, ...page }),
        titles: ["Node", "Times that it is the filled dot"],
        rowOf,
      })}
    </section>`,
  ];
}
