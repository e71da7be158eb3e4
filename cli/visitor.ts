import ipaddr from "ipaddr.js";
import { parseNetwork } from "../shared/fetch/network-guard.ts";

const THIS_MACHINE = ["127.0.0.0/8", "::1"];

/**
 * Tells who a request is from, for the rate limit: the nearest address that is not a trusted proxy's, since all beyond
 * it are that visitor's own word. Undefined for a request that is the operator's own.
 */
export function visitorsBehind(proxies: string[]): (peer?: string, forwardedFor?: string) => string | undefined {
  const trusted = { proxy: [...THIS_MACHINE, ...proxies].map(parseNetwork) };
  const isProxy = (address: string): boolean =>
    ipaddr.isValid(address) && ipaddr.subnetMatch(ipaddr.process(address), trusted) === "proxy";
  return (peer = "", forwardedFor) => {
    if (!isProxy(peer)) return peer;
    const hops = forwardedFor?.split(",").map((address) => address.trim()) ?? [];
    return hops.findLast((address) => !isProxy(address)) ?? hops[0];
  };
}
