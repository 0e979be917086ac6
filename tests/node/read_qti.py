"""Prints as JSON what pyslet makes of a QTI 1.2 package, and how it marks each option or number.

read_qti.py PACKAGE.zip NUMBER...
"""

import json
import logging
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

from pyslet.qtiv1 import common, item, section
from pyslet.qtiv1.xml import QTIDocument
from pyslet.qtiv2.variables import BaseType, ItemSessionState
from pyslet.xml.structures import Element


def get_or_add_child(parent, kind):
    return next(parent.find_children_depth_first(kind, max_depth=1), None) or parent.add_child(kind)


# pyslet's own was left in Python 2.
Element.get_or_add_child = get_or_add_child
# Canvas asks for a number with <response_str> and a decimal blank, where pyslet expects <response_num>.
item.ResponseStr.get_base_type = lambda *_: BaseType.float


def below(element, kind):
    return list(element.find_children_depth_first(kind))


def text(element):
    return below(element, common.MatText)[0].get_value()


def mark(question, response):
    """pyslet runs only QTI 2, so it converts the item first."""
    converted = []
    question.migrate_to_v2(converted)
    session = ItemSessionState(converted[0][0].root)
    session.begin_session()
    session["response1"].set_value(response)
    session.end_attempt()
    shown = (session["FEEDBACK"].value or {}) if "FEEDBACK" in session else {}
    feedback = [text(one) for one in question.ItemFeedback if one.ident in shown]
    return {"score": session["SCORE"].value or 0, "feedback": feedback}


def read_item(question, numbers):
    fields = below(question, common.QTIMetadataField)
    is_choice = bool(below(question, item.RenderChoice))
    labels = below(question, item.ResponseLabel)
    return {
        "ident": question.ident,
        "title": question.title,
        "facts": {field.FieldLabel.get_value(): field.FieldEntry.get_value() for field in fields},
        "stem": text(question.Presentation),
        "answers": [{"given": text(label), **mark(question, label.ident)} for label in labels]
        if is_choice
        else [{"given": number, **mark(question, number)} for number in numbers],
    }


def read_entry(entry, numbers):
    if isinstance(entry, section.Section):
        # pyslet files this under the children that it has no name for.
        [ordering] = Element.get_children(entry)
        picks = int(ordering.Selection[0].SelectionNumber.get_value())
        return {"picks": picks, "items": [read_item(one, numbers) for one in entry.SectionItemMixin]}
    return read_item(entry, numbers)


def read_quiz(xml, numbers):
    document = QTIDocument()
    document.read(src=xml)
    assessment = document.root.Assessment
    entries = assessment.SectionMixin[0].SectionItemMixin
    return {"title": assessment.title, "entries": [read_entry(entry, numbers) for entry in entries]}


def main():
    # pyslet warns of each piece of HTML that is not a whole page.
    logging.disable(logging.WARNING)
    numbers = [float(number) for number in sys.argv[2:]]
    with ZipFile(sys.argv[1]) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        files = manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        print(json.dumps([read_quiz(package.read(file.get("href")), numbers) for file in files]))


main()
