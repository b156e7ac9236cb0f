// The heading of a form that has just opened. It takes the focus, so the keyboard goes on from there.

import { html, useEffect, useRef } from "../core/html.js";

/** @param {{text: string}} props */
export function FocusedHeading({ text }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => heading.current?.focus(), []);
  return html`<h2 ref=${heading} tabindex="-1" class="id">${text}</h2>`;
}
