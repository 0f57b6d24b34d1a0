import { Button } from '@mui/material';
import { useDispatch } from 'react-redux';
import { getProfile, updateProfile } from '#shared/modules/parties/identity/contract';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { useVersionedCommand } from '#console/platform/hooks/use-command';
import { preferencesChanged } from '#console/platform/state/display';
import { profileChanged } from '#console/platform/state/session';
import { useLanguage } from '#console/platform/text';

export function LanguageSwitch() {
  const dispatch = useDispatch();
  const isSignedIn = useAppState((state) => state.session.profile !== null);
  const [{ api }, save] = [useServices(), useVersionedCommand(updateProfile)];
  const language = useLanguage() === 'en-AU' ? 'zh-CN' : 'en-AU';

  async function switchLanguage() {
    dispatch(preferencesChanged({ language }));
    // The choice does not depend on what the profile held, so any change since the page opened is no reason to refuse it.
    const profile = isSignedIn && (await api.call(getProfile, {}).catch(() => undefined));
    const saved = profile && (await save.run({ body: { language, expectedVersion: profile.version } }));
    if (saved) dispatch(profileChanged(saved));
  }

  return (
    <Button color="inherit" lang={language} onClick={switchLanguage} sx={{ minWidth: 0, px: 1 }}>
      {language === 'zh-CN' ? '中文' : 'English'}
    </Button>
  );
}
