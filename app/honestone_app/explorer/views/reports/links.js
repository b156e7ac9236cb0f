// The likeliest links of the whole graph, missing or to come, and how well hidden ones were found.

import { GET } from "../../core/api.js";
import { counted, figure, percent, words } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { horizonOf, meaningOfScores, whyLinked } from "../node/likely.js";
import { cautions, verdict } from "../parts/cautions.js";
import { nodeLink } from "../parts/choosing.js";
import { auc, averagePrecision, quality } from "../parts/quality.js";
import { pages } from "../parts/ranked.js";
import { chance, minute, note, panel, warnings } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

/** @param {ViewProps & {job: Job}} props */
export function LinksReport(props) {
  const { job, graph } = props;
  const summary = /** @type {Api<"LinksSummary"> | Api<"ForecastSummary">} */ (summaryOf(job));
  const sign = graph.directed || graph.node_types.length ? "→" : "–";
  const rowOf = (/** @type {Api<"Ranked">} */ { node, target, score }, /** @type {Api<"Ranked">} */ first) => ({
    id: `${node} and ${target}`,
    name: html`${nodeLink(node)} ${sign} ${nodeLink(target ?? "")}`,
    score: chance(score),
    share: score / first.score,
    why: () => whyLinked(job, node, target ?? ""),
  });
  return [
    panel(
      "How far to trust it",
      verdict(summary.verdict),
      cautions(summary),
      summary.from_model && note("These figures are from the graph that the model was fitted on."),
      "horizon_days" in summary ? forecastQuality(summary) : missingQuality(summary),
    ),
    panel(
      horizonOf(job) ? `The likeliest links of the next ${horizonOf(job)}` : "The likeliest missing links",
      meaningOfScores(job, summary.base_rate),
      pages({
        ask: (page) => GET("/jobs/{job}/ranking", { job: job.id, ...page }),
        titles: ["Pair", "Probability"],
        rowOf,
      }),
    ),
    h(Pictures, props),
  ];
}

/** @param {Api<"ForecastSummary">} summary */
function forecastQuality(summary) {
  const { start, end, links, measured_nodes: nodes, share_with_newcomers: unforeseeable } = summary.held_out;
  const cases = `From ${counted(links, "new link")} of ${counted(nodes, "node")}.`;
  const measures = [
    {
      field: "recall_at_10",
      title: "Recall@10",
      meaning: "The share of a node's new links that were among its first ten suggestions.",
      cases,
    },
    {
      field: "mrr",
      title: "MRR",
      meaning: "One over the rank of a node's first right suggestion: 1 if it is first, 0.5 if second.",
      cases,
    },
  ];
  return [
    summary.served_by !== "model" &&
      warnings([`The model did not beat ${words(summary.served_by)}, so that rule makes the suggestions.`]),
    quality(summary, measures, "95% intervals."),
    note(
      `The hidden window ran from ${minute(start)} to ${minute(end)}.`,
      unforeseeable > 0 &&
        ` New nodes, which no forecast can name, took part in ${percent(unforeseeable)} of its events.`,
    ),
  ];
}

/** @param {Api<"LinksSummary">} summary */
function missingQuality(summary) {
  const { held_out: heldOut, suggestions } = summary;
  const pairs = `From ${counted(heldOut.edges, "hidden link")} and ${counted(heldOut.non_edges, "unlinked pair")}.`;
  const cases = `From ${counted(heldOut.ranked_edges, "hidden link")}, each among about ${figure(Math.round(heldOut.mean_rivals))} rivals.`;
  const measures = [
    auc("a hidden link", "an unlinked pair", pairs),
    averagePrecision("From the same pairs."),
    {
      field: "mrr",
      title: "MRR",
      meaning: "One over a hidden link's rank among its node's suggestions: 1 if it is first, 0.5 if second.",
      cases,
    },
    {
      field: "hits_at_10",
      title: "Hits@10",
      meaning: "The share of hidden links that were in the first ten.",
      cases: "From the same links.",
    },
  ];
  return [
    quality(summary, measures),
    note(
      `Of ${counted(suggestions.made, "trial suggestion")}, the probabilities expected ${figure(Math.round(suggestions.expected_right))} to be right, and ${figure(suggestions.right)} were.`,
    ),
  ];
}
