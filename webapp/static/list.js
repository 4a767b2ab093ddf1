// The list: acting on several stories at once, and showing drafts as they arrive.
import { $, $$, api, exportStories, onButtons, publishStories, show } from "./desk.js";

const chosen = () => $$(".pick input:checked").map((box) => box.value);

function showSelection() {
  const count = chosen().length;
  $("#selection").hidden = !count;
  $("#selection strong").textContent = `${count} selected`;
  $("[data-do=merge]").disabled = count < 2;
}

$(".stories").addEventListener("change", showSelection);
addEventListener("pageshow", showSelection);
onButtons({
  export: () => exportStories(chosen()),
  publish: () => publishStories(chosen()),
  async merge() {
    const story = await api("POST", "/merge", { ids: chosen().reverse() });
    show("Merged into the oldest of them.", `/stories/${story.id}`);
  },
  async spike() {
    await api("POST", "/spike", { ids: chosen() });
    show(`Spiked: ${chosen().length}.`, location.href);
  },
});

const waiting = $$("[data-status=queued]").at(-1);
if (waiting) {
  setInterval(async () => {
    const { status } = await api("GET", `/stories/${waiting.dataset.id}/progress`).catch(() => ({ status: "queued" }));
    if (status !== "queued" && !chosen().length && !document.activeElement.closest("form")) location.reload();
  }, 2000);
}
