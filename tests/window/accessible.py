"""What a screen reader sees, through AT-SPI."""

from bus import call

ACCESSIBLE = "org.a11y.atspi.Accessible"
FOCUSED, SELECTED, SENSITIVE = 12, 23, 24


class Node:
    """An accessible object. Nothing is cached, so every answer is fresh."""

    def __init__(self, bus, name, path):
        self.address = (bus, name, path)

    def get(self, name):
        return call(*self.address, "org.freedesktop.DBus.Properties", "Get", "(ss)", ACCESSIBLE, name)

    @property
    def name(self):
        return self.get("Name")

    @property
    def role(self):
        return call(*self.address, ACCESSIBLE, "GetRoleName")

    def has(self, state):
        return bool(call(*self.address, ACCESSIBLE, "GetState")[0] >> state & 1)

    def focused(self):
        """The node within this one that has the keyboard, if any."""
        return next((node for node in self.walk() if node.has(FOCUSED)), None)

    def text(self):
        interface = "org.a11y.atspi.Text"
        length = call(
            *self.address, "org.freedesktop.DBus.Properties", "Get", "(ss)", interface, "CharacterCount"
        )
        return call(*self.address, interface, "GetText", "(ii)", 0, length)

    def set_text(self, text):
        call(*self.address, "org.a11y.atspi.EditableText", "SetTextContents", "(s)", text)

    def extents(self):
        return call(*self.address, "org.a11y.atspi.Component", "GetExtents", "(u)", 1)

    def children(self):
        return [Node(self.address[0], *child) for child in call(*self.address, ACCESSIBLE, "GetChildren")]

    def walk(self):
        yield self
        for child in self.children():
            yield from child.walk()

    def act(self):
        call(*self.address, "org.a11y.atspi.Action", "DoAction", "(i)", 0)
