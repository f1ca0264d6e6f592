"""LaTeX as MathML, which browsers draw with no script."""

import re
from html import unescape
from xml.etree.ElementTree import tostring


class MathsError(ValueError):
    pass


def to_mathml(latex: str, *, display: bool) -> str:
    # Imported here because it reads a large table of symbols, and most sites have no maths.
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise MathsError("its braces do not match")
    try:
        math = convert_to_element(latex, display="block" if display else "inline")
    except Exception as error:  # The library's errors have no common base.
        words = re.sub(r"(?<!^)(?=[A-Z])", " ", type(error).__name__.removesuffix("Error")).lower()
        from_library = type(error).__module__.startswith("latex2mathml")
        raise MathsError(words if from_library else "it is incomplete") from None
    for element in math.iter():
        if element.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+", element.text or ""):
            raise MathsError(f"{element.text} is not a known command")
        # The library writes symbols as entities, and would leave an author's "<" unescaped.
        element.text = element.text and unescape(element.text)
        for attribute in ("style", "href", "class", "id"):
            element.attrib.pop(attribute, None)
    return tostring(math, encoding="unicode", short_empty_elements=False)
