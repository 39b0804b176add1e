"""The store of store-server.mjs on FastMCP."""

from fastmcp import FastMCP

server = FastMCP("store")
titles: list[str] = []


@server.tool
async def create_item(title: str) -> dict:
    titles.append(title)
    return {"id": len(titles) - 1, "title": title}


@server.tool
async def get_item(id: int) -> dict:
    return {"id": id, "title": titles[id]}


server.run(show_banner=False)
