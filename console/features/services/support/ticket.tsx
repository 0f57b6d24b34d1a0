import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import type {
  TicketCategory,
  TicketOwner,
  ticketsFeed,
  TicketStatus,
} from '#shared/modules/services/support/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useSupportText } from './messages';

export type Ticket = RowOf<typeof ticketsFeed, Audience>;
export type StaffTicket = RowOf<typeof ticketsFeed, 'staff'>;

export const OWNERS: Record<TicketOwner, string> = { sales: 'Sales', compliance: 'Compliance' };
export const SOURCES: Record<StaffTicket['source'], string> = {
  client: 'Client',
  staff: 'Staff, to the client',
  contactForm: 'Contact form',
  internal: 'Internal',
};

const TONES: Record<TicketStatus, Tone> = {
  open: 'progress',
  waitingForClient: 'attention',
  resolved: 'good',
  closed: 'ended',
};

export function TicketStatusChip({ status }: { status: TicketStatus }) {
  return <StatusChip label={useSupportText()(`status.${status}`)} tone={TONES[status]} />;
}

export function Category({ category }: { category: TicketCategory }) {
  return useSupportText()(`category.${category}`);
}
