// Finding a node, or in a log a visitor, by any part of its name.

import { GET } from "../../core/api.js";
import { counted } from "../../core/format.js";
import { useReply } from "../../core/hooks.js";
import { html, useEffect, useId, useState } from "../../core/html.js";
import { go } from "../../core/place.js";
import { loaded } from "../../widgets/loaded.js";
import { only } from "../parts/choosing.js";

/** @typedef {{choice: Parameters<typeof only>[0], name: string, about: string}} Match */

const SHOWN = 8;
const PAUSE_MILLISECONDS = 120;
const MAX_SEARCH_LENGTH = 200; // the service's limit. A longer id is found by its beginning
const VISITOR_ID = /^v_[0-9a-f]{16}$/;

/** @param {Api<"Matches">} found @param {string} text @param {boolean} hasVisitors @returns {Match[]} */
function matchesIn({ nodes, logins }, text, hasVisitors) {
  const people = [
    ...(VISITOR_ID.test(text) ? [{ choice: { visitor: text }, name: text, about: "visitor" }] : []),
    ...(logins ?? []).map((login) => ({ choice: { login }, name: login, about: "login" })),
  ];
  const others = nodes.map(({ node, degree }) => ({ choice: { node }, name: node, about: counted(degree, "link") }));
  const isExact = (/** @type {Match} */ { name }) => name === text || name.endsWith(`:${text}`);
  return d3.sort(hasVisitors ? [...people, ...others] : others, (match) => (isExact(match) ? 0 : 1)).slice(0, SHOWN);
}

/** @param {{graph: Graph, hasVisitors: boolean}} props */
export function Search({ graph, hasVisitors }) {
  const id = useId();
  const [{ text, active, isEntered }, setState] = useState({ text: "", active: 0, isEntered: false });
  const type = (/** @type {string} */ typed) => setState({ text: typed, active: 0, isEntered: false });
  const [settled, setSettled] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [text]);

  const wanted = text.trim();
  const search = [...wanted].slice(0, MAX_SEARCH_LENGTH).join("");
  const asked = useReply(
    search && settled === text && GET("/graphs/{graph}/nodes", { graph: graph.id, search, limit: SHOWN }),
  );
  const matches = asked.data ? matchesIn(asked.data, wanted, hasVisitors) : [];

  const pick = (/** @type {Match} */ match) => {
    type("");
    go(only(match.choice));
  };
  // Enter may come before the reply does.
  useEffect(() => void (isEntered && matches[active] && pick(matches[active])), [isEntered, asked.data]);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (step !== undefined) setState((old) => ({ ...old, active: (old.active + step) % matches.length || 0 }));
    else if (event.key === "Enter" && !event.isComposing) setState((old) => ({ ...old, isEntered: true }));
    else if (event.key === "Escape") type("");
    else return;
    event.preventDefault();
  }

  const option = (/** @type {Match} */ match, /** @type {number} */ at) =>
    html`<li id="${id}-${at}" role="option" aria-selected=${at === active} onClick=${() => pick(match)}>
      <span class="id">${match.name}</span><span class="note number">${match.about}</span>
    </li>`;
  const list = () =>
    matches.length
      ? html`<ul id=${id} role="listbox" aria-label="Matches">${matches.map(option)}</ul>`
      : html`<p class="note" role="status">Nothing matches.</p>`;
  const label = hasVisitors ? "Find a login, a session or a value" : "Find a node";
  return html`<div class="search">
    <input type="search" role="combobox" aria-label=${label} placeholder=${label} value=${text}
      autocomplete="off" autocapitalize="off" spellcheck=${false} aria-controls=${id} aria-expanded=${matches.length > 0}
      aria-activedescendant=${matches.length ? `${id}-${active}` : null} onKeyDown=${onKeyDown}
      onInput=${(/** @type {{target: HTMLInputElement}} */ event) => type(event.target.value)} />
    ${loaded(asked, list)}
  </div>`;
}
