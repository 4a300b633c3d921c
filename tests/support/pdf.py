"""Reading a PDF back, with Poppler."""

import subprocess

from tests.support.tools import need


def poppler(tool, pdf, *arguments):
    done = subprocess.run([need(tool), *arguments], input=pdf, capture_output=True, check=True)
    return done.stdout


def pages(pdf):
    """The text of each page, on one line."""
    text = poppler("pdftotext", pdf, "-enc", "UTF-8", "-raw", "-", "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]
