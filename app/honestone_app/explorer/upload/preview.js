// A dry run of the upload. The service's own readers make it, so it cannot differ from the real reading.

import { POST, send } from "../core/api.js";
import { useReply } from "../core/hooks.js";
import { useRef } from "../core/html.js";
import { checkReadable, formOf, makesVersion } from "./draft.js";

/** @import { Draft } from "./draft.js" */

const TYPING_MILLISECONDS = 250;
const MAX_WHOLE_BYTES = 20e6; // each change of an option sends the file again, so a larger one goes only in part
const HEAD_BYTES = 2e6; // more than the readers look at to infer a layout
const NEWLINE = 10;

/** The first whole lines of a text file, plain or gzipped. Other files cannot be cut. @param {File} file */
async function headOf(file) {
  const isGzip = /\.gz$/i.test(file.name);
  const reader = (isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream()).getReader();
  const chunks = [];
  for (let size = 0; size < HEAD_BYTES; ) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  reader.cancel().catch(() => {});
  const head = new Uint8Array(await new Blob(chunks).slice(0, HEAD_BYTES).arrayBuffer());
  const lines = head.subarray(0, head.lastIndexOf(NEWLINE) + 1);
  return lines.length && !lines.includes(0) ? new File([lines], file.name.replace(/\.gz$/i, "")) : file;
}

/** Whether the dry run sees only the start of the file. @param {Draft} draft */
export const isPartial = ({ files }) => files.file?.size > MAX_WHOLE_BYTES;

/**
 * Sends the draft whenever it changes. `data` is kept meanwhile, so that the controls in it keep the focus.
 * @template {"/graphs/preview" | "/graphs/rows"} R @param {R} route @param {Draft} draft @param {boolean} isWanted
 */
function useDryRun(route, draft, isWanted) {
  /** @param {Call<ReplyOf<R, "post">>} _call @param {AbortSignal} signal */
  async function sender(_call, signal) {
    await checkReadable(draft);
    const { file } = draft.files;
    const { name: _, ...options } = draft.options;
    const whole = route === "/graphs/rows" ? { file } : draft.files;
    const files = isPartial(draft) ? { file: await headOf(file) } : whole;
    return send(POST(route, formOf({ ...draft, options, files })), signal);
  }
  const revisedCall = { ...POST(route), revision: draft.revision };
  const asked = useReply(isWanted && revisedCall, {
    sender,
    delay: Object.keys(draft.options).length && TYPING_MILLISECONDS,
  });
  const last = useRef({ file: draft.files.file, data: asked.data });
  if (!asked.loading || last.current.file !== draft.files.file)
    last.current = { file: draft.files.file, data: asked.data };
  return { ...asked, data: last.current.data };
}

/** Only a worker reads a `uri`. @param {Draft} draft */
function hasPreview(draft) {
  const { files, options } = draft;
  if (!makesVersion(draft)) return "file" in files;
  return !("uri" in options) && (Object.keys(files).length > 0 || "since" in options);
}

/** @param {Draft} draft */
export function usePreview(draft) {
  return {
    rows: useDryRun("/graphs/rows", draft, !makesVersion(draft) && !!draft.files.file),
    reading: useDryRun("/graphs/preview", draft, hasPreview(draft)),
  };
}
