from shop.client import orders


async def main() -> None:
    async with orders() as client:
        async for order in client.list(status="open"):
            shipped = await client.wait_until_shipped(order.id, timeout_s=600)
            print(shipped.id, shipped.status)
