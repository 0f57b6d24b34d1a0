import type { Action } from '#shared/access/permissions';
import type { Attachment } from '#shared/files/contract';
import type {
  TicketCategory,
  TicketOwner,
  TicketStatus,
  TicketStep,
} from '#shared/modules/services/support/contract';
import { may, type User } from '#gateway/platform/actor';
import { lifecycle, type Stepped } from '#gateway/platform/records/lifecycle';

export interface TicketFile extends Attachment {
  readonly byId: string;
  readonly internal: boolean;
}

export interface Ticket extends Stepped<TicketStatus, TicketStep> {
  readonly id: string;
  readonly source: 'client' | 'staff' | 'contactForm' | 'internal';
  readonly category: TicketCategory;
  readonly owner: TicketOwner;
  readonly subject: string;
  readonly companyId: string | null;
  /** The one client who can see it. */
  readonly userId: string | null;
  readonly isIndividual: boolean;
  readonly contactName: string | null;
  readonly contactEmail: string | null;
  readonly contactPhone: string | null;
  readonly files: readonly TicketFile[];
  readonly answeredAt: Date | null;
  readonly createdAt: Date;
}

const ACTIVE = ['open', 'waitingForClient'] as const;
const NOT_CLOSED = [...ACTIVE, 'resolved'] as const;
const ANY = [...NOT_CLOSED, 'closed'] as const;

/** Staff's own steps never change the status, which the client sees. */
export const { can, advance } = lifecycle<Ticket>({
  opened: { from: ACTIVE },
  replied: { from: NOT_CLOSED, to: 'open' },
  answered: { from: NOT_CLOSED, to: 'waitingForClient' },
  attached: { from: NOT_CLOSED },
  removed: { from: NOT_CLOSED },
  resolved: { from: ACTIVE, to: 'resolved' },
  reopened: { from: ['resolved'], to: 'open' },
  closed: { from: NOT_CLOSED, to: 'closed' },
  noted: { from: ANY },
  handedOver: { from: NOT_CLOSED },
  attachedInternally: { from: ANY },
  removedInternally: { from: ANY },
});

export function staffMay(
  user: User,
  action: Action,
  { isIndividual }: Pick<Ticket, 'isIndividual'>,
): boolean {
  return (
    may(user, [`CLIENT-SERVICE.SUPPORT-TICKET:${action}`]) ||
    (isIndividual && may(user, [`INDIVIDUAL-MANAGEMENT.SUPPORT:${action}`]))
  );
}

export function filesFor(user: User, { files }: Ticket): TicketFile[] {
  return files.filter((file) => user.kind === 'staff' || !file.internal);
}
