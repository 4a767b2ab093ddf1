// The story's page. Only the fields that differ from what was loaded are sent.
import { $, $$, api, busy, exportStories, onButtons, publishStories, say, show } from "./desk.js";
import { placePicker } from "./place.js";
import "./spelling.js";

const form = $("#story"), picker = placePicker();
const { id, language } = form.dataset, path = `/stories/${id}`;
const values = (name) => $$(`[name=${name}]`, form).map((field) => field.value).filter((text) => text.trim());
const ticked = (name) => $$(`[name=${name}]:checked`, form).map((box) => box.value);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const differing = (now, was) => Object.fromEntries(Object.entries(now).filter(([name, value]) => !same(value, was[name])));

function read() {
  const plain = ["headline", "notes", "private_notes", "time", "share_place"].map((name) => [name, form.elements[name]?.value]);
  const photos = $$(".photo").map((card) => [
    card.dataset.sha,
    Object.fromEntries(["caption", "alt_text", "byline", "credit"].map((name) => [name, $(`[name=${name}]`, card)?.value])),
  ]);
  const translation = form.elements.their_headline && {
    headline: form.elements.their_headline.value, body: values("their_body"), captions: values("their_caption"),
  };
  return {
    ...Object.fromEntries(plain),
    ...picker.value(),
    body: values("body"),
    confirmed: ticked("confirmed"),
    lead_photo: ticked("lead_photo")[0],
    share_credit: form.elements.share_credit?.checked,
    photos: Object.fromEntries(photos),
    translations: translation && { [language]: translation },
  };
}

let revision = Number(form.dataset.revision), loaded = read();

function changes() {
  const changed = differing(read(), loaded);
  for (const [sha, photo] of Object.entries(changed.photos ?? {})) changed.photos[sha] = differing(photo, loaded.photos[sha]);
  return changed;
}
const unsaved = () => Object.keys(changes()).length > 0;

// Returns whether there was anything to save.
async function save() {
  if (!unsaved()) return false;
  const sent = read();
  try {
    ({ revision } = await api("PATCH", path, { ...changes(), revision }));
  } catch (error) {
    if (error.status === 409) {
      $("#conflict p").textContent = error.message;
      $("#conflict").hidden = false;
      $("#conflict").focus();
    }
    throw error;
  }
  loaded = sent;
  showState();
  return true;
}

const afterSaving = (work) => async () => { await save(); await work(); };
const post = (route, told, body) => afterSaving(async () => {
  try {
    await api("POST", route, body?.());
  } catch (error) {
    if (error.status !== 422) throw error;
    return show(error.message);  // What was saved may have started a redraft, which the page should show.
  }
  show(told);
});

onButtons({
  approve: post(`${path}/approve`, "Approved.", () => ({ revision })),
  redraft: post(`${path}/redraft`),
  translate: post(`${path}/translations/${language}`, "Translated. Read it before it goes out."),
  spike: post("/spike", "Spiked.", () => ({ ids: [id] })),
  unspike: post(`${path}/unspike`, "Brought back as a draft."),
  split: post(`${path}/split`, "The photos are now a story of their own.", () => ({ photos: ticked("leaving"), revision })),
  export: async () => unsaved() ? say("Save your changes first.", { bad: true }) : exportStories([id]),
  publish: async () => unsaved() ? say("Save and approve your changes first.", { bad: true }) : publishStories([id]),
  async overwrite() {
    ({ revision } = await api("GET", `${path}/progress`));
    await save();
    show("Saved. The other version is in the history.");
  },
  async delete() {
    await api("DELETE", path);
    loaded = read();
    show("Deleted.", "/");
  },
});

function showState() {
  if ($("#state")) $("#state").textContent = unsaved() ? "Unsaved changes" : "";
  $("#splitting").hidden = !ticked("leaving").length;
}

async function follow() {
  const progress = await api("GET", `${path}/progress`).catch(() => null);
  const line = $("#progress");
  if (progress?.ahead === null) {
    if (!unsaved()) return location.reload();
    line.classList.remove("working");
    line.textContent = "The new draft is ready. Save your changes to see it.";
    return;
  }
  const waiting = progress?.ahead ? `Waiting: ${progress.ahead} ahead of this one.` : "Looking at the photos and writing…";
  const text = progress ? progress.trouble ?? waiting : "No connection. The desk has the story, and goes on with it.";
  if (line.textContent !== text) line.textContent = text;
  setTimeout(follow, 500);
}

form.addEventListener("input", showState);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  busy($("#save"), async () => (await save()) ? show("Saved.") : say("Nothing has changed."));
});
$("#add-paragraph")?.addEventListener("click", () => {
  $("#paragraphs").append($("#paragraph").content.cloneNode(true));
  $("#paragraphs > :last-child textarea").focus();
});
addEventListener("beforeunload", (event) => { if (unsaved()) event.preventDefault(); });
if ("pending" in form.dataset) follow();
