// What is on screen, kept in the address: #graph=ID&job=ID&node=ID, and whatever else a view adds.

import { signal } from "./signal.js";

/** @typedef {Partial<Record<string, string>>} Place */
/** @typedef {Record<string, string | number | null | undefined>} Changes Null or undefined removes a name. */

/** Links of earlier releases hold a graph's id and nothing else. @returns {Place} */
function read() {
  const hash = location.hash.slice(1);
  return hash && !hash.includes("=") ? { graph: hash } : Object.fromEntries(new URLSearchParams(hash));
}

const place = signal(read());
addEventListener("hashchange", () => place.set(read()));

export const usePlace = place.use;

/** The address of this place with some changes. Another graph keeps nothing, and another job only the node.
 * @param {Changes} changes */
export function linkTo(changes) {
  const now = place.get();
  const differs = (/** @type {string} */ name) => name in changes && (changes[name] ?? undefined) !== now[name];
  const ofGraph = differs("job") ? { graph: now.graph, node: now.node } : now;
  const entries = Object.entries({ ...(differs("graph") ? {} : ofGraph), ...changes });
  return `#${new URLSearchParams(entries.flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])))}`;
}

/** The address of a run on whichever graph it is. @param {string} job An id or an alias. */
export const linkToRun = (job) => `#${new URLSearchParams({ job })}`;

/** With `replace`, the Back button skips the place that is left. @param {Changes} changes */
export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", linkTo(changes));
  place.set(read());
}
