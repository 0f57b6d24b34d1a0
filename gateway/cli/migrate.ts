import { prepareDatabase } from '../main.js';
import { inEnvironment } from './environment.js';

export function migrate(): Promise<void> {
  return inEnvironment({}, async ({ database }) => {
    const applied = await prepareDatabase(database);
    console.log(applied.length === 0 ? 'The database is up to date.' : `Applied ${applied.join(', ')}.`);
  });
}
