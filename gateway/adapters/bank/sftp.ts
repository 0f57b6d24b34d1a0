import { createHash } from 'node:crypto';
import { connect } from 'node:net';
import ssh2, { type FileEntryWithStats, type SFTPWrapper, type Stats } from 'ssh2';
import type { FileServer, SftpSettings } from '#gateway/modules/transfers/bank-files/index';
import { addressesInReach, lookingUp, type Reach } from '../outbound.js';

const TIMEOUT_MS = 30_000;
const TRANSFER_TIMEOUT_MS = 120_000;

type Done<Result> = (error?: Error | null, result?: Result) => void;

const fileOf = ({ size, mtime }: Stats) => ({ size, modifiedAt: new Date(mtime * 1000) });

export async function openSftp(
  reach: Reach,
  { host, port, hostKey, username, password, privateKey, passphrase }: SftpSettings,
): Promise<FileServer> {
  const addresses = await addressesInReach(host, port, reach).catch((error: Error) => {
    throw new Error(`Could not sign in to ${host}: ${error.message}`);
  });
  const client = new ssh2.Client();
  let offered: string | undefined;
  const lost = new Promise<Error>((resolve) => {
    client.on('error', (error) =>
      resolve(offered ? new Error(`its host key is ${offered}, not the one in the settings`) : error),
    );
    client.on('close', () => resolve(new Error('the connection was closed')));
  });

  /** The library has no time limits, and leaves some calls unanswered when the connection drops. */
  function step<Result>(
    what: string,
    start: (done: Done<Result>) => void,
    timeoutMs = TIMEOUT_MS,
  ): Promise<Result> {
    const signal = AbortSignal.timeout(timeoutMs);
    let giveUp = (): void => undefined;
    return new Promise<Result>((resolve, reject) => {
      giveUp = () => {
        reject(new Error('no answer in time'));
        client.destroy();
      };
      signal.addEventListener('abort', giveUp);
      void lost.then(reject);
      start((error, result) => (error ? reject(error) : resolve(result as Result)));
    })
      .catch((error: Error) => {
        throw new Error(`Could not ${what}: ${error.message}`);
      })
      .finally(() => signal.removeEventListener('abort', giveUp));
  }

  function hostVerifier(key: Buffer): boolean {
    const fingerprint = `SHA256:${createHash('sha256').update(key).digest('base64').replace('=', '')}`;
    if (fingerprint !== hostKey.replace('=', '')) offered = fingerprint;
    return offered === undefined;
  }

  const sftp = await step<SFTPWrapper>(`sign in to ${host}`, (done) =>
    client
      .on('ready', () => client.sftp(done))
      .connect({
        sock: connect({ host, port, lookup: lookingUp(addresses), noDelay: true }),
        username,
        password,
        privateKey,
        passphrase,
        hostVerifier,
        readyTimeout: 0,
        // A bank that wants both usually wants the key first.
        authHandler: [
          ...(privateKey ? (['publickey'] as const) : []),
          ...(password ? (['password'] as const) : []),
        ],
      }),
  ).catch((error: unknown) => {
    client.destroy();
    throw error;
  });
  sftp.on('error', () => client.destroy());

  return {
    async list(folder) {
      const entries = await step<FileEntryWithStats[]>(`list ${folder}`, (done) =>
        sftp.readdir(folder, done),
      );
      return entries
        .filter(({ attrs }) => attrs.isFile())
        .map(({ filename, attrs }) => ({ name: filename, ...fileOf(attrs) }));
    },
    stat: (path) =>
      step(`look for ${path}`, (done) =>
        sftp.stat(path, (error: (Error & { code?: unknown }) | undefined, stats) => {
          if (!error) done(null, fileOf(stats));
          else done(error.code === ssh2.utils.sftp.STATUS_CODE.NO_SUCH_FILE ? null : error);
        }),
      ),
    read: (path, maxBytes) =>
      step<Buffer>(
        `read ${path}`,
        (done) => {
          const chunks: Buffer[] = [];
          sftp
            .createReadStream(path, { start: 0, end: maxBytes - 1 })
            .on('data', (chunk: Buffer) => chunks.push(chunk))
            .on('error', done)
            .on('end', () => done(null, Buffer.concat(chunks)));
        },
        TRANSFER_TIMEOUT_MS,
      ),
    write: (path, content) =>
      step(`write ${path}`, (done) => sftp.writeFile(path, content, done), TRANSFER_TIMEOUT_MS),
    rename: (from, to) => step(`rename the upload to ${to}`, (done) => sftp.rename(from, to, done)),
    remove: (path) => step(`remove ${path}`, (done) => sftp.unlink(path, done)),
    close: () => void client.end(),
  };
}
