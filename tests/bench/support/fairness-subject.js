// The whole gateway, with its workers, for clients who have money and whose payments leave in pain.001 files.
import { pino } from 'pino';
import { createSandbox, createSandboxTables } from '#gateway/demo/sandbox';
import { populateTenants } from '#gateway/demo/seed';
import { createGateway, prepareDatabase } from '#gateway/main';
import { bank, post, transfer, wallet } from '#gateway/modules/money/ledger/index';
import { createCompany } from '#gateway/modules/parties/clients/index';
import { createUser, hashPassword } from '#gateway/modules/parties/identity/index';
import { changeSettings } from '#gateway/modules/parties/tenants/index';
import { createChannel, openChannel } from '#gateway/modules/transfers/channels/commands';
import { systemClock as clock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { answer, sharedNowMs } from './subject.js';

const [databaseUrl, ...clients] = process.argv.slice(2);
const LONGEST_WAIT_MS = 60_000;
const TIMED = ['payment.screened', 'payment.held', 'order.filled'];
const [RESTING, CROSSED] = ['0.65000', '0.66500'];

const log = pino({ level: 'error' });
const database = await Database.open({ url: databaseUrl }, log);
await prepareDatabase(database);
await createSandboxTables(database);
const sandbox = createSandbox(database, clock);
const gateway = await createGateway({ database, log, clock, adapters: sandbox, requestsPerTenSeconds: 1e6 });
const { runner } = gateway.platform;
await gateway.start();
await populateTenants(gateway);

const channel = await runner.runAsSystem('harbour', 'bench', async (context) => {
  await changeSettings(context, { autoFillUpToAud: '10000' });
  const passwordHash = await hashPassword('Demo-pass-1');
  for (const name of clients) {
    const { id: companyId } = await createCompany(context, {
      name,
      category: 'enterprise',
      countryCode: 'AU',
    });
    const email = `${name}@example.com`;
    await createUser(context, { username: name, name, email, role: 'Admin', companyId, passwordHash });
    await post(context, { kind: 'test', id: companyId }, [
      transfer(bank(null), wallet(companyId, 'available'), { currency: 'AUD', minor: 20_000_000n }),
    ]);
  }
  await context.tx.updateTable('channels').set({ enabled: false }).execute();
  const debtor = { name: 'Harbour FX', bic: 'SBOXAU20', accountNumber: '062000123456789' };
  return createChannel(
    context,
    openChannel('Australia/Sydney', { name: 'By file', delivery: 'pain.001.001.09', debtor }),
  );
});

const tick = (rate) => sandbox.rates.ticks$.next({ pair: 'AUDUSD', bid: rate, ask: rate, atMs: Date.now() });
function tickAll() {
  sandbox.rates.tick();
  tick(RESTING);
}
sandbox.rates.frozenPairs.add('AUDUSD');
tickAll();
setInterval(tickAll, 1000);
gateway.startWorkers();
const url = await gateway.listen('127.0.0.1', 0);

const [doneAtMs, awaited] = [new Map(), new Map()];
runner.committed$.subscribe((events) => {
  for (const { type, id } of events) {
    if (!TIMED.includes(type)) continue;
    doneAtMs.set(`${type} ${id}`, sharedNowMs());
    awaited.get(`${type} ${id}`)?.();
  }
});

/** When this event, as `type id`, was committed. */
async function when(key) {
  const limit = setTimeout(() => {
    throw new Error(`${key} did not happen`);
  }, LONGEST_WAIT_MS);
  if (!doneAtMs.has(key)) await new Promise((resolve) => awaited.set(key, resolve));
  clearTimeout(limit);
  return doneAtMs.get(key);
}

answer({
  setting: () => ({ url, channelId: channel.id }),
  when,
  /** The market crosses the order and goes straight back. Gives how long it then took to fill. */
  async cross(id) {
    const startMs = sharedNowMs();
    // A jump counts once a second tick confirms it.
    [CROSSED, CROSSED, RESTING, RESTING].forEach(tick);
    const endMs = await when(`order.filled ${id}`);
    return endMs - startMs;
  },
  cpuMs: () => Object.values(process.cpuUsage()).reduce((sum, each) => sum + each) / 1000,
});
