security:
  key: {header: X-Key}
  token: bearer

webhooks:
  order_paid: {body: Order}

services:
  connection:
    base_url: https://shop.example.com
    base_url_env: SHOP_URL
    api_key_env: SHOP_API_KEY
    security: [key, token]
    errors: {code: [fault.code, code]}

  Orders:
    extension:
      python: {code: "def count(order: object, id: str) -> int:\n    return 1"}
      typescript: {code: "export function count(): number { return 1; }"}
    methods:
      list:
        route: GET /orders?view=full
        query:
          status?: {type: "list[Status]", style: comma}
          cursor?: string
          page_size: {type: integer, default: 20, wire: "page[size]", argument: size}
        header: {X-Trace: string}
        returns: OrderPage
        pages: {items: orders, next: next, cursor: cursor, handle: OrderList}
      create:
        route: POST /orders
        body: {type: Order, spread: true}
        answers: {201: Order, 204: {}, 4XX: {type: string, media: text/plain}}
      follow:
        route: GET /orders/{id}/events
        returns: {type: Order, media: text/event-stream}
      report:
        route: POST /orders/report
        body:
          media: multipart/form-data
          fields: {scan: 'string(format="binary")'}
          encoding: {scan: application/pdf}
        answers:
          200:
            content: {application/json: "list[Line]", text/csv: string}
            headers: {X-Total: integer}
      wait:
        route: GET /orders/{id}
        returns: Order
        poll: {until: {status: paid}, interval: 1, max_interval: 5}
      count:
        route: GET /orders/{id}/count
        returns: Order
        result: integer
      attach:
        route: POST /orders/{id}/files
        body: Line
        upload: {body_part: line, sources: {scan: file, folder: {kind: directory, part: archive}}, skip: [.git]}
      files:
        bind: {service: Files, path: "/orders/{id}"}

  Files:
    methods:
      save:
        route: GET /files/{path*}
        download: {filename: order.pdf, sha256_header: x-sha256}
