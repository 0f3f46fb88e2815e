// What tools/build_site.py writes as site.js. Each script is given only its own part.
import type { Facts } from "../maze/answers.js";

// For the page.
/** The file of each thumbnail, by its name. */
export const THUMBNAILS: Record<string, string>;
/** The JSON that answers each path that the page needs in order to start. */
export const EMBEDDED: Record<string, unknown>;
export const PLAIN_FACTS: Facts;
export const BUNDLE_BYTES: Record<string, number>;

// For a worker.
/** The bundle of each package or font that is not there at the start. */
export const ABSENT: Record<string, string>;
export const LOCK: object;

// For the service worker.
export const VERSION: string;
/** The size in bytes of each file to store. */
export const FILES: Record<string, number>;
export const PAGE: string;
