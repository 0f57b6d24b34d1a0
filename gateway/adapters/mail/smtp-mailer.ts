import { createTransport } from 'nodemailer';
import type { Mailer } from '#gateway/modules/parties/notifications/index';

const TIMEOUT_MS = 8000;

export function smtpMailer(url: string): Mailer {
  const transport = createTransport({
    url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  return {
    async send({ id, from, to, subject, body, file }) {
      await transport.sendMail({
        messageId: `<${id}@${from.address.split('@').at(-1)}>`,
        from,
        to: { name: '', address: to },
        subject,
        text: body,
        attachments: file && [{ filename: file.name, contentType: file.contentType, content: file.content }],
      });
    },
  };
}
