import type { Logger } from 'pino';
import { Refusal } from '#shared/contract/refusal';
import type { Service } from '../platform/module.js';
import { Pump } from '../platform/pump.js';
import { rejectAlerts, workQueues } from './back-office.js';
import { BACKGROUND_CLIENTS, WATCHED_PAYEE } from './cast.js';
import { CLIENT_STORIES, payAbroad } from './client-stories.js';
import { companyIdsOf } from './history.js';
import type { Stage } from './stage.js';

const STORY_EVERY_MS = 15_000;
const PATIENCE_MS = 90_000;

/** Simulated clients and staff, so that the grids move. They never touch the clients that visitors sign in as. */
export function simulatedActivity(stages: readonly Stage[], log: Logger): Service {
  // A visitor may have frozen a rate or taken an item first, and then the cast are refused like anyone else.
  const unlessRefused = (error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  };

  async function act(): Promise<void> {
    for (const stage of stages) {
      const story =
        stage.random() < 0.04
          ? payAbroad(stage, BACKGROUND_CLIENTS[0], WATCHED_PAYEE)
          : stage.pick(CLIENT_STORIES)(stage, stage.pick(BACKGROUND_CLIENTS));
      await story.catch(unlessRefused);
      const companyIds = await companyIdsOf(stage, BACKGROUND_CLIENTS);
      await workQueues(stage, { companyIds, patienceMs: PATIENCE_MS }).catch(unlessRefused);
      await rejectAlerts(stage, { companyIds, patienceMs: 120 * PATIENCE_MS }).catch(unlessRefused);
    }
  }

  const pump = new Pump(act, (err) => log.warn({ err }, 'Simulated activity failed'));
  return { start: () => pump.pollEvery(STORY_EVERY_MS), stop: () => pump.stop() };
}
