import { type LookupAddress, lookup as resolveHost } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Refusal } from "../text/refusal.ts";

export class AddressRefused extends Error {
  constructor(host: string) {
    const range = `${host}/${isIP(host) === 6 ? 128 : 32}`;
    super(
      isIP(host)
        ? `${host} is not a public address; allow it with --allow-network ${range}`
        : `${host} is a private name that cannot be looked up here; give its address instead`,
    );
  }
}

/** Names that are never public: those with no dot, and the domains that are set aside for private networks. */
const PRIVATE_NAME = /^[^.]*\.?$|\.(localhost|local|internal|home\.arpa)\.?$/;

type Network = ReturnType<typeof ipaddr.parseCIDR>;

export function parseNetwork(text: string): Network {
  const cidr = text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`;
  if (!ipaddr.isValidCIDR(cidr)) throw new Refusal(`"${text}" is not a network. Write one like 127.0.0.0/8.`);
  return ipaddr.parseCIDR(cidr);
}

/** Decides by the address that a socket is about to use, so that no name or redirect can lead around it. */
export class NetworkGuard {
  readonly #allowed: Network[];

  constructor(allowNetworks: string[]) {
    this.#allowed = allowNetworks.map(parseNetwork);
  }

  allows(address: string): boolean {
    const parsed = ipaddr.process(address);
    if (this.#allowed.some((network) => network[0].kind() === parsed.kind() && parsed.match(network))) return true;
    // Public IPv6 lies in 2000::/3; the rest holds old ways to spell an IPv4 address.
    return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(ipaddr.parseCIDR("2000::/3")));
  }

  /** Sockets skip `lookup` for a literal address, so that is checked here. */
  checkLiteral(hostname: string): void {
    const address = hostname.replace(/^\[|\]$/g, "");
    if (isIP(address) && !this.allows(address)) throw new AddressRefused(address);
  }

  /**
   * A proxy chooses the address itself, so all of a name's addresses must be allowed. A public name that has none here
   * is left to the proxy, since many a company's network can look up no outside name.
   */
  async checkForProxy(hostname: string): Promise<void> {
    if (isIP(hostname) || hostname.startsWith("[")) return this.checkLiteral(hostname);
    const found = await new Promise<LookupAddress[]>((resolve) =>
      resolveHost(hostname, { all: true }, (error, all) => resolve(error ? [] : all)),
    );
    for (const { address } of found) this.checkLiteral(address);
    if (found.length === 0 && PRIVATE_NAME.test(hostname)) throw new AddressRefused(hostname);
  }

  /** A socket's `lookup` option that hands over allowed addresses only. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    resolveHost(hostname, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, []);
      const allowed = found.filter(({ address }) => this.allows(address));
      if (!allowed[0]) return callback(new AddressRefused(found[0]!.address), []);
      return options.all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family);
    });
  };
}
