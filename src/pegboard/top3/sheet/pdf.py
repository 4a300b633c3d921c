"""A score sheet as a PDF."""

import threading

from pegboard.top3.sheet.content import Sheet
from pegboard.top3.sheet.paper import Paper

# All documents share the loaded fonts, and ReportLab moves a cursor in one to embed it.
_ONE_AT_A_TIME = threading.Lock()


def write_pdf(sheet: Sheet, paper: Paper = Paper.A4, language: str = "en") -> bytes:
    # Imported late: only a process that prints should pay for ReportLab.
    from pegboard.top3.sheet.document import Document

    with _ONE_AT_A_TIME:
        return Document(sheet, paper, language).write()
