import { unzipSync, type UnzipFileInfo } from 'fflate';
import { FORMAT, manifest as manifestSchema, MANIFEST, MOST_UNPACKED_MB } from './format.js';

/** Why a file cannot be checked at all. */
export class Unopenable extends Error {}

const MOST_PARTS = 200;
/** What a desktop adds when it zips a folder. */
const HOUSEKEEPING = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$/i;

/** Some zip programs on Windows write backslashes. */
const pathOf = (name: string) => name.replaceAll('\\', '/');

/** Unpacking stops at each part's declared size, so the declared sizes bound the memory even when they lie. */
function unzip(content: Uint8Array): [name: string, content: Uint8Array][] {
  const names = new Set<string>();
  let [count, bytes] = [0, 0];
  function filter({ name: written, size, originalSize }: UnzipFileInfo) {
    const name = pathOf(written);
    if (++count > MOST_PARTS)
      throw new Unopenable(`it holds more than ${MOST_PARTS} files, which no pack does`);
    if (HOUSEKEEPING.test(name)) return false;
    if (names.has(name)) throw new Unopenable(`it holds ${name} twice`);
    names.add(name);
    bytes += Math.max(size, originalSize);
    if (bytes > MOST_UNPACKED_MB * 1024 * 1024)
      throw new Unopenable(`it unpacks to more than ${MOST_UNPACKED_MB} MB, which no pack does`);
    return true;
  }
  try {
    return Object.entries(unzipSync(content, { filter }));
  } catch (error) {
    if (error instanceof Unopenable) throw error;
    throw new Unopenable('it is not a zip file, or it is damaged or cut short');
  }
}

export function jsonIn(content: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(content));
  } catch {
    return undefined;
  }
}

/** A pack that was unzipped and zipped again may lie in a folder. */
export function openPack(content: Uint8Array) {
  const entries = unzip(content).map(([name, bytes]) => [pathOf(name), bytes] as const);
  const found = entries.find(([name]) => name.split('/').at(-1) === MANIFEST);
  if (!found) throw new Unopenable(`it has no ${MANIFEST}, so it is not an audit pack`);
  const [folder, signed] = [found[0].slice(0, -MANIFEST.length), found[1]];
  const manifest = manifestSchema.safeParse(jsonIn(signed)).data;
  if (!manifest) throw new Unopenable(`its ${MANIFEST} is damaged, or is not an audit pack's`);
  if (manifest.crossrateAuditPack !== FORMAT)
    throw new Unopenable(`it is in format ${manifest.crossrateAuditPack}, which this release does not read`);
  const parts = new Map(
    entries.map(([name, bytes]) => [name.startsWith(folder) ? name.slice(folder.length) : `/${name}`, bytes]),
  );
  return { parts, signed, hashes: new Map(Object.entries(manifest.files)) };
}
export type OpenPack = ReturnType<typeof openPack>;
