// Small pieces of markup that many views use.

import { h, html } from "../../core/html.js";
import { Prose } from "../../widgets/loaded.js";

/** @param {Children[]} content */
export const note = (...content) => html`<p class="note">${content}</p>`;

/** @param {Children[]} items */
export const bullets = (items) => html`<ul class="reasons">${items.map((item) => html`<li>${item}</li>`)}</ul>`;

/** @param {string[] | undefined} texts */
export const warnings = (texts) => texts?.map((text) => html`<p class="warning">${h(Prose, { text })}</p>`);

/** @param {string} title @param {Children[]} content */
export const panel = (title, ...content) =>
  html`<section class="panel" aria-label=${title}><h2>${title}</h2>${content}</section>`;

/** @param {string} title @param {Children[]} content */
export const folded = (title, ...content) =>
  html`<details class="folded"><summary>${title}</summary>${content}</details>`;

/** A few large numbers, each with what it counts. @param {([string, string] | false | undefined)[]} facts */
export const keyFigures = (facts) =>
  html`<dl class="key-figures">
    ${facts.map((fact) => fact && html`<div><dt>${fact[1]}</dt><dd>${fact[0]}</dd></div>`)}
  </dl>`;

/**
 * @param {string[]} header
 * @param {Children[][]} rows
 * @param {number} [textColumns] The columns after so many hold numbers.
 */
export function table(header, rows, textColumns = 1) {
  const kind = (/** @type {number} */ column) => (column < textColumns ? null : "number");
  const row = (/** @type {Children[]} */ cells) =>
    html`<tr>${cells.map((cell, column) => html`<td class=${kind(column)}>${cell}</td>`)}</tr>`;
  return html`<div class="scrolls"><table>
    <thead><tr>${header.map((title, column) => html`<th scope="col" class=${kind(column)}>${title}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table></div>`;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string][]} options Each one's value and text.
 * @param {(value: string) => void} choose
 */
export const choice = (label, value, options, choose) =>
  html`<label class="choice"><span class="note">${label}</span>
    <select value=${value} onChange=${(/** @type {{target: HTMLSelectElement}} */ event) => choose(event.target.value)}>
      ${options.map(([own, text]) => html`<option value=${own}>${text}</option>`)}
    </select>
  </label>`;

/** @param {number} value */
export const twoPlaces = (value) => value.toFixed(2);

/** In the reader's time zone. @param {string} time */
export const minute = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A small probability keeps two digits, where three places would show none. @param {number} value */
export const chance = (value) => (value > 0 && value < 0.001 ? value.toPrecision(2) : value.toFixed(3));
