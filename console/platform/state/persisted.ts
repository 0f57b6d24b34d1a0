import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { Profile } from '#shared/modules/parties/identity/contract';
import { migrate, type ClientType, type Named, type Persisted } from '../persisted';
import { preferencesChanged } from './display';
import { profileChanged, sessionLoaded, signedOut } from './session';

const RECENT_COMPANIES = 10;
const RECENT_CUSTOMERS = 100;

const blank = migrate(undefined);

/** One person's recent clients are not shown to the next who uses this browser. */
function following(state: Persisted, profile: Profile | null): Persisted {
  if (!profile) return { ...state, app: { ...state.app, authorized: false } };
  const { id, name, company } = profile;
  return {
    app: { ...state.app, authorized: true, user: { id, name } },
    client: { selectedCompany: company && { id: company.id, name: company.name } },
    tenant: state.app.user?.id === id ? state.tenant : blank.tenant,
  };
}

export const persisted = createSlice({
  name: 'persisted',
  initialState: blank,
  reducers: {
    companyChosen({ tenant }, { payload }: PayloadAction<Named>) {
      tenant.tenantSelectedCompany = payload;
      tenant.companyChoseHistory = [
        payload,
        ...tenant.companyChoseHistory.filter(({ id }) => id !== payload.id),
      ].slice(0, RECENT_COMPANIES);
    },
    clientTypeChosen({ tenant }, { payload }: PayloadAction<ClientType>) {
      tenant.clientType = payload;
    },
    customerChosen({ tenant }, { payload }: PayloadAction<string>) {
      tenant.customerIdChoseHistory = [
        ...tenant.customerIdChoseHistory.filter((id) => id !== payload),
        payload,
      ].slice(-RECENT_CUSTOMERS);
    },
  },
  extraReducers: (builder) =>
    builder
      .addCase(sessionLoaded, (state, { payload }) => following(state, payload.profile))
      .addCase(profileChanged, (state, { payload }) => following(state, payload))
      .addCase(signedOut, (state) => following(state, null))
      .addCase(preferencesChanged, ({ app }, { payload }) => {
        app.language = payload.language ?? app.language;
      }),
});

export const { companyChosen, clientTypeChosen, customerChosen } = persisted.actions;
