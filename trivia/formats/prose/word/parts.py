"""Opens the parts of a Word document, within limits on memory."""

import posixpath
from xml.etree.ElementTree import Element, TreeBuilder

from trivia.formats.archive import Archive, Attributes
from trivia.rules.errors import BadInput, gettext_noop

MAX_XML_MEGABYTES = 30
# Elements and attributes both count. A test of 500 questions has about 200,000.
MAX_NODES = 1_500_000
MAX_PICTURE_BYTES = 100 * 1024**2

_OFF = {"0", "false", "off", "none"}


class Parts:
    """A document's XML trees and pictures.

    Tags and attributes lose their prefixes, so the Strict variant reads like the usual one.
    """

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._nodes = self._xml_bytes = self._picture_bytes = 0
        self._pictures: dict[str, bytes] = {}
        main = self._links("")["officeDocument"]
        self._targets = self._links(main)
        self.document = self._tree(main)
        self.styles = self._tree(self._targets.get("styles", ""))
        self.numbering = self._tree(self._targets.get("numbering", ""))

    def picture(self, link: str) -> bytes:
        """Return no bytes for a picture that is only linked to."""
        name = self._targets.get(link, "")
        if name in self._archive and name not in self._pictures:
            self._picture_bytes += self._archive.size(name)
            if self._picture_bytes > MAX_PICTURE_BYTES:
                raise too_big()
            self._pictures[name] = self._archive.read(name, MAX_PICTURE_BYTES)
        return self._pictures.get(name, b"")

    def _links(self, name: str) -> dict[str, str]:
        """Return the parts that this one links to, both by the link's id and by its type."""
        folder, file = posixpath.split(name)
        targets = {}
        for link in self._tree(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            targets[link.get("Id", "")] = targets[posixpath.basename(link.get("Type", ""))] = target
        return targets

    def _tree(self, name: str) -> Element:
        if name not in self._archive:
            return Element("")
        self._xml_bytes += self._archive.size(name)
        if self._xml_bytes > MAX_XML_MEGABYTES * 1024**2:
            raise too_big()
        builder = TreeBuilder()

        def start(tag: str, attributes: Attributes) -> None:
            self._nodes += 1 + len(attributes)
            if self._nodes > MAX_NODES:
                raise too_big()
            builder.start(tag, {key.rpartition(":")[2]: text for key, text in attributes.items()})

        self._archive.parse(name, start, builder.end, builder.data)
        return builder.close()


def value(element: Element | None, path: str, default: str = "") -> str:
    found = None if element is None else element.find(path)
    return default if found is None else found.get("val", default)


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in _OFF


def too_big() -> BadInput:
    return BadInput(
        gettext_noop("The Word document is too big once unpacked. Split it into smaller files.")
    )
