import { Alert, Button } from '@mui/material';
import { Link } from 'react-router-dom';
import { endOtherSessions, endSession, sessionsFeed } from '#shared/modules/parties/sign-in/contract';
import { DAY_MS } from '#shared/calendar/date';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { Panel } from '#console/ui/Page';
import { ProblemAlert, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { useIdentityText } from '../identity/messages';
import { useAccountText } from './messages';
import { SecondFactors } from './SecondFactors';
import { SettingRow, SettingsPage } from './SettingsPage';

const PASSWORD_LIFE_MS = 61 * DAY_MS;

// Browsers quote one another's names, so the most telling comes first.
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iOS: /iPhone|iPad/,
  Android: /Android/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  Linux: /Linux|CrOS/,
};
const nameIn = (userAgent: string, names: Record<string, RegExp>) =>
  Object.keys(names).find((name) => names[name]?.test(userAgent));

function Sessions() {
  const [t, format] = [useAccountText(), useFormat()];
  const sessions = useRows(sessionsFeed, {});
  const [endOne, endOthers] = [useCommand(endSession), useCommand(endOtherSessions)];
  const action = sessions.state === 'ready' && sessions.value.length > 1 && (
    <Button onClick={() => endOthers.run({}, t('signedOut'))}>{t('signOutOthers')}</Button>
  );

  return (
    <Panel title={t('sessions')} action={action}>
      <ProblemAlert problem={endOne.problem ?? endOthers.problem} />
      <WhenLoaded loaded={sessions} rows={1}>
        {(rows) =>
          rows.map(({ id, userAgent, address, creationTime, lastSeenTime, isCurrent }) => {
            const [browser, system] = [nameIn(userAgent, BROWSERS), nameIn(userAgent, SYSTEMS)];
            return (
              <SettingRow
                key={id}
                label={browser && system ? t('device', { browser, system }) : t('otherDevice')}
                value={t('sessionFacts', {
                  address,
                  since: format.shortMoment(creationTime),
                  seen: format.shortMoment(lastSeenTime),
                })}
              >
                {isCurrent ? (
                  <StatusChip tone="good" label={t('thisDevice')} />
                ) : (
                  <Button variant="outlined" onClick={() => endOne.run({ params: { id } }, t('signedOut'))}>
                    {t('signOut')}
                  </Button>
                )}
              </SettingRow>
            );
          })
        }
      </WhenLoaded>
    </Panel>
  );
}

export function Security() {
  const [t, words, format] = [useAccountText(), useIdentityText(), useFormat()];
  const { passwordChangedAt, isVisitor } = useProfile();
  const isOld = Date.now() - Date.parse(passwordChangedAt) > PASSWORD_LIFE_MS;
  return (
    <SettingsPage tab="security">
      {isVisitor ? (
        <Alert severity="info">{t('keptAtHome')}</Alert>
      ) : (
        <>
          <Panel>
            <SettingRow
              label={words('password')}
              value={`${t('passwordAge', { date: format.moment(passwordChangedAt) })} ${isOld ? t('passwordOld') : ''}`}
            >
              <Button variant="outlined" component={Link} to="/account-setting/security/change-password">
                {t('changePassword')}
              </Button>
            </SettingRow>
          </Panel>
          <SecondFactors />
        </>
      )}
      <Sessions />
    </SettingsPage>
  );
}
