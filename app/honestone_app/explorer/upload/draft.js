// An upload that has not been sent yet: its files, and the options that were set for them.

import { signal } from "../core/signal.js";

/** The place's `form`: a new graph, one in place of another, a version, or a version with only tables about nodes.
 * @typedef {"upload" | "reread" | "version" | "tables"} Mode */
/** @typedef {{mode: Mode, graph?: string}} Purpose */
/** @typedef {Purpose & {files: Record<string, File>, options: Record<string, string>, revision: number}} Draft */

/** The files that each mode takes. @type {Record<Mode, string[]>} */
export const PARTS = {
  upload: ["file", "labels", "features", "nodes"],
  reread: ["file", "labels", "features", "nodes"],
  version: ["file", "remove", "labels", "features", "nodes"],
  tables: ["labels", "features", "nodes"],
};
const PART_IN_NAME = { labels: /label|class/i, features: /feature/i, nodes: /node|attribute/i, remove: /remove/i };

/** @param {string | undefined} form @returns {form is Mode} */
export const isMode = (form) => form !== undefined && Object.hasOwn(PARTS, form);

/** @param {Purpose} purpose */
export const makesVersion = ({ mode }) => mode === "version" || mode === "tables";

/** @param {Draft} draft */
export const isEmpty = ({ files, options }) => Object.keys({ ...files, ...options }).length === 0;

const current = signal(/** @type {Draft | null} */ (null));
let revisions = 0;

/** What each graph was made from in this tab, by its id. The service keeps no copy. @type {Map<string, Draft>} */
const sent = new Map();

/** @param {Purpose} purpose @returns {Draft} */
function draftFor({ mode, graph }) {
  const draft = current.get();
  if (draft?.mode === mode && draft.graph === graph) return draft;
  const earlier = mode === "reread" && graph ? sent.get(graph) : undefined;
  return { files: {}, options: {}, revision: 0, ...earlier, mode, graph };
}

/** @param {Purpose} purpose */
export function useDraft(purpose) {
  current.use();
  return draftFor(purpose);
}

/** @param {Draft} draft @param {Partial<Draft>} changes */
const revise = (draft, changes) => current.set({ ...draft, ...changes, revision: ++revisions });

/** A blank value removes an option. @param {Draft} draft @param {Record<string, string>} changes */
export function setOptions(draft, changes) {
  const options = Object.entries({ ...draft.options, ...changes }).filter(([, value]) => value !== "");
  revise(draft, { options: Object.fromEntries(options) });
}

/** Another main file starts afresh, since nothing that was said of the last one need hold for it.
 * @param {Purpose} purpose @param {Record<string, File>} files */
export function setFiles(purpose, files) {
  const draft = draftFor(purpose);
  const isAfresh = files.file && draft.files.file;
  revise(draft, isAfresh ? { files, options: {} } : { files: { ...draft.files, ...files } });
}

/** @param {Draft} draft @param {string} part */
export function removeFile(draft, part) {
  const { [part]: _, ...files } = draft.files;
  revise(draft, { files });
}

export const discardDraft = () => current.set(null);

/** @param {Draft} draft @param {string} graph */
export function keepAsSent(draft, graph) {
  if (!makesVersion(draft)) sent.set(graph, draft);
  if (current.get()?.revision === draft.revision) discardDraft();
}

/** Gives each file a part. Among several, the name tells which. @param {File[]} files @param {Mode} mode */
export function byPart(files, mode) {
  const [main] = PARTS[mode];
  const goesByName = files.length > 1 || main !== "file";
  const named = Object.entries(PART_IN_NAME).filter(([part]) => goesByName && PARTS[mode].includes(part));
  const partOf = (/** @type {File} */ file) => named.find(([, pattern]) => pattern.test(file.name))?.[0] ?? main;
  const parts = Object.fromEntries(files.map((file) => [partOf(file), file]));
  if (Object.keys(parts).length < files.length) {
    throw new Error(
      `It is not clear what each of these ${files.length} files holds. Drop the graph first, and then each table ` +
        "on its own box. If they are the parts of one table, drop them as one zip.",
    );
  }
  return parts;
}

/** Whether a dropped file belongs to the form on screen, and is no new graph. @param {Purpose} purpose */
export const awaitsFiles = (purpose) => makesVersion(purpose) || !draftFor(purpose).files.file;

/** @param {Draft} draft */
export function formOf(draft) {
  const form = new FormData();
  if (makesVersion(draft) && draft.graph) form.append("parent", draft.graph);
  for (const [name, value] of Object.entries({ ...draft.options, ...draft.files })) form.append(name, value);
  return form;
}

/** A browser refuses to read a file that changed after it was chosen, and says only that the request failed.
 * @param {Draft} draft */
export async function checkReadable({ files }) {
  for (const [part, file] of Object.entries(files)) {
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(
          `In \`${part}\`: It has changed since it was chosen, or is a folder. Choose it again, or zip it.`,
        );
      });
  }
}
