// A job's measures beside its baselines', with what each measure is and how many cases it rests on.

import { words } from "../../core/format.js";
import { html } from "../../core/html.js";
import { bar } from "../../figures/colours.js";
import { BASELINES, baselineTitle } from "./baselines.js";
import { warnings } from "./text.js";

/**
 * @typedef {object} Measure
 * @property {string} field In the summary, and in each baseline.
 * @property {string} title
 * @property {string} meaning
 * @property {string} cases What it rests on.
 */
/** @typedef {Record<string, unknown>} Figures */

/** @param {Figures} figures @param {string} field */
const valueIn = (figures, field) => /** @type {number | null | undefined} */ (figures[field]);

/** @param {Figures} figures @param {string} field @param {number | undefined} best */
function cell(figures, field, best) {
  const value = valueIn(figures, field);
  if (value == null) return html`<td class="number">–</td>`;
  const interval = /** @type {number[] | undefined} */ (figures[`${field}_interval`]);
  return html`<td class="number">
    <span class=${value === best ? "score best" : "score"}>${value.toFixed(3)}</span>${bar(value)}
    ${interval && html`<small class="note">${interval.map((end) => end.toFixed(2)).join("–")}</small>`}
  </td>`;
}

/**
 * @param {Figures & {baselines?: Record<string, Figures> | null, beaten_by?: string[] | null}} summary
 * @param {Measure[]} measures
 * @param {string} [interval] What the small ranges are, if there are any.
 */
export function quality(summary, measures, interval) {
  const baselines = Object.entries(summary.baselines ?? {});
  const rows = /** @type {[string, Figures][]} */ ([["", summary], ...baselines]);
  const shown = measures.filter(({ field }) => valueIn(summary, field) != null);
  if (!shown.length) return null;
  const bests = shown.map(({ field }) => {
    const [low, high] = d3.extent(rows, ([, figures]) => valueIn(figures, field));
    return low === high ? undefined : high;
  });
  const row = (/** @type {[string, Figures]} */ [name, figures]) =>
    html`<tr class=${name ? null : "own"}>
      <th scope="row">${name ? baselineTitle(name) : "This run"}<small class="note">${BASELINES[name]}</small></th>
      ${shown.map(({ field }, at) => cell(figures, field, bests[at]))}
    </tr>`;
  const winners = summary.beaten_by?.map(words).join(", ");
  return html`${winners && warnings([`These did better here: ${winners}.`])}
    <div class="scrolls" tabindex="0" role="group" aria-label="Measures"><table class="quality">
      <thead><tr>
        <th scope="col">On held-out data</th>${shown.map(({ title }) => html`<th scope="col" class="number">${title}</th>`)}
      </tr></thead>
      <tbody>${rows.map(row)}</tbody>
    </table></div>
    <dl class="glossary">
      ${shown.map(({ title, meaning, cases }) => html`<div><dt>${title}</dt> <dd>${meaning} ${cases}</dd></div>`)}
      ${interval && html`<div><dt>The small ranges</dt> <dd>${interval}</dd></div>`}
    </dl>`;
}

/** @param {string} right @param {string} wrong @param {string} cases @returns {Measure} */
export const auc = (right, wrong, cases) => ({
  field: "auc",
  title: "AUC",
  meaning: `The chance that ${right} scores above ${wrong}. A guess gets 0.5, and 1 is perfect.`,
  cases,
});

/** @param {string} cases @returns {Measure} */
export const averagePrecision = (cases) => ({
  field: "average_precision",
  title: "Average precision",
  meaning: "Going down the ranking, the share that is right so far, averaged over the right cases.",
  cases,
});
