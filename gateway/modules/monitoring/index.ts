import { reaction, type Job } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { LIST_CHANGED, SCREEN_AGAIN, warmMatcher } from '../screening/index.js';
import { freezeIfConfirmed } from './commands/decide.js';
import { matterRows, remindOfMatters } from './matters.js';
import { partiesOfClient, partyById } from './parties.js';
import { alertRows, enquiryRows, ruleRows, ruleVersionRows, runRows } from './queries.js';
import { advanceRun, RUN_ADVANCED, screenKnownParties, startRun } from './rescreen.js';
import { routes } from './routes.js';

export { SCREEN_AGAIN } from '../screening/index.js';
export { decideAlert } from './commands/decide.js';
export { answerEnquiry, changeOwner } from './commands/discuss.js';
export { handleMatter, recordMatter } from './matters.js';
export { adoptApplicant, monitorMovement, screenApplicant, type Applicant, type Verdict } from './monitor.js';
export type { Movement } from './movements.js';
export { createStandardRules } from './rules/standard.js';
export { decidedOn, findLatestAlertOn, isHoldingMoney, latestAlertOn } from './store.js';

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
  queue: 'reactions',
  on: [LIST_CHANGED],
  async perform(runner, tenantId) {
    await warmMatcher(runner, tenantId);
    await runner.runAsSystem(tenantId, 'start screening run', (context) => startRun(context, 'listChange'));
  },
};

export const monitoringModule: Module = {
  routes,
  feeds: [alertRows, enquiryRows, matterRows, ruleRows, ruleVersionRows, runRows],
  jobs: [
    screenOnListChange,
    reaction('screen the next parties', [RUN_ADVANCED, SCREEN_AGAIN], advanceRun),
    reaction('screen client', createdOrChanged('company'), async (context, id) =>
      screenKnownParties(context, await partiesOfClient(context, id)),
    ),
    reaction('freeze a client under a confirmed match', ['company.activated'], freezeIfConfirmed),
    reaction('screen party', PARTY_SAVED, async (context, id) =>
      screenKnownParties(context, await partyById(context, id)),
    ),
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
