import { z } from 'zod';
import type { Texter } from '#gateway/modules/parties/sign-in/index';
import { alsoReaching, fetchInReach } from '../outbound.js';

const TIMEOUT_MS = 8000;
const failure = z.object({ code: z.number() });

/** For Twilio's Messages API, and services that copy it. `url` is `https://ACCOUNT:TOKEN@api.twilio.com`. */
export function twilioTexter(url: string, from: string): Texter {
  const { origin, pathname, username, password } = new URL(url);
  const endpoint = `${origin}${pathname.replace(/\/$/, '')}/2010-04-01/Accounts/${username}/Messages.json`;
  const login = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`).toString(
    'base64',
  );
  const sender = /^MG[\da-f]{32}$/i.test(from) ? 'MessagingServiceSid' : 'From';

  return {
    async send({ to, body }) {
      const request = {
        method: 'POST',
        headers: { Authorization: `Basic ${login}` },
        body: new URLSearchParams({ To: to, [sender]: from, Body: body }),
      };
      const response = await fetchInReach(alsoReaching(endpoint), endpoint, request, TIMEOUT_MS);
      const answer: unknown = await response.json().catch(() => undefined);
      if (response.ok) return;
      // The service's own words may quote the message, so only its error number is passed on.
      const code = failure.safeParse(answer).data?.code;
      throw new Error(`The text message service answered ${response.status}${code ? `, error ${code}` : ''}`);
    },
  };
}
