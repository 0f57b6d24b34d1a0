import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { smtpMailer } from '#gateway/adapters/mail/smtp-mailer';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';

const received = [];
let server;
let port = 0;

async function startServer() {
  server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _, done) =>
      password === 'secret' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      received.push({ to: envelope.rcptTo.map((each) => each.address), raw: await text(stream) });
      done();
    },
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  ({ port } = server.server.address());
}

const stopServer = () => new Promise((resolve) => server.close(resolve));
const send = (mail) => smtpMailer(`smtp://crossrate:secret@127.0.0.1:${port}`).send(mail);

beforeAll(startServer);
afterAll(stopServer);
const desk = useDesk({ adapters: { mailer: { send } } });

/** Staff open a ticket for a new client, which mails its Admin. */
async function mailAClient(subject) {
  const { id: companyId, admin } = await newClient(desk);
  const reply = await (
    await desk.as('sales')
  ).send('POST', 'application/supports', { companyId, category: 'other', subject, message: 'Please call.' });
  await desk.settle();
  return { reply, inbox: () => received.filter(({ to }) => to.includes(`${admin.username}@example.com`)) };
}

test('mail reaches a real SMTP server as plain text, from the tenant and with its licence statement', async () => {
  const [mail, ...others] = (await mailAClient('<script>alert(1)</script>')).inbox();
  expect(others).toEqual([]);
  expect(mail.raw).toMatch(/^From: Harbour FX <support@harbour.example>/m);
  expect(mail.raw).toMatch(/^Content-Type: text\/plain/m);
  expect(mail.raw).not.toContain('text/html');
  expect(mail.raw.replaceAll('=\r\n', '')).toContain('Australian Financial Services Licence');
});

test('text in a subject cannot become a header', async () => {
  const from = { name: 'Harbour FX', address: 'support@harbour.example' };
  await send({ id: 'm1', from, to: 'a@example.com', subject: 'Paid\r\nBcc: b@example.com', body: 'Hello' });
  expect(received.at(-1).to).toEqual(['a@example.com']);
  expect(received.at(-1).raw).toContain('Message-ID: <m1@harbour.example>');
  expect(received.at(-1).raw).not.toMatch(/^Bcc/m);
});

test('a file goes as an attachment', async () => {
  const from = { name: 'Harbour FX', address: 'support@harbour.example' };
  const file = { name: 'June.pdf', contentType: 'application/pdf', content: Buffer.from('%PDF') };
  await send({ id: 'm2', from, to: 'a@example.com', subject: 'June', body: 'Hello', file });
  expect(received.at(-1).raw).toMatch(/attachment; filename=June.pdf\s+JVBERg==/);
});

test('an outage fails no command, and each message goes once when it ends, even after a restart', async () => {
  await stopServer();
  const { reply, inbox } = await mailAClient('During the outage');
  await desk.advance(3_600_000);
  expect([reply.status, inbox()]).toEqual([200, []]);
  expect(await (await desk.as('admin')).get('application/jobs/parked')).toMatchObject([{ job: 'send mail' }]);

  await desk.stop();
  await startServer();
  await desk.open({ adapters: { mailer: { send } } });
  for (let round = 0; round < 2; round++) await desk.advance(600_000);
  expect(inbox()).toHaveLength(1);
  expect(await (await desk.as('admin')).get('application/jobs/parked')).toEqual([]);
});
