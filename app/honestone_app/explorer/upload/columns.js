// What each column of a table is used for, and the options that say so.

/** @typedef {Record<string, string>} Options */

export const USES = {
  source_column: "Source",
  target_column: "Target",
  weight_column: "Weight",
  time_column: "Time",
  session_column: "Session",
  session_by: "Cuts sessions",
  user_column: "User",
};
const MAY_BE_SEVERAL = ["time_column", "session_by"];
const OF_EDGES = ["source_column", "target_column", "weight_column", "directed", "source_type", "target_type"];
const OF_LOGS = ["session_column", "session_by", "user_column"];

/** These change what the columns are, so a choice among the old ones no longer holds. */
export const LAYOUT_OPTIONS = ["format", "header", "separator", "skip_lines", "sheet"];

/** @param {string[]} names @returns {Options} */
export const cleared = (names) => Object.fromEntries(names.map((name) => [name, ""]));

/** What the service made of each column, as the options that would say so. @param {Api<"ReadAs">} readAs */
function inferredBy({ source_column, target_column, weight_column, time_column, columns }) {
  /** @param {(column: Api<"LogColumn">) => unknown} test */
  const those = (test) => Object.entries(columns ?? {}).flatMap(([name, column]) => (test(column) ? [name] : []));
  if (!columns) return { source_column, target_column, weight_column, time_column };
  return {
    time_column: those(({ became }) => became === "time").join(),
    session_column: those(({ became }) => became === "session").join(),
    session_by: those(({ session_key }) => session_key).join(),
    user_column: those(({ became }) => became === "user").join(),
  };
}

/** The use of each column, or a blank. What the user chose comes before what was inferred.
 * @param {string[]} columns @param {Options} options @param {Api<"ReadAs"> | undefined} readAs */
export function usesOf(columns, options, readAs) {
  const inferred = Object.entries(readAs ? inferredBy(readAs) : {}).filter(([use]) => !(use in options));
  const chosen = Object.entries(options).filter(([use]) => use in USES);
  return columns.map((column) => {
    const found = [...chosen, ...inferred].find(([, value]) => value === column || value?.split(",").includes(column));
    return found?.[0] ?? "";
  });
}

/** The changes of options that give a column a use. Two columns swap if one takes the other's end of the edge.
 * @param {string[]} columns @param {string[]} uses @param {number} position @param {string} use */
export function changesFor(columns, uses, position, use) {
  const isEnd = (/** @type {string} */ name) => name === "source_column" || name === "target_column";
  const freed = isEnd(use) && isEnd(uses[position]) ? uses[position] : "";
  const now = uses.map((old, at) => {
    if (at === position) return use;
    return old === use && !MAY_BE_SEVERAL.includes(use) ? freed : old;
  });
  // Both ends are always named, or the service might infer another column than the one on screen.
  const affected = [use, uses[position], "source_column", "target_column"].filter(Boolean);
  const changes = Object.fromEntries(
    affected.map((name) => [name, columns.filter((_, at) => now[at] === name).join()]),
  );
  if (OF_EDGES.includes(use)) return { ...changes, ...cleared(OF_LOGS) };
  if (!OF_LOGS.includes(use)) return changes;
  const rival = { session_column: ["session_by"], session_by: ["session_column"] }[use] ?? [];
  return { ...changes, ...cleared([...OF_EDGES, ...rival]) };
}
