// What a stitch job joined, and the precision and recall of its threshold.

import { capitalised, counted, figure, percent, words } from "../../core/format.js";
import { h, html } from "../../core/html.js";
import { linkTo } from "../../core/place.js";
import { PrecisionRecall } from "../../figures/precision_recall.js";
import { JOINED_BY } from "../node/visitor.js";
import { cautions, verdict } from "../parts/cautions.js";
import { only } from "../parts/choosing.js";
import { quality } from "../parts/quality.js";
import { ranked } from "../parts/ranked.js";
import { folded, keyFigures, note, panel, table } from "../parts/text.js";
import { summaryOf } from "../results.js";

/** @typedef {Api<"StitchSummary">} Summary */

/** @param {ViewProps & {job: Job}} props */
export function VisitorsReport({ job }) {
  const summary = /** @type {Summary} */ (summaryOf(job));
  const { sessions, visitors, known_people: known, returning_visitors: returning, merges } = summary;
  const joins = d3.sort(Object.entries(summary.joins), ([, count]) => -count).filter(([, count]) => count > 0);
  const joinRow = (/** @type {[string, number]} */ [reason, count]) => [
    capitalised(JOINED_BY[/** @type {keyof JOINED_BY} */ (reason)]),
    figure(count),
  ];
  return [
    panel(
      "Visitors",
      keyFigures([
        [figure(sessions), "sessions"],
        [figure(visitors), "visitors"],
        [figure(known), "known people"],
        returning > 0 && [figure(returning), "returning visitors"],
        merges > 0 && [figure(merges), "earlier ids merged"],
      ]),
      cautions(summary),
      html`<div class="columns">
        ${plot(summary, Number(job.params.min_precision))}
        <div>${joins.length > 0 && table(["Joined by", "Joins"], joins.map(joinRow))}</div>
      </div>`,
    ),
    panel("How far to trust it", verdict(summary.verdict), joinQuality(summary), thresholdTables(summary)),
    panel("The largest visitors", largest(summary.largest_visitors)),
  ];
}

/** @template {{precision: number | null}} Own @param {Own[]} some */
const measured = (some) => some.flatMap((own) => (own.precision == null ? [] : [{ ...own, precision: own.precision }]));

/** @param {Summary} summary @param {number} wanted */
function plot({ by_threshold, threshold, baselines, drift }, wanted) {
  const isApplied = Boolean(drift);
  const cuts = measured(by_threshold ?? []);
  if (!cuts.length) return null;
  const chosen = cuts.find((cut) => cut.threshold === threshold);
  const outcome = chosen
    ? `At the chosen threshold, ${percent(chosen.precision)} of the joins are right, and ${percent(chosen.recall)} of the true pairs are found, judging by ${counted(chosen.pairs, "joined pair")}.`
    : "No threshold was safe enough, so the model joins nothing.";
  return h(PrecisionRecall, {
    cuts,
    chosen,
    level: { name: `asked for: ${percent(wanted)}`, precision: wanted },
    // An applied model's curve is from its own log, and the baselines are from this one.
    rivals: isApplied ? [] : measured(Object.entries(baselines).map(([name, own]) => ({ ...own, name: words(name) }))),
    titles: { across: "Recall: true pairs of sessions that are joined", up: "Precision: joins that are right" },
    caption: `${outcome} The band is an 80% interval.${isApplied ? " All of this is from the log that trained the model." : ""}`,
  });
}

/** @param {Summary} summary */
function joinQuality(summary) {
  const { on_this_log: here, by_threshold, threshold, baselines, beaten_by } = summary;
  const pairs = here?.pairs ?? by_threshold?.find((cut) => cut.threshold === threshold)?.pairs;
  const cases =
    pairs == null ? "" : `From ${counted(pairs, "joined pair")} of known people's sessions, with their logins hidden.`;
  const measures = [
    {
      field: "precision",
      title: "Precision",
      meaning: "The share of the joined pairs of sessions that are one person's.",
      cases,
    },
    {
      field: "recall",
      title: "Recall",
      meaning: "The share of one person's pairs of sessions that were joined.",
      cases: "From the same people.",
    },
  ];
  return quality(
    { ...(here ?? summary), baselines, beaten_by },
    measures,
    "80% intervals, from resampling the people.",
  );
}

/** @param {Summary} summary */
function thresholdTables({ by_threshold: pairs, attribution }) {
  const people = measured(attribution?.by_threshold ?? []);
  const fixed = (/** @type {number | null} */ value) => value?.toFixed(3) ?? "–";
  const pairRows = pairs?.map((own) => [own.threshold, fixed(own.precision), fixed(own.recall), figure(own.pairs)]);
  const peopleRows = people.map((own) => [own.threshold, fixed(own.precision), figure(own.sessions)]);
  return [
    pairRows &&
      folded("Joining pairs, at each threshold", table(["Threshold", "Precision", "Recall", "Pairs"], pairRows)),
    people.length > 0 &&
      folded(
        "Giving anonymous sessions to known people, at each threshold",
        note("Precision is the share of those sessions that would go to the right person."),
        table(["Threshold", "Precision", "Sessions"], peopleRows),
      ),
  ];
}

/** @param {Api<"LargeVisitor">[]} visitors */
function largest(visitors) {
  const rows = visitors.map(({ visitor, person, sessions, known, robot }) => ({
    id: visitor,
    name: html`<a class="id" href=${linkTo(only({ visitor }))}>${person ?? visitor}</a>
      <span class="note">${robot ? " robot" : known ? "" : " anonymous"}</span>`,
    score: figure(sessions),
    share: sessions / visitors[0].sessions,
  }));
  return ranked(["Visitor", "Sessions"], rows);
}
