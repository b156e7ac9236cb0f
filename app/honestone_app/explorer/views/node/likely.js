// A node's likeliest links.

import { GET, POST } from "../../core/api.js";

import { h, html, useState } from "../../core/html.js";
import { usePlace } from "../../core/place.js";
import { answer } from "../parts/answer.js";
import { inPath, nodeLink } from "../parts/choosing.js";
import { evidenceOf } from "../parts/evidence.js";
import { Filters, filtersIn } from "../parts/filters.js";
import { ranked } from "../parts/ranked.js";
import { chance, note, warnings } from "../parts/text.js";
import { summaryOf } from "../results.js";
import { SHOWN } from "./alike.js";

/** The days that a forecast looks ahead, in words. Undefined for missing links. @param {Job} job */
export function horizonOf(job) {
  const days = /** @type {{horizon_days?: number}} */ (summaryOf(job)).horizon_days;
  return days === undefined ? undefined : `${Number(days.toPrecision(3))} day${days === 1 ? "" : "s"}`;
}

/** @param {Job} job @param {number} baseRate */
export function meaningOfScores(job, baseRate) {
  const event = horizonOf(job)
    ? `the two link within ${horizonOf(job)}`
    : "the link is real, and missing from the graph";
  return note(`Each is the probability that ${event}. For a random pair it is ${chance(baseRate)}.`);
}

/** @param {Job} job @param {string} source @param {string} target */
export const whyLinked = (job, source, target) =>
  answer(POST("/links/score", { job: job.id, pairs: [[source, target]], explain: true }), ({ explanations }) =>
    evidenceOf(explanations?.[0]),
  );

/** @template {Api<"Scored">} Hit @param {Hit[]} hits @param {(hit: Hit) => Children} why @param {string} [measure] */
export const likelyList = (hits, why, measure = "Probability") =>
  ranked(
    ["Node", measure],
    hits.map((hit) => {
      const { node, score } = hit;
      return {
        id: node,
        name: nodeLink(node),
        score: chance(score),
        share: score / hits[0].score,
        why: () => why(hit),
      };
    }),
  );

/** @param {{graph: Graph, job: Job, node: string}} props */
export function Likely({ graph, job, node }) {
  const { likely } = usePlace();
  const [startsOpen] = useState(Boolean(likely));
  const call = GET("/links/{node}", { node: inPath(node), job: job.id, k: SHOWN, ...filtersIn(likely) });
  return html`<details class="folded" open=${startsOpen}>
      <summary>Filter</summary>${h(Filters, { name: "likely", attributes: Object.keys(graph.attributes) })}
    </details>
    ${answer(call, (reply) => [
      warnings(reply.warnings),
      likelyList(reply.links, (hit) => whyLinked(job, node, hit.node)),
      meaningOfScores(job, reply.base_rate),
    ])}`;
}
