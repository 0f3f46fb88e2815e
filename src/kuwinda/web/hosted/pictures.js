// Decodes and encodes pictures for the Python in the worker, which has no Pillow.
import { fourBytes, pngChunk } from "../page/png.js";

const MOST_PIXELS = 2000; // on an upload's longer side; finer detail is far smaller than a cell
const SVG_PIXELS = 1200;
const SVG_TYPE = "image/svg+xml";
const SVG_START = /^\s*(<[?!][^]*)?<svg/;
const CSS_DPI = 96;
const METRES_PER_INCH = 0.0254;
const AFTER_HEADER = 33; // bytes: a PNG's signature and its IHDR chunk

/**
 * The bytes to upload: a picture as bare pixels (Netpbm's PAM), and any other file as it is.
 * @param {Blob} blob
 */
export async function forPython(blob) {
  const isSvg = SVG_START.test(await blob.slice(0, 4096).text());
  // A browser tells other pictures by their first bytes, but an SVG only by its type.
  const typed = blob.slice(0, blob.size, isSvg ? SVG_TYPE : "");
  const image = await decoded(typed).catch(() => null);
  if (!image) return bytesOf(blob);

  const size = [image.naturalWidth || SVG_PIXELS, image.naturalHeight || SVG_PIXELS];
  const longer = Math.max(...size);
  const scale = isSvg ? SVG_PIXELS / longer : Math.min(1, MOST_PIXELS / longer);
  const context = drawn(image, ...size.map((side) => side * scale));
  const { width, height } = context.canvas;
  const header = `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n`;
  return bytesOf(new Blob([header, context.getImageData(0, 0, width, height).data]));
}

/**
 * Draws an SVG as a PNG that states its resolution. Rejects if it is too large for a canvas.
 * @param {string} svgText
 * @param {number} dpi
 */
export async function svgToPng(svgText, dpi) {
  const image = await decoded(new Blob([svgText], { type: SVG_TYPE }));
  const size = statedSize(svgText) ?? [image.naturalWidth, image.naturalHeight];
  const { canvas } = drawn(image, ...size.map((side) => (side * dpi) / CSS_DPI));
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) throw new RangeError(`a canvas cannot be ${canvas.width}x${canvas.height} pixels`);
  const parts = [png.slice(0, AFTER_HEADER), resolutionChunk(dpi), png.slice(AFTER_HEADER)];
  return new Blob(parts, { type: "image/png" });
}

/**
 * An SVG's size in pixels, with the fractions that an image's own size drops.
 * @param {string} svgText
 */
function statedSize(svgText) {
  const found = svgText.match(/<svg[^>]* width="([\d.]+)" height="([\d.]+)"/);
  return found?.slice(1).map(Number);
}

/** @param {Blob} blob */
async function bytesOf(blob) {
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * Loads a picture as an image, which is turned as its EXIF data says and runs no scripts.
 * @param {Blob} blob
 * @returns {Promise<HTMLImageElement>}
 */
function decoded(blob) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(new TypeError("the picture cannot be decoded"));
    image.src = URL.createObjectURL(blob);
  }).finally(() => URL.revokeObjectURL(image.src));
}

/**
 * @param {HTMLImageElement} image
 * @param {number[]} size
 */
function drawn(image, ...size) {
  const [width, height] = size.map((side) => Math.max(1, Math.round(side)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new RangeError(`a canvas cannot be ${width}x${height} pixels`);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/**
 * A PNG's pHYs chunk: pixels per metre both ways, and the unit.
 * @param {number} dpi
 */
function resolutionChunk(dpi) {
  const perMetre = fourBytes(Math.round(dpi / METRES_PER_INCH));
  return pngChunk("pHYs", [...perMetre, ...perMetre, 1]);
}
