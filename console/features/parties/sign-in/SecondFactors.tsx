import { Alert, Button, Dialog, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import {
  changeSecondFactors,
  getSecondFactors,
  renewRecoveryCodes,
  startAuthApp,
} from '#shared/modules/parties/sign-in/second-factors';
import type { Factor } from '#shared/modules/parties/identity/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { useIdentityText } from '../identity/messages';
import { CurrentPasswordInput, PasswordForm } from './CodeForm';
import { useAccountText } from './messages';
import { RecoveryCodes } from './RecoveryCodes';
import { SettingRow } from './SettingsPage';

const PAGES: readonly (readonly [Factor, string])[] = [
  ['authApp', 'auth-app'],
  ['sms', 'phone-number'],
  ['email', 'email'],
];

function RenewCodes({ onRenewed }: { onRenewed: () => void }) {
  const t = useAccountText();
  const command = useCommand(renewRecoveryCodes);
  const [isOpen, setOpen] = useState(false);
  const [codes, setCodes] = useState<string[]>();
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        {t('renew')}
      </Button>
      <Dialog
        open={isOpen}
        onClose={() => codes ?? setOpen(false)}
        fullWidth
        maxWidth="xs"
        aria-label={t('recoveryCodes')}
      >
        <DialogTitle>{t('recoveryCodes')}</DialogTitle>
        <DialogContent>
          {codes ? (
            <RecoveryCodes codes={codes} onDone={onRenewed} />
          ) : (
            <PasswordForm
              command={command}
              onSubmit={async (body) => setCodes((await command.run({ body }))?.recoveryCodes)}
            />
          )}
        </DialogContent>
      </Dialog>
    </>
  );
}

function Factors({ onChanged }: { onChanged: () => void }) {
  const t = useAccountText();
  const change = (label: string, factor: Factor, changes: { defaultType?: Factor; remove?: Factor }) => (
    <FormAction
      label={label}
      title={`${label}: ${t(`factor_${factor}`)}`}
      done={t('saved')}
      schema={startAuthApp.body}
      defaults={{ password: '' }}
      endpoint={changeSecondFactors}
      input={(body) => ({ body: { ...body, ...changes } })}
      onDone={onChanged}
    >
      <CurrentPasswordInput autoFocus />
    </FormAction>
  );

  return (
    <WhenLoaded loaded={useQuery(getSecondFactors, {})} rows={3}>
      {({ factors, defaultType, recoveryCodesLeft, isRequired, offered }) => (
        <>
          {isRequired && factors.length === 0 && offered.includes('email') && (
            <Alert severity="info">{t('twoStepRequired')}</Alert>
          )}
          {PAGES.filter(([factor]) => offered.includes(factor)).map(([factor, page]) => {
            const isOn = factors.includes(factor);
            const status = (
              <StatusChip
                tone={isOn ? 'good' : 'ended'}
                label={t(factor === defaultType ? 'onByDefault' : isOn ? 'on' : 'off')}
              />
            );
            return (
              <SettingRow key={factor} label={t(`factor_${factor}`)} value={status}>
                {isOn && factor !== defaultType && change(t('makeDefault'), factor, { defaultType: factor })}
                {isOn ? (
                  change(t('turnOff'), factor, { remove: factor })
                ) : (
                  <Button
                    variant="outlined"
                    component={Link}
                    to={`/account-setting/security/mfa/${page}`}
                    aria-label={t('setUpFactor', { factor: t(`factor_${factor}`) })}
                  >
                    {t('setUp')}
                  </Button>
                )}
              </SettingRow>
            );
          })}
          {factors.length > 0 && (
            <SettingRow label={t('recoveryCodes')} value={t('recoveryLeft', { left: recoveryCodesLeft })}>
              <RenewCodes onRenewed={onChanged} />
            </SettingRow>
          )}
        </>
      )}
    </WhenLoaded>
  );
}

export function SecondFactors() {
  const [changes, setChanges] = useState(0);
  return (
    <Panel title={useIdentityText()('twoStep')}>
      <Typography color="textSecondary">{useAccountText()('twoStepHint')}</Typography>
      <Factors key={changes} onChanged={() => setChanges(changes + 1)} />
    </Panel>
  );
}
