import { allows, type Access, type Audience } from '#shared/access/permissions';
import { refusals } from '#shared/contract/refusal';
import type { Language } from '#shared/text/language';

/** The company and the role of a client who has neither. No record has this id, so every scoped query finds nothing. */
export const NO_COMPANY = '00000000-0000-0000-0000-000000000000';

export interface User {
  readonly kind: Audience;
  readonly id: string;
  readonly name: string;
  readonly tenantId: string;
  /** Null for staff, and only for staff. */
  readonly companyId: string | null;
  readonly roleId: string;
  readonly permissions: readonly string[];
  readonly language: Language;
  readonly timeZone: string;
  /** Other tenants in which this staff member may act. */
  readonly crossTenantIds: readonly string[];
  /** A program acting for this user. What needs only a sign-in, such as their password, is closed to it. */
  readonly isApiKey?: true;
}

export interface SignedInUser extends User {
  readonly sessionId: string;
  /** For an employee of another tenant, their account there. This sign-in lasts only while that one is active. */
  readonly homeUserId: string | null;
  readonly tokenExpiresAt: Date;
  /** An employee whose sign-in passed no second factor, where one is required. They hold no permission. */
  readonly mustEnrol?: boolean;
}

/** Reactions, schedules and the command line. */
export const SYSTEM = { kind: 'system', id: null, name: 'System', companyId: null } as const;

export type Actor = User | typeof SYSTEM;

export function may(user: User, access: Access): boolean {
  return access === 'signedIn' ? !user.isApiKey : allows(access, user.permissions);
}

export function mayVisit(user: User, tenantId: string): boolean {
  return user.kind === 'staff' && user.crossTenantIds.includes(tenantId);
}

/** The company on whose behalf a client acts. */
export function ownCompanyId(actor: Actor): string {
  if (actor.companyId === null || actor.companyId === NO_COMPANY) throw refusals.noPermission();
  return actor.companyId;
}

/** How the platform learns who is calling. The identity module provides it. */
export interface Identity {
  /** Undefined when the token is bad or expired, or its sign-in has ended. */
  authenticate(idToken: string): Promise<SignedInUser | undefined>;
  /** The id that another tenant knows this employee by. One person has one id there, or two-person rules would fail. */
  idIn(tenantId: string, userId: string): Promise<string>;
  tenantOf(host: string, requestedTenantId: string | undefined): Promise<string | undefined>;
}
