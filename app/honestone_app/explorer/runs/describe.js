// What tells one run from another: the parameters that are not at their defaults, and its time.

import { counted, figure, moment, words } from "../core/format.js";
import { titleOf } from "../core/jobs.js";
import { jobSchema } from "../core/schema.js";
import { spoken } from "../widgets/field.js";

/** @import { Schemas } from "../core/schema.js" */

/** The options that name an earlier job. */
export const EARLIER_JOBS = ["model", "embedding", "previous"];
const MAX_ITEMS_NAMED = 3;

/** @param {Schemas} schemas @param {Job} job @returns {[string, unknown][]} */
export function chosenParams(schemas, { kind, params }) {
  const { fields } = jobSchema(schemas, kind, params.method);
  const usual = (/** @type {string} */ name) =>
    name === "method" ? jobSchema(schemas, kind).method : fields[name].default;
  return Object.entries(params).filter(
    ([name, value]) =>
      value !== null && (name in fields || name === "method") && JSON.stringify(value) !== JSON.stringify(usual(name)),
  );
}

/** @param {[string, unknown]} param */
function inWords([name, value]) {
  if (typeof value !== "object" || value === null) return `${words(name)}: ${spoken(value)}`;
  const items = Array.isArray(value) ? value : Object.keys(value);
  const isShort = Array.isArray(value) && items.length <= MAX_ITEMS_NAMED;
  return `${words(name)}: ${isShort ? items.join(", ") : `${figure(items.length)} given`}`;
}

/** @param {Schemas | undefined} schemas @param {Job} job */
export function paramsInWords(schemas, job) {
  if (!schemas) return "";
  const isInTitle = (/** @type {[string, unknown]} */ [name]) => name === "method" && job.kind === "embed";
  return (
    chosenParams(schemas, job)
      .filter((param) => !isInTitle(param))
      .map(inWords)
      .join(" · ") || "default options"
  );
}

/** @param {Job} job */
export function timeInWords({ created_at, started_at, ended_at, status }) {
  if (status !== "succeeded" || !started_at || !ended_at) return moment(created_at);
  const seconds = (Date.parse(ended_at) - Date.parse(started_at)) / 1000;
  const took = seconds < 100 ? `${seconds.toFixed(1)}\u00a0s` : counted(Math.round(seconds / 60), "minute");
  return `${moment(created_at)}, in ${took}`;
}

/** One line, for a list to choose from. @param {Schemas} schemas @param {Job} job */
export const runInWords = (schemas, job) =>
  `${titleOf(job)}, ${paramsInWords(schemas, job)}, ${moment(job.created_at)}`;
