"""Downloads pages with httpx and asyncio, a few at a time, and prints each one's values.

python examples/download.py URL...
"""

import asyncio
import sys

import httpx
from product import Product

from structominer import StructominerError

AT_ONCE = 8


async def work(client, urls):
    for url in urls:
        try:
            response = await client.get(url)
            print(Product(response.raise_for_status()).to_json())
        except (httpx.HTTPError, StructominerError) as error:
            print(f"{url}: {error}", file=sys.stderr)


async def main(urls):
    shared = iter(urls)
    async with httpx.AsyncClient(follow_redirects=True) as client, asyncio.TaskGroup() as tasks:
        for _ in range(AT_ONCE):
            tasks.create_task(work(client, shared))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
