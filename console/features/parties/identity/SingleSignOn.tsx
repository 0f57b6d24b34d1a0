import { Alert, Button, Divider, LinearProgress } from '@mui/material';
import { useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'react-router-dom';
import {
  finishSingleSignOn,
  getSingleSignOn,
  startSingleSignOn,
} from '#shared/modules/parties/sign-in/single-sign-on';
import { useCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { readStored, writeStored } from '#console/platform/storage';
import { ProblemAlert } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { OnwardLink, PublicPage } from './PublicPage';
import { useSignIn } from './use-sign-in';

/** This tab keeps it while the user is at the provider. */
interface Departure {
  readonly attempt: string;
  readonly target?: string;
}
const DEPARTURE = 'singleSignOn';

export function SingleSignOnButton() {
  const provider = useAside(useQuery(getSingleSignOn, {}))?.provider;
  const target = (useLocation().state as { target?: string } | null)?.target;
  const start = useCommand(startSingleSignOn);
  if (!provider) return null;

  async function leave() {
    const started = await start.run({});
    if (!started) return;
    writeStored(sessionStorage, DEPARTURE, { attempt: started.attempt, target } satisfies Departure);
    window.location.assign(started.url);
  }

  return (
    <>
      <Button variant="contained" size="large" loading={start.pending} onClick={leave}>
        Sign in with {provider}
      </Button>
      <ProblemAlert problem={start.problem} />
      <Divider>or with a password</Divider>
    </>
  );
}

export function SingleSignOnReturn() {
  const { search: answer } = useLocation();
  const [departure] = useState(() => readStored<Departure>(sessionStorage, DEPARTURE));
  const { enter } = useSignIn(departure?.target);
  const finish = useCommand(finishSingleSignOn);
  const isExpected = departure !== undefined && answer !== '';

  const complete = useEffectEvent(async () => {
    // An answer works once.
    if (!isExpected || !readStored(sessionStorage, DEPARTURE)) return;
    writeStored(sessionStorage, DEPARTURE, undefined);
    await enter(await finish.run({ body: { attempt: departure.attempt, answer } }));
  });
  useEffect(() => void complete(), []);

  return (
    <PublicPage title="Single sign-on">
      {isExpected && !finish.problem && <LinearProgress aria-label="Signing in" />}
      {!isExpected && <Alert severity="info">No sign-in was started in this tab, at this address.</Alert>}
      <ProblemAlert problem={finish.problem} />
      <OnwardLink to="/login">Back to sign-in</OnwardLink>
    </PublicPage>
  );
}
