// The index's cards and search box. Only a page of cards is built at a time, which keeps thousands of stories quick.
{
  const PAGE = 60;
  const [box, list, more] = ["search", ".cards", ".more"].map((selector) => document.querySelector(selector));
  const stories = JSON.parse(document.getElementById("cards").textContent);
  const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const make = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const card = ([href, src, headline, meta, , lang]) => make("li", {},
    make("a", { href }, make("img", { loading: "lazy", alt: "", src }), make("h2", { lang }, headline)),
    make("p", { className: "meta" }, meta));
  let texts, found = stories;

  const showMore = () => {
    list.append(...found.slice(list.children.length, list.children.length + PAGE).map(card));
    more.hidden = list.children.length === found.length;
  };
  box.addEventListener("input", ({ target }) => {
    texts ??= stories.map((story) => plain(story.slice(2, 5).join(" ")));
    const words = plain(target.value).split(/\s+/).filter(Boolean);
    found = stories.filter((_, at) => words.every((word) => texts[at].includes(word)));
    box.lastElementChild.textContent = words.length ? `${found.length} found` : "";
    list.replaceChildren();
    showMore();
  });
  more.addEventListener("click", showMore);
  box.hidden = false;
  showMore();
}
