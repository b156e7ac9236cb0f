// Asking for an API key, and changing it.

import { h, html, useEffect, useRef } from "../core/html.js";
import { key, keyRefused, setKey } from "../core/key.js";
import { go, linkTo } from "../core/place.js";
import { submitted } from "../widgets/action.js";
import { Problem } from "../widgets/loaded.js";

/** @param {{isChange: boolean}} props Whether the user opened it, with a key that works. */
export function KeyForm({ isChange }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => input.current?.focus(), []);
  const isWrong = keyRefused.get() && key.get() !== null;

  /** @param {string | null} secret */
  function use(secret) {
    if (isChange) go({ graph: null, job: null, form: null }); // another key may see other graphs
    setKey(secret);
  }

  return html`<form class="panel key" onSubmit=${submitted(() => use(input.current?.value.trim() ?? null))}>
    <h1>${isChange ? "Change the key" : "This service needs a key"}</h1>
    <div class="field">
      <label for="key">API key</label>
      <input id="key" ref=${input} type="password" autocomplete="off" required aria-invalid=${isWrong} />
      <small>It is kept only until this tab closes.</small>
    </div>
    ${h(Problem, { error: isWrong ? { message: "Wrong key. Check it, and paste it again." } : null })}
    <div class="row actions">
      <button class="primary">Use key</button>
      ${
        isChange &&
        html`<button type="button" onClick=${() => use(null)}>Forget the key</button>
          <a class="button" href=${linkTo({ form: null })}>Cancel</a>`
      }
    </div>
  </form>`;
}
