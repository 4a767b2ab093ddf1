// Under each Kreol field, the words that are not in the word list, each with suggestions to tap.
import { $$, api, element } from "./desk.js";

const whole = (word) => new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, "gu");

async function check() {
  const fields = $$("textarea[lang=mfe]");
  if (!fields.length) return;
  const misspelt = await api("POST", "/spelling", { texts: fields.map((field) => field.value) }).catch(() => ({}));
  $$(".spelling").forEach((list) => list.remove());
  for (const field of fields) {
    const list = element("ul", { className: "spelling", ariaLabel: "Words to check" });
    for (const [word, suggestions] of Object.entries(misspelt).filter(([word]) => whole(word).test(field.value))) {
      const item = element("li");
      item.append(element("mark", { textContent: word }), ...suggestions.map((better) => element("button", {
        type: "button",
        textContent: better,
        ariaLabel: `Change ${word} to ${better}`,
        onclick() {
          field.value = field.value.replace(whole(word), better);
          field.dispatchEvent(new Event("input", { bubbles: true }));
          field.focus();
        },
      })));
      list.append(item);
    }
    if (list.children.length) field.after(list);
  }
}

let pause;
addEventListener("input", ({ target }) => {
  if (target.lang !== "mfe") return;
  clearTimeout(pause);
  pause = setTimeout(check, 600);
});
check();
