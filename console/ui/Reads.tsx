// Where the reads that have no place of their own on the screen show that they are under way, or have failed.
import { Box, LinearProgress, Portal } from '@mui/material';
import { createContext, useCallback, useContext, useState, type ReactNode } from 'react';
import { ReportRead, type Unfinished } from '#console/platform/hooks/use-loaded';
import { useUiText } from './messages';
import { TryAgain } from './States';

const UnfinishedReads = createContext<readonly Unfinished[]>([]);

/** Gathers them for the `ReadNotices` inside it. The app has one, and so has each form and confirmation. */
export function Reads({ children }: { children: ReactNode }) {
  const [reads, setReads] = useState<readonly Unfinished[]>([]);
  const report = useCallback((read: Unfinished) => {
    setReads((all) => [...all, read]);
    return () => setReads((all) => all.filter((each) => each !== read));
  }, []);
  return (
    <ReportRead value={report}>
      <UnfinishedReads value={reads}>{children}</UnfinishedReads>
    </ReportRead>
  );
}

/** It moves nothing on the page, and a quick read is over before it shows. */
const ALONG_THE_TOP = {
  position: 'fixed',
  inset: '0 0 auto',
  zIndex: 'tooltip',
  animation: 'appear 0s 300ms backwards',
  '@keyframes appear': { from: { opacity: 0 } },
};

export function ReadNotices({ gapBelow }: { gapBelow?: number }) {
  const [t, reads] = [useUiText(), useContext(UnfinishedReads)];
  const causes = new Set(reads.flatMap(({ cause }) => cause ?? []));
  return (
    <>
      {reads.some(({ cause }) => cause === undefined) && (
        <Portal>
          <LinearProgress aria-label={t('loading')} data-reading sx={ALONG_THE_TOP} />
        </Portal>
      )}
      {causes.size > 0 && (
        <Box sx={{ mb: gapBelow }}>
          <TryAgain>{[t('partFailed'), ...causes].join(' ')}</TryAgain>
        </Box>
      )}
    </>
  );
}
