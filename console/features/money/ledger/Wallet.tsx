import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Balances } from './Balances';
import { useLedgerText } from './messages';

export function Wallet() {
  const t = useLedgerText();
  const actions = (
    <>
      <ScreenButton to="convert">{t('convert')}</ScreenButton>
      <ScreenButton to="addMoney" variant="contained">
        {t('addMoney')}
      </ScreenButton>
    </>
  );
  return (
    <Page title={t('balances')} subtitle={t('subtitle')} actions={actions}>
      <Balances />
    </Page>
  );
}
