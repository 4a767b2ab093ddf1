// The index's search box. Only a page of cards is laid out at a time, which keeps thousands of stories quick.
{
  const PAGE = 60;
  const box = document.querySelector("search");
  const more = document.querySelector(".more");
  const cards = [...document.querySelectorAll(".cards li")];
  const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  let texts, found = cards, limit = PAGE;

  const show = () => {
    const shown = new Set(found.slice(0, limit));
    for (const card of cards) card.classList.toggle("later", !shown.has(card));
    more.hidden = found.length <= limit;
  };
  box.addEventListener("input", ({ target }) => {
    texts ??= cards.map((card) => plain(`${card.textContent} ${card.dataset.words}`));
    const words = plain(target.value).split(/\s+/).filter(Boolean);
    found = cards.filter((_, at) => words.every((word) => texts[at].includes(word)));
    box.lastElementChild.textContent = words.length ? `${found.length} found` : "";
    limit = PAGE;
    show();
  });
  more.addEventListener("click", () => { limit += 4 * PAGE; show(); });
  box.hidden = false;
  show();
}
