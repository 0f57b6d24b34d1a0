import { useState } from 'react';
import { useLocation } from 'react-router-dom';
import { switchCompany } from '#shared/modules/parties/sign-in/contract';
import {
  getProfile,
  updateProfile,
  type Profile,
  type Tokens,
} from '#shared/modules/parties/identity/contract';
import type { Api } from '#console/platform/api';
import { APP_OF_CATEGORY, APP_PATHS } from '#console/platform/app-name';
import { useServices } from '#console/platform/hooks/context';
import { readPersisted } from '#console/platform/persisted';
import { currentLanguage } from '#console/platform/text';

/** What this browser remembers of the user goes before what they last did elsewhere. */
async function restoreChoices(api: Api, profile: Profile): Promise<void> {
  const { app, client } = readPersisted(APP_OF_CATEGORY[profile.role.category]);
  const remembered = profile.companies.find(
    ({ id }) => app.user?.id === profile.id && id === client.selectedCompany?.id,
  );
  if (remembered && remembered.id !== profile.company?.id)
    await api.call(switchCompany, { params: { id: remembered.id } });

  // Someone who chose Chinese on this page keeps it. English is only the default, so it overrides nothing.
  if (profile.language === 'en-AU' && profile.role.isCustomer && currentLanguage() === 'zh-CN')
    await api.call(updateProfile, { body: { language: 'zh-CN', expectedVersion: profile.version } });
}

/** Takes up a new sign-in and loads the user's own app afresh, at the page that they were going to. */
export function useSignIn(keptTarget?: string) {
  const { api, app, credentials, page } = useServices();
  const target = (useLocation().state as { target?: string } | null)?.target ?? keptTarget ?? '/';
  const [isLeaving, setLeaving] = useState(false);

  async function enter(tokens: Tokens | undefined): Promise<void> {
    if (!tokens) return;
    setLeaving(true);
    credentials.begin(tokens);
    const profile = await api.call(getProfile, {}).catch(() => undefined);
    const home = profile ? APP_OF_CATEGORY[profile.role.category] : app;
    credentials.assignTo(home);
    if (profile) await restoreChoices(api, profile).catch(() => undefined);

    const existsThere = home === app || (home !== 'staff' && target.startsWith('/join-company'));
    page.open(APP_PATHS[home] + (existsThere && /^\/(?![/\\])/.test(target) ? target : '/'));
  }

  return { enter, isLeaving };
}
