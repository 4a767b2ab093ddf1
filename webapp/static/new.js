// The reporter's page. Photos go up one by one while the notes are typed.
import { $, HEADERS, NO_CONNECTION, api, busy, failure, say, show } from "./desk.js";
import * as outbox from "./outbox.js";
import { placePicker } from "./place.js";

const form = $("#filing"), picker = placePicker();
const FIELDS = ["notes", "private_notes", "place", "time", "reporter"].filter((name) => form.elements[name]);
let shots = [], uploads = Promise.resolve();

function send(shot) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(), body = new FormData();
    body.append("photo", shot.file);
    request.open("POST", "/api/photos");
    Object.entries(HEADERS).forEach((header) => request.setRequestHeader(...header));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => { $("progress", shot.row).value = loaded / total; };
    request.onload = () => request.status === 200 ? resolve(request.response) : reject(failure(request.status, request.response?.detail));
    request.onerror = () => reject(failure(0, NO_CONNECTION));
    request.send(body);
  });
}

async function upload(shot) {
  if (shot.photo || !shots.includes(shot)) return;
  const line = $(".hint", shot.row), bar = $("progress", shot.row);
  Object.assign(line, { textContent: "Uploading…", className: "hint" });
  bar.hidden = false;
  try {
    if (shot.file.size > form.dataset.mostBytes) throw failure(413, `It is over the limit of ${form.dataset.mostBytes / 1e6} MB.`);
    shot.photo = await send(shot);
    line.textContent = shot.photo.where_and_when;
    Object.assign($("img", shot.row), { src: `/pictures/${shot.photo.sha256}-small.jpg`, className: "" });
    askForWhatIsMissing();
  } catch (error) {
    shot.error = error;
    Object.assign(line, { textContent: error.status ? error.message : "Not sent yet: no connection.", className: "hint wrong" });
  }
  bar.hidden = true;
}

const uploadAll = () => uploads = uploads.then(async () => { for (const shot of [...shots]) await upload(shot); });

function askForWhatIsMissing() {
  const photos = shots.map((shot) => shot.photo).filter(Boolean);
  const missing = [!photos.some((photo) => photo.place) && "position", !photos.some((photo) => photo.taken_at) && "time"].filter(Boolean);
  $("#stripped").hidden = !photos.length || !missing.length;
  $("#stripped span").textContent = `The photo has no ${missing.join(" or ")}.`;
  if (!$("#stripped").hidden) $("#where").open = true;
}

function add(files) {
  for (const file of files) {
    if (shots.some((shot) => ["name", "size", "lastModified"].every((key) => shot.file[key] === file[key]))) continue;
    if (shots.length >= form.dataset.mostPhotos) { say(`A story takes up to ${form.dataset.mostPhotos} photos.`, { bad: true }); break; }
    const shot = { file, row: $("#shot").content.firstElementChild.cloneNode(true) };
    Object.assign($("img", shot.row), { src: URL.createObjectURL(file), onerror: ({ target }) => { target.className = "none"; } });
    $("strong", shot.row).textContent = file.name;
    $("button", shot.row).ariaLabel = `Remove ${file.name}`;
    $("button", shot.row).onclick = () => { shots = shots.filter((other) => other !== shot); shot.row.remove(); photosChanged(); };
    $("#shots").append(shot.row);
    shots.push(shot);
  }
  photosChanged();
  uploadAll();
}

function photosChanged() {
  outbox.keep("photos", shots.map((shot) => shot.file));
  $("#state").textContent = shots.length ? `${shots.length} ${shots.length === 1 ? "photo" : "photos"}` : "";
  askForWhatIsMissing();
}

const typed = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));

function typedChanged() {
  const words = form.elements.notes.value.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word)).length;
  $("#words").textContent = words ? `${words} of ${form.dataset.mostWords} words.` : "";
  $("#words").className = words > form.dataset.mostWords ? "wrong" : "";
  outbox.keep("typed", { fields: typed(), picked: picker.picked() });
}

async function sendStory() {
  if (!shots.length) throw new Error("Add a photo first.");
  await uploadAll();
  const stuck = shots.find((shot) => !shot.photo);
  if (stuck) throw stuck.error;
  const body = new FormData();
  Object.entries({ ...typed(), ...picker.value() }).forEach((field) => body.append(...field));
  shots.forEach((shot) => body.append("uploaded", shot.photo.sha256));
  const { id } = await api("POST", "/stories", body);
  const { reporter } = typed();
  await outbox.clear();
  await outbox.keep("typed", { fields: { reporter } });
  show(null, `/stories/${id}`);
}

addEventListener("dragover", (event) => { event.preventDefault(); $(".drop").classList.add("over"); });
addEventListener("dragleave", () => $(".drop").classList.remove("over"));
addEventListener("drop", (event) => { event.preventDefault(); $(".drop").classList.remove("over"); add([...event.dataTransfer.files]); });
addEventListener("online", uploadAll);
form.addEventListener("input", typedChanged);
form.addEventListener("submit", (event) => { event.preventDefault(); busy($("#send"), sendStory); });
$("#where").addEventListener("toggle", () => window.storyMap.invalidateSize());

const [earlier, files] = await Promise.all([outbox.kept("typed"), outbox.kept("photos")]);
for (const name of FIELDS) form.elements[name].value ||= earlier?.fields[name] ?? "";
if (earlier?.picked) picker.pick(earlier.picked);
if (earlier?.fields.place || earlier?.fields.time) $("#where").open = true;
if (files?.length) { add(files); say("Your unsent story is as you left it."); }
for (const input of [$("#pick"), $("#shoot")]) {
  const take = () => { add([...input.files]); input.value = ""; };
  input.addEventListener("change", take);
  if (input.files.length) take();  // On a slow line, photos can be picked before this script arrives.
}
typedChanged();
