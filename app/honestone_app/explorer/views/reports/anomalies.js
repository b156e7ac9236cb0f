// The suspects of an anomalies job: the oddest nodes, or those most like the known examples.

import { GET } from "../../core/api.js";
import { counted, figure } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { heat } from "../../figures/colours.js";
import { anomalyReasons } from "../node/verdicts.js";
import { answer } from "../parts/answer.js";
import { cautions, verdict } from "../parts/cautions.js";
import { inPath, nodeLink } from "../parts/choosing.js";
import { auc, averagePrecision, quality } from "../parts/quality.js";
import { pages } from "../parts/ranked.js";
import { keyFigures, note, panel, twoPlaces } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

/** What follows a count of nodes. @type {Partial<Record<string, string>>} */
const PATTERNS = {
  near_clique: "in a tight ring",
  lockstep: "linking in lockstep",
  strangers: "linked to strangers",
  obscure_neighbours: "with obscure neighbours",
  burst: "with a burst of links",
  extreme_trait: "with an extreme trait",
  extreme_feature: "with an extreme feature",
  unusual_features: "with unusual features",
  unlike_neighbours: "unlike their neighbours",
};

/** @param {ViewProps & {job: Job}} props */
export function AnomaliesReport(props) {
  const { job, graph } = props;
  const summary = /** @type {Api<"OddnessSummary"> | Api<"ResemblanceSummary">} */ (summaryOf(job));
  const isOddness = "odd_nodes" in summary;
  const groups = summary.top.filter(({ patterns }) => patterns.some(({ group }) => group != null));
  const about = (/** @type {string} */ node) => GET("/anomalies/{node}", { job: job.id, node: inPath(node) });
  const rowOf = (/** @type {Api<"Ranked">} */ { node, score }, /** @type {Api<"Ranked">} */ first) => ({
    id: node,
    name: nodeLink(node),
    score: twoPlaces(score),
    share: score / first.score,
    colour: heat(0.8),
    detail: answer(about(node), ({ reasons }) => reasons[0], { quiet: true }),
    why: () => answer(about(node), anomalyReasons),
  });
  return [
    panel(
      "Suspects",
      isOddness ? oddnessFigures(summary, graph) : verdict(summary.verdict),
      cautions(summary),
      note(
        isOddness
          ? "A node is odd from a score of 3. An odd node is not always a bad one, so read its reasons."
          : `A higher score is more like the ${counted(summary.examples, "known example")}, which the list leaves out.`,
      ),
      pages({ ask: (page) => GET("/jobs/{job}/ranking", { job: job.id, ...page }), titles: ["Node", "Score"], rowOf }),
    ),
    h(Pictures, props),
    groups.length > 0 && groupsPanel(groups),
    !isOddness && summary.auc != null && panel("How far to trust it", resemblanceQuality(summary)),
  ];
}

/** @param {Api<"OddnessSummary">} summary @param {Graph} graph */
const oddnessFigures = ({ odd_nodes, patterns }, graph) =>
  keyFigures([
    [figure(odd_nodes), `of ${counted(graph.nodes ?? 0, "node")} ${odd_nodes === 1 ? "is" : "are"} odd`],
    ...Object.entries(patterns).map(
      ([name, count]) => count > 0 && /** @type {[string, string]} */ ([figure(count), PATTERNS[name] ?? name]),
    ),
  ]);

/** @param {Api<"Anomaly">[]} top */
function groupsPanel(top) {
  const card = (/** @type {Api<"Anomaly">} */ anomaly) =>
    html`<article>
      <h3>${nodeLink(anomaly.node)} <span class="note number">score ${twoPlaces(anomaly.score)}, rank ${figure(anomaly.rank)}</span></h3>
      ${anomalyReasons(anomaly)}
    </article>`;
  return panel(
    "Rings and blocks",
    note("The highest-scoring member stands for each."),
    html`<div class="cards">${top.map(card)}</div>`,
  );
}

/** @param {Api<"ResemblanceSummary">} summary */
function resemblanceQuality(summary) {
  const cases = `From ${counted(summary.held_out, "example")}.`;
  const inTop = (/** @type {number} */ share) => ({
    field: `recall_at_${share}_percent`,
    title: `In top ${share}%`,
    meaning: `The share of the examples that outscore ${100 - share}% of the other nodes.`,
    cases,
  });
  const measures = [auc("an example", "another node", cases), averagePrecision(cases), inTop(1), inTop(10)];
  return [
    note(
      "Each example was scored by a model that had not seen it. Some of the other nodes are bad too, so these figures understate the truth.",
    ),
    quality(summary, measures, "95% intervals."),
  ];
}
