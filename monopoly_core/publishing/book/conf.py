"""Sphinx's settings. The notebooks are shown as they are stored, and no page asks for anything from outside."""

project = html_title = "monopoly-lab"
author = "The monopoly-lab contributors"
html_show_copyright = False

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.mathjax"]
exclude_patterns = ["extra"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

default_role = "literal"
autodoc_member_order = "bysource"
autodoc_typehints = "none"

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "home_page_in_toc": True, "navbar_persistent": []}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_extra_path = ["extra"]
html_css_files = ["page.css", "live.css", "book.css"]
html_js_files = ["page.js", "live.js", "search.js"]
html_show_search_summary = False
mathjax_path = "mathjax.js"
html_copy_source = False
