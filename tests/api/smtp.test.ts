import { once } from 'node:events';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { smtpMailer } from '#gateway/adapters/mail/smtp-mailer';

test('mail goes out by SMTP, and text in a subject cannot become a header', async () => {
  const lines = [];
  const server = net.createServer((socket) => {
    let inMessage = false;
    socket.write('220 test\r\n');
    createInterface({ input: socket }).on('line', (line) => {
      lines.push(line);
      if (inMessage && line !== '.') return;
      inMessage = line === 'DATA';
      socket.write(inMessage ? '354 go on\r\n' : '250 ok\r\n');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const from = { name: 'Harbour FX', address: 'support@harbour.example' };
  await smtpMailer(`smtp://127.0.0.1:${server.address().port}`).send({
    id: 'm1',
    from,
    to: 'a@example.com',
    subject: 'Paid\r\nBcc: b@example.com',
    body: 'Hello',
  });
  server.close();

  expect(lines).toEqual(expect.arrayContaining(['Message-ID: <m1@harbour.example>', 'Hello']));
  expect(lines.filter((line) => /^(RCPT|Bcc)/.test(line))).toEqual(['RCPT TO:<a@example.com>']);
});
