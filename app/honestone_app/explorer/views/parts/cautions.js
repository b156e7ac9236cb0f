// What a reader should know before trusting any result: its warnings, its estimates, and its model's drift.

import { counted, percent } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { Prose } from "../../widgets/loaded.js";
import { folded, note, table, warnings } from "./text.js";

const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;

/** @param {Api<"Drift">} drift */
function driftOf({ refit, verdict, measures }) {
  const row = (/** @type {Api<"DriftMeasure">} */ { name, is_share, fitted, now, moved }) => [
    name,
    ...[fitted, now].map((value) => (is_share ? percent(value) : rounded(value))),
    moved > 1 ? html`<span class="warning">yes</span>` : "no",
  ];
  return [
    html`<p class=${refit ? "warning" : null}>${h(Prose, { text: verdict })}</p>`,
    measures.length > 0 &&
      folded("Beside the model's graph", table(["Measure", "Then", "Now", "Too far"], measures.map(row))),
  ];
}

/** @param {{warnings?: string[], drift?: Api<"Drift"> | null, estimated?: Api<"Estimated"> | null}} summary */
export const cautions = ({ warnings: texts, drift, estimated }) => [
  warnings(texts),
  drift && driftOf(drift),
  estimated && note(`The motif counts are estimates on the ${counted(estimated.edges, "edge")} at the largest hubs.`),
];

/** @param {string | null | undefined} text */
export const verdict = (text) => text && html`<p class="verdict">${h(Prose, { text })}</p>`;
