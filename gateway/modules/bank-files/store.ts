import type { CalendarDate } from '#shared/calendar/date';
import type { FileFormat } from '#shared/channels/channel';
import type { Attachment } from '#shared/files/contract';
import type { TableOf } from '#gateway/platform/db/tables';

export interface BankFile {
  readonly id: string;
  readonly referenceNo: string;
  readonly channelId: string;
  readonly format: FileFormat;
  readonly attachment: Attachment;
  readonly executionDate: CalendarDate;
  readonly payments: number;
  readonly totals: { currencyCode: string; amount: string }[];
  readonly createdBy: string;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    bankFiles: TableOf<BankFile, 'attachment' | 'totals'>;
    bankFileItems: TableOf<{ bankReference: string; fileId: string; paymentId: string; currency: string }>;
  }
}
