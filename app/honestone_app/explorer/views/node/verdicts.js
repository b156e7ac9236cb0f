// A node's role, class and anomaly score, whether it is in the graph or new.

import { capitalised, counted, figure, percent } from "../../core/format.js";
import { html } from "../../core/html.js";
import { linkTo } from "../../core/place.js";
import { swatch } from "../../figures/colours.js";
import { commaSeparated, nodeLinks } from "../parts/choosing.js";
import { bullets, note, twoPlaces } from "../parts/text.js";

export const MISFIT_TYPICALITY = 0.1;
const SHOWN_FELLOWS = 20;

/** @param {Omit<Api<"NodeRole">, "graph"> & {reasons?: string[]}} reply */
export function roleOf({ job, role, name, size, typicality, fine, memberships, reasons }) {
  const fit = typicality < MISFIT_TYPICALITY ? "It fits no role well" : `The role has ${counted(size, "member")}`;
  const share = (/** @type {Api<"Membership">} */ own) => [swatch(own.role), `${own.name} (${percent(own.share)})`];
  return [
    html`<p class="finding">${swatch(role)}<a href=${linkTo({ job, role, grouping: null })}>${capitalised(name)}</a></p>`,
    note(`${fit}. This node's typicality is ${twoPlaces(typicality)}, where 1 is the role's centre and 0.5 is usual.`),
    fine && fine.name !== name && note(`More finely: ${fine.name}.`),
    memberships && note("A mixture of ", commaSeparated(memberships.map(share)), "."),
    reasons && bullets(reasons),
  ];
}

/** @param {Pick<Api<"ServedClass">, "label" | "probability" | "reasons" | "known_labels">} reply */
export const classOf = ({ label, probability, reasons, known_labels }) => [
  html`<p class="finding id">Class ${label}, with a probability of ${twoPlaces(probability)}</p>`,
  known_labels.length > 0 && note(`It is labelled ${known_labels.join(", ")}, which this prediction did not see.`),
  bullets(reasons),
];

/** @param {Job} job An anomalies job. */
export const scoreTitle = (job) => ("odd_nodes" in (job.summary ?? {}) ? "Anomaly score" : "Likeness to the examples");

/** @param {Api<"Anomaly">} reply */
export const anomalyOf = (reply) => [
  html`<p class="finding">Score ${twoPlaces(reply.score)}, ${reply.known ? "a known example" : `rank ${figure(reply.rank)}`}</p>`,
  anomalyReasons(reply),
];

/** @param {Api<"Anomaly">} anomaly */
export function anomalyReasons({ reasons, patterns }) {
  const group = patterns.find((pattern) => pattern.group != null);
  const some = (/** @type {string[]} */ nodes, /** @type {number} */ count) => [
    nodeLinks(nodes.slice(0, SHOWN_FELLOWS)),
    count > SHOWN_FELLOWS ? ` and ${figure(count - SHOWN_FELLOWS)} more.` : ".",
  ];
  return [
    bullets(reasons),
    group && note("In its group: ", some(group.nodes, group.node_count)),
    group?.other_side && note("On the block's other side: ", some(group.other_side, group.other_side_count ?? 0)),
  ];
}
