// The one key that is kept outside the database. It wraps every key inside, and encrypts backups.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { generateX25519Identity } from 'age-encryption';
import { listTenants } from '../modules/parties/tenants/index.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { causeOf, OperatorError } from '../platform/operator-error.js';
import { fingerprintOfKey, isWrapped, storedKeyring, Vault, type OuterKeys } from '../platform/vault.js';
import { isIdentity } from './backup-file.js';
import { DEFAULT_DATA_DIR } from './environment.js';

export interface OperatorKey {
  readonly value: string;
  /** Where it is, and its fingerprint. */
  readonly description: string;
}

const keyFileOf = ({ SECRETS_KEY_FILE, DATA_DIR = DEFAULT_DATA_DIR }: Config) =>
  path.resolve(SECRETS_KEY_FILE ?? path.join(DATA_DIR, 'secrets.key'));

const keyIn = (place: string, value: string): OperatorKey => ({
  value,
  description: `the key in ${place} (fingerprint ${fingerprintOfKey(value)})`,
});

/** As in an age identity file, blank lines and comments do not count. */
function readKeyFile(file: string): OperatorKey {
  let text: string;
  try {
    text = fs.readFileSync(file, 'utf8');
  } catch (error) {
    throw new OperatorError(`Cannot read the key file: ${causeOf(error)}`);
  }
  const [value = '', another] = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
  if (value.length < 32 || another)
    throw new OperatorError(
      `${file} must hold one key, of at least 32 characters. Put back your copy of it.`,
    );
  return keyIn(file, value);
}

export function givenKey(config: Config): OperatorKey | undefined {
  // A key file's line is often passed on with its line break.
  const { SECRETS_KEY: given } = config;
  if (given) return keyIn('SECRETS_KEY', isIdentity(given.trim()) ? given.trim() : given);
  const file = keyFileOf(config);
  return fs.existsSync(file) ? readKeyFile(file) : undefined;
}

/** Only for a database that has never had a key. It is on the disk before anything depends on it. */
export async function makeKey(config: Config): Promise<OperatorKey> {
  const file = keyFileOf(config);
  const partial = `${file}.${randomUUID()}`;
  const identity = await generateX25519Identity();
  try {
    // A named folder that is missing may be a volume that is not mounted.
    if (!config.SECRETS_KEY_FILE) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(partial, `${identity}\n`, { mode: 0o600, flush: true });
    // Unlike a rename, a link never replaces the key of a gateway that started at the same moment.
    fs.linkSync(partial, file);
    syncFolder(path.dirname(file));
  } catch (error) {
    if (!fs.existsSync(file))
      throw new OperatorError(`Cannot save a key: ${causeOf(error)}. Set SECRETS_KEY_FILE or SECRETS_KEY.`);
  } finally {
    fs.rmSync(partial, { force: true });
  }
  const key = readKeyFile(file);
  console.log(
    `Made ${key.description}. Keep a copy of it away from this machine, and give it to every gateway: without it, neither the database nor its backups open.`,
  );
  return key;
}

function syncFolder(folder: string): void {
  const descriptor = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** `what` is the thing that stays shut. */
export function keyNeeded(config: Config, what: string): OperatorError {
  const key = givenKey(config);
  return new OperatorError(
    key
      ? `${what} is encrypted with another key than ${key.description}. Give the right one, or if you are changing the key, give the old one as SECRETS_KEY_PREVIOUS to \`crossrate migrate\` or \`restore\`.`
      : `${what} is encrypted with a key that is missing: SECRETS_KEY is not set, and there is no ${keyFileOf(config)}. Put your copy of the key in either, or name its file in SECRETS_KEY_FILE. A new key cannot replace it.`,
  );
}

/** Refuses unless the stored keyring is in the clear, or the operator has given a key that opens it. */
export function requireKeyTo(config: Config, stored: string | undefined, what: string): void {
  if (!isWrapped(stored)) return;
  const current = givenKey(config)?.value;
  const keys = current === undefined ? [] : [current, config.SECRETS_KEY_PREVIOUS];
  if (keys.every((key) => Vault.unwrap(stored, key) === undefined)) throw keyNeeded(config, what);
}

/** A real installation that has never had a key gets one. The demo, whose passwords are public, does without. */
export async function keysOfDatabase(config: Config, { owner }: Database): Promise<OuterKeys> {
  const stored = await storedKeyring(owner);
  requireKeyTo(config, stored, 'This database');
  if (!isWrapped(stored) && (await listTenants(owner)).every((tenant) => tenant.simulated)) return {};
  const { value } = givenKey(config) ?? (await makeKey(config));
  return { current: value, previous: config.SECRETS_KEY_PREVIOUS };
}
