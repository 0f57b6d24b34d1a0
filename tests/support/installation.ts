// A provider's real installation: `crossrate init`, then nothing but the API and the mail that it sends.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished } from 'vitest';
import { crossrate } from '../concurrency/crossrate-process';
import { Caller } from './caller';
import { blank, createDatabase } from './databases';
import { enrol } from './people';

const PASSWORD = 'A-long-first-password-7';

/** For what a real gateway does by itself. The limit only ends a test that would never pass. */
export const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 100 });

export async function newInstallation(database?) {
  const mail = [];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    closeTimeout: 100,
    async onData(stream, { envelope }, done) {
      mail.push({ to: envelope.rcptTo[0].address, body: (await text(stream)).replaceAll('=\r\n', '') });
      done();
    },
  }).on('error', () => undefined);
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const stored = database ?? (await createDatabase(await blank()));
  onTestFinished(async () => {
    await new Promise((resolve) => smtp.close(resolve));
    await stored.drop();
  });

  const settings = {
    ...stored.env,
    SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
    SECRETS_KEY: 'k'.repeat(44),
    ALLOWED_PRIVATE_HOSTS: '127.0.0.1',
  };
  expect(
    await crossrate(['init', '--tenant', 'acme'], { ...settings, ADMIN_PASSWORD: PASSWORD }),
  ).toMatchObject({ code: 0 });

  async function addUser(admin, username, role, companyId?) {
    const category = companyId ? 'company' : 'internal';
    const { id: roleId } = (await admin.get('user/roles')).find(
      (each) => each.name === role && each.category === category,
    );
    const email = `${username}@example.com`;
    await admin.post(`tenant/users/${companyId ? 'client' : 'internal'}`, {
      name: username,
      username,
      email,
      roleId,
      companyId,
    });
    const temporary = () =>
      mail.map(({ to, body }) => to === email && /Temporary password: (\S+)/.exec(body)?.[1]).find(Boolean);
    await eventually(temporary).toBeDefined();
    const user = new Caller(admin.url);
    user.token = (
      await user.post('tenant/users/loginnewpass', { username, password: temporary(), newPassword: PASSWORD })
    ).idToken;
    if (!companyId) await enrol(user, undefined, PASSWORD);
    return user;
  }

  /** The first administrator adds a second, and the two take on a client. */
  async function people(url) {
    const admin = await new Caller(url).signIn('admin', 'acme', PASSWORD);
    await enrol(admin, undefined, PASSWORD);
    await admin.post('application/globalsettings/margin', { default: '0' });
    const second = await addUser(admin, 'second', 'Administrator');
    const company = await admin.post('company/companies', {
      name: 'Wattle Imports Pty Ltd',
      category: 'enterprise',
      countryCode: 'AU',
      address: '2 Wharf Road',
      city: 'Sydney',
    });
    await second.ok('PATCH', 'company/companies', { ids: [company.id] });
    await admin.put(`company/companies/activate/${company.id}`);
    return { admin, second, company, client: await addUser(admin, 'wattle', 'Admin', company.id) };
  }

  return { settings, people };
}
