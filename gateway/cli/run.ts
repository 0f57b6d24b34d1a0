import { OperatorError } from '../platform/operator-error.js';
import { afterRestore, backup, restore } from './backup.js';
import { demo } from './demo.js';
import { init } from './init.js';
import { letIn } from './let-in.js';
import { migrate } from './migrate.js';
import { serve, work } from './serve.js';
import { verify } from './verify.js';

const USAGE = `Usage: crossrate <command>

  demo      Serve the demo, with simulated rates, bank and clients
  init      Create the first tenant and its administrator
              --tenant ID  --name NAME  --country AU|NZ|HK  --host HOST  --admin USERNAME  --email ADDRESS
              The password is ADMIN_PASSWORD, or else a new one that is printed once.
  serve     Run the gateway
  work      Run background jobs only, beside gateways that share PostgreSQL and Redis
  migrate   Bring the database up to date
  verify    Recompute balances and holds from the postings; exits with 1 if anything disagrees
              --pack FILE  [--fingerprint HEX]  checks a month's audit pack instead, with no database
  backup    FILE: write the whole database to one encrypted file
  restore   FILE: read it into an empty database, embedded or PostgreSQL
  after-restore
            After a restore by other means, hold back what may already have gone to the bank
  let-in    Give an employee who is locked out a temporary password, or add an Administrator
              --user USERNAME  [--tenant ID]  and, for a new one, --name NAME  --email ADDRESS

Settings come from the environment: PORT, HOST, DATA_DIR, DATABASE_URL, SECRETS_KEY, SMTP_URL, TRUSTED_PROXIES,
FIX_SESSIONS, LOG_LEVEL and others, which docs/operations.md lists.`;

const COMMANDS = new Map<string, (args: string[]) => Promise<void>>(
  Object.entries({
    demo,
    init,
    serve,
    work,
    migrate,
    verify,
    backup,
    restore,
    'after-restore': afterRestore,
    'let-in': letIn,
  }),
);

function isBadFlag(error: unknown): error is Error {
  return error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS');
}

export async function run([name = 'help', ...args]: string[]): Promise<void> {
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h'))
    return console.log(USAGE);
  try {
    const command = COMMANDS.get(name);
    if (!command) throw new OperatorError(`There is no command "${name}".\n\n${USAGE}`);
    if (command.length === 0 && args.length > 0)
      throw new OperatorError(`"${name}" takes no arguments. Its settings come from the environment.`);
    await command(args);
  } catch (error) {
    console.error(error instanceof OperatorError || isBadFlag(error) ? error.message : error);
    process.exitCode = 1;
  }
}
