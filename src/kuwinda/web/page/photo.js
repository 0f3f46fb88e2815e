// The user's photo. The browser decodes, crops and shrinks it, so none of its metadata goes further.
import { Crop } from "./crop.js";
import { byId, element } from "../game/dom.js";
import { heldPhoto } from "./held-photo.js";
import { notify } from "./notices.js";
import { greyPng } from "./png.js";
import { freshSeed } from "./state.js";
import { inEachLanguage } from "../game/strings.js";

/** @import { Table } from "./table.js" */

const KEPT_PIXELS = 3000; // on the longer side of the whole photo, which allows a close crop
const SENT_PIXELS = 800; // and of the crop: four to a cell on A3

/**
 * Resolve to a file's picture, upright, once its size is known. Nothing is decoded until it is drawn.
 * @param {File} file
 * @returns {Promise<HTMLImageElement | null>}
 */
function opened(file) {
  const image = new Image();
  return new Promise((resolve) => {
    image.onload = image.onerror = () => {
      URL.revokeObjectURL(image.src);
      resolve(image.naturalWidth ? image : null);
    };
    image.src = URL.createObjectURL(file);
  });
}

/**
 * Draw a part of a picture on white, with at most so many pixels on its longer side.
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasImageSource} picture
 * @param {[number, number, number, number]} part its left, top, width and height
 * @param {number} most
 */
function draw(canvas, picture, part, most) {
  const size = part.slice(2);
  const scale = Math.min(1, most / Math.max(...size));
  [canvas.width, canvas.height] = size.map((side) => Math.max(1, Math.round(side * scale)));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, ...part, 0, 0, canvas.width, canvas.height);
  return context;
}

export class Photo {
  #whole = byId("whole-photo", HTMLCanvasElement);
  #crop = new Crop(byId("crop"), () => this.#hold());
  #turn = 0; // so that slow work on an older photo or crop is dropped

  /**
   * @param {Table["photo_limits"]} limits
   * @param {() => void} changed
   */
  constructor(limits, changed) {
    this.limits = limits;
    this.changed = changed;
  }

  /**
   * Take a file as the photo, or say why not and keep the one before.
   * @param {File} file
   */
  async open(file) {
    const turn = ++this.#turn;
    const { bytes, pixels } = this.limits;
    /** @param {string} key */
    const refuse = (key) => {
      const values = { file: file.name, megabytes: bytes / 1e6, megapixels: pixels / 1e6 };
      notify("upload-note", inEachLanguage(key, values));
    };
    if (file.size > bytes) return refuse("photo.too_large");
    const image = await opened(file);
    if (turn !== this.#turn) return;
    if (!image) return refuse("photo.unreadable");
    const { naturalWidth: width, naturalHeight: height } = image;
    if (width * height > pixels) return refuse("photo.too_large");
    draw(this.#whole, image, [0, 0, width, height], KEPT_PIXELS);
    byId("cropping").hidden = false;
    this.#crop.show();
    await this.#hold();
  }

  async #hold() {
    const turn = ++this.#turn;
    const { left, top, right, bottom } = this.#crop.edges;
    const { width, height } = this.#whole;
    const canvas = element("canvas");
    const context = draw(
      canvas,
      this.#whole,
      [left * width, top * height, (right - left) * width, (bottom - top) * height],
      SENT_PIXELS,
    );
    const png = await greyPng(context.getImageData(0, 0, canvas.width, canvas.height));
    if (turn !== this.#turn) return;
    Object.assign(heldPhoto, { png, stamp: freshSeed() });
    this.changed();
  }
}
