import { signIn } from './dealing.js';

/** Signs a demo user in, and gives a function that calls the API and throws on a refusal. */
export async function callerFor(url, username) {
  const { token } = await signIn(url, username);
  return async (method, path, body) => {
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  };
}
