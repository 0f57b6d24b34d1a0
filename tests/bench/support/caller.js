/** Signs a demo user in, and gives a function that calls the API and throws on a refusal. */
export async function callerFor(url, username) {
  let token = '';
  async function call(method, path, body) {
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }
  const reply = await call('POST', 'tenant/v3/users/login', { username, password: 'Demo-pass-1' });
  token = (await reply.json()).data.idToken;
  return call;
}
