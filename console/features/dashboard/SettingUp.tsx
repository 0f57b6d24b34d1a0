import { Alert, AlertTitle, Box } from '@mui/material';
import type { ReactNode } from 'react';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { getSetup, type SetupStep } from '#shared/reports/setup';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { usePolled } from '#console/platform/hooks/use-query';
import { ScreenLink } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    staff: true;
    allMargins: true;
  }
}

const REFRESH_EVERY_MS = 15_000;

const STEPS: Record<SetupStep, ReactNode> = {
  mail: 'Start the gateway with SMTP_URL. Until then no password, code or invitation reaches anyone.',
  prices:
    'No price has arrived for your own currency against USD. Start the gateway with FIX_SESSIONS or RATE_PUSH_TOKENS, and check the source.',
  staff: (
    <>
      <ScreenLink to="staff">Add your staff</ScreenLink>. Moving money takes two people. Once a client is
      active, so does adding staff.
    </>
  ),
  margins: (
    <>
      <ScreenLink to="allMargins">Set a margin for all clients</ScreenLink>. It may be 0%. Until then they
      cannot deal.
    </>
  ),
  collectionAccount: (
    <>
      <ScreenLink to="collectionAccount">Add the account into which clients pay</ScreenLink>, and have a
      second person approve it.
    </>
  ),
  sanctionsList: (
    <>
      <ScreenLink to="lists">Load your country's sanctions lists</ScreenLink>, or switch on their downloads.
      With no list at all, every payment and deposit waits.
    </>
  ),
};

/** Tells an administrator what a new tenant still lacks. */
export function SettingUp() {
  const setup = useAside(usePolled(getSetup, useMay()(getSetup.access) ? {} : null, REFRESH_EVERY_MS));
  // The demo's business is invented, and so is the list that screens it.
  const { simulated } = useTenant();
  const missing = setup?.missing.filter((step) => !simulated || step !== 'sanctionsList');
  if (!setup || !missing?.length) return null;
  return (
    <Alert severity="warning" sx={{ flexShrink: 0, '& a': { textDecoration: 'underline' } }}>
      <AlertTitle>Before you can do business</AlertTitle>
      <Box component="ol" sx={{ m: 0, pl: 2.5, display: 'grid', gap: 0.5 }}>
        {missing.map((step) => (
          <li key={step}>
            {STEPS[step]}
            {step === 'sanctionsList' &&
              ` Still needed: ${setup.missingLists.map((source) => LIST_NAMES[source]).join(', ')}.`}
          </li>
        ))}
      </Box>
    </Alert>
  );
}
