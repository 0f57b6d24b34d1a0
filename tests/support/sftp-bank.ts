import { createHash, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { posix } from 'node:path';
import ssh2 from 'ssh2';

const { STATUS_CODE, OPEN_MODE } = ssh2.utils.sftp;

function newKey() {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return privateKey.export({ type: 'sec1', format: 'pem' }).toString();
}

const publicPartOf = (key) => ssh2.utils.parseKey(key).getPublicSSH();

/**
 * A bank's SFTP server on loopback, with its files in memory. Like a real one, it takes each finished file out of
 * `/in` at once, into `received`.
 */
export class SftpBank {
  /** Path to `{ content, mtime }`. */
  files = new Map();
  /** As `{ name, content }`. A file that arrived twice is here twice. */
  received = [];
  /** False leaves finished files in `/in` too. */
  takesFiles = true;
  /** Drops each new connection, as a server at its limit does. */
  busy = false;
  password = 'sftp-pass-7Qx';
  clientKey = newKey();
  private hostKey = newKey();
  private faults = [];
  private waiters = [];
  private clients = new Set();
  private server;

  async start() {
    this.server = new ssh2.Server({ hostKeys: [this.hostKey] }, (client) => this.serve(client));
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  async stop() {
    this.hangUp();
    await new Promise((resolve) => this.server.close(resolve));
  }

  hangUp() {
    for (const client of this.clients) client.end();
  }

  /** The settings of an `sftp` connection to this server, for the channels with these names. */
  settings(channels = [], changes = {}) {
    return {
      host: '127.0.0.1',
      port: this.server.address().port,
      hostKey: `SHA256:${createHash('sha256').update(publicPartOf(this.hostKey)).digest('base64').replace('=', '')}`,
      username: 'provider',
      password: this.password,
      channels: channels.join('\n'),
      outbox: '/in',
      inboxes: '/out',
      readFrom: '2000-01-01',
      quietSeconds: 1,
      everySeconds: 1,
      ...changes,
    };
  }

  /** Offers a status report or a statement. */
  publish(name, content, modified = new Date('2026-06-16T00:00:00Z')) {
    this.files.set(`/out/${name}`, { content: Buffer.from(content), mtime: modified.getTime() / 1000 });
  }

  /** Resolves with the file at this place in `received`, once there is one. */
  async arrival(index = 0) {
    while (!this.received[index]) await new Promise((resolve) => this.waiters.push(resolve));
    return this.received[index];
  }

  /** Handles the next such request in the test's own way: `fault({ carryOut, refuse, pretend })`. Only the last two answer. */
  onNext(operation, fault) {
    this.faults.push({ operation, fault });
  }

  private serve(client) {
    this.clients.add(client);
    client.setNoDelay(true);
    client.on('error', () => undefined).on('close', () => this.clients.delete(client));
    if (this.busy) return client.end();
    client.on('authentication', (attempt) => {
      const isKnown =
        attempt.method === 'publickey'
          ? attempt.key.data.equals(publicPartOf(this.clientKey))
          : attempt.password === this.password;
      return attempt.username === 'provider' && isKnown ? attempt.accept() : attempt.reject();
    });
    client.on('session', (accept) => accept().on('sftp', (acceptSftp) => this.serveFiles(acceptSftp())));
  }

  private serveFiles(sftp) {
    const { files } = this;
    const handles = [];
    const open = (state) => ['handle', Buffer.from(String(handles.push(state) - 1))];
    const stateOf = (handle) => handles[Number(handle.toString())];
    const attrsOf = ({ content, mtime }) => ({
      mode: 0o100644,
      size: content.length,
      uid: 0,
      gid: 0,
      atime: mtime,
      mtime,
    });
    const [OK, EOF, MISSING, FAILURE] = ['OK', 'EOF', 'NO_SUCH_FILE', 'FAILURE'].map((code) => [
      'status',
      STATUS_CODE[code],
    ]);
    const stat = (path) => (files.has(path) ? ['attrs', attrsOf(files.get(path))] : MISSING);

    const operations = {
      OPEN: (path, flags) => {
        if (flags & OPEN_MODE.WRITE) files.set(path, { content: Buffer.alloc(0), mtime: 0 });
        return files.has(path) ? open({ path }) : MISSING;
      },
      WRITE: (handle, offset, data) => {
        const file = files.get(stateOf(handle).path);
        file.content = Buffer.concat([file.content.subarray(0, offset), data]);
        return OK;
      },
      READ: (handle, offset, length) => {
        const data = files.get(stateOf(handle).path).content.subarray(offset, offset + length);
        return data.length > 0 ? ['data', data] : EOF;
      },
      CLOSE: (handle) => {
        this.notice(stateOf(handle).path);
        return OK;
      },
      STAT: stat,
      FSTAT: (handle) => stat(stateOf(handle).path),
      OPENDIR: (folder) =>
        open({
          entries: [...files]
            .filter(([path]) => posix.dirname(path) === folder)
            .map(([path, file]) => ({
              filename: posix.basename(path),
              longname: path,
              attrs: attrsOf(file),
            })),
        }),
      READDIR: (handle) => {
        const entries = stateOf(handle).entries.splice(0, 50);
        return entries.length > 0 ? ['name', entries] : EOF;
      },
      REMOVE: (path) => (files.delete(path) ? OK : MISSING),
      RENAME: (from, to) => {
        if (!files.has(from)) return MISSING;
        if (files.has(to)) return FAILURE;
        files.set(to, files.get(from)).delete(from);
        this.notice(to);
        return OK;
      },
    };
    sftp.on('error', () => undefined);
    for (const [operation, perform] of Object.entries(operations))
      sftp.on(operation, (id, ...input) => {
        const answer = ([kind, value]) => sftp[kind](id, value);
        const carryOut = () => perform(...input);
        const index = this.faults.findIndex((each) => each.operation === operation);
        if (index < 0) return answer(carryOut());
        this.faults
          .splice(index, 1)[0]
          .fault({ carryOut, refuse: () => answer(FAILURE), pretend: () => answer(OK) });
      });
  }

  private notice(path = '') {
    if (posix.dirname(path) !== '/in' || path.endsWith('.part')) return;
    this.received.push({ name: posix.basename(path), content: this.files.get(path).content.toString() });
    if (this.takesFiles) this.files.delete(path);
    for (const wake of this.waiters.splice(0)) wake();
  }
}

/** A camt.053 for one day. Each entry is `[signed amount, reference]`. */
export function camtStatement({ account, currency = 'AUD', day, opening = '0.00', closing, entries }) {
  const signed = (amount) =>
    `<Amt Ccy="${currency}">${amount.replace('-', '')}</Amt><CdtDbtInd>${amount.startsWith('-') ? 'DBIT' : 'CRDT'}</CdtDbtInd>`;
  const balance = (code, amount) =>
    `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp>${signed(amount)}<Dt><Dt>${day}</Dt></Dt></Bal>`;
  const lines = entries.map(
    ([amount, reference], index) =>
      `<Ntry>${signed(amount)}<Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>${day}</Dt></BookgDt><ValDt><Dt>${day}</Dt></ValDt><AcctSvcrRef>${account}-${day}-${index}</AcctSvcrRef><BkTxCd/><NtryDtls><TxDtls><RmtInf><Ustrd>${reference}</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt>
<GrpHdr><MsgId>S-${day}</MsgId><CreDtTm>${day}T12:00:00Z</CreDtTm></GrpHdr>
<Stmt><Id>S-${day}</Id><Acct><Id><Othr><Id>${account}</Id></Othr></Id><Ccy>${currency}</Ccy></Acct>
${balance('OPBD', opening)}${balance('CLBD', closing)}${lines.join('\n')}</Stmt>
</BkToCstmrStmt></Document>`;
}
