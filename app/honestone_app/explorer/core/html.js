// Markup. Strings only ever become text, so an id such as <b>x</b> stays as it is.
// Write elements with `html`, and components with `h(Component, props)`, whose props the type checker can see.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { h };

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("preact").VNode} */
export const html = /** @type {never} */ (htm.bind(h));
