"""One language's PO file, held against the English texts."""

from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po


def _forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(form):
    """The ``{names}`` in a text. ValueError if its braces do not pair up."""
    return {name for _, name, _, _ in Formatter().parse(form) if name is not None}


class Translations:
    def __init__(self, path, texts):
        self.path = path
        self.texts = texts
        self.language = path.stem
        self._header = Catalog(locale=self.language)
        if path.exists():
            with path.open("rb") as file:
                self._header = read_po(file)
        self.said = {
            _forms(message.id): _forms(message.string)
            for message in self._header
            if message.id and not message.fuzzy and message.string and all(_forms(message.string))
        }

    def missing(self):
        return [text for text in self.texts.values() if text.forms not in self.said]

    def stale(self):
        current = {text.forms for text in self.texts.values()}
        return [english for english in self.said if english not in current]

    def forms_wanted(self, english):
        return self._header.num_plurals if len(english) > 1 else 1

    def fault(self, english, forms):
        """What is wrong with a translation, if anything."""
        if len(forms) != (wanted := self.forms_wanted(english)) or not all(forms):
            return f"needs {wanted} form{'s' * (wanted > 1)}, not {sum(map(bool, forms))}"
        names = set().union(*map(placeholders, english))
        for index, form in enumerate(forms, 1):
            try:
                used = placeholders(form)
            except ValueError:
                return "has a brace without its partner"
            # "One point" may leave its number out, but the form for any number may not.
            optional = {"n"} if len(english) > 1 and (index < wanted or "n" not in names) else set()
            if differing := (used ^ names) - optional:
                listed = ", ".join(f"{{{name}}}" for name in sorted(differing))
                return f"differs from the English in {listed}"
        return None

    def faults(self):
        yield from (f'missing: "{text.forms[0]}"' for text in self.missing())
        yield from (f'stale: "{english[0]}"' for english in self.stale())
        for english, forms in self.said.items():
            if fault := self.fault(english, forms):
                yield f'"{english[0]}" {fault}'

    def save(self):
        """Write the file in the order of the source, with what is stale at its end."""
        catalog = Catalog(locale=self.language)
        files = {text.forms: text.files for text in self.texts.values() if text.forms in self.said}
        for english in [*files, *self.stale()]:
            forms = self.said[english]
            message = catalog.add(
                english if len(english) > 1 else english[0],
                forms if len(english) > 1 else forms[0],
                locations=[(file, None) for file in files.get(english, ())],
            )
            message.flags.clear()
        self.path.parent.mkdir(exist_ok=True)
        with self.path.open("wb") as file:
            # Babel's own header holds dates, which would change with every run.
            file.write(self._head().encode())
            write_po(file, catalog, width=0, omit_header=True, include_lineno=False)

    def _head(self):
        return (
            'msgid ""\nmsgstr ""\n'
            f'"Language: {self.language}\\n"\n'
            '"Content-Type: text/plain; charset=utf-8\\n"\n'
            f'"Plural-Forms: {self._header.plural_forms}\\n"\n\n'
        )
