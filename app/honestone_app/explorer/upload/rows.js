// The first rows of a file, with the use of each column chosen above it.

import { html } from "../core/html.js";
import { changesFor, USES, usesOf } from "./columns.js";
import { setOptions } from "./draft.js";

/** @param {string[][]} rows @param {string[]} [uses] */
const body = (rows, uses) =>
  html`<tbody>
    ${rows.map((row) => html`<tr>${row.map((cell, at) => html`<td title=${cell} data-used=${uses && !!uses[at]}>${cell}</td>`)}</tr>`)}
  </tbody>`;

/**
 * @param {object} props
 * @param {import("./draft.js").Draft} props.draft
 * @param {Api<"FirstRows">} props.table
 * @param {Api<"ReadAs"> | undefined} props.readAs
 * @param {boolean} props.isBlamed Whether an error asks for a column to be named.
 */
export function Rows({ draft, table: { columns, names, rows }, readAs, isBlamed }) {
  const uses = usesOf(columns, draft.options, readAs);
  /** @param {string} column @param {number} position */
  function heading(column, position) {
    const onInput = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) =>
      setOptions(draft, changesFor(columns, uses, position, currentTarget.value));
    const isCompared = readAs?.columns?.[column]?.became === "attribute";
    return html`<th scope="col" data-used=${!!uses[position]}>
      <select aria-label="Use of column ${column}" aria-invalid=${isBlamed} value=${uses[position]} onInput=${onInput}>
        <option value="">${isCompared ? "Compared" : "Not used"}</option>
        ${Object.entries(USES).map(([use, label]) => html`<option value=${use}>${label}</option>`)}
      </select>
      <span title=${column}>${names?.[position] || `Column ${column}`}</span>
    </th>`;
  }
  return html`<h3>First rows</h3>
    <p class="note">Say what each column holds. A session column makes the file a web log.</p>
    <div class="scrolls">
      <table class="rows">
        <thead><tr>${columns.map(heading)}</tr></thead>
        ${body(rows, uses)}
      </table>
    </div>`;
}

/** For a file that is no table, and for a version, whose columns are its parent's. @param {{edges: string[][]}} props */
export function FirstEdges({ edges }) {
  return html`<h3>First edges</h3>
    <div class="scrolls">
      <table class="rows">
        <thead><tr><th scope="col">Source</th><th scope="col">Target</th></tr></thead>
        ${body(edges)}
      </table>
    </div>`;
}
