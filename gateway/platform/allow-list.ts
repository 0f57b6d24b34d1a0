import { BlockList, isIP } from 'node:net';

/** Something private that tenants may reach: a host name, an address or a range, on one port or on all. */
export interface Allowance {
  readonly name?: string;
  readonly addresses?: BlockList;
  readonly port?: number;
}

const ENTRY = /^(?:\[(?<bracketed>[^\]]+)\]|(?<bare>[^:/]+))(?:\/(?<prefix>\d{1,3}))?(?::(?<port>\d{1,5}))?$/;
const HOST_NAME = /^(?=.*[a-z])[a-z\d_-]+(\.[a-z\d_-]+)*$/;

/** Such as `sftp.bank.internal:22`, `10.8.0.0/16` or `[fd00::]/8:443`. Undefined when it is none of these. */
export function allowanceOf(entry: string): Allowance | undefined {
  const { bracketed, bare, prefix, port: digits } = ENTRY.exec(entry.trim().toLowerCase())?.groups ?? {};
  const [host, port] = [bracketed ?? bare ?? '', digits === undefined ? undefined : Number(digits)];
  const family = isIP(host);
  if (port !== undefined && (port < 1 || port > 65_535)) return undefined;
  if (family === 0) return HOST_NAME.test(host) && !prefix ? { name: host, port } : undefined;

  const bits = family === 4 ? 32 : 128;
  if (Number(prefix ?? bits) > bits) return undefined;
  const addresses = new BlockList();
  addresses.addSubnet(host, Number(prefix ?? bits), family === 4 ? 'ipv4' : 'ipv6');
  return { addresses, port };
}
