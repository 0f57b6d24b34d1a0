import type { CommandContext } from '#gateway/platform/commands/context';
import { OperatorError } from '#gateway/platform/operator-error';
import { clearFactors, setTemporaryPassword, unlink } from '../sign-in/index.js';
import {
  accountNamed,
  accountWithEmail,
  createUser,
  getAccount,
  lockRoles,
  usersWith,
} from '../identity/index.js';
import { notify } from '../notifications/index.js';

interface Person {
  readonly username: string;
  readonly name?: string;
  readonly email?: string;
}

async function addAdministrator(context: CommandContext, { username, name, email }: Person) {
  if (!name || !email)
    throw new OperatorError(
      `Nobody is named ${username}. To add an Administrator, give --name and --email too.`,
    );
  if (await accountWithEmail(context, email)) throw new OperatorError(`Another account uses ${email}.`);
  const details = { username, name, email, passwordHash: null, companyId: null };
  return getAccount(context, await createUser(context, { ...details, role: 'Administrator' }));
}

/** For the operator, when nobody who could help can sign in. Gives a temporary password, and tells the tenant. */
export async function letIn(
  context: CommandContext,
  person: Person,
): Promise<{ password: string; isNew: boolean }> {
  await lockRoles(context);
  const known = await accountNamed(context, person.username);
  if (known && (known.category !== 'internal' || !known.active))
    throw new OperatorError(`${person.username} is not an active employee. Nothing was changed.`);
  if (known && (person.name || person.email))
    throw new OperatorError(
      `${person.username} already exists. To reset them, leave --name and --email out.`,
    );

  const account = known ?? (await addAdministrator(context, person));
  const password = await setTemporaryPassword(context, account);
  if (known) await clearFactors(context, account);
  await unlink(context, account.id);
  await notify(context, await usersWith(context, 'COMPLIANCE.AUDIT-LOG:read', null), {
    text: `The operator has ${known ? 'reset the sign-in of' : 'added the Administrator'} {{name}} from the command line.`,
    values: { name: account.name },
    link: { kind: 'staffChange', id: account.id },
    byMail: true,
  });
  return { password, isNew: !known };
}
