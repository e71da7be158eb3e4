import { lookup as resolveHost } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Refusal } from "../text/refusal.ts";

export class AddressRefused extends Error {
  constructor(address: string) {
    const range = `${address}/${isIP(address) === 6 ? 128 : 32}`;
    super(`${address} is not a public address; allow it with --allow-network ${range}`);
  }
}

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
  checkLiteral(hostname: string): AddressRefused | undefined {
    const address = hostname.replace(/^\[|\]$/g, "");
    return isIP(address) && !this.allows(address) ? new AddressRefused(address) : undefined;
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
