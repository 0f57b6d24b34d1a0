import { fixAdapters, readFixSettings } from '../adapters/fix/index.js';
import { smtpMailer } from '../adapters/mail/smtp-mailer.js';
import { ecbRates } from '../adapters/rates/ecb.js';
import { twilioTexter } from '../adapters/sms/twilio-texter.js';
import { createGateway } from '../main.js';
import { pushersOf } from '../modules/market/rate-sources/index.js';
import { listTenants } from '../modules/parties/tenants/index.js';
import { systemClock } from '../platform/clock.js';
import { readConfig } from '../platform/config.js';
import type { Gateway, Role } from '../platform/gateway.js';
import { OperatorError } from '../platform/operator-error.js';
import { inEnvironment, runUntilStopped, serveUntilStopped, type Environment } from './environment.js';
import { upgrade } from './migrate.js';
import { outboundAdapters } from './outbound.js';

async function gatewayIn({ config, log, database }: Environment, role: Role | undefined): Promise<Gateway> {
  const { secretsKeys } = await upgrade(config, database);
  const tenants = await listTenants(database.owner);
  if (tenants.length === 0)
    throw new OperatorError('This database has no tenant yet. Run `crossrate init` first.');
  if (tenants.some((tenant) => tenant.simulated)) {
    throw new OperatorError(
      'This database holds the demo, whose passwords are public. Use `crossrate demo`, or choose another database.',
    );
  }

  const sessions = config.FIX_SESSIONS ? readFixSettings(config.FIX_SESSIONS) : [];
  const stray = sessions.find(({ tenant }) => tenant && !tenants.some(({ id }) => id === tenant));
  if (stray)
    throw new OperatorError(
      `The FIX session ${stray.name} is for "${stray.tenant}", which is no tenant here.`,
    );

  const outbound = outboundAdapters(config);
  const adapters = {
    ...outbound,
    ...fixAdapters(sessions, database, systemClock),
    ratePushers: pushersOf(config.RATE_PUSH_TOKENS),
    referenceRates: ecbRates(
      { daily: config.ECB_DAILY_URL, history: config.ECB_HISTORY_URL },
      outbound.reach,
    ),
    mailer: config.SMTP_URL === undefined ? undefined : smtpMailer(config.SMTP_URL),
    texter: config.SMS_URL && config.SMS_FROM ? twilioTexter(config.SMS_URL, config.SMS_FROM) : undefined,
  };
  return createGateway({
    role,
    database,
    log,
    adapters,
    clock: systemClock,
    publicUrl: config.PUBLIC_URL,
    secretsKeys,
    electionUrl: config.DATABASE_URL,
    redisUrl: config.REDIS_URL,
    marketRecordDays: config.MARKET_RECORD_DAYS,
    trustedProxies: config.TRUSTED_PROXIES,
  });
}

export function serve(): Promise<void> {
  return inEnvironment({ mustExist: true }, async (environment) => {
    const { config } = environment;
    await serveUntilStopped(
      await gatewayIn(environment, config.WORK_JOBS === 'off' ? 'front' : undefined),
      config,
      (url) => `Crossrate is serving ${url}. Staff sign in at ${url}/staff.`,
    );
  });
}

export function work(): Promise<void> {
  if (!readConfig(process.env).REDIS_URL)
    throw new OperatorError(
      "A worker needs DATABASE_URL and REDIS_URL, the same as the gateways': it takes its jobs from the one and its prices from the other.",
    );
  return inEnvironment({}, async (environment) =>
    runUntilStopped(
      await gatewayIn(environment, 'worker'),
      environment.config,
      () => 'Crossrate is working jobs.',
    ),
  );
}
