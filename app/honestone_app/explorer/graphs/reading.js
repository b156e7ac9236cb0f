// What the service read from a file, for a stored graph and for a dry run alike.

import { capitalised, counted, words } from "../core/format.js";
import { h, html } from "../core/html.js";
import { spoken } from "../widgets/field.js";
import { Prose } from "../widgets/loaded.js";

/** @typedef {Graph | Api<"Preview">} Reading */

/** @param {string | null | undefined} time */
const inUtc = (time) => time?.slice(0, 16).replace("T", " ");

/** @param {Api<"ChangeReport">} changes */
function changed({ added, removed, expired, new_nodes, dropped_nodes }) {
  const parts = [
    added && `${counted(added, "row")} added`,
    removed && `${counted(removed, "row")} removed`,
    expired && `${counted(expired, "event")} expired`,
    new_nodes && counted(new_nodes, "new node"),
    dropped_nodes && `${counted(dropped_nodes, "node")} dropped`,
  ].filter(Boolean);
  return parts.length ? `Since the version before: ${parts.join(", ")}.` : "It has the edges of the version before.";
}

/** @param {{reading: Reading}} props */
export function Facts({ reading }) {
  /** @type {[number | null | undefined, string, string?][]} */
  const counts = [
    [reading.sessions, "session"],
    [reading.nodes, "node"],
    [reading.edges, "edge"],
    [reading.events, "event"],
    [reading.features, "feature"],
    [reading.labelled_nodes, "labelled node"],
    [reading.self_loops_dropped, "self-loop dropped", "self-loops dropped"],
    [reading.timed ? 0 : reading.duplicates_merged, "duplicate merged", "duplicates merged"],
  ];
  const facts = [
    ...counts.map(([count, one, many]) => count && counted(count, one, many)),
    reading.directed && "directed",
    reading.weighted && "weighted",
    reading.timed && `${inUtc(reading.first_time)} to ${inUtc(reading.last_time)} UTC`,
  ];
  return html`<ul class="facts">${facts.map((fact) => !!fact && html`<li>${fact}</li>`)}</ul>
    ${reading.changes && html`<p class="note">${changed(reading.changes)}</p>`}`;
}

/** @param {{warnings: string[]}} props */
export const Warnings = ({ warnings }) => warnings.map((text) => html`<p class="warning id">${h(Prose, { text })}</p>`);

/** @param {Api<"ReadAs">} readAs @returns {[string, string][]} */
function settingsOf({ columns, nodes, features, labels, remove, ...plain }) {
  const tables = Object.entries({ nodes, features, labels, remove });
  const inWords = (/** @type {Api<"ReadAs">} */ table) =>
    settingsOf(table)
      .map(([name, value]) => `${name.toLowerCase()}: ${value}`)
      .join("; ");
  const settings = [
    ...Object.entries(plain).map(([name, value]) => [capitalised(words(name)), [value].flat().map(spoken).join(", ")]),
    ...Object.entries(columns ?? {}).map(([name, { became, reason }]) => [
      `Column ${name}`,
      reason ? `${became}: ${reason}` : became,
    ]),
    ...tables.map(([part, table]) => [`Table of ${part}`, table ? inWords(table) : ""]),
  ];
  return settings.flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** @param {{graph: Graph}} props */
export function ReadAs({ graph }) {
  const settings = [["Id", graph.id], ...settingsOf(graph.read_as)];
  return html`<dl class="settings">${settings.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}
