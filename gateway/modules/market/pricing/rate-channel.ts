import type { Subscription } from 'rxjs';
import type { Pair } from '#shared/money/pair';
import { marginIn, ratesFilter } from '#shared/modules/market/pricing/contract';
import type { Market } from '#shared/money/market';
import type { User } from '#gateway/platform/actor';
import type { Channel } from '#gateway/platform/feeds/channel';
import { parseInput } from '#gateway/platform/http/input';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import { MARGINS_CHANGED, marginSchedulesOf } from './margins.js';
import { RateFanOut, ROUND_MS, senderTo, type RateViewer } from './rate-fan-out.js';

/** The `rates` subscription: each client's own rates, kept in step with its margin. */
export function rateChannel({ runner, outbox, log }: Platform, market: Market): Channel & Service {
  const fanOut = new RateFanOut(market);
  const viewers = new Map<RateViewer, User>();
  let timer: NodeJS.Timeout | undefined;
  let marginChanges: Subscription | undefined;

  async function marginsFor(user: User): Promise<RateViewer['marginOf']> {
    const { tenantId, companyId } = user;
    if (companyId === null) return () => null;
    const schedules = await runner.read(tenantId, user, (context) => marginSchedulesOf(context, companyId));
    const percents = new Map<Pair, string | undefined>();
    return (pair) => {
      if (!percents.has(pair)) percents.set(pair, marginIn(schedules, 'spot', pair));
      return percents.get(pair);
    };
  }

  async function reloadMargins(): Promise<void> {
    const byCompany = new Map<string | null, RateViewer['marginOf']>();
    for (const [viewer, user] of viewers) {
      viewer.marginOf = byCompany.get(user.companyId) ?? (await marginsFor(user));
      byCompany.set(user.companyId, viewer.marginOf);
      fanOut.resend(viewer);
    }
  }

  const reloader = new Pump(reloadMargins, (err) => log.error({ err }, 'Margins could not be reloaded'));

  return {
    name: 'rates',
    access: 'signedIn',

    async open(socket, user, { filter }) {
      const viewer: RateViewer = {
        pairs: [...new Set(parseInput(ratesFilter, filter ?? {}, user.language).pairs)],
        marginOf: await marginsFor(user),
        send: senderTo(socket),
      };
      return {
        begin() {
          viewers.set(viewer, user);
          fanOut.add(viewer);
        },
        end() {
          viewers.delete(viewer);
          fanOut.remove(viewer);
        },
      };
    },

    start() {
      timer = setInterval(() => fanOut.sendRound(), ROUND_MS);
      marginChanges = outbox.commits$.subscribe((commits) => {
        if (commits.some(({ events }) => events.some((event) => event.type === MARGINS_CHANGED)))
          reloader.wake();
      });
    },

    idle: () => reloader.idle(),

    stop() {
      clearInterval(timer);
      marginChanges?.unsubscribe();
      return reloader.stop();
    },
  };
}
