// What the page calls a job.

import { capitalised, words } from "./format.js";

/** @param {Job} job */
export const isUnfinished = ({ status }) => status === "queued" || status === "running";

/** @type {Partial<Record<string, string>>} */
const RESULTS = { embed: "Embedding", classify: "Classes", stitch: "Visitors" };

/** Such as "Roles" or "Embedding by hone-role". @param {Job} job */
export function titleOf({ kind, params }) {
  const result = RESULTS[kind] ?? capitalised(words(kind));
  return kind === "embed" ? `${result} by ${params.method}` : result;
}
