import { z } from 'zod';
import { date, text } from '#shared/contract/fields';
import { setting, type ConnectionKind } from '../../../parties/connections/index.js';

const folder = text(300);

const settings = z
  .object({
    host: setting(
      'Host',
      z
        .string()
        .trim()
        .max(253)
        .regex(/^[\w.:-]+$/, 'Enter a host name or an address'),
      { called: true },
    ),
    port: setting('Port', z.int().min(1).max(65_535).default(22)),
    hostKey: setting(
      'Host key fingerprint',
      z
        .string()
        .trim()
        .regex(/^SHA256:[A-Za-z0-9+/]{43}=?$/, 'Enter it as ssh-keygen -l shows it, from SHA256: on'),
      { hint: 'From the bank. A server with another key is refused' },
    ),
    username: setting('User name', text(100)),
    password: setting('Password', z.string().max(500).optional(), {
      secret: true,
      hint: 'A password, a private key, or both',
    }),
    privateKey: setting('Private key', z.string().optional(), { secret: true, lines: true }),
    passphrase: setting("Private key's passphrase", z.string().max(500).optional(), { secret: true }),
    channels: setting('Channels', z.string().max(2000).default(''), {
      lines: true,
      hint: 'The names of the channels whose files go to this bank, one to a line',
    }),
    automatic: setting('Make files of released payments without being asked', z.boolean().default(true)),
    outbox: setting('Folder for payment files', folder),
    staging: setting('Folder for unfinished uploads', folder.optional(), {
      hint: 'Needed if the bank would take a file that ends in .part',
    }),
    inboxes: setting('Folders of status reports and statements', z.string().max(2000).default(''), {
      lines: true,
      hint: 'One to a line',
    }),
    readFrom: setting('Read files from', date, {
      hint: 'YYYY-MM-DD. Older ones are left alone, so that old credits are not taken for new',
    }),
    markerSuffix: setting('Marker suffix', text(20).optional(), {
      hint: 'Such as .done, if the bank marks its finished files',
    }),
    quietSeconds: setting('Seconds for which a file must be unchanged', z.int().min(1).max(3600).default(30)),
    everySeconds: setting('Seconds between visits', z.int().min(1).max(86_400).default(60)),
  })
  .refine(({ password, privateKey }) => password ?? privateKey, {
    path: ['password'],
    error: 'Give a password or a private key',
  });

export type SftpSettings = z.output<typeof settings>;

export const SFTP: ConnectionKind<typeof settings> = {
  kind: 'sftp',
  label: 'Bank files over SFTP',
  description: "Sends payment files to a bank, and collects the bank's status reports and statements.",
  settings,
  many: true,
  secondPerson: true,
};

export function linesIn(setting: string): string[] {
  return setting.split('\n').flatMap((line) => line.trim() || []);
}

export interface RemoteFile {
  readonly name: string;
  readonly size: number;
  readonly modifiedAt: Date;
}

/** One session with a bank's server. A call that throws has an unknown outcome. */
export interface FileServer {
  /** Regular files only. */
  list(folder: string): Promise<RemoteFile[]>;
  /** Undefined when there is no such file. */
  stat(path: string): Promise<Omit<RemoteFile, 'name'> | undefined>;
  read(path: string, maxBytes: number): Promise<Buffer>;
  write(path: string, content: Buffer): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  close(): void;
}

export type OpenFileServer = (settings: SftpSettings) => Promise<FileServer>;
