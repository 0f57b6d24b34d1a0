import { listSessions } from '#shared/modules/parties/sign-in/contract';
import { readList } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import type { Connections } from '../connections/index.js';
import type { IdTokens } from '../identity/index.js';
import { answers } from './answers.js';
import { forgetOldAttempts } from './attempts.js';
import type { IdentityProvider } from './identity-provider.js';
import { messageJobs, resendParkedAccountMail, type Messengers } from './messages.js';
import { registrationRoutes, secondFactorRoutes, sessionRoutes, signInRoutes } from './routes.js';
import { sessionRowsAt } from './sessions.js';
import { SingleSignOn } from './single-sign-on.js';

export { afterCommit, requireAllowance, spendAllowance } from './attempts.js';
export type { IdentityProvider, ProviderConnection } from './identity-provider.js';
export { byMail, linkTo, sendMessage, type Messengers, type Texter } from './messages.js';
export { APP_PATHS, mailTemporaryPassword, PASSWORD_RESET, setTemporaryPassword } from './passwords.js';
export { clearFactors, hasOwnFactor, newReadableCode, policyOf } from './second-factors.js';
export { unlink } from './single-sign-on.js';
export type { Wording } from './wording.js';

export function signInModule(
  platform: Platform,
  idTokens: IdTokens,
  messengers: Messengers,
  connections: Connections,
  provider: IdentityProvider,
): Module {
  const { owner } = platform.database;
  const singleSignOn = new SingleSignOn(platform, idTokens, connections, provider);
  const keeper = { runner: platform.runner, idTokens, vault: platform.vault, singleSignOn };
  const sessionRows = sessionRowsAt(platform.clock);
  return {
    answers,
    feeds: [sessionRows],
    jobs: messageJobs(platform, messengers),
    schedules: [forgetOldAttempts, ...(messengers.mailer ? [resendParkedAccountMail] : [])],
    routes: [
      ...signInRoutes(platform, keeper),
      ...singleSignOn.routes(),
      ...registrationRoutes(keeper),
      ...secondFactorRoutes(keeper),
      ...sessionRoutes(owner, keeper),
      readList(sessionRows, listSessions),
    ],
  };
}
