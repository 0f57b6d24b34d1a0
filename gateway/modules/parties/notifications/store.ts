import type { Attachment } from '#shared/files/contract';
import type { LinkKind, MailPreferences } from '#shared/modules/parties/notifications/contract';
import type { Language } from '#shared/text/language';
import type { TableOf } from '#gateway/platform/db/tables';

export interface Notification {
  readonly id: string;
  readonly userId: string;
  readonly text: Record<Language, string>;
  readonly urgent: boolean;
  readonly linkKind: LinkKind;
  readonly linkId: string;
  readonly read: boolean;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    notifications: TableOf<Notification, 'text'>;
    mailPreferences: TableOf<{ userId: string; choices: Partial<MailPreferences> }, 'choices'>;
    mails: TableOf<
      {
        id: string;
        recipient: string;
        subject: string;
        body: string;
        createdAt: Date;
        sentAt: Date | null;
        attachment: Attachment | null;
      },
      'attachment'
    >;
  }
}
