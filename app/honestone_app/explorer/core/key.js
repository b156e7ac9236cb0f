// The API key, which lasts as long as the tab.

import { signal } from "./signal.js";

export const key = signal(sessionStorage.getItem("key"));

export const keysTried = signal(0);

/** Whether the service has refused the present key, or the lack of one. */
export const keyRefused = signal(false);

/** @param {string | null} secret */
export function setKey(secret) {
  if (secret === null) sessionStorage.removeItem("key");
  else sessionStorage.setItem("key", secret);
  keyRefused.set(false);
  key.set(secret);
  keysTried.set(keysTried.get() + 1);
}

/** A header holds bytes, so a key goes as UTF-8, as curl sends it. @param {string} secret */
export function bearer(secret) {
  const printable = secret.replace(/\p{Cc}/gu, "?");
  return `Bearer ${String.fromCharCode(...new TextEncoder().encode(printable))}`;
}
