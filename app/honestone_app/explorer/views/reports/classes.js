// The likeliest members of a class, what a threshold would flag, and how good the classifier is.

import { GET } from "../../core/api.js";
import { capitalised, counted, figure, percent, words } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { go, usePlace } from "../../core/place.js";
import { colourOf, swatch } from "../../figures/colours.js";
import { PrecisionRecall } from "../../figures/precision_recall.js";
import { answer } from "../parts/answer.js";
import { cautions } from "../parts/cautions.js";
import { inPath, nodeLink } from "../parts/choosing.js";
import { auc, averagePrecision, quality } from "../parts/quality.js";
import { pages } from "../parts/ranked.js";
import { bullets, chance, choice, folded, keyFigures, note, panel, table } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

/** @typedef {Api<"ClassifySummary">} Summary */

const USUAL_THRESHOLD = 0.5;

/** @param {ViewProps & {job: Job}} props */
export function ClassesReport(props) {
  const { job } = props;
  const summary = /** @type {Summary} */ (summaryOf(job));
  const { classes, by_class: reports, labelled_nodes: labelled, doubtful } = summary;
  const place = usePlace();
  const rarest = d3.least(reports ?? [], (report) => report.labelled)?.label ?? classes.at(-1);
  const label = classes.find((own) => own === place.label) ?? rarest ?? "";
  const report = reports?.find((own) => own.label === label);

  const options = classes.map((own) => /** @type {[string, string]} */ ([own, own]));
  return [
    html`<section class="panel" aria-label="Classes">
      <div class="row heading">
        <h2>Classes</h2>${choice("Class", label, options, (own) => go({ label: own, threshold: null }))}
      </div>
      ${keyFigures([
        [figure(classes.length), "classes"],
        labelled != null && [figure(labelled), "labelled nodes"],
        [figure(summary.predicted_nodes), "nodes to predict"],
      ])}
      ${cautions(summary)}
      <div class="columns">
        <div>${job.files.probabilities && suspects(job, summary, label)}</div>
        ${report && report.by_threshold.length > 0 && html`<div>${thresholds(report, place.threshold)}</div>`}
      </div>
    </section>`,
    h(Pictures, { ...props, colour: classes.length === 2 ? `classify:${label}` : undefined }),
    summary.macro_f1 != null && panel("How far to trust it", classifierQuality(summary)),
    doubtful?.length ? doubtfulPanel(doubtful) : null,
  ];
}

/** @param {Job} job @param {Summary} summary @param {string} label */
function suspects(job, { classes, predicted_nodes }, label) {
  if (!predicted_nodes) return note("Every node has a label, so none is left to predict.");
  const rowOf = (/** @type {Api<"Ranked">} */ { node, score }) => ({
    id: node,
    name: nodeLink(node),
    score: chance(score),
    share: score,
    colour: colourOf(classes.indexOf(label)),
    why: () =>
      answer(GET("/classes/{node}", { job: job.id, node: inPath(node), label }), ({ reasons }) => bullets(reasons)),
  });
  return [
    html`<h3 class="id">Likeliest to be in class ${label}</h3>`,
    pages({
      ask: (page) => GET("/jobs/{job}/ranking", { job: job.id, by: label, ...page }),
      titles: ["Nodes with no label", "Probability"],
      rowOf,
    }),
  ];
}

/** @param {Api<"ClassReport">} report @param {string | undefined} wanted */
function thresholds({ label, labelled, share, by_threshold, top }, wanted) {
  const byThreshold = new Map([...top, ...by_threshold].map((cut) => [cut.threshold, cut]));
  const cuts = d3.sort(byThreshold.values(), (cut) => -cut.threshold);
  const chosen = d3.least(cuts, (cut) => Math.abs(cut.threshold - (Number(wanted) || USUAL_THRESHOLD))) ?? cuts[0];
  const options = cuts.map(({ threshold }) => /** @type {[string, string]} */ ([`${threshold}`, `${threshold}`]));
  const caption = `Among the labelled nodes, this flags ${figure(chosen.flagged)}, and ${figure(chosen.correct)} rightly: a precision of ${percent(chosen.precision)}. That is ${percent(chosen.recall)} of the ${figure(labelled)} in class ${label}. The band is a 95% interval.`;
  return [
    html`<h3>What a threshold would flag</h3>`,
    choice("Flag from a probability of", `${chosen.threshold}`, options, (threshold) =>
      go({ threshold }, { replace: true }),
    ),
    h(PrecisionRecall, {
      cuts,
      chosen,
      level: { name: `a guess: ${percent(share)}`, precision: share },
      titles: { across: "Recall: the share of the class that is flagged", up: "Precision: flags that are right" },
      caption,
    }),
  ];
}

/** @param {Summary} summary */
function classifierQuality(summary) {
  const { classes, by_class: reports, input_groups: groups } = summary;
  const all = `From ${counted(summary.labelled_nodes ?? 0, "labelled node")}, each predicted without its label.`;
  const heldOut = `From ${counted(summary.held_out ?? 0, "held-out node")}.`;
  const measures = [
    auc("a member of a class", "another node", all),
    averagePrecision("From the same nodes."),
    {
      field: "macro_f1",
      title: "Macro-F1",
      meaning: "Precision and recall in one figure, with every class counting the same.",
      cases: heldOut,
    },
    { field: "micro_f1", title: "Micro-F1", meaning: "The same with every node counting the same.", cases: heldOut },
  ];
  const classRow = (/** @type {Api<"ClassReport">} */ own) => [
    [swatch(classes.indexOf(own.label)), own.label],
    figure(own.labelled),
    ...[own.auc, own.average_precision, own.share].map(chance),
  ];
  const groupRow = (/** @type {Api<"GroupGain">} */ own) => [
    capitalised(words(own.group)),
    figure(own.columns),
    ...[own.auc_added, own.average_precision_added].map((gain) => gain?.toFixed(3) ?? "–"),
  ];
  return [
    quality(summary, measures),
    reports &&
      folded(
        "Each class",
        table(["Class", "Labelled", "AUC", "Average precision", "That of a guess"], reports.map(classRow)),
      ),
    groups &&
      folded(
        "What each group of inputs adds",
        table(["Inputs", "Columns", "AUC", "Average precision"], groups.map(groupRow)),
      ),
  ];
}

/** @param {Api<"DoubtfulLabel">[]} doubtful */
const doubtfulPanel = (doubtful) =>
  panel(
    "Labels to check",
    note("The model believes these labels least. Some may be mistakes."),
    table(
      ["Node", "Labelled", "Likeliest", "Probability of its label"],
      doubtful.map(({ node, label, likeliest, probability }) => [
        nodeLink(node),
        label,
        likeliest,
        chance(probability),
      ]),
      3,
    ),
  );
