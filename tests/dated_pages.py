"""Builds small articles around a byline."""

import json

from structominer import find_date

STORY = "<p>The council has finished repairs to the footbridge by the old mill.</p>"
LAYOUTS = {
    "semantic": "<header><a href='/'>Courier</a>{top}<nav><a href='/news'>News</a></nav></header>"
    "<main><article><h1>Footbridge reopens</h1>{byline}{story}</article>{after}</main>"
    "<footer>{footer}</footer>",
    "divs": "<div id='header'><h1><a href='/'>Courier</a></h1>{top}</div><div id='content'>"
    "<div class='post'><h2>Footbridge reopens</h2>{byline}{story}</div>{after}</div>"
    "<div id='footer'>{footer}</div>",
}


def page(byline="", *, layout="semantic", lang="en", head="", story=STORY, **parts):
    parts = {"top": "", "after": "", "footer": "", **parts}
    body = LAYOUTS[layout].format(byline=byline, story=story, **parts)
    title = "<title>Footbridge reopens | Courier</title>"
    return f"<html lang='{lang}'><head>{title}{head}</head><body>{body}</body></html>"


def meta(key, value):
    return f"<meta property='{key}' content='{value}'>"


def json_ld(data):
    return f"<script type='application/ld+json'>{json.dumps(data)}</script>"


def published(markup, **options):
    return find_date(markup, original_date=True, **options)
