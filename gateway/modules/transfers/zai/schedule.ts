import { SYSTEM } from '#gateway/platform/actor';
import type { Clock } from '#gateway/platform/clock';
import type { Schedule } from '#gateway/platform/jobs/job';
import { Outage, type Connector } from '../../parties/connections/index.js';
import { claimAccount, dueAccounts, syncAccount, unclaimedAccounts } from './accounts.js';
import { dueSearch, dueTransactions, searchForPayins, takeTransaction } from './payins.js';
import type { OpenZai, Round, ZaiSettings } from './zai.js';

/** Each is read only once those before it are done. */
async function* tasksOf(round: Round): AsyncGenerator<() => Promise<void>> {
  for (const id of await round.read(unclaimedAccounts))
    await round.run((context) => claimAccount(context, id));
  const search = await round.read(dueSearch);
  if (search) yield () => searchForPayins(round, search);
  for (const transaction of await round.read(dueTransactions))
    yield () => takeTransaction(round, transaction);
  for (const link of await round.read(dueAccounts)) yield () => syncAccount(round, link);
}

export function zaiSchedule(connector: Connector<ZaiSettings>, open: OpenZai, clock: Clock): Schedule {
  const pauses = new Map<string, { atMs: number; forMs: number }>();
  return {
    name: 'work with Zai',
    everyMs: 2000,
    async run(runner, tenantId) {
      const [connection] = await connector.list(tenantId);
      const pause = pauses.get(tenantId);
      if (!connection || (pause && Math.abs(clock.now().getTime() - pause.atMs) < pause.forMs)) return;
      const round: Round = {
        zai: open(connection),
        settings: connection.settings,
        read: (query) => runner.read(tenantId, SYSTEM, query),
        run: (command) => runner.runAsSystem(tenantId, 'work with Zai', command),
      };
      let [done, failed] = [0, 0];
      for await (const task of tasksOf(round)) {
        try {
          await task();
          done++;
        } catch (error) {
          failed++;
          await connector.failed(connection, error);
          if (error instanceof Outage)
            return void pauses.set(tenantId, { atMs: clock.now().getTime(), forMs: error.retryAfterMs });
        }
      }
      if (done > 0 && failed === 0) await connector.succeeded(connection);
    },
  };
}
