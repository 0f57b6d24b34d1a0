import { useState } from 'react';
import { useLocation } from 'react-router-dom';
import type { BodyOf } from '#shared/contract/endpoint';
import { getProfile, signIn, updateProfile } from '#shared/identity/contract';
import { APP_OF_CATEGORY, APP_PATHS } from '#console/platform/app-name';
import { useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { currentLanguage } from '#console/platform/text';

/** Signs in and loads the user's own app afresh, so that nothing of a previous user stays in memory. */
export function useSignIn() {
  const { api, app, credentials } = useServices();
  const target = (useLocation().state as { target?: string } | null)?.target ?? '/';
  const command = useCommand(signIn);
  const [isLeaving, setLeaving] = useState(false);

  async function enter(body: BodyOf<typeof signIn>): Promise<void> {
    const tokens = await command.run({ body });
    if (!tokens) return;
    setLeaving(true);
    credentials.begin(tokens);
    const profile = await api.call(getProfile, {}).catch(() => undefined);
    const home = profile ? APP_OF_CATEGORY[profile.role.category] : app;
    credentials.assignTo(home);

    // Someone who chose Chinese on this page keeps it. English is only the default, so it overrides nothing.
    if (profile?.language === 'en-AU' && home !== 'staff' && currentLanguage() === 'zh-CN') {
      await api.call(updateProfile, { body: { language: 'zh-CN' } }).catch(() => undefined);
    }
    window.location.replace(APP_PATHS[home] + (home === app && /^\/(?![/\\])/.test(target) ? target : '/'));
  }

  return { enter, command: { ...command, pending: command.pending || isLeaving } };
}
