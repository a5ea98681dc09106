// Python, in a worker, so that the page stays alive and can end any run.
let respond;

const end = (outcome) => postMessage({ outcome });

/** Make every fetch, Pyodide's own too, report the bytes that have arrived. */
function countBytes() {
  const plainFetch = globalThis.fetch;
  let loaded = 0;
  globalThis.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      const counter = new TransformStream({
        transform(chunk, stream) {
          postMessage({ loaded: (loaded += chunk.byteLength) });
          stream.enqueue(chunk);
        },
      });
      // Not every server knows this type, and the browser insists on it.
      const type = response.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
      const body = await new Response(response.body.pipeThrough(counter)).blob();
      return new Response(body, { headers: { "Content-Type": type } });
    } catch (error) {
      end({ notLoaded: String(error) }); // Pyodide would only log it, and wait for ever.
      throw error;
    }
  };
}

async function start({ runtime, packages }) {
  countBytes();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ indexURL: runtime, createPyodideModule }),
    ...packages.map(async (url) => (await fetch(url)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide.pyimport("mlcourse.exercises.page").respond;
}

onmessage = async ({ data: { files, request } }) => {
  try {
    respond ??= await start(files);
  } catch (error) {
    return end({ notLoaded: String(error) });
  }
  const show = (line, text) => postMessage({ printed: { line, text } });
  const announce = (running) => postMessage({ running });
  try {
    end({ verdicts: JSON.parse(respond(JSON.stringify(request), show, announce)) });
  } catch (error) {
    end({ crashed: String(error) });
  }
};
