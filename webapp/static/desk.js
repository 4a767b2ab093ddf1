// What every page shares: calling the API, and saying how it went.
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const HEADERS = { "X-Requested-With": "desk" };
export const NO_CONNECTION = "The desk cannot be reached. Nothing here is lost: try again when you have a connection.";

export function failure(status, detail) {
  const loggedOut = "You have been logged out. Log in again in another tab, and then try again here.";
  return Object.assign(new Error(status === 401 ? loggedOut : detail ?? `The desk answered ${status}.`), { status });
}

export async function request(method, path, body) {
  const json = body !== undefined && !(body instanceof FormData);
  const response = await fetch(`/api${path}`, {
    method,
    headers: json ? { ...HEADERS, "Content-Type": "application/json" } : HEADERS,
    body: json ? JSON.stringify(body) : body,
  }).catch(() => { throw failure(0, NO_CONNECTION); });
  if (!response.ok) throw failure(response.status, (await response.json().catch(() => ({}))).detail);
  return response;
}

export async function api(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json();
}

let fading;
export function say(text, { bad = false, link } = {}) {
  const toast = $("#toast");
  const close = element("button", { textContent: "Close", className: "plain", onclick: () => toast.replaceChildren() });
  const note = element("div", { className: bad ? "bad" : "" });
  note.append(element("span", { textContent: text }));
  if (link) note.append(element("a", { href: link, target: "_blank", textContent: "Open it" }));
  note.append(close);
  toast.replaceChildren(note);
  clearTimeout(fading);
  if (!bad && !link) fading = setTimeout(() => toast.replaceChildren(), 4000);
}

// Go to a page, or load this one again, and say something there.
export function show(text, path) {
  if (text) sessionStorage.setItem("say", text);
  if (path) location.assign(path); else location.reload();
}

export async function busy(button, work) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    say(error.message, { bad: true });
  } finally {
    button.ariaBusy = null;
  }
}

export function onButtons(actions) {
  for (const button of $$("[data-do]")) {
    button.addEventListener("click", () => {
      if (!button.dataset.ask || confirm(button.dataset.ask)) busy(button, () => actions[button.dataset.do](button));
    });
  }
}

export async function exportStories(ids) {
  const response = await request("POST", "/export", { ids, format: $("#format").value });
  const download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"))[1];
  element("a", { href: URL.createObjectURL(await response.blob()), download }).click();
  const leftOut = decodeURIComponent(response.headers.get("X-Left-Out"));
  say(`Exported ${download}. ${leftOut}`, { bad: Boolean(leftOut) });
}

export async function publishStories(ids) {
  const { done, unapproved, stale, refused, links } = await api("POST", "/publish", { ids });
  const notes = [...refused, unapproved && `Not approved: ${unapproved}.`, stale && `Stale translations: ${stale}.`].filter(Boolean);
  say([`Sent to WordPress as drafts: ${done}.`, ...notes].join(" "), { bad: notes.length > 0, link: Object.values(links)[0] });
}

for (const time of $$("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
$("#log-out")?.addEventListener("click", ({ target }) => busy(target, async () => {
  await api("POST", "/logout");
  show(null, "/login");
}));
if (sessionStorage.getItem("say")) say(sessionStorage.getItem("say"));
sessionStorage.removeItem("say");
