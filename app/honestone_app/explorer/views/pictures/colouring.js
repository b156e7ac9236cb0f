// What the dots of the map and of the drawing can be coloured by.

import { capitalised, counted, figure, percent } from "../../core/format.js";
import { html } from "../../core/html.js";
import { colourOf, heat, swatch } from "../../figures/colours.js";
import { NODE_ORBITS, orbitName } from "../../figures/motif.js";
import { scoreTitle } from "../node/verdicts.js";
import { twoPlaces } from "../parts/text.js";
import { summaryOf } from "../results.js";

/**
 * @typedef {object} Colouring
 * @property {string} id Its name in the address. It begins with its key among the results.
 * @property {string} title
 * @property {{roles?: string, measures?: string, by?: string}} query
 * @property {{names: string[], of: (node: Api<"Node">) => number}} [groups]
 * @property {{format: (score: number) => string, span?: number[], isCount?: boolean}} [scores] With no `groups`. The scale covers `span`.
 */

const ODD_SCORE = 3;
const MAX_IN_LEGEND = 24;
const SHARES = { format: percent, span: [0, 1] };
const COUNTS = { format: figure, span: [1, 2], isCount: true };

/** @type {Record<string, (job: Job) => Colouring[]>} */
const BY_RESULT = {
  roles(job) {
    const { roles } = /** @type {Api<"RolesSummary">} */ (summaryOf(job));
    const groups = {
      names: roles.map(({ name }) => capitalised(name)),
      of: (/** @type {Api<"Node">} */ node) => node.role ?? 0,
    };
    return [{ id: "roles", title: "Role", query: { roles: job.id }, groups }];
  },
  classify(job) {
    const { classes } = /** @type {Api<"ClassifySummary">} */ (summaryOf(job));
    return [
      strongest("classify", "Likeliest class", job, classes, (label) => `Class ${label}`),
      ...classes.map((label) => one("classify", `Probability of ${label}`, job, label, SHARES)),
    ];
  },
  anomalies: (job) => [one("anomalies", scoreTitle(job), job, "score", { format: twoPlaces, span: [ODD_SCORE] })],
  topics(job) {
    const topics = /** @type {Api<"GraphstoneSummary">} */ (summaryOf(job)).topics.map(({ topic }) => `${topic}`);
    return [
      strongest("topics", "Main topic", job, topics, (topic) => `Topic ${topic}`),
      ...topics.map((topic) => one("topics", `Share of topic ${topic}`, job, topic, { format: percent, span: [0] })),
    ];
  },
  motifs: (job) => NODE_ORBITS.map((orbit) => one("motifs", `Count (${orbitName(orbit)})`, job, orbit, COUNTS)),
};

/** @param {string} key @param {string} title @param {Job} job @param {string} by @param {Colouring["scores"]} scores */
const one = (key, title, job, by, scores) => ({ id: `${key}:${by}`, title, query: { measures: job.id, by }, scores });

/** Each node takes the colour of its highest measure.
 * @param {string} id @param {string} title @param {Job} job
 * @param {string[]} measures @param {(measure: string) => string} nameOf @returns {Colouring} */
const strongest = (id, title, job, measures, nameOf) => ({
  id,
  title,
  query: { measures: job.id },
  groups: { names: measures.map(nameOf), of: (node) => measures.indexOf(node.measure ?? "") },
});

/** @param {string[]} types @returns {Colouring} */
const byType = (types) => ({
  id: "type",
  title: "Type",
  query: {},
  groups: { names: types, of: ({ node }) => types.findIndex((type) => node.startsWith(`${type}:`)) },
});

/** @param {Graph} graph @param {import("../results.js").Results} results @returns {Colouring[]} */
export const colouringsOf = ({ node_types: types }, results) => [
  ...Object.entries(results).flatMap(([key, job]) => (job && BY_RESULT[key]?.(job)) ?? []),
  ...(types.length > 1 ? [byType(types)] : []),
  { id: "degree", title: "Number of links", query: {} },
];

/**
 * How each node looks, and the legend that says so.
 * @param {Colouring} colouring
 * @param {Api<"Node">[]} nodes All that are drawn.
 * @returns {{look: (node: Api<"Node">) => {colour: string, layer: number, about: string}, legend: Children}}
 */
export function paletteOf({ title, groups, scores = COUNTS }, nodes) {
  const about = (/** @type {Api<"Node">} */ { node, degree }, /** @type {string[]} */ ...more) =>
    [node, counted(degree, "link"), ...more].join(" · ");
  if (groups) {
    const sizes = d3.rollup(nodes, (members) => members.length, groups.of);
    const entry = (/** @type {number} */ group) => html`<li>${swatch(group)}${groups.names[group]}</li>`;
    const commonest = d3.sort(sizes.keys(), (group) => -(sizes.get(group) ?? 0)).slice(0, MAX_IN_LEGEND);
    return {
      look(node) {
        const group = groups.of(node);
        return { colour: colourOf(group), layer: -(sizes.get(group) ?? 0), about: about(node, groups.names[group]) };
      },
      legend: html`<ul class="legend" aria-label="Colours">${d3.sort(commonest).map(entry)}</ul>`,
    };
  }

  const [low = 0, high = 1] = d3.extent([...nodes.map(({ score, degree }) => score ?? degree), ...(scores.span ?? [])]);
  const level = (scores.isCount ? d3.scaleSymlog() : d3.scaleLinear()).domain([low, high]);
  const background = `linear-gradient(to right, ${d3.quantize(heat, 9)})`;
  return {
    look(node) {
      const score = node.score ?? node.degree;
      const said = node.score == null ? [] : [`${title}: ${scores.format(score)}`];
      return { colour: heat(level(score)), layer: score, about: about(node, ...said) };
    },
    legend: html`<p class="legend ramp">
      <span class="number">${scores.format(low)}</span><span style=${{ background }}></span>
      <span class="number">${scores.format(high)}</span>${scores.isCount && "on a log scale"}
    </p>`,
  };
}
