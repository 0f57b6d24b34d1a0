import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, setReaction, type Job } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { ACCOUNT_STOPPED, LIST_CHANGED, SCREEN_AGAIN, STOP_LIFTED, warmMatcher } from '../screening/index.js';
import { answers } from './answers.js';
import { freezeIfConfirmed } from './commands/decide.js';
import { settleSameMatch } from './commands/same-match.js';
import { followStops, openTickets } from './commands/stop.js';
import { matterRows, remindOfMatters } from './matters.js';
import { partiesById, partiesOfClient, partiesStoppedBy } from './parties.js';
import { alertRows, enquiryRows, ruleRows, ruleVersionRows, runRows } from './queries.js';
import { advanceRun, RUN_ADVANCED, screenKnownParties, startRun } from './rescreen.js';
import { routes } from './routes.js';

export { keepStopsStill, SCREEN_AGAIN, STOP_LIFTED } from '../screening/index.js';
export { decideAlert } from './commands/decide.js';
export { changeOwner } from './commands/discuss.js';
export { recordMatter } from './matters.js';
export {
  adoptApplicant,
  monitorMovement,
  monitorMovements,
  questionsOn,
  screenApplicant,
  type Verdict,
} from './monitor.js';
export type { Movement } from './movements.js';
export { obstacleTo } from './obstacles.js';
export { accountHolders, creditedDeposit, provenAccounts } from './questions.js';
export { createStandardRules } from './rules/standard.js';
export {
  CLIENT_ANSWERED,
  CLIENT_QUESTIONED,
  decidedOn,
  findLatestAlertOn,
  isRejectable,
  latestAlertOn,
} from './store.js';

const createdOrChanged = (...topics: string[]) =>
  topics.flatMap((topic) => [`${topic}.created`, `${topic}.changed`]);
const PARTY_SAVED = [
  ...createdOrChanged('beneficiary', 'contact', 'customer'),
  'whitelist.added',
  'whitelist.changed',
  'fundingAccount.applied',
  'fundingAccount.edited',
];

const screenOnListChange: Job = {
  name: 'screen everyone on a list change',
  queue: 'bulk',
  on: [LIST_CHANGED],
  async perform(runner, tenantId) {
    await warmMatcher(runner, tenantId);
    await runner.runAsSystem(tenantId, 'start screening run', (context) => startRun(context, 'listChange'));
  },
};

const screenSaved = async (context: CommandContext, ids: readonly string[]) =>
  screenKnownParties(context, await partiesById(context, ids));

const followStop: Job = {
  name: 'follow a stop on an account',
  queue: 'bulk',
  on: [ACCOUNT_STOPPED, STOP_LIFTED],
  async perform(runner, tenantId, { id: alertId }) {
    await forEachRecord(runner, tenantId, 'follow a stop on an account', openTickets, followStops);
    const stopped = async (context: ReadContext) =>
      (await partiesStoppedBy(context, alertId)).map(({ id }) => id);
    await forEachRecord(runner, tenantId, 'screen party', stopped, (context, id) =>
      screenSaved(context, [id]),
    );
  },
};

export const monitoringModule: Module = {
  answers,
  routes,
  feeds: [alertRows, enquiryRows, matterRows, ruleRows, ruleVersionRows, runRows],
  jobs: [
    screenOnListChange,
    followStop,
    settleSameMatch,
    reaction('screen the next parties', [RUN_ADVANCED, SCREEN_AGAIN], advanceRun, 'bulk'),
    reaction(
      'screen client',
      createdOrChanged('company'),
      async (context, id) => screenKnownParties(context, await partiesOfClient(context, id)),
      'screening',
    ),
    reaction('freeze a client under a confirmed match', ['company.activated'], freezeIfConfirmed),
    setReaction('screen party', PARTY_SAVED, screenSaved, 'screening'),
  ],
  schedules: [
    {
      name: 'daily screening and reminders',
      everyMs: 60_000,
      async run(runner, tenantId) {
        await runner.runAsSystem(tenantId, 'start screening run', (context) => startRun(context, 'daily'));
        await runner.runAsSystem(tenantId, 'remind of suspicious matters', remindOfMatters);
      },
    },
  ],
};
