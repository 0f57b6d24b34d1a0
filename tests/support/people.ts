// Becoming a user, through the API and the sandbox's mailbox.
import { randomUUID } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';

export const PASSWORD = 'Demo-pass-1';

/** The mail or texts that have reached an address or a number, newest first. */
export async function messagesTo(desk, recipient) {
  await desk.settle();
  return desk.query(
    `select subject, body from sandbox_mail where recipient = '${recipient}' order by seq desc`,
  );
}

async function latestMatch(desk, recipient, pattern) {
  const found = (await messagesTo(desk, recipient)).map(({ body }) => pattern.exec(body)?.[1]).find(Boolean);
  if (!found) throw new Error(`No message to ${recipient} matches ${pattern}`);
  return found;
}

export const codeSentTo = (desk, recipient) => latestMatch(desk, recipient, /^(\d{6}) /);
export const linkSentTo = (desk, recipient) => latestMatch(desk, recipient, /^(http\S+)$/m);
export const tokenSentTo = (desk, recipient) => latestMatch(desk, recipient, /token=(\S+)/);
export const passwordSentTo = (desk, recipient) => latestMatch(desk, recipient, /Temporary password: (\S+)/);

export function authAppCode(desk, secret) {
  return new TOTP({ secret: Secret.fromBase32(secret) }).generate({ timestamp: desk.clock.now().getTime() });
}

/** Someone who has just registered. They are signed in, and their address is not yet verified. */
export async function newRegistrant(desk, changes = {}) {
  const username = `u${randomUUID().slice(0, 8)}`;
  const details = {
    category: 'enterprise',
    name: 'Robin Vale',
    username,
    email: `${username}@example.com`,
    ...changes,
  };
  const caller = desk.anonymous();
  const { idToken: token, refreshToken } = await caller.post('tenant/v2/users/register', {
    password: PASSWORD,
    ...details,
  });
  Object.assign(caller, details, { token, refreshToken });
  return Object.assign(caller, { id: (await caller.get('user/v2/users/profile')).id });
}

/** Someone with no company, who is ready to apply: verified by e-mail and, with `phone`, by text. */
export async function newApplicant(desk, { phone = undefined, ...changes } = {}) {
  const user = await newRegistrant(desk, changes);
  await user.post('tenant/v2/users/email/verify', { code: await codeSentTo(desk, user.email) });
  if (phone) {
    await user.post('tenant/users/phone', { phone });
    await user.post('tenant/users/verifyphone', { code: await codeSentTo(desk, phone) });
  }
  return user;
}

export async function roleIdOf(desk, name, tenant = 'harbour') {
  return (
    await desk.query(
      `select id from roles where name = '${name}' and tenant_id = '${tenant}' and not removed`,
    )
  )[0].id;
}

/** Sets an authenticator up for a signed-in user, and gives its secret. */
export async function enrol(user, now = () => new Date(), password = PASSWORD) {
  const { secret } = await user.post('tenant/v3/users/mfaqrcode', { password });
  await user.post('tenant/v3/users/setupauthapp', { code: authAppCode({ clock: { now } }, secret) });
  return secret;
}

/** Gives the reply of a change to the staff, once `senior` has approved it if it had to wait. */
export async function approved(desk, asking?, tenant = 'harbour') {
  const [reply, senior] = [await asking, await desk.as('senior', tenant)];
  for (const { id } of await senior.get('tenant/staffchanges?status=pending'))
    await senior.put(`tenant/staffchanges/approve/${id}`);
  return reply;
}
