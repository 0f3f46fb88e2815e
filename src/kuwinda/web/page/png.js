// Writes PNG files, or parts of them, where a canvas's own will not do.

const SIGNATURE = Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10);
const LUMA = [0.299, 0.587, 0.114];

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {number} number */
export const fourBytes = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/**
 * @param {string} type
 * @param {Iterable<number>} data
 */
export function pngChunk(type, data) {
  const body = Uint8Array.from([...new TextEncoder().encode(type), ...data]);
  return Uint8Array.from([...fourBytes(body.length - 4), ...body, ...fourBytes(crc32(body))]);
}

/**
 * A grey PNG whose rows are unfiltered, which Python reads quickly even with no Pillow.
 * @param {ImageData} image
 */
export async function greyPng({ width, height, data }) {
  const rows = new Uint8ClampedArray((width + 1) * height); // each begins with its filter, 0
  for (let n = 0; n < width * height; n++)
    rows[n + 1 + Math.floor(n / width)] =
      LUMA[0] * data[4 * n] + LUMA[1] * data[4 * n + 1] + LUMA[2] * data[4 * n + 2];
  const packed = new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"));
  const chunks = [
    pngChunk("IHDR", [...fourBytes(width), ...fourBytes(height), 8, 0, 0, 0, 0]),
    pngChunk("IDAT", new Uint8Array(await new Response(packed).arrayBuffer())),
    pngChunk("IEND", []),
  ];
  return new Blob([SIGNATURE, ...chunks], { type: "image/png" });
}
