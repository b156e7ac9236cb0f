// The page. The address says what is on screen, and the service holds everything else.

import { h, html, useEffect, useRef, useState } from "../core/html.js";
import { keyRefused, keysTried } from "../core/key.js";
import { usePlace } from "../core/place.js";
import { GraphPage } from "../graphs/page.js";
import { isMode } from "../upload/draft.js";
import { receive, useDrops } from "../upload/drops.js";
import { UploadForm } from "../upload/form.js";
import { render } from "../vendor/preact.js";
import { Problem } from "../widgets/loaded.js";
import { useCatalogue } from "./catalogue.js";
import { Home } from "./home.js";
import { KeyForm } from "./key-form.js";
import { Sidebar } from "./sidebar.js";

/** @import { Purpose } from "../upload/draft.js" */

function Shell() {
  const place = usePlace();
  const { graph, form } = place;
  const catalogue = useCatalogue();
  const isRefused = keyRefused.use();
  const main = useRef(/** @type {HTMLElement | null} */ (null));

  const [dropError, setDropError] = useState(/** @type {Error | null} */ (null));
  useEffect(() => setDropError(null), [place]);
  /** @param {File[]} files @param {Purpose} [open] */
  function onFiles(files, open) {
    setDropError(null);
    try {
      receive(files, open);
    } catch (error) {
      setDropError(/** @type {Error} */ (error));
    }
  }
  const isDragging = useDrops((files) =>
    onFiles(files, isMode(form) && (graph || form === "upload") ? { mode: form, graph } : undefined),
  );

  // When a form closes, the control that had the focus goes with it.
  useEffect(() => {
    const isLost = document.activeElement === document.body;
    if (isLost && navigator.userActivation?.hasBeenActive) main.current?.focus({ preventScroll: true });
  }, [graph, form]);
  useEffect(() => scrollTo(0, 0), [graph]);

  function content() {
    if (isRefused || form === "key") return h(KeyForm, { isChange: !isRefused });
    if (graph) return h(GraphPage, { key: graph, id: graph, catalogue });
    if (form === "upload") return h(UploadForm, { mode: form, onSaved: catalogue.refresh });
    return html`${h(Problem, { error: catalogue.error })} ${h(Home, { catalogue, onFiles })}`;
  }

  return html`<button type="button" class="skip" onClick=${() => main.current?.focus()}>Skip to the graph</button>
    ${h(Sidebar, { catalogue, onFiles })}
    <main ref=${main} tabindex="-1" data-dragging=${isDragging}>${h(Problem, { error: dropError })} ${content()}</main>`;
}

/** Each try of a key starts the page anew, so nothing that another key fetched is left on screen. */
const App = () => h(Shell, { key: keysTried.use() });

render(h(App, {}), document.body);
