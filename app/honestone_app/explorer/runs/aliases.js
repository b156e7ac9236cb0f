// The lasting names of a run.

import { DELETE, PUT, send } from "../core/api.js";
import { useAction } from "../core/hooks.js";
import { h, html, useState } from "../core/html.js";
import { ActionButton, submitted } from "../widgets/action.js";
import { Problem } from "../widgets/loaded.js";
import { ShowRequest } from "../widgets/request.js";

/** @param {import("./heading.js").RunProps} props */
export function Aliases({ job, catalogue }) {
  const [name, setName] = useState("");
  const changing = useAction(async (/** @type {Call} */ call) => {
    await send(call);
    setName("");
    catalogue.refresh();
  });
  const put = PUT("/aliases/{name}", { job: job.id }, { name: name.trim() || "NAME" });
  const isTaken = catalogue.aliases.some((alias) => alias.name === name.trim() && alias.job !== job.id);

  /** @param {Api<"Alias">} alias */
  function own({ name }) {
    const onPress = () =>
      confirm(`Remove the alias ${name}? Programs that use it will get 404.`) &&
      changing.run(DELETE("/aliases/{name}", { name }));
    return html`<p class="row"><span class="chip id">${name}</span>${h(ActionButton, { label: "Remove", look: "link", onPress })}</p>`;
  }
  const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ event) => setName(event.currentTarget.value);

  return html`<p class="note">Programs can ask for a run by an alias, which you can later move to a newer run.</p>
    ${catalogue.aliases.filter((alias) => alias.job === job.id).map(own)}
    <form class="row" onSubmit=${submitted(() => changing.run(put))}>
      <input aria-label="Alias" placeholder="live" required pattern=".*\\S.*" autocapitalize="off" value=${name} onInput=${onInput} />
      <button>${isTaken ? "Move the alias here" : "Add the alias"}</button>
    </form>
    ${h(Problem, { error: changing.error })} ${h(ShowRequest, { calls: [put] })}`;
}
