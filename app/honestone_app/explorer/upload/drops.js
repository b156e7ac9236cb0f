// Files that are dropped anywhere on the page, or chosen in the sidebar.

import { html, useLayoutEffect, useState } from "../core/html.js";
import { go } from "../core/place.js";
import { awaitsFiles, byPart, discardDraft, setFiles } from "./draft.js";

/** @param {File[]} files @param {import("./draft.js").Purpose} [open] The form that is on screen. */
export function receive(files, open) {
  if (open && awaitsFiles(open)) return setFiles(open, byPart(files, open.mode));
  const parts = byPart(files, "upload");
  discardDraft();
  setFiles({ mode: "upload" }, parts);
  go({ graph: null, job: null, form: "upload" }, { replace: open?.mode === "upload" });
}

/** @param {DragEvent} event */
export const filesIn = (event) => [...(event.dataTransfer?.files ?? [])];

/** Whether files are being dragged over the page. @param {(files: File[]) => void} onFiles */
export function useDrops(onFiles) {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const stop = new AbortController();
    /** @param {"dragover" | "dragleave" | "drop"} type @param {(event: DragEvent) => void} listener */
    const listen = (type, listener) =>
      addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && listener(event), stop);
    listen("dragover", (event) => {
      event.preventDefault();
      setDragging(true);
    });
    listen("dragleave", (event) => setDragging(event.relatedTarget !== null));
    listen("drop", (event) => {
      setDragging(false);
      if (!event.defaultPrevented) onFiles(filesIn(event)); // otherwise a file's own box has taken it
      event.preventDefault();
    });
    return () => stop.abort();
  }, [onFiles]);
  return isDragging;
}

/** An unseen input, for the label around it to stand for.
 * @param {{onFiles: (files: File[]) => void, multiple?: boolean}} props */
export function FileInput({ onFiles, multiple }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget: input }) {
    if (input.files?.length) onFiles([...input.files]);
    input.value = ""; // so that the same file may be chosen again
  }
  return html`<input type="file" class="unseen" multiple=${multiple} onChange=${onChange} />`;
}
