import type { Sight } from '#shared/access/sight';

/** Says that something changed, and never what it changed to: readers query the current state. */
export interface DomainEvent {
  /** `topic.verb`, such as `payment.authorised`. */
  readonly type: string;
  readonly id: string;
  /** Whose feeds it concerns: a company, or for personal records a user. */
  readonly ownerId?: string;
  /** Clients' feeds ignore it, so that not even a frame's timing reveals it. */
  readonly staffOnly?: boolean;
  /** So do the feeds of staff who see less than this. */
  readonly sight?: Sight;
}

/** An event with what the audit log keeps of it. */
export interface Change extends DomainEvent {
  readonly before?: object | null;
  readonly after?: object | null;
  /** Why it was done. */
  readonly reason?: string | null;
  /** An auditor who is not of compliance is not shown its entry. */
  readonly isOfCompliance?: boolean;
}

/** The id is that of a session, a user, a role or a company. Their sockets close at once. */
export const ACCESS_REVOKED = 'access.revoked';

export function topicOf({ type }: Pick<DomainEvent, 'type'>): string {
  const end = type.indexOf('.');
  return end < 0 ? type : type.slice(0, end);
}
