import { createContext, useContext } from 'react';
import { useSelector } from 'react-redux';
import { allows, type Access } from '#shared/access/permissions';
import { sightOf, type Sight } from '#shared/access/sight';
import type { Profile } from '#shared/modules/parties/identity/contract';
import type { TenantInfo } from '#shared/modules/parties/tenants/contract';
import type { Services } from '../services';
import type { RootState } from '../state/root';

export const ServicesContext = createContext<Services | null>(null);

/** Inside it, feeds and commands go to this tenant, which a staff member must have been granted. */
export const VisitedTenant = createContext<string | undefined>(undefined);

export const useAppState = useSelector.withTypes<RootState>();

export function required<Value>(value: Value | null, name: string): Value {
  if (value === null) throw new Error(`There is no ${name} here`);
  return value;
}

export const useServices = (): Services => required(useContext(ServicesContext), 'services provider');
export const useTenant = (): TenantInfo =>
  required(
    useAppState((state) => state.session.tenant),
    'tenant',
  );
export const useProfile = (): Profile =>
  required(
    useAppState((state) => state.session.profile),
    'signed-in user',
  );

/** Only for deciding what to show. The server checks every call for itself. */
export function useMay(): (access: Access) => boolean {
  const { permissions } = useProfile();
  return (access) => allows(access, permissions);
}

/** For the staff app, to offer only the statuses that the server will show this user. */
export function useStaffSight(): Sight {
  return sightOf({ kind: 'staff', permissions: useProfile().permissions });
}

/** While it is false, what is on screen may be out of date, and dealing is disabled. */
export function useIsLive(): boolean {
  return useAppState((state) => state.live.connection === 'live');
}
