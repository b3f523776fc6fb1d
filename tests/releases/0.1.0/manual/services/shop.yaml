wiresmith: 1
name: shop

services:
  connection:
    base_url: https://shop.example.com
    api_key_env: SHOP_API_KEY

  Orders:
    methods:
      get:
        route: GET /orders/{order_id}
        returns: Order
      list:
        route: GET /orders
        query:
          status?: OrderStatus
          cursor?: string
        returns: OrderPage
        pages: {items: orders, next: next_cursor, cursor: cursor}
      wait_until_shipped:
        route: GET /orders/{order_id}
        returns: Order
        poll: {until: {status: shipped}}

vocabularies:
  OrderStatus: [open, shipped]

types:
  Order:
    fields: {id: string, status: OrderStatus}
  OrderPage:
    fields: {orders: "list[Order]", next_cursor: string | null}
