import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { isProxyAddress, PROXY_FORM, withScheme } from "./proxy.ts";

/** An entry of NO_PROXY: `*`, a domain with its subdomains, an address or a network, and perhaps a port. */
function isExempt(url: URL, entry: string): boolean {
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  if (ipaddr.isValidCIDR(entry)) {
    const network = ipaddr.parseCIDR(entry);
    return isIP(host) === (network[0].kind() === "ipv4" ? 4 : 6) && ipaddr.parse(host).match(network);
  }
  const [, name = entry, port] = (!isIP(entry) && /^\[?(.*?)\]?(?::(\d+))?$/.exec(entry)) || [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const domain = name.replace(/^\*?\.|\.$/g, "");
  return name === "*" || host === domain || (!isIP(host) && host.endsWith(`.${domain}`));
}

/** Which proxy the usual variables name for an address, if any. As in curl, lower case goes first. */
export function environmentProxy(environment: NodeJS.ProcessEnv): (url: URL) => string | undefined {
  const read = (name: string): string | undefined => (environment[name.toLowerCase()] || environment[name])?.trim();
  const [http, https = http] = [read("HTTP_PROXY"), read("HTTPS_PROXY") || undefined];
  const exempt =
    read("NO_PROXY")
      ?.toLowerCase()
      .split(/[\s,;]+/)
      .filter(Boolean) ?? [];
  return (url) => {
    const given = url.protocol === "https:" ? https : http;
    if (!given || exempt.some((entry) => isExempt(url, entry))) return undefined;
    if (!isProxyAddress(withScheme(given))) throw new Error(`${given === http ? "HTTP" : "HTTPS"}_PROXY ${PROXY_FORM}`);
    return withScheme(given);
  };
}
