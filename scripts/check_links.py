"""Checks that every relative link and image in the Markdown files leads to a file, and to a heading if it names one.

usage: check_links.py [FILE_OR_FOLDER...]
"""

import re
import subprocess
import sys
from pathlib import Path


def prose(page):
    """A page's text without its code blocks, which keep their line breaks."""
    text = page.read_text(encoding="utf-8")
    return re.sub(r"^ *```.*?^ *```", lambda block: "\n" * block[0].count("\n"), text, flags=re.M | re.S)


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for number, line in enumerate(prose(page).split("\n"), 1):
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", re.sub(r"`[^`]*`", "", line)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page}:{number}: {link}: there is no such file"
            elif anchor and target.suffix == ".md" and anchor not in anchors(target):
                yield f"{page}:{number}: {link}: there is no such heading"


listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *sys.argv[1:]]
files = map(Path, subprocess.check_output(listing, text=True).split("\0"))
errors = [error for page in files if page.suffix == ".md" and page.exists() for error in broken_links(page)]
sys.exit("\n".join(errors) or None)
