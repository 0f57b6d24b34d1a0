import Download from '@mui/icons-material/Download';
import { Button } from '@mui/material';
import { useState } from 'react';
import { useDispatch } from 'react-redux';
import type { Endpoint } from '#shared/contract/endpoint';
import { problemOf, type CallInput } from '#console/platform/api';
import { useServices } from '#console/platform/hooks/context';
import { toastShown } from '#console/platform/state/display';

interface DownloadButtonProps<E extends Endpoint> {
  readonly endpoint: E;
  readonly input: CallInput<E>;
  readonly fileName: string;
  readonly children: string;
}

export function DownloadButton<E extends Endpoint>({
  endpoint,
  input,
  fileName,
  children,
}: DownloadButtonProps<E>) {
  const { api } = useServices();
  const dispatch = useDispatch();
  const [isBusy, setBusy] = useState(false);

  async function download() {
    setBusy(true);
    await api
      .download(endpoint, input, fileName)
      .catch((error: unknown) => dispatch(toastShown({ text: problemOf(error).detail, tone: 'error' })));
    setBusy(false);
  }

  return (
    <Button
      variant="outlined"
      startIcon={<Download />}
      loading={isBusy}
      onClick={download}
      sx={{ maxWidth: '100%', whiteSpace: 'normal', overflowWrap: 'anywhere' }}
    >
      {children}
    </Button>
  );
}
