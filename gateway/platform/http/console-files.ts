import express, { type Router } from 'express';
import { builtFile } from '../built-files.js';

/** The build writes a gzipped copy beside each of these. */
const HAS_GZIPPED_COPY = /\.(js|css)$/;

/** The console's assets, whose names change with their content, and its one page at every other address. */
export function consoleFiles(): Router {
  const assets = express.static(builtFile('console/assets'), {
    immutable: true,
    maxAge: '1y',
    fallthrough: false,
    setHeaders(response, file) {
      if (file.endsWith('.gz')) response.type(file.split('.').at(-2) ?? '').set('Content-Encoding', 'gzip');
    },
  });
  return express
    .Router()
    .use('/assets', (request, response, next) => {
      if (HAS_GZIPPED_COPY.test(request.path) && request.acceptsEncodings('gzip'))
        request.url = `${request.path}.gz`;
      assets(request, response.vary('Accept-Encoding'), next);
    })
    .get('/{*path}', (_, response) => response.sendFile('index.html', { root: builtFile('console') }));
}
