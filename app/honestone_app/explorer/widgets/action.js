// A button that changes something on the service.

import { html } from "../core/html.js";

/**
 * It is never `disabled`, which would drop the keyboard's focus. It ignores the second half of a double click, which
 * may have been aimed at the button that stood here a moment ago.
 * @param {{label: string, onPress: () => unknown, busy?: boolean, look?: string, title?: string}} props
 */
export function ActionButton({ label, onPress, busy, look, title }) {
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && onPress();
  return html`<button type="button" class=${look} title=${title} aria-disabled=${busy} onClick=${onClick}>
    ${label}
  </button>`;
}

/** A form's `onSubmit`. @param {() => unknown} action */
export const submitted = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  action();
};
