import { api, onButtons, show } from "./desk.js";

onButtons({
  async restore(button) {
    const story = await api("POST", `${location.pathname}/restore`, { revision: Number(button.dataset.latest) });
    show("Restored.", `/stories/${story.id}`);
  },
});
