import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { useReply } from "../api/use-load.ts";
import { link } from "../app/address.ts";
import { Badge, Time } from "../ui/data.tsx";
import { Empty, NewLink } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { Await } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { NoSchedule } from "../watches/state-badge.tsx";
import { formatMoney } from "./money.ts";

function PriceRow({ price }: { price: ReplyOf<"GET /api/prices">["prices"][number] }): JSX.Element {
  const { name, product, cheapest, shops, target, checkedAt, problems, paused, doubtful } = price;
  return (
    <li class="row apart">
      <div class="grow">
        <a class="title-link" href={link(["prices", name])}>
          {product}
        </a>
        <p class="hint">
          {counted(shops, "shop")} · checked <Time at={checkedAt} />
          {target && ` · target ${formatMoney(target.amount, target.currency)}`}
        </p>
      </div>
      {paused && <Badge tone="warn">Paused</Badge>}
      {doubtful > 0 && <Badge tone="warn">{counted(doubtful, "page")} to confirm</Badge>}
      {problems.length > 0 && <Badge tone="warn">Needs a look</Badge>}
      {cheapest?.amount && (
        <p class="number">
          <strong>{formatMoney(cheapest.amount, cheapest.currency)}</strong>{" "}
          <span class="hint">at {cheapest.shop}</span>
        </p>
      )}
    </li>
  );
}

export function PriceListView(): JSX.Element {
  const loaded = useReply("GET /api/prices");
  const add = <NewLink href="#/new-price" label="New price watch" />;
  return (
    <Page title="Prices" lead="Products that you follow, each at its cheapest shop." actions={add}>
      {loaded.data?.scheduleKept === false && <NoSchedule />}
      <Await loaded={loaded}>
        {({ prices }) =>
          prices.length === 0 ? (
            <Empty title="No prices are watched yet">
              Make a price watch and name a product, or give a shop’s page. Vortal finds the shops, reads their prices
              and tells you when one falls.
            </Empty>
          ) : (
            <ul class="card divided">
              {prices.map((price) => (
                <PriceRow key={price.name} price={price} />
              ))}
            </ul>
          )
        }
      </Await>
    </Page>
  );
}
