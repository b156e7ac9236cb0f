// What an embedding's vectors mean and, for GraphSTONE, its topics.

import { capitalised, figure, percent, words } from "../../core/format.js";
import { h, html } from "../../core/html.js";

import { swatch } from "../../figures/colours.js";
import { walkInWords, walkMeaning, walkPicture } from "../../figures/walk.js";
import { METHODS } from "../node/alike.js";
import { cautions } from "../parts/cautions.js";
import { nodeLinks } from "../parts/choosing.js";
import { folded, note, panel, table } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

const SHOWN_WALKS = 3;

/** @param {ViewProps & {job: Job}} props */
export function EmbeddingReport(props) {
  const { params } = props.job;
  const summary = /** @type {Api<"HoneRoleSummary"> | Api<"HoneSummary"> | Api<"GraphstoneSummary">} */ (
    summaryOf(props.job)
  );
  return [
    panel(
      "Vectors",
      html`<p>
        ${`Each node now has a vector. By ${params.method}, two nodes are alike when ${METHODS[`${params.method}`]}. `}
        Choose a node to see those that are most like it, and why.
      </p>`,
      cautions(summary),
      "absent_motifs" in summary && honeDetails(summary),
    ),
    h(Pictures, { ...props, colour: "topics" in summary ? topicColouring(summary.topics) : undefined }),
    "topics" in summary && topicsPanel(summary.topics, params),
  ];
}

/** A topic that dominates would be every node's main one, so its share says more. @param {Api<"TopicSummary">[]} topics */
function topicColouring(topics) {
  const dominant = topics.find(({ share }) => share > 0.5);
  return dominant ? `topics:${dominant.topic}` : "topics";
}

/** @param {Api<"HoneSummary">} summary */
function honeDetails({ absent_motifs: absent, motif_weights: weights }) {
  const totals = d3.rollups(
    weights,
    (own) => d3.sum(own, ({ weight }) => weight),
    ({ motif }) => motif,
  );
  const rows = d3
    .sort(totals, ([, weight]) => -weight)
    .map(([motif, weight]) => [capitalised(words(motif)), percent(weight)]);
  return [
    absent.length > 0 && note(`The graph has none of these motifs: ${absent.map(words).join(", ")}.`),
    rows.length > 0 && folded("What the vectors took from each motif", table(["Motif", "Share"], rows)),
  ];
}

/** @param {Api<"TopicSummary">[]} topics @param {Job["params"]} params */
const topicsPanel = (topics, { walks, walk_length }) =>
  panel(
    "Topics",
    html`<p>
      ${`GraphSTONE took ${figure(Number(walks))} random walks of ${walk_length} nodes from each node. `}
      A topic is a family of walks that tend to start from the same nodes, and every node is a mixture of topics.
    </p>`,
    note(
      "Read a walk from the left. Its nodes are numbered as they are first met, and an arc joins two visits to one node.",
    ),
    html`<div class="cards">${topics.map(topicCard)}</div>`,
  );

/** @param {Api<"TopicSummary">} topic */
function topicCard({ topic, share, anchor, commonest_walks: commonest, typical_nodes: typical }) {
  const walkItem = (/** @type {Api<"WalkProbability">} */ { walk, probability }) =>
    html`<li>${walkPicture(walk)}<span class="number">${percent(probability)}</span></li>`;
  return html`<article>
    <h3>${swatch(topic)}Topic ${topic} <span class="note">${percent(share)} of the average node</span></h3>
    <p>The walk that marks it ${walkInWords(anchor)}.</p>
    ${walkPicture(anchor)}${note(walkMeaning(anchor))}
    <h4>Its commonest walks</h4>
    <ul class="walks">${commonest.slice(0, SHOWN_WALKS).map(walkItem)}</ul>
    ${note("Typical nodes: ", nodeLinks(typical), ".")}
  </article>`;
}
