// One request, its answer, and the command that repeats it.

import { useReply } from "../../core/hooks.js";
import { h, html } from "../../core/html.js";
import { loaded } from "../../widgets/loaded.js";
import { ShowRequest } from "../../widgets/request.js";

/** @template Reply @param {{call: Call<Reply>, show: (reply: Reply) => Children, quiet?: boolean}} props */
function Answer({ call, show, quiet }) {
  const asked = useReply(call);
  return [loaded(asked, show), !quiet && h(ShowRequest, { calls: [call] })];
}

/**
 * @template Reply
 * @param {Call<Reply>} call
 * @param {(reply: Reply) => Children} show
 * @param {{quiet?: boolean}} [options] A quiet answer does not show its request.
 */
export const answer = (call, show, { quiet } = {}) => html`<${Answer} call=${call} show=${show} quiet=${quiet} />`;
