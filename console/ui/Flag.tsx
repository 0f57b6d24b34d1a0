import { Box } from '@mui/material';

const FLAGS = import.meta.glob<string>('../../node_modules/flag-icons/flags/4x3/??.svg', {
  eager: true,
  query: '?url',
  import: 'default',
});
const BY_COUNTRY = new Map(
  Object.entries(FLAGS).map(([path, url]) => [path.slice(-6, -4).toUpperCase(), url]),
);

/** `code` is a country, or a currency, whose first two letters are its country. */
export function Flag({ code, width = 24 }: { code: string; width?: number }) {
  const url = BY_COUNTRY.get(code.slice(0, 2));
  const sx = {
    width,
    height: (width * 3) / 4,
    borderRadius: '3px',
    flexShrink: 0,
    bgcolor: 'divider',
    boxShadow: '0 0 0 1px rgb(0 0 0 / 10%)',
  };
  return url ? <Box component="img" src={url} alt="" loading="lazy" sx={sx} /> : <Box sx={sx} />;
}
