import { fileURLToPath } from 'node:url';

const dist = new URL(import.meta.url.endsWith('.ts') ? '../../dist/' : '../../', import.meta.url);

/** The path of something that only the build makes, whether this code runs from `dist/` or, in tests, from source. */
export function builtFile(path: string): string {
  return fileURLToPath(new URL(path, dist));
}
