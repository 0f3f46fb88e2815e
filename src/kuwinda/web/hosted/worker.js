// A worker. Each call from python-worker.js gets one `result` or `failure`.
import { startPython } from "./python.js";

/** @import { Call, Reply } from "./messages.js" */

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

const reply = (/** @type {Reply} */ message) => postMessage(message);

/** @param {Call} call */
async function perform(call) {
  if ("start" in call) python = await startPython(call.start);
  else if ("install" in call) await python.install(call.install, call.zip);
  else return python.answer(call.answer, (done, total) => reply({ done, total }));
}

onmessage = async ({ data }) => {
  try {
    reply({ result: await perform(data) });
  } catch (error) {
    reply({ failure: String(error) });
  }
};
