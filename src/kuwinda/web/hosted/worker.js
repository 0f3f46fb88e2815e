// A worker. Each message from the pool calls one of `CALLS`, and gets one `result` or `failure`.
import { startPython } from "./python.js";

let python;

const CALLS = {
  async start(parts) {
    python = await startPython(parts);
  },

  install: ({ bundle, zip }) => python.install(bundle, zip),

  answer({ path, query, body }) {
    const upload = body && {
      size: body.size,
      read: () => new FileReaderSync().readAsArrayBuffer(body),
    };
    const answer = python.shell.answer(path, query, upload, (share) => postMessage({ share }));
    try {
      return answer.toJs({ dict_converter: Object.fromEntries });
    } finally {
      answer.destroy();
    }
  },
};

onmessage = async ({ data: [name, argument] }) => {
  try {
    postMessage({ result: await CALLS[name](argument) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
