import { execFileSync, spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import tls from 'node:tls';

const SOURCE = 'tests/support/quickfix/acceptor.cpp';
const DICTIONARY = 'node_modules/jspurefix/data/FIX44.xml';
const INCLUDES = ['/usr/include', '/usr/local/include'];

/** Under CI, a missing library fails the tests instead of skipping them. */
export const lacksQuickFix =
  !process.env.CI &&
  !(fs.existsSync(DICTIONARY) && INCLUDES.some((folder) => fs.existsSync(`${folder}/quickfix/Session.h`)));

function compiled() {
  const binary = `.cache/acceptor-${createHash('sha256').update(fs.readFileSync(SOURCE)).digest('hex').slice(0, 12)}`;
  if (fs.existsSync(binary)) return binary;
  const draft = `${binary}-${randomUUID()}`;
  fs.mkdirSync('.cache', { recursive: true });
  execFileSync('g++', ['-std=c++14', '-w', SOURCE, '-o', draft, '-lquickfix', '-lpthread']);
  fs.renameSync(draft, binary);
  return binary;
}

function certificateIn(folder) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(folder, name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=venue -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  return { key: fs.readFileSync(key), cert: fs.readFileSync(cert) };
}

const fieldsOf = (text) => Object.fromEntries(text.split('\x01').map((field) => field.split(/=(.*)/s)));

/** A liquidity provider: QuickFIX, behind a TLS terminator that demands a client certificate and can be made to fail. */
export class Venue {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-fix-'));
  /** Every message that crossed the wire, as fields by tag. */
  received = [];
  sent = [];
  /** The orders that QuickFIX accepted, and the latest report on each. */
  orders = [];
  reports = new Map();
  onOrder = (order) => this.fill(order);
  answersStatus = true;
  isReachable = true;
  /** These may change the bytes on their way, or lose them by giving an empty string. */
  toGateway = (text) => text;
  toVenue = (text) => text;
  port;
  private child;
  private terminator;
  private sockets = new Set();
  private waiting = [];
  private streaming;

  constructor(readonly client = 'CROSSRATE') {}

  async open() {
    this.child = spawn(compiled(), [DICTIONARY, this.client, 'fix-secret'], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const lines = readline.createInterface(this.child.stdout);
    const [announcement] = await once(lines, 'line');
    lines.on('line', (line) => this.hear(...line.split(/ (.*)/s)));

    const identity = certificateIn(this.folder);
    this.terminator = tls.createServer({ ...identity, ca: identity.cert, requestCert: true }, (outer) => {
      if (!this.isReachable) return outer.destroy();
      const inner = net.connect(Number(announcement.split(' ')[1]), '127.0.0.1');
      for (const [from, to, way] of [
        [outer, inner, 'toVenue'],
        [inner, outer, 'toGateway'],
      ]) {
        this.sockets.add(from);
        from.setNoDelay().setEncoding('latin1');
        from.on('data', (text) => to.write(this[way](text), 'latin1'));
        from.on('error', () => to.destroy()).on('close', () => to.end());
      }
    });
    await once(this.terminator.listen(0, '127.0.0.1'), 'listening');
    this.port = this.terminator.address().port;
    return this;
  }

  async close() {
    clearInterval(this.streaming);
    this.cut();
    this.terminator.close();
    this.child.stdin.end();
    await once(this.child, 'close');
    fs.rmSync(this.folder, { recursive: true });
  }

  /** Writes a `FIX_SESSIONS` file, and gives its path. */
  settingsFile(changes) {
    const file = path.join(this.folder, 'fix.json');
    const session = {
      name: 'Test Bank',
      host: '127.0.0.1',
      port: this.port,
      senderCompId: this.client,
      targetCompId: 'BANK',
      password: 'fix-secret',
      ca: 'cert.pem',
      cert: 'cert.pem',
      key: 'key.pem',
      reconnectSeconds: 0.05,
      ...changes,
    };
    fs.writeFileSync(file, JSON.stringify([session]));
    return file;
  }

  cut() {
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  /** Resolves once QuickFIX has it. While the gateway is away, QuickFIX keeps it for a resend. */
  send(type, fields) {
    return this.command(`send 8=FIX.4.4|9=0|35=${type}|${fields}|10=000|`.replaceAll('|', '\x01'));
  }

  command(line) {
    this.child.stdin.write(`${line}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  price(symbol, bid, ask) {
    return this.send('W', `55=${symbol}|268=2|269=0|270=${bid}|271=1000000|269=1|270=${ask}|271=1000000`);
  }

  /** Repeats a price until another replaces it. */
  stream(...quote) {
    clearInterval(this.streaming);
    this.streaming = setInterval(() => this.price(...quote), 200);
  }

  report(order, { status, filled = '0', rate = '0', kind = 'F', more = '' }) {
    this.reports.set(order[11], { status, filled, rate });
    const about = `37=B${order[11]}|11=${order[11]}|17=${randomUUID()}|55=${order[55]}|54=${order[54]}`;
    return this.send('8', `${about}|150=${kind}|39=${status}|151=0|14=${filled}|6=${rate}${more}`);
  }

  fill(order, rate = '0.65') {
    return this.report(order, { status: '2', filled: order[38], rate });
  }

  private hear(kind, text) {
    if (kind === 'done') return this.waiting.shift()();
    const message = fieldsOf(text);
    if (kind !== 'app') return (kind === 'in' ? this.received : this.sent).push(message);
    if (message[35] === 'D') {
      this.orders.push(message);
      this.reports.set(message[11], { status: '0' });
      return this.onOrder(message);
    }
    if (message[35] !== 'H' || !this.answersStatus) return;
    if (this.reports.has(message[11]))
      return this.report(message, { ...this.reports.get(message[11]), kind: 'I' });
    return this.send(
      '8',
      `37=NONE|11=${message[11]}|17=0|55=${message[55]}|54=${message[54]}|150=I|39=8|103=5|151=0|14=0|6=0`,
    );
  }
}
