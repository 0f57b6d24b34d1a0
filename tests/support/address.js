export const addressIn = (output) => /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];

/** The address that a `crossrate` process prints once it is serving. */
export function addressOf(child) {
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (output) => {
      const address = addressIn(output);
      if (address) resolve(address);
    });
    child.once('exit', () => reject(new Error('Crossrate ended before it was ready')));
  });
}
