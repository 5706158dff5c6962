// The site's files on the device, each under its hash. So a new version fetches only what differs,
// and nothing can be taken for another version's file. Both a module and service_worker.js load this.
self.Copies = class {
  constructor(root) {
    this.root = root;
    this.cache = Promise.resolve(self.caches?.open(`cluedose files ${root}`)).catch(() => null);
  }

  keyOf(name) {
    return new URL(`?kept=${name}`, this.root).href;
  }

  /** Resolves to a response, or to nothing. */
  async find(name) {
    return (await this.cache)?.match(this.keyOf(name)).catch(() => null);
  }

  async put(name, response) {
    await (await this.cache).put(this.keyOf(name), response);
  }

  async deleteAllBut(names) {
    const [cache, wanted] = [await this.cache, new Set(names.map((name) => this.keyOf(name)))];
    for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
  }

  /** Resolves to a response, once the whole file has come and has this hash. `count` is told of the bytes. */
  async download(fetch, address, hash, count = () => {}, cache = "default") {
    const response = await fetch(address, { cache });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part; !(part = await reader.read()).done; count(part.value.length)) parts.push(part.value);
    const file = new Blob(parts);
    if (!crypto.subtle || (await this.hashOf(file)) === hash) {
      // It must be exact for Pyodide, and hosts differ.
      const type = address.endsWith(".wasm") ? "application/wasm" : response.headers.get("Content-Type");
      return new Response(file, { headers: type ? { "Content-Type": type } : {} });
    }
    if (cache === "reload") throw new Error(`${address} is damaged, or belongs to another version`);
    return this.download(fetch, address, hash, count, "reload");
  }

  async hashOf(file) {
    const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
    return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }
};
