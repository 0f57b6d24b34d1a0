import { Box } from '@mui/material';
import DOMPurify from 'dompurify';

const ONLY_TEXT_MARKUP = {
  ALLOWED_TAGS: ['p', 'h3', 'ul', 'ol', 'li', 'strong', 'em', 'br'],
  ALLOWED_ATTR: [],
};

/** A form's HTML, with nothing left in it that could run, load or link. */
export function SafeHtml({ html }: { html: string }) {
  return (
    <Box
      sx={{ '& p': { my: 1 }, '& h3': { mb: 0 } }}
      dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(html, ONLY_TEXT_MARKUP) }}
    />
  );
}
