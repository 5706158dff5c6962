// Stands between Pyodide and the network: counts the bytes, checks each file, and keeps a copy.
// The service worker, which comes after the first visit's start, then finds them on the device.
import "./copies.js";
import { ROOT } from "./link.js";

/** `files` gives the size and hash of each file in `folder` that the start needs. */
export function followDownloads(folder, files, progress, fail) {
  const plainFetch = fetch;
  const copies = new Copies(ROOT);
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (bytes) => progress(Math.min(1, (done += bytes) / total));

  async function get(name) {
    const { size, sha256 } = files[name];
    const copy = await copies.find(sha256);
    if (copy) return count(size), copy;
    const response = await copies.download(plainFetch, folder + name, sha256, count);
    copies.put(sha256, response.clone()).catch(() => {}); // The page may lack https, or room.
    return response;
  }

  // All are asked for at once. After a failure Pyodide would wait for ever, or go on without the file.
  const coming = new Map(Object.keys(files).map((name) => [folder + name, get(name)]));
  coming.forEach((response) => response.catch(fail));
  self.fetch = (url, options) => {
    const response = coming.get(String(url));
    coming.delete(String(url));
    return response ?? plainFetch(url, options);
  };
}
