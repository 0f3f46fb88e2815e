// The cropped photo. It is only ever here and in the bodies of requests: never in a link or storage.

export const heldPhoto = {
  /** @type {Blob | undefined} A small grey PNG. */
  png: undefined,
  /** A random name for it, by which answers about it are told from those about the one before. */
  stamp: "own",
};
