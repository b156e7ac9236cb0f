// Why a model gave a pair its score.

import { words } from "../../core/format.js";
import { html } from "../../core/html.js";
import { nodeLinks } from "./choosing.js";
import { note, table } from "./text.js";

const brief = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

/** Parts of the models' feature names, in plainer words. @type {[RegExp, string][]} */
const PHRASES = [
  [/^paths of (\d)/, "$1-step paths between them"],
  [/ (recent|latest) at both/, ", by $1 links"],
  [/ (recent|latest) at source/, ", starting with a $1 link"],
  [/ (recent|latest) at target/, ", ending with a $1 link"],
  [/ per degree$/, ", for their size"],
  [/^(source|target) /, "the $1's "],
  [/age days$/, "age in days"],
  [/^adamic adar$|^resource allocation$/, "shared neighbours, weighted by rarity ($&)"],
];

/** @param {string} feature */
const plainly = (feature) => PHRASES.reduce((text, [part, phrase]) => text.replace(part, phrase), words(feature));

/** @param {number} logOdds */
function effect(logOdds) {
  const times = Math.exp(Math.abs(logOdds));
  return html`<span class=${logOdds > 0 ? "raises" : "lowers"}>${logOdds > 0 ? "×" : "÷"} ${brief(times)}</span>`;
}

/** @param {{evidence: Api<"Evidence">[], shared: string[]} | null | undefined} explanation */
export function evidenceOf(explanation) {
  const { evidence = [], shared = [] } = explanation ?? {};
  if (!evidence.length && !shared.length) return note("Nothing more is recorded about this pair.");
  const rows = evidence.map(({ feature, value, log_odds }) => [plainly(feature), brief(value), effect(log_odds)]);
  return [
    shared.length > 0 && html`<p>They share ${nodeLinks(shared)}.</p>`,
    rows.length > 0 && table(["What mattered most", "Value", "Effect on the odds"], rows),
  ];
}
