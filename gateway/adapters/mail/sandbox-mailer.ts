import type { Mail, Mailer } from '#gateway/modules/parties/notifications/index';
import type { Clock } from '#gateway/platform/clock';
import type { Database } from '#gateway/platform/db/database';
import type { Sql, TableOf } from '#gateway/platform/db/tables';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    sandboxMail: TableOf<{ id: string; recipient: string; subject: string; body: string; sentAt: Date }>;
  }
}

/** Sandbox: keeps mail for the demo's control panel, and delivers none. */
export class SandboxMailer implements Mailer {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async send({ id, tenantId, to, subject, body: text, file }: Mail): Promise<void> {
    const body = file ? `${text}\n[${file.name}]\n` : text;
    const row = { id, tenantId, recipient: to, subject, body, sentAt: this.clock.now() };
    await this.database.owner
      .insertInto('sandboxMail')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  latest(tx: Sql, count: number) {
    return tx
      .selectFrom('sandboxMail')
      .select(['id', 'recipient as to', 'subject', 'body', 'sentAt'])
      .orderBy('seq', 'desc')
      .limit(count)
      .execute();
  }
}
