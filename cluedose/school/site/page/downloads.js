// Stands between Pyodide and the network: counts the bytes, checks each file, and keeps a copy.
//
// A browser's own cache drops large files, and fetches them again after each new publication.
// Only a page with https has `caches` and `crypto.subtle`. Any other relies on that cache.
const TYPE = { "Content-Type": "application/wasm" }; // it must be exact for Pyodide, and hosts differ

async function sha256(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `files` gives the size and hash of each file in `folder` that the start needs. */
export async function followDownloads(folder, files, progress, fail) {
  const plainFetch = fetch;
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (bytes) => progress((done += bytes) / total);
  const keyOf = (name) => `${folder}${name}?${files[name].sha256}`;
  const copies = await self.caches?.open(`cluedose ${new URL("..", folder)}`).catch(() => null);
  const wanted = Object.keys(files).map((name) => new Request(keyOf(name)).url);
  for (const old of (await copies?.keys()) ?? []) if (!wanted.includes(old.url)) copies.delete(old);

  async function download(name, cache) {
    const response = await plainFetch(folder + name, { cache });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part; !(part = await reader.read()).done; count(part.value.length)) parts.push(part.value);
    const file = new Blob(parts);
    if (!crypto.subtle || (await sha256(file)) === files[name].sha256) return file;
    if (cache === "reload") throw new Error(`${name} is damaged`);
    return download(name, "reload");
  }

  async function get(name) {
    const copy = await copies?.match(keyOf(name)).then((found) => found?.blob()).catch(() => null);
    if (copy) return count(copy.size), copy;
    const file = await download(name, "default");
    copies?.put(keyOf(name), new Response(file)).catch(console.warn);
    return file;
  }

  self.fetch = async (url, options) => {
    const name = String(url).replace(folder, "");
    if (!Object.hasOwn(files, name)) return plainFetch(url, options);
    try {
      return new Response(await get(name), name.endsWith(".wasm") ? { headers: TYPE } : {});
    } catch (error) {
      fail(error); // Pyodide would wait for ever, or go on without it
      throw error;
    }
  };
}
