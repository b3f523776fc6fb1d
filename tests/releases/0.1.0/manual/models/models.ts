import { codecs, ORDER_STATUSES, type Order, ValidationError } from "./shop/index.js";

const data: unknown = JSON.parse(`{
  "id": "o1", "status": "paid", "total_usd": 5,
  "lines": [{"sku": "ABC-1", "price_usd": 5}],
  "payment": {"kind": "card", "last_four": "4242"}
}`);

const order: Order = codecs.Order.parse(data);
if (order.payment?.kind === "card") console.log(order.payment.last_four); // 4242

console.log(codecs.Order.is(data)); // true
console.log(codecs.Order.validate({ ...order, status: "payed" })[0]?.pointer); // /status
console.log(ORDER_STATUSES.join()); // open,paid,shipped

try {
  codecs.Page(codecs.Order).parse({ items: [order] });
} catch (error) {
  if (error instanceof ValidationError) console.log(error.problems.length); // 1
}
