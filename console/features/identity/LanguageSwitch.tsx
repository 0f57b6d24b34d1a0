import { Button } from '@mui/material';
import { useDispatch } from 'react-redux';
import { updateProfile } from '#shared/identity/contract';
import { useAppState } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { preferencesChanged } from '#console/platform/state/display';
import { useLanguage } from '#console/platform/text';

export function LanguageSwitch() {
  const dispatch = useDispatch();
  const isSignedIn = useAppState((state) => state.session.profile !== null);
  const save = useCommand(updateProfile);
  const language = useLanguage() === 'en-AU' ? 'zh-CN' : 'en-AU';

  function switchLanguage() {
    dispatch(preferencesChanged({ language }));
    if (isSignedIn) void save.run({ body: { language } });
  }

  return (
    <Button color="inherit" lang={language} onClick={switchLanguage} sx={{ minWidth: 0, px: 1 }}>
      {language === 'zh-CN' ? '中文' : 'English'}
    </Button>
  );
}
