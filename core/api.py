"""All that a plug-in needs of the core. docs/plugins.md lists the tools for text that it may also use."""

from doggerel.core.errors import DoggerelError, Refusal, TooLittle, UnknownWord
from doggerel.core.gate import Gate
from doggerel.core.history import History
from doggerel.core.kind import Context, Draft, Kind, Limit, Request
from doggerel.core.model import Arrays, Corpus, Material, Model, Source, pack_json, unpack_json
from doggerel.core.passage import Document, Passage
from doggerel.core.settings import ConfigPath, Duration, Settings, Strings
lazy from doggerel.core.adapter import (
    Account,
    Adapter,
    Doubtful,
    Inbox,
    NotReady,
    NotSent,
    Outgoing,
    Rejected,
    Style,
    Target,
)
lazy from doggerel.core.events import Joined, Message, Renamed, Sender, Timeline

__all__ = [
    "Account", "Adapter", "Arrays", "ConfigPath", "Context", "Corpus", "Document", "DoggerelError",
    "Doubtful", "Draft", "Duration", "Gate", "History", "Inbox", "Joined", "Kind", "Limit", "Material",
    "Message", "Model", "NotReady", "NotSent", "Outgoing", "Passage", "Refusal", "Rejected", "Renamed",
    "Request", "Sender", "Settings", "Source", "Strings", "Style", "Target", "Timeline", "TooLittle",
    "UnknownWord", "pack_json", "unpack_json",
]  # fmt: skip
