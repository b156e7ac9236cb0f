// The figures of the HONE paper's experiment, which makes nothing to query.

import { counted } from "../../core/format.js";
import { h } from "../../core/html.js";
import { auc, quality } from "../parts/quality.js";
import { note, panel } from "../parts/text.js";
import { Pictures } from "../pictures/pictures.js";
import { summaryOf } from "../results.js";

/** @param {ViewProps & {job: Job}} props */
export function PaperReport(props) {
  const summary = /** @type {Api<"LinksPaperSummary"> | Api<"StitchPaperSummary">} */ (summaryOf(props.job));
  const cases = `From ${counted(summary.pairs, "pair")}.`;
  const measures = [
    auc("a true pair", "a false one", cases),
    { field: "precision", title: "Precision", meaning: "The share of the accepted pairs that are true.", cases },
    { field: "recall", title: "Recall", meaning: "The share of the true pairs that are accepted.", cases },
    { field: "f1", title: "F1", meaning: "The harmonic mean of precision and recall.", cases },
  ];
  return [
    panel(
      "The paper's experiment",
      note(
        "Half of its pairs are true, which is far more than in real use. It gives these figures, and no predictions.",
      ),
      quality(summary, measures),
    ),
    h(Pictures, props),
  ];
}
