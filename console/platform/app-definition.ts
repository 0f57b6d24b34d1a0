import { createContext, useContext, type ComponentType } from 'react';
import type { Access } from '#shared/access/permissions';
import type { Feed } from '#shared/contract/feed';
import type { Profile } from '#shared/modules/parties/identity/contract';
import type { LinkKind } from '#shared/modules/parties/notifications/contract';
import type { Text } from '#shared/text/language';
import { useTenant, VisitedTenant } from './hooks/context';

export interface MenuEntry {
  /** A plain string is for the staff app, which is in English only. */
  readonly label: Text | string;
  readonly group?: Text | string;
  readonly icon?: ComponentType<{ fontSize?: 'small' }>;
  readonly applicantsOnly?: true;
  /** The rows of this feed are counted beside the label. `for` keeps that to those whose work they are. */
  readonly count?: { readonly feed: Feed; readonly filter: Record<string, unknown>; readonly for?: Access };
}

export interface Screen {
  readonly path: string;
  /** A public screen stands outside the shell, and draws its own frame. */
  readonly access: Access;
  readonly component: ComponentType;
  readonly menu?: MenuEntry;
  /** What features call this screen when they link to it, since its path differs between apps. */
  readonly name?: ScreenName;
  readonly demoOnly?: true;
}

/**
 * An area adds its own names as keys, with `declare module '#console/platform/app-definition'`.
 * @public Nothing imports it, but only an exported interface can be added to.
 */
export interface ScreenNames {
  company: true;
}

export type ScreenName =
  | LinkKind
  | keyof ScreenNames
  | 'authorisation'
  | 'convert'
  | 'pay'
  | 'addMoney'
  | 'placeOrder'
  | 'addBeneficiary'
  | 'beneficiaries'
  | 'payments'
  | 'conversions';

export interface AppDefinition {
  readonly shell: ComponentType;
  /** Stands in for every private page until the user has the second factor that they must have. */
  readonly enrolment?: ComponentType;
  readonly screens: readonly Screen[];
}

/** A client whose company, if they have one, has yet to be activated. */
export function isApplicant({ role, company }: Profile): boolean {
  return role.isCustomer && (company === null || company.status.startsWith('pending'));
}

export const ScreensContext = createContext<readonly Screen[]>([]);

export function useScreens(): readonly Screen[] {
  const screens = useContext(ScreensContext);
  return useTenant().simulated ? screens : screens.filter((screen) => !screen.demoOnly);
}

/** Returns the path of a named screen in this app, with the record's id filled in. */
export function usePathTo(): (name: ScreenName, id?: string, tenantId?: string) => string {
  const screens = useScreens();
  const tenant = useTenant();
  const visited = useContext(VisitedTenant);
  return (name, id = '', tenantId = visited ?? tenant.id) =>
    (screens.find((screen) => screen.name === name)?.path ?? '/')
      .replace(':tenantId', tenantId)
      .replace(':id', id);
}
