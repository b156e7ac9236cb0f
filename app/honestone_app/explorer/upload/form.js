// The form that makes a graph: a new one, one in place of another, or a version.

import { DELETE, POST, send } from "../core/api.js";
import { counted } from "../core/format.js";
import { useAction } from "../core/hooks.js";
import { h, html, useEffect, useRef } from "../core/html.js";
import { sendOnce } from "../core/once.js";
import { go } from "../core/place.js";
import { Facts, Warnings } from "../graphs/reading.js";
import { submitted } from "../widgets/action.js";
import { namedIn } from "../widgets/field.js";
import { FocusedHeading } from "../widgets/focused.js";
import { Problem } from "../widgets/loaded.js";
import { tell } from "../widgets/notice.js";
import { ShowRequest } from "../widgets/request.js";
import { USES } from "./columns.js";
import { checkReadable, discardDraft, formOf, isEmpty, keepAsSent, makesVersion, useDraft } from "./draft.js";
import { Options } from "./options.js";
import { isPartial, usePreview } from "./preview.js";
import { FirstEdges, Rows } from "./rows.js";
import { Slots } from "./slots.js";

/** @import { Draft, Mode } from "./draft.js" */
/** @typedef {{mode: Mode, graph?: Graph, runs?: number, onSaved: () => void}} UploadProps */

/** @param {UploadProps} props */
function wordsFor({ mode, graph, runs = 0 }) {
  const name = graph?.name;
  const kept = `This makes a new version of ${name}. The present one stays, with its runs.`;
  const lost = runs ? `, and its ${counted(runs, "run")} will be deleted` : "";
  return {
    upload: { title: "Add a graph", about: "Nothing is stored until you add it.", verb: "Add the graph" },
    reread: { title: "Read the file again", about: `This replaces ${name}${lost}.`, verb: "Replace the graph" },
    version: { title: "Add or remove edges", about: kept, verb: "Make the version" },
    tables: { title: "Add labels or features", about: kept, verb: "Make the version" },
  }[mode];
}

/** The service calls a file by its part, and says nothing if it is the main one. @param {Draft} draft @param {string} text */
function attributed({ files }, text) {
  const [, part = "file", rest = text] = text.match(/^In `(\w+)`: (.*)/s) ?? [];
  return { part, rest, message: files[part] ? `${files[part].name}: ${rest}` : text };
}

/** @param {Draft} draft @param {() => void} onSaved */
async function save(draft, onSaved) {
  await checkReadable(draft);
  // An import may take hours, so it is followed on the graph's own page.
  const headers = draft.options.uri ? { Prefer: "respond-async" } : undefined;
  const made = await sendOnce({ ...POST("/graphs", formOf(draft)), headers }, String(draft.revision));
  if (draft.mode === "reread" && draft.graph) {
    await send(DELETE("/graphs/{graph}", { graph: draft.graph })).catch((error) =>
      tell(`The earlier graph was kept beside this one. ${error.message}`, made.id),
    );
  }
  go({ graph: made.id }, { replace: true });
  keepAsSent(draft, made.id);
  onSaved();
}

/** @param {UploadProps & {draft: Draft}} props */
function DraftForm({ draft, ...props }) {
  const { rows, reading } = usePreview(draft);
  const savedRevision = useRef(-1);
  const saving = useAction(() => {
    savedRevision.current = draft.revision;
    return save(draft, props.onSaved);
  });

  const failure = (savedRevision.current === draft.revision && saving.error) || reading.error;
  const error = failure && attributed(draft, failure.message);
  const blamed = error ? namedIn(error.rest) : [];
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useEffect(() => {
    const isTyping = document.activeElement?.matches(".field *, .rows *");
    const cure = form.current?.querySelector("[aria-invalid=true]");
    if (isTyping) return;
    form.current?.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    if (cure instanceof HTMLElement) cure.focus();
  }, [error?.message, rows.loading, saving.busy]);

  const table = rows.data?.columns.length ? rows.data : undefined;
  const read = reading.data;
  const warnings =
    read?.warnings.map((text) => (text.startsWith("In `") ? attributed(draft, text).message : text)) ?? [];
  const isLog = read ? read.sessions !== null : "session_column" in draft.options || "session_by" in draft.options;
  const ofVersion = draft.mode === "version" && props.graph?.timed ? ["name", "since"] : ["name"];
  const ofFile = ["uri", "name", ...(table ? ["header"] : []), ...(isLog ? [] : ["directed"])];
  const { title, about, verb } = wordsFor(props);

  function cancel() {
    discardDraft();
    go({ form: null }, { replace: true });
  }

  return html`<form class="panel upload" ref=${form} aria-busy=${reading.loading} onSubmit=${submitted(saving.run)}>
    ${h(FocusedHeading, { text: title })}
    <p class="note id">
      ${about}${draft.mode === "reread" && !draft.files.file && " The service keeps no copy of the file, so choose it again."}
    </p>
    ${h(Slots, { draft, isLog, blamed: error?.part })}
    ${table && h(Rows, { draft, table, readAs: read?.read_as, isBlamed: blamed.some((name) => name in USES) })}
    ${!table && !rows.loading && !!read?.first_edges.length && h(FirstEdges, { edges: read.first_edges })}
    <div class="outcome" aria-live="polite">
      ${reading.loading && !read && html`<p class="note waiting">Reading…</p>`}
      ${read && isPartial(draft) && html`<p class="note">The file is large, so only its start has been checked.</p>`}
      ${read && !isPartial(draft) && h(Facts, { reading: read })}
      ${h(Warnings, { warnings })}
      ${h(Problem, { error })}
    </div>
    ${h(Options, {
      draft,
      usual: makesVersion(draft) ? ofVersion : ofFile,
      blamed,
      doubted: warnings.flatMap(namedIn),
      hasRows: !!table || rows.loading,
      inferred: {
        header: table && table.names !== null,
        ...read?.read_as,
        name: makesVersion(draft) ? props.graph?.name : draft.files.file?.name,
      },
    })}
    <div class="row actions pinned">
      <button class="primary" disabled=${isEmpty(draft)} aria-disabled=${saving.busy}>${verb}</button>
      <button type="button" onClick=${cancel}>Cancel</button>
      ${saving.busy && html`<progress aria-label="Uploading and reading" />`}
    </div>
    ${h(ShowRequest, { calls: [POST("/graphs", formOf(draft))] })}
  </form>`;
}

/** @type {WeakMap<File, number>} */
const firstRevisions = new WeakMap();

/** Each main file gets a form of its own, with no error or opened option of the last. @param {UploadProps} props */
export function UploadForm(props) {
  const draft = useDraft({ mode: props.mode, graph: props.graph?.id });
  const { file } = draft.files;
  if (file && !firstRevisions.has(file)) firstRevisions.set(file, draft.revision);
  return h(DraftForm, { ...props, draft, key: `${props.mode} ${file && firstRevisions.get(file)}` });
}
