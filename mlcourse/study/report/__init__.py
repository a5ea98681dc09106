"""What a study says: its summary, its conclusion and its report.

The evidence is worked out in Python, and ``page.py`` gathers it. The templates only lay it out.
"""

from mlcourse.study.report.conclusion import conclusion
from mlcourse.study.report.page import report_page
from mlcourse.study.report.summary import summarise

__all__ = ["conclusion", "report_page", "summarise"]
