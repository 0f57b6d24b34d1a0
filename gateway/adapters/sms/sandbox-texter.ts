import type { Texter } from '#gateway/modules/parties/sign-in/index';
import type { Mailer } from '#gateway/modules/parties/notifications/index';

/** Sandbox: puts texts in the sandbox's mailbox, for the demo's control panel, and delivers none. */
export function sandboxTexter(mailbox: Mailer): Texter {
  return {
    send: (message) =>
      mailbox.send({ ...message, from: { name: 'Sandbox', address: '' }, subject: 'Text message' }),
  };
}
