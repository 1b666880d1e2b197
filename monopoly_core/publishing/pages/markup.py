"""Small pieces of HTML, made from trusted Markdown or from untrusted text."""

import html
import re
from functools import lru_cache

from nbconvert.filters import markdown2html_mistune

from ...display import inert


@lru_cache(maxsize=256)
def prose_html(markdown: str) -> str:
    return re.sub(r'<a class="anchor-link".*?</a>', "", markdown2html_mistune(markdown))


def text_html(text: str) -> str:
    return inert(html.escape(text))


def code_html(source: str) -> str:
    return f"<pre>{text_html(source)}</pre>"
