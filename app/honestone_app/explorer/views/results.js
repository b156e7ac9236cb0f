// Which run answers each kind of question.

/** @typedef {Partial<Record<string, Job>>} Results By kind of job, and `topics` for an embedding that has them. */

/** The chosen run, its own embedding or else one by role, and the newest result of each other kind.
 * @param {ViewProps} props */
export function resultsOf({ job, jobs }) {
  const ownEmbedding = jobs.find((other) => other.id === job?.params.embedding);
  const byRole = jobs.filter(({ kind, params }) => kind === "embed" && params.method === "hone-role");
  /** @type {Results} */
  const results = {};
  for (const run of [job, ownEmbedding, ...byRole, ...jobs]) {
    if (run?.status !== "succeeded" || !isQueryable(run)) continue;
    results[run.kind] ??= run;
    if (run.files.topics) results.topics ??= run;
  }
  return results;
}

/** A paper's experiment has no tables, and the classes of an earlier release have no reasons. @param {Job} job */
const isQueryable = ({ kind, files }) =>
  kind === "classify" ? "probabilities" in files : Object.keys(files).length > 0;

/** A job's summary, as the type that its kind gives it. @param {Job} job @returns {never} */
export const summaryOf = (job) => /** @type {never} */ (job.summary);
