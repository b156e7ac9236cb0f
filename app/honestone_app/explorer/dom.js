// Elements from data. Strings only ever become text nodes, so an id such as <b>x</b> stays as it is.

import { Refusal } from "./api.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = guarded(value);
    else if (value != null) made.setAttribute(name, value);
  }
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return parent;
}

export const note = (...text) => element("p", { class: "note" }, text);
export const bullets = (items) => element("ul", {}, items.map((item) => element("li", {}, item)));
export const link = (text, onclick) => element("button", { class: "link", type: "button", onclick }, text);
export const listed = (items) => items.flatMap((item, position) => (position ? [", ", item] : [item]));
export const words = (name) => name.replaceAll("_", " ");

export function figure(value) {
  if (typeof value !== "number") return value ?? "–";
  return Number.isInteger(value) ? value.toLocaleString("en") : value.toFixed(3);
}

export function table(header, rows) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, figure(cell))));
  return element("table", {}, header && row("th", header), rows.map((cells) => row("td", cells)));
}

export function notify(text, kind = "") {
  Object.assign(byId("notice"), { textContent: text ?? "", className: kind, hidden: !text });
}

/** An action whose failure is shown to the user. */
export const guarded = (action) => async (...parameters) => {
  try {
    await action(...parameters);
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) byId("key").hidden = false;
    notify(error instanceof Refusal ? error.message : `The request failed: ${error.message}`, "error");
  }
};

/** Fills a panel with what its latest request gives, in whatever order the replies come. */
export function panel(target) {
  let latest = 0;
  return async (content) => {
    const own = ++latest;
    const children = await content;
    if (own === latest) fill(target, children);
  };
}
