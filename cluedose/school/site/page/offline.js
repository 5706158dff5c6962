// The page's side of service_worker.js, which keeps one whole version of the site on the device.
// Only a page with https can have one. Any other works all the same while it has a network.
import { ROOT } from "./link.js";

const VERSION = import.meta.url.split("/").at(-2);

export class Offline {
  /** `on` has `newVersion()`, for when one is ready, and `replaced()`, for when it has taken over. */
  constructor(on) {
    this.on = on;
    this.kept = {}; // promises, by group
    try {
      this.workers = navigator.serviceWorker;
    } catch (error) {
      console.warn(error); // A browser that forbids storage refuses even to say.
    }
    this.workers?.addEventListener("controllerchange", async () => {
      const { version } = await (await fetch(new URL("cluedose/site.json", ROOT))).json();
      if (version !== VERSION) on.replaced();
    });
    if (this.isServing) this.register();
    // A page on a home screen may stay open for weeks.
    const lookAgain = () => document.hidden || this.registration?.update().catch(() => {});
    document.addEventListener("visibilitychange", lookAgain);
    addEventListener("online", lookAgain);
  }

  get isServing() {
    return Boolean(this.workers?.controller);
  }

  async register() {
    const found = this.isServing && (await this.workers.getRegistration(ROOT));
    const registration = found || (await this.workers.register(new URL("service-worker.js", ROOT)));
    if (this.registration) return;
    this.registration = registration;
    const tellIfReady = () => registration.waiting && registration.active && this.on.newVersion();
    const follow = () => registration.installing?.addEventListener("statechange", tellIfReady);
    registration.addEventListener("updatefound", follow);
    follow();
    tellIfReady();
    if (found) registration.update().catch(() => {}); // There may be no network.
  }

  /** Resolves to whether the files of this group, "light" or "notebooks", are all on the device. */
  async keep(group) {
    this.kept[group] ??= this.askToKeep(group).catch(() => false);
    const isKept = await this.kept[group];
    if (!isKept) delete this.kept[group]; // The next page tries again.
    return isKept;
  }

  async askToKeep(group) {
    if (!this.registration?.active) await this.register();
    const worker = this.registration.active ?? this.registration.installing ?? this.registration.waiting;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ keep: group }, [port2]);
    const isKept = await new Promise((answered) => (port1.onmessage = ({ data }) => answered(data)));
    if (isKept) await this.workers.ready;
    return isKept;
  }

  useNewVersion() {
    this.registration?.waiting?.postMessage({ takeOver: true });
  }
}
