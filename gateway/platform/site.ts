/** Where people reach the gateway. Links in mail are built from this, never from a request's Host header. */
export class Site {
  listeningAt = 'http://127.0.0.1:3000';

  constructor(private readonly publicUrl: string | undefined) {}

  /** `host` is the tenant's own host name, when it is reached by one. */
  urlOf(path: string, host: string | undefined): string {
    const isPublicHost = host !== undefined && !/(^|\.)localhost$/.test(host);
    const url = new URL(path, this.publicUrl ?? (isPublicHost ? `https://${host}` : this.listeningAt));
    if (host !== undefined) url.hostname = host;
    return url.href;
  }
}
