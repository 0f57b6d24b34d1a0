import { Button, Typography } from '@mui/material';
import { useDispatch } from 'react-redux';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { signOutRequested } from '#console/platform/state/session';
import { PublicPage } from '../identity/PublicPage';
import { RecoveryCodes } from './RecoveryCodes';
import { AuthAppSteps } from './SetUpFactor';

/** All that an employee sees until they have a second factor. */
export function Enrol() {
  const [dispatch, refresh] = [useDispatch(), useProfileRefresh()];
  return (
    <PublicPage title="Set up your authenticator">
      <Typography color="textSecondary">
        Staff sign in with a password and a code from an authenticator app on their phone.
      </Typography>
      <AuthAppSteps>
        {({ recoveryCodes }) => <RecoveryCodes codes={recoveryCodes} onDone={refresh} />}
      </AuthAppSteps>
      <Button onClick={() => dispatch(signOutRequested('asked'))}>Sign out</Button>
    </PublicPage>
  );
}
