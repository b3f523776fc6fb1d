import { orders } from "./shop/index.js";

const client = orders();
for await (const order of client.list({ status: "open" })) {
  const shipped = await client.waitUntilShipped(order.id, { signal: AbortSignal.timeout(600_000) });
  console.log(shipped.id, shipped.status);
}
