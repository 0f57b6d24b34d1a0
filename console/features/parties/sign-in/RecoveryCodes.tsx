import { Alert, Box, Button, Stack } from '@mui/material';
import { useAccountText } from './messages';

export function RecoveryCodes({ codes, onDone }: { codes: readonly string[]; onDone: () => unknown }) {
  const t = useAccountText();
  return (
    <Stack spacing={2}>
      <Alert severity="warning">{t('keepCodes')}</Alert>
      <Box
        component="ul"
        aria-label={t('recoveryCodes')}
        sx={{
          columns: 2,
          p: 0,
          listStyle: 'none',
          fontFamily: 'monospace',
          fontSize: 16,
          lineHeight: 1.8,
          textAlign: 'center',
        }}
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </Box>
      <Stack direction="row" sx={{ justifyContent: 'flex-end', gap: 1 }}>
        <Button
          variant="outlined"
          href={`data:text/plain,${encodeURIComponent(codes.join('\r\n'))}`}
          download="recovery-codes.txt"
        >
          {t('download')}
        </Button>
        <Button variant="contained" onClick={onDone}>
          {t('done')}
        </Button>
      </Stack>
    </Stack>
  );
}
