import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useCanEdit } from "../app/session.ts";
import { Badge, OutLink, Time } from "../ui/data.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { formatNumber } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { describeStock, formatMoney, type Offer, type PriceWatch, shopLabel } from "./money.ts";

function Amount({
  offer: { amount, currency, converted, found, availability, stale },
  target,
}: {
  offer: Offer;
  target: PriceWatch["target"];
}): JSX.Element {
  if (amount === null) return <span class="hint">No price</span>;
  const compared = converted ?? { amount, currency };
  const canBeBought = !stale && availability !== "OutOfStock" && availability !== "Discontinued";
  const isUnder =
    canBeBought && target?.currency === compared.currency && Number(compared.amount) < Number(target.amount);
  return (
    <>
      <strong title={found ? `Read from ${found}` : undefined}>{formatMoney(amount, currency)}</strong>
      {converted && converted.currency !== currency && (
        <div class="hint">
          {formatMoney(converted.amount, converted.currency)} at {converted.rate}
        </div>
      )}
      {isUnder && (
        <div>
          <Badge tone="good">Under target</Badge>
        </div>
      )}
    </>
  );
}

function changeOf({ change }: Offer): string {
  if (!change) return "–";
  if (change.percent === null) return `from ${formatMoney(change.from, change.currency)}`;
  return `${change.percent > 0 ? "+" : "−"}${formatNumber(Math.abs(change.percent))}%`;
}

/** The paper's table: shops in ascending order of price. */
export function Offers({
  watch: { name, offers, target },
  onChange,
}: {
  watch: PriceWatch;
  onChange(): void;
}): JSX.Element {
  const canEdit = useCanEdit();
  const drop = (url: string): Promise<void> =>
    api("DELETE /api/prices/{name}/shops", { params: { name }, query: { url } }).then(onChange);
  return (
    <Section title="Offers" lead="Cheapest first. Those that are out of stock or stale come last.">
      <table>
        <thead>
          <tr>
            <th>Shop</th>
            <th class="number">Price</th>
            <th class="number wide-only">Change</th>
            <th class="number wide-only">Lowest seen</th>
            <th class="number wide-only">Read</th>
            {canEdit && (
              <th>
                <span class="unseen">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {offers.map((offer) => (
            <tr key={offer.url}>
              <td>
                <OutLink url={offer.url} class="title-link">
                  {shopLabel(offer, offers)}
                </OutLink>
                <div class={offer.stale ? "fault" : "hint"}>
                  {offer.stale ?? (offer.availability && describeStock(offer.availability))}
                  {offer.title && (
                    <span>
                      {(offer.stale ?? offer.availability) && " · "}
                      {offer.title}
                    </span>
                  )}
                </div>
              </td>
              <td class="number">
                <Amount offer={offer} target={target} />
              </td>
              <td class="number wide-only">{changeOf(offer)}</td>
              <td class="number wide-only">{offer.lowest ? formatMoney(offer.lowest, offer.currency) : "–"}</td>
              <td class="number wide-only hint">
                <Time at={offer.seenAt} />
              </td>
              {canEdit && (
                <td class="number">
                  <RemoveButton quiet verb="Drop" what={shopLabel(offer, offers)} remove={() => drop(offer.url)}>
                    This page will no longer be checked, or found again.
                  </RemoveButton>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
