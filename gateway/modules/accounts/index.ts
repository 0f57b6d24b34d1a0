import { listSessions } from '#shared/accounts/contract';
import { readList } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import type { IdTokens } from '../identity/index.js';
import { forgetOldAttempts } from './attempts.js';
import { messageJobs, resendParkedAccountMail, type Messengers } from './messages.js';
import { registrationRoutes, secondFactorRoutes, sessionRoutes, signInRoutes } from './routes.js';
import { sessionRowsAt } from './sessions.js';

export { afterCommit, requireAllowance, spendAllowance } from './attempts.js';
export { byMail, sendMessage, type Messengers, type Texter } from './messages.js';
export { APP_PATHS, mailTemporaryPassword, PASSWORD_RESET } from './passwords.js';
export { chosenFactors, clearFactors, newReadableCode } from './second-factors.js';
export type { Wording } from './wording.js';

export function accountsModule(platform: Platform, idTokens: IdTokens, messengers: Messengers): Module {
  const { owner } = platform.database;
  const keeper = { runner: platform.runner, idTokens, vault: platform.vault };
  const sessionRows = sessionRowsAt(platform.clock);
  return {
    feeds: [sessionRows],
    jobs: messageJobs(platform, messengers),
    schedules: [forgetOldAttempts, ...(messengers.mailer ? [resendParkedAccountMail] : [])],
    routes: [
      ...signInRoutes(platform, keeper),
      ...registrationRoutes(keeper),
      ...secondFactorRoutes(keeper),
      ...sessionRoutes(owner, keeper),
      readList(sessionRows, listSessions),
    ],
  };
}
