// Options in an address. Long values go after "#", which a browser does not send to the host:
// static hosts refuse an address of over about 8 KB, and one icon is more than that.
import { filtered, without } from "./options.js";

/** @import { Options } from "./table.js" */

const LONGEST_IN_QUERY = 500; // characters, once escaped

/** @param {Options} options */
export function writeLink(options) {
  const long = filtered(options, (name, text) => {
    return String(new URLSearchParams({ [name]: text })).length > LONGEST_IN_QUERY;
  });
  const fragment = String(new URLSearchParams(long));
  return `?${new URLSearchParams(without(options, Object.keys(long)))}${fragment && "#"}${fragment}`;
}

/** @type {(address: { search: string, hash: string }) => [string, string][]} */
export const readLink = ({ search, hash }) => [
  ...new URLSearchParams(search),
  ...new URLSearchParams(hash.slice(1)),
];
