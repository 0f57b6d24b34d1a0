import { Alert, Stack } from '@mui/material';
import { useEffect, useRef } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { connectAccounting } from '#shared/modules/services/xero/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Loading } from '#console/ui/States';
import { useAccountingText } from './messages';

/** Where Xero sends the user back to. */
export function XeroReturn() {
  const [t, navigate, pathTo, [query]] = [useAccountingText(), useNavigate(), usePathTo(), useSearchParams()];
  const [code, state] = [query.get('code'), query.get('state')];
  const connect = useCommand(connectAccounting);
  // The state works once.
  const isSent = useRef(false);
  useEffect(() => {
    if (isSent.current || !code || !state) return;
    isSent.current = true;
    void connect
      .run({ body: { code, state } }, t('status.connected'))
      .then((link) => link && navigate(pathTo('accounting'), { replace: true }));
  });

  const failure = code && state ? connect.problem?.detail : t('declined');
  return (
    <Page title={t('connectXero')}>
      {failure ? (
        <Stack spacing={2} sx={{ maxWidth: 640, alignItems: 'start' }}>
          <Alert severity="error">{failure}</Alert>
          <ScreenButton to="accountingConnections" variant="contained">
            {t('backToConnections')}
          </ScreenButton>
        </Stack>
      ) : (
        <Loading rows={2} />
      )}
    </Page>
  );
}
