// One site's cache. Files are cached by path and revision, so versions lie side by side and share what is unchanged.

import { digest, FORMAT, isOnDemand, isPage, MANIFEST, type Manifest } from "./manifest";

/** Where a missing file may come from. The browser's own cache costs no download. */
type FetchFrom = "browser" | "network";

const CURRENT = "current";

export class SiteStore {
  readonly #scope: string;
  readonly name: string;

  constructor(scope: string) {
    this.#scope = scope;
    this.name = `foldlab:${FORMAT}:${scope}`;
  }

  /** The file of `manifest` that an address stands for, as static hosts resolve it. */
  pathOf({ files }: Manifest, address: string): string | undefined {
    const { origin, pathname } = new URL(address);
    if (!(origin + pathname).startsWith(this.#scope)) return undefined;
    const rest = (origin + pathname).slice(this.#scope.length);
    const names = /(^|\/)$/.test(rest) ? [`${rest}index.html`] : [rest, `${rest}.html`];
    return Object.keys(files).find((path) =>
      names.some((name) => this.#address(path) === this.#scope + name),
    );
  }

  /** The version that a page is of, by its client's id; without one, the version that new pages get. */
  async pinned(holder: string = CURRENT): Promise<Manifest | undefined> {
    return (await this.#match(this.#pinKey(holder)))?.json();
  }

  async pin(manifest: Manifest, holder: string = CURRENT): Promise<void> {
    await (await caches.open(this.name)).put(this.#pinKey(holder), Response.json(manifest));
  }

  get(manifest: Manifest, path: string): Promise<Response | undefined> {
    return this.#match(this.#key(manifest, path));
  }

  /** Caches `response` if it is the file that the manifest means, and says whether it is. */
  async putIfValid(manifest: Manifest, path: string, response: Response): Promise<boolean> {
    const revision = manifest.files[path] ?? "";
    if (response.status !== 200) return false;
    const bytes = await response.arrayBuffer();
    // Some hosts add to the pages that they serve, so a page is known by the version that it states.
    const isRight = isPage(path)
      ? new TextDecoder().decode(bytes).includes(`data-version="${revision}"`)
      : (await digest(bytes)) === revision;
    // A fresh response, since a navigation refuses one that was redirected.
    const copy = new Response(bytes, { headers: response.headers });
    const put = async (): Promise<void> =>
      (await caches.open(this.name)).put(this.#key(manifest, path), copy);
    // With storage full, the file is still the right one to show.
    if (isRight) await put().catch(() => {});
    return isRight;
  }

  /** Makes sure that a file is cached, if `source` has it. */
  async ensure(
    manifest: Manifest,
    path: string,
    source: FetchFrom,
    address = this.#address(path),
  ): Promise<void> {
    const modes: RequestCache[] = source === "browser" ? ["only-if-cached"] : ["only-if-cached", "reload"];
    for (const cache of modes) {
      if (await this.get(manifest, path)) return;
      await fetch(address, { cache, mode: "same-origin" })
        .then((response) => this.putIfValid(manifest, path, response))
        .catch(() => {});
    }
  }

  /** Downloads all but the files that are on demand, a few at a time to leave room for the page's own. */
  async precache(manifest: Manifest): Promise<void> {
    const paths = await this.missing(manifest);
    const work = async (): Promise<void> => {
      for (let path = paths.pop(); path; path = paths.pop()) await this.ensure(manifest, path, "network");
    };
    await Promise.all([work(), work(), work()]);
  }

  async missing(manifest: Manifest): Promise<string[]> {
    const keys = new Set(await this.#keys());
    return Object.keys(manifest.files).filter(
      (path) => !isOnDemand(path) && !keys.has(this.#key(manifest, path)),
    );
  }

  /** Drops the pins of closed pages, and every file that no pinned version has. */
  async prune(isOpen: (holder: string) => Promise<boolean>): Promise<void> {
    const [keys, wanted] = [await this.#keys(), new Set<string>()];
    for (const key of keys) {
      const holder = new URL(key).searchParams.get("holder");
      const manifest =
        holder && (holder === CURRENT || (await isOpen(holder))) && (await this.pinned(holder));
      if (!manifest) continue;
      wanted.add(key);
      for (const path of Object.keys(manifest.files)) wanted.add(this.#key(manifest, path));
    }
    const cache = await caches.open(this.name);
    await Promise.all(keys.filter((key) => !wanted.has(key)).map((key) => cache.delete(key)));
  }

  #match(key: string): Promise<Response | undefined> {
    return caches.match(key, { cacheName: this.name, ignoreVary: true });
  }

  async #keys(): Promise<string[]> {
    return (await (await caches.open(this.name)).keys()).map(({ url }) => url);
  }

  #address(path: string): string {
    return new URL(`./${path.replace(/[%#?\\]/g, encodeURIComponent)}`, this.#scope).href;
  }

  #key({ files }: Manifest, path: string): string {
    return `${this.#address(path)}?revision=${files[path]}`;
  }

  #pinKey(holder: string): string {
    return `${this.#scope}${MANIFEST}?holder=${holder}`;
  }
}
