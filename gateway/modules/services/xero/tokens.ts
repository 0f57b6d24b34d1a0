import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Platform } from '#gateway/platform/module';
import { Outage, type Connected } from '../../parties/connections/index.js';
import { updateLink, type Link } from './store.js';
import { AuthorisationLost, type Books, type Tokens, type Xero, type XeroSettings } from './xero.js';

const RENEW_BEFORE_MS = 60_000;
/** Longer than a call can last, so that only a crash lets it run out. */
const TURN_MS = 30_000;
const WAIT_MS = 100;
const MAX_WAITS = 250;

export interface Reach {
  readonly platform: Platform;
  readonly xero: Xero;
  readonly connection: Connected<XeroSettings>;
}

/**
 * A refresh token works once, so one worker refreshes and the others wait for what it stores. If its answer is lost,
 * the old token is tried again, which Xero allows for 30 minutes.
 */
async function accessToken(
  { platform, xero, connection }: Reach,
  companyId: string,
  refused?: string,
): Promise<string> {
  const { runner, vault } = platform;
  const run = <Result>(command: (context: CommandContext) => Promise<Result>) =>
    runner.runAsSystem(connection.tenantId, 'refresh Xero token', command);

  for (let waits = 0; waits < MAX_WAITS; waits++) {
    const turn = await run(async (context) => {
      const nowMs = context.now.getTime();
      const { sealedTokens, refreshingUntil } = await context.tx
        .selectFrom('accountingLinks')
        .selectAll()
        .where('companyId', '=', companyId)
        .forNoKeyUpdate()
        .executeTakeFirstOrThrow();
      if (sealedTokens === null) throw new AuthorisationLost('There is no authorisation');
      const tokens = JSON.parse(vault.open(sealedTokens)) as Tokens;
      if (tokens.accessToken !== refused && tokens.expiresAtMs - RENEW_BEFORE_MS > nowMs)
        return tokens.accessToken;
      if (refreshingUntil !== null && refreshingUntil.getTime() > nowMs) return undefined;
      await updateLink(context, companyId, { refreshingUntil: new Date(nowMs + TURN_MS) });
      return { sealedTokens, refreshToken: tokens.refreshToken };
    });
    if (typeof turn === 'string') return turn;
    if (!turn) {
      await sleep(WAIT_MS);
      continue;
    }

    // The client may have authorised again meanwhile, and those tokens are then the newer.
    const store = (sealedTokens: string) =>
      run(({ tx }) =>
        tx
          .updateTable('accountingLinks')
          .set({ sealedTokens, refreshingUntil: null })
          .where((where) => where.and({ companyId, sealedTokens: turn.sealedTokens }))
          .execute(),
      );
    const fresh = await xero.refresh(connection.settings, turn.refreshToken).catch(async (error: unknown) => {
      await store(turn.sealedTokens);
      throw error;
    });
    await store(vault.seal(JSON.stringify(fresh)));
    return fresh.accessToken;
  }
  throw new Outage('Another worker has not finished refreshing a Xero token');
}

export function booksOf(reach: Reach, { companyId, organisationId }: Link): Books {
  return reach.xero.books(reach.connection.settings, organisationId, (refused) =>
    accessToken(reach, companyId, refused),
  );
}
