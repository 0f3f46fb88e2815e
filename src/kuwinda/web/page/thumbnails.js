// Small pictures of choices and kinds of maze. Each is asked for when it comes into view.
import { element } from "../game/dom.js";
import { request } from "./server.js";

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries)
    if (isIntersecting && target instanceof HTMLImageElement) load(target);
});

/** @param {HTMLImageElement} image */
async function load(image) {
  try {
    const response = await request("page/thumbnail", { name: image.dataset.thumbnail ?? "" });
    image.src = URL.createObjectURL(await response.blob());
    watcher.unobserve(image);
  } catch {
    // Its choice still has a name, and it is asked for again when it next comes into view.
  }
}

/** @param {string} name */
export function thumbnail(name) {
  const image = element("img", { alt: "", "data-thumbnail": name });
  watcher.observe(image);
  return image;
}
